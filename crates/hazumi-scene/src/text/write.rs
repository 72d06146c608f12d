//! Writes a value as JSON, laid out as a person would: whatever fits on a line stays on one.

use crate::Value;
use crate::problem::without_point_zero;

/// Columns that a value may take before it is broken over lines.
const WIDTH: usize = 110;

impl Value {
    /// As indented JSON, ending in a newline. Numbers read back to the same bits.
    /// What JSON can't hold (NaN, an infinity, a handle) becomes `null`.
    pub fn to_json(&self) -> String {
        let mut json = String::new();
        write(self, Some(0), &mut json);
        json + "\n"
    }
}

/// `indent` is `None` inside a value that is kept on one line.
fn write(value: &Value, indent: Option<usize>, json: &mut String) {
    let indent = indent.filter(|&indent| room_after(value, WIDTH.saturating_sub(indent)).is_none());
    match value {
        Value::Bool(flag) => json.push_str(if *flag { "true" } else { "false" }),
        Value::Number(number) if number.is_finite() => {
            json.push_str(&without_point_zero(format!("{number:?}")))
        }
        Value::String(text) => write_string(text, json),
        Value::Array(items) => {
            write_all(['[', ']'], &mut items.iter().map(|item| (None, item)), indent, json)
        }
        Value::Object(entries) => {
            write_all(['{', '}'], &mut entries.iter().map(|(key, item)| (Some(&**key), item)), indent, json);
        }
        _ => json.push_str("null"),
    }
}

fn write_all(
    [open, close]: [char; 2],
    items: &mut dyn Iterator<Item = (Option<&str>, &Value)>,
    indent: Option<usize>,
    json: &mut String,
) {
    let gap = |indent: Option<usize>, spaced: bool, json: &mut String| match indent {
        Some(indent) => json.extend(std::iter::once('\n').chain(std::iter::repeat_n(' ', indent))),
        None => json.extend(spaced.then_some(' ')),
    };
    let inner = indent.map(|indent| indent + 2);
    let mut is_empty = true;
    json.push(open);
    for (key, item) in items {
        json.extend((!is_empty).then_some(','));
        gap(inner, !is_empty || open == '{', json);
        if let Some(key) = key {
            write_string(key, json);
            json.push_str(": ");
        }
        write(item, inner, json);
        is_empty = false;
    }
    if !is_empty {
        gap(indent, open == '{', json);
    }
    json.push(close);
}

/// The columns left of `room` after the value on one line, or `None` as soon as it overflows.
fn room_after(value: &Value, room: usize) -> Option<usize> {
    match value {
        Value::Number(number) => room.checked_sub(without_point_zero(format!("{number:?}")).len()),
        Value::String(text) => room.checked_sub(text.len() + 2),
        Value::Array(items) => {
            items.iter().try_fold(room, |room, item| room_after(item, room.checked_sub(2)?))
        }
        Value::Object(entries) => entries.iter().try_fold(room.checked_sub(2)?, |room, (key, item)| {
            room_after(item, room.checked_sub(key.len() + 6)?)
        }),
        _ => room.checked_sub(5),
    }
}

fn write_string(text: &str, json: &mut String) {
    json.push('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => json.extend(['\\', letter]),
            '\n' => json.push_str("\\n"),
            _ if letter.is_control() => json.push_str(&format!("\\u{:04x}", u32::from(letter))),
            _ => json.push(letter),
        }
    }
    json.push('"');
}
