//! Turns a table's rows into input.

use hazumi::Vec2;
use hazumi::limits::COORDINATE;
use hazumi_scene::{Input, KEYS};

use super::table::{Row, Table};
use super::{Fault, Recording, numbers};

const COLUMNS: [&str; 5] = ["step", "x", "y", "down", "keys"];
/// Whole numbers beyond this are not exact.
const LAST_STEP: f64 = (1_u64 << 53) as f64;

/// Where each column is, and how its numbers are written.
struct Layout {
    step: usize,
    x: usize,
    y: usize,
    down: usize,
    keys: Option<usize>,
    width: usize,
    decimal_mark: Option<char>,
}

pub fn recording(bytes: &[u8], mut warn: impl FnMut(String)) -> Result<Recording, Fault> {
    let table = Table::find(bytes, &COLUMNS)?;
    let layout = Layout::of(&table).map_err(|message| Fault { line: table.header.line, message })?;
    for name in table.header.cells.iter().filter(|name| !name.is_empty() && !COLUMNS.contains(&name.as_str()))
    {
        warn(format!("the column {name:?} is ignored; those read are {}", COLUMNS.join(", ")));
    }
    let mut recording = Recording::default();
    for row in table.rows() {
        let fault = |message| Fault { line: row.line, message };
        let (step, input) = layout.read(&row).map_err(fault)?;
        if *recording.changes.entry(step).or_insert_with(|| input.clone()) != input {
            return Err(fault(format!("step {step} already has other input. Keep one row for each step")));
        }
    }
    if recording.changes.is_empty() {
        warn("there are no rows, so there is no input".into());
    }
    Ok(recording)
}

impl Layout {
    fn of(table: &Table) -> Result<Self, String> {
        let names = &table.header.cells;
        if let Some(name) = COLUMNS.iter().find(|&name| names.iter().filter(|&cell| cell == name).count() > 1)
        {
            return Err(format!("the header has {name:?} twice. Keep one"));
        }
        let find = |name: &str| names.iter().position(|cell| cell == name);
        let need = |name| {
            find(name).ok_or(format!("the header has no {name:?} column. It needs step, x, y and down"))
        };
        let (step, x, y, down) = (need("step")?, need("x")?, need("y")?, need("down")?);
        let (mut points, mut commas) = (false, false);
        for row in table.rows() {
            for mark in
                [step, x, y].iter().filter_map(|&column| numbers::decimal_mark(row.cells.get(column)?))
            {
                *(if mark == '.' { &mut points } else { &mut commas }) = true;
            }
        }
        let decimal_mark = match (points, commas) {
            (true, false) => Some('.'),
            (false, true) => Some(','),
            _ => None,
        };
        // Where commas separate cells, a point is a decimal point unless the file shows otherwise.
        let has_inner_comma =
            || table.rows().any(|row| [step, x, y].iter().any(|&n| cell(&row, n).contains(',')));
        let decimal_mark = decimal_mark.or((table.delimiter != b';' && !has_inner_comma()).then_some('.'));
        Ok(Self { step, x, y, down, keys: find("keys"), width: names.len(), decimal_mark })
    }

    fn read(&self, row: &Row) -> Result<(u64, Input), String> {
        if row.cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err(
                "the row has more cells than the header. Put quotes round a cell that holds a comma".into()
            );
        }
        let step = self.number(row, "step", self.step)?;
        if step.fract() != 0.0 || !(0.0..=LAST_STEP).contains(&step) {
            return Err(format!("step {:?} must be a whole number, 0 or more", cell(row, self.step)));
        }
        let coordinate = |name, column| match self.number(row, name, column)? {
            value if value.abs() <= COORDINATE => Ok(value),
            _ => Err(format!("{name} {:?} is over the limit of {COORDINATE:e} px", cell(row, column))),
        };
        let pointer = Vec2::new(coordinate("x", self.x)?, coordinate("y", self.y)?);
        let keys = keys(self.keys.map_or("", |column| cell(row, column)))?;
        Ok((step as u64, Input::new(pointer, down(cell(row, self.down))?, keys)))
    }

    fn number(&self, row: &Row, name: &str, column: usize) -> Result<f64, String> {
        match cell(row, column) {
            "" => Err(format!("{name} is empty. Every row needs step, x, y and down")),
            text => {
                numbers::parse(text, self.decimal_mark).map_err(|reason| format!("{name} {text:?} {reason}"))
            }
        }
    }
}

fn cell(row: &Row, column: usize) -> &str {
    row.cells.get(column).map_or("", String::as_str)
}

fn down(text: &str) -> Result<bool, String> {
    match (text.to_lowercase().as_str(), numbers::parse(text, Some('.'))) {
        ("true" | "yes" | "y", _) | (_, Ok(1.0)) => Ok(true),
        ("false" | "no" | "n", _) | (_, Ok(0.0)) => Ok(false),
        _ => Err(format!("down {text:?} must be 1 or 0")),
    }
}

fn keys(text: &str) -> Result<Vec<String>, String> {
    let known = |name: &str| KEYS.iter().find(|key| key.eq_ignore_ascii_case(name));
    let key = |name: &str| {
        known(name).map(|key| key.to_string()).ok_or_else(|| {
            let likely =
                ["Key", "Digit", "Arrow"].iter().find_map(|prefix| known(&format!("{prefix}{name}")));
            match likely {
                Some(key) => format!("keys has {name:?}, which is not a key. Did you mean {key:?}?"),
                None => format!(
                    "keys has {name:?}, which is not a key. Keys have names like ArrowLeft, Space and KeyA"
                ),
            }
        })
    };
    text.split(|c: char| c.is_whitespace() || ",;+|".contains(c))
        .filter(|name| !name.is_empty())
        .map(key)
        .collect()
}
