//! The simple values that keys hold.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use hazumi::Vec2;

use crate::problem::{quote, show};
use crate::{Color, Problem, Result, Value, limits, suggest};

/// The largest whole number that JSON holds exactly.
pub(super) const LARGEST_COUNT: u64 = (1 << 53) - 1;

/// A type that stands in a scene file. Parsing what `write` gives must give the same value back.
pub(crate) trait Parse: Sized {
    fn parse(value: &Value) -> Result<Self>;
    fn write(&self) -> Value;
}

/// Reads radians, or a string such as `"15deg"`, `"0.5rad"` or `"0.25turn"`.
pub fn read_angle(value: &Value) -> Result<f64> {
    let radians = match value {
        Value::Number(_) => return f64::parse(value),
        Value::String(text) => (number_of(text, "deg").or_else(|| number_of(text, "°")))
            .map(|degrees| degrees * PI / 180.0)
            .or_else(|| number_of(text, "rad"))
            .or_else(|| Some(number_of(text, "turn")? * TAU)),
        _ => None,
    };
    let problem = || Problem::expected(r#"a number of radians or a string such as "15deg""#, value);
    radians.filter(|radians| radians.is_finite()).ok_or_else(problem)
}

/// The 15 of `"15deg"`.
fn number_of(text: &str, unit: &str) -> Option<f64> {
    text.trim_ascii().strip_suffix(unit)?.trim_ascii().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads `[x, y]`.
pub fn read_point(value: &Value) -> Result<Vec2> {
    <[f64; 2]>::parse(value).map(Vec2::from)
}

/// Reads a body's `layers` or `mask`: a whole number whose 32 bits stand for layers.
pub fn read_mask(value: &Value) -> Result<u32> {
    // JavaScript's bit operators give signed results: "all but the first layer" is ~1, or -2.
    whole(value, -2147483648.0, 4294967295.0).map(|number| number as i64 as u32)
}

/// Refuses a number outside `low..=high`.
pub(crate) fn check_range(value: &Value, low: f64, high: f64) -> Result<()> {
    match f64::parse(value)? {
        number if number < low => Err(Problem::expected(&format!("at least {}", show(low)), value)),
        number if number > high => Err(Problem::expected(&format!("at most {}", show(high)), value)),
        _ => Ok(()),
    }
}

fn whole(value: &Value, low: f64, high: f64) -> Result<f64> {
    let number = f64::parse(value)?;
    if number.trunc() != number {
        return Err(Problem::expected("a whole number", value));
    }
    check_range(value, low, high).map(|()| number)
}

impl Parse for f64 {
    fn parse(value: &Value) -> Result<Self> {
        match value {
            Value::Number(number) if number.is_finite() => Ok(*number),
            Value::Number(_) => Err(Problem::expected("a finite number", value)),
            _ => {
                let problem = Problem::expected("a number", value);
                let text = value.as_str().unwrap_or_default();
                Err(match ["", "px", "s"].into_iter().find_map(|unit| number_of(text, unit)) {
                    Some(number) => problem.with_fix(format!("Write {}, with no quotes.", show(number))),
                    _ => problem,
                })
            }
        }
    }

    fn write(&self) -> Value {
        Value::Number(*self)
    }
}

/// A count.
impl Parse for u64 {
    fn parse(value: &Value) -> Result<Self> {
        whole(value, 0.0, LARGEST_COUNT as f64).map(|number| number as u64)
    }

    fn write(&self) -> Value {
        Value::Number(*self as f64)
    }
}

/// A set of layers.
impl Parse for u32 {
    fn parse(value: &Value) -> Result<Self> {
        read_mask(value)
    }

    fn write(&self) -> Value {
        Value::Number(f64::from(*self))
    }
}

impl Parse for bool {
    fn parse(value: &Value) -> Result<Self> {
        value.as_bool().ok_or_else(|| Problem::expected("true or false", value))
    }

    fn write(&self) -> Value {
        Value::Bool(*self)
    }
}

impl Parse for [f64; 2] {
    fn parse(value: &Value) -> Result<Self> {
        let Some([x, y]) = value.as_array() else {
            let problem = Problem::expected("a list of two numbers", value);
            return Err(
                match value.get("x").and_then(Value::as_f64).zip(value.get("y").and_then(Value::as_f64)) {
                    Some((x, y)) => problem.with_fix(format!("Write [{}, {}].", show(x), show(y))),
                    None => problem,
                },
            );
        };
        Ok([f64::parse(x).map_err(|p| p.at_index(0))?, f64::parse(y).map_err(|p| p.at_index(1))?])
    }

    fn write(&self) -> Value {
        Vec2::from(*self).into()
    }
}

impl Parse for Vec2 {
    fn parse(value: &Value) -> Result<Self> {
        read_point(value)
    }

    fn write(&self) -> Value {
        (*self).into()
    }
}

pub(super) fn text(value: &Value, longest: usize) -> Result<&str> {
    let text = value.as_str().ok_or_else(|| Problem::expected("a string", value))?;
    if text.len() > longest {
        return Err(Problem::new(format!("must be at most {longest} bytes long, not {}", text.len())));
    }
    Ok(text)
}

impl Parse for String {
    fn parse(value: &Value) -> Result<Self> {
        text(value, limits::TEXT).map(Self::from)
    }

    fn write(&self) -> Value {
        self.as_str().into()
    }
}

/// A name: short, not empty, and cheap to share between a thing and the index of names.
pub(crate) type Text = Arc<str>;

impl Parse for Text {
    fn parse(value: &Value) -> Result<Self> {
        match text(value, limits::NAME)? {
            "" => Err(Problem::new("must not be empty")),
            name => Ok(name.into()),
        }
    }

    fn write(&self) -> Value {
        (**self).into()
    }
}

impl Parse for Color {
    fn parse(value: &Value) -> Result<Self> {
        Self::read(value)
    }

    fn write(&self) -> Value {
        self.as_str().into()
    }
}

impl<T: Parse> Parse for Option<T> {
    fn parse(value: &Value) -> Result<Self> {
        if value.is_null() { Ok(None) } else { T::parse(value).map(Some) }
    }

    fn write(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::write)
    }
}

impl<T: Parse> Parse for Vec<T> {
    fn parse(value: &Value) -> Result<Self> {
        let mut parsed = Vec::with_capacity(value.as_array().map_or(0, <[_]>::len));
        each(value, &mut |item| T::parse(item).map(|item| parsed.push(item)))?;
        Ok(parsed)
    }

    fn write(&self) -> Value {
        Value::Array(self.iter().map(T::write).collect())
    }
}

/// Visits the items of a list, placing any problem at its index.
pub(crate) fn each(list: &Value, visit: &mut dyn FnMut(&Value) -> Result<()>) -> Result<()> {
    let items = list.as_array().ok_or_else(|| Problem::expected("a list", list))?;
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, item)| visit(item).map_err(|problem| problem.at_index(index)))
}

