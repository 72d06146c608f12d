//! Reads and writes objects from one table of their keys.

use super::field::{Parse, check_range, each, one_of, read_angle};
use crate::problem::within;
use crate::{Problem, Result, Value, suggest};

/// [`Parse`], for a place that already holds a value.
pub(crate) trait Field {
    fn assign(&mut self, value: &Value) -> Result<()>;
    fn value(&self) -> Value;
}

impl<T: Parse> Field for T {
    fn assign(&mut self, value: &Value) -> Result<()> {
        T::parse(value).map(|parsed| *self = parsed)
    }

    fn value(&self) -> Value {
        self.write()
    }
}

/// Where a key's value goes.
pub(crate) enum Slot<'a> {
    Plain(&'a mut dyn Field),
    /// A number, or a pair of them, from the first bound to the second.
    Ranged(&'a mut dyn Field, f64, f64),
    /// An angle, or a pair of them, up to the bound either way.
    Angle(&'a mut dyn Field, f64),
    /// A pair of numbers, or one that stands for both.
    Pair(&'a mut dyn Field),
    /// The key is known, but depends on others, so the record's owner deals with it afterwards.
    Later,
}

pub(crate) type Slots<'a> = Vec<(&'static str, Slot<'a>)>;

/// An object of the scene format.
pub(crate) trait Record: Sized {
    /// Its name in a message: "a body".
    fn what(&self) -> &'static str;

    /// Its keys, in the order that they are written.
    fn slots(&mut self) -> Slots<'_>;

    /// The same kind of record with every key at its default.
    fn blank(&self) -> Self;

    /// Changes the keys that the object has, and leaves the rest. On an error, some may have changed.
    fn read_keys(&mut self, object: &Value) -> Result<()> {
        let mut blank = object.entries().iter().any(|(_, value)| value.is_null()).then(|| self.blank());
        read(self.what(), self.slots(), blank.as_mut().map_or(Vec::new(), Self::slots), object)
    }

    /// An object of the keys that are not at their default.
    fn write_keys(mut self) -> Value {
        let mut blank = self.blank();
        write(self.slots(), blank.slots())
    }
}

fn read(what: &str, mut slots: Slots<'_>, defaults: Slots<'_>, object: &Value) -> Result<()> {
    let Value::Object(entries) = object else {
        return Err(Problem::expected(&format!("an object that describes {what}"), object));
    };
    // An unknown or repeated key ends the loop, so it is never longer than the table.
    for (count, (key, value)) in entries.iter().enumerate() {
        let Some(index) = slots.iter().position(|(known, _)| known == key) else {
            return Err(unknown_key(what, &slots, key));
        };
        if entries[..count].iter().any(|(earlier, _)| earlier == key) {
            return Err(repeated_key(key));
        }
        let slot = &mut slots[index].1;
        let result = match defaults.get(index) {
            Some((_, default)) if value.is_null() => {
                slot.field().map_or(Ok(()), |f| f.assign(&default.value()))
            }
            _ => slot.assign(value),
        };
        // A key with no default is left for `require` to report.
        if !value.is_null() {
            within(key, result)?;
        }
    }
    Ok(())
}

fn write(slots: Slots<'_>, defaults: Slots<'_>) -> Value {
    let mut entries = Vec::new();
    for ((key, slot), (_, default)) in slots.iter().zip(&defaults) {
        let value = slot.value();
        if value != default.value() {
            entries.push((String::from(*key), value));
        }
    }
    Value::Object(entries)
}

impl Slot<'_> {
    fn field(&mut self) -> Option<&mut dyn Field> {
        match self {
            Self::Plain(field) | Self::Pair(field) | Self::Ranged(field, ..) | Self::Angle(field, _) => {
                Some(&mut **field)
            }
            Self::Later => None,
        }
    }

    fn value(&self) -> Value {
        match self {
            Self::Plain(field) | Self::Pair(field) | Self::Ranged(field, ..) | Self::Angle(field, _) => {
                field.value()
            }
            Self::Later => Value::Null,
        }
    }

    pub fn assign(&mut self, value: &Value) -> Result<()> {
        match self {
            Self::Plain(field) => field.assign(value),
            Self::Pair(field) if value.as_f64().is_some() => field.assign(&vec![value.clone(); 2].into()),
            Self::Pair(field) => field.assign(value),
            Self::Ranged(field, low, high) => assign_within(*field, value, *low, *high),
            Self::Angle(field, bound) => {
                let radians = if value.as_array().is_some() {
                    let mut angles = Vec::new();
                    each(value, &mut |item| read_angle(item).map(|angle| angles.push(angle.into())))?;
                    Value::Array(angles)
                } else {
                    read_angle(value)?.into()
                };
                assign_within(*field, &radians, -*bound, *bound)
            }
            Self::Later => Ok(()),
        }
    }
}

fn assign_within(field: &mut dyn Field, value: &Value, low: f64, high: f64) -> Result<()> {
    field.assign(value)?;
    match value {
        Value::Array(_) => each(value, &mut |item| check_range(item, low, high)),
        _ => check_range(value, low, high),
    }
}

#[cold]
fn unknown_key(what: &str, slots: &Slots<'_>, key: &str) -> Problem {
    let keys: Vec<&str> = slots.iter().map(|(known, _)| *known).collect();
    Problem::new(format!("is not a key of {what}"))
        .with_fix(format!("It takes {}.", one_of(&keys)))
        .or_meant(suggest::nearest(key, &mut keys.iter().copied()))
        .about_key(key)
}

#[cold]
pub(super) fn repeated_key(key: &str) -> Problem {
    Problem::new("is given twice").with_fix("Remove one of them.").about_key(key)
}

/// Refuses an object that lacks one of the keys. Call it after reading, so that a misspelt key is reported
/// as such.
pub(crate) fn require(object: &Value, keys: &[&str]) -> Result<()> {
    match keys.iter().find(|key| object.given(key).is_none()) {
        Some(key) => Err(Problem::new("is missing").at_key(key)),
        None => Ok(()),
    }
}

/// The error for two keys that exclude each other.
#[cold]
pub(super) fn conflict(key: &str, other: &str) -> Problem {
    Problem::new(format!("can't be given with \"{other}\"")).with_fix("Remove one of them.").about_key(key)
}