/// Which of the words the value is.
pub(super) fn choose(value: &Value, words: &[&str]) -> Result<usize> {
    let word = value.as_str().unwrap_or_default();
    words.iter().position(|known| *known == word).ok_or_else(|| {
        Problem::expected(&one_of(words), value).or_meant(suggest::nearest(word, &mut words.iter().copied()))
    })
}

/// `"a", "b" or "c"`.
pub(super) fn one_of(words: &[&str]) -> String {
    let mut list = String::new();
    for (index, word) in words.iter().enumerate() {
        list += if index == 0 {
            ""
        } else if index + 1 == words.len() {
            " or "
        } else {
            ", "
        };
        list += &quote(word);
    }
    list
}

/// Gives each variant of an enum its word.
macro_rules! words {
    ($type:ty { $($variant:ident: $word:literal),+ $(,)? }) => {
        impl $crate::format::Parse for $type {
            fn parse(value: &$crate::Value) -> $crate::Result<Self> {
                $crate::format::field::choose(value, &[$($word),+]).map(|index| [$(Self::$variant),+][index])
            }

            fn write(&self) -> $crate::Value {
                let index = [$(Self::$variant),+].iter().position(|variant| variant == self);
                index.map_or($crate::Value::Null, |index| [$($word),+][index].into())
            }
        }
    };
}
pub(super) use words;
