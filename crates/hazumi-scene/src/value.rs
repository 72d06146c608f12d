//! The tree that the validator reads, whether it came from text or from a JavaScript object.

use hazumi::{BodyId, Vec2};

/// A JSON value, or a handle to a body.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// As the value of a key, this asks for the key's default.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// Any number; the validator refuses NaN and the infinities.
    Number(f64),
    /// Text.
    String(String),
    /// A list.
    Array(Vec<Value>),
    /// Keys and their values, in the order written; the validator refuses a repeated key.
    Object(Vec<(String, Value)>),
    /// A body of a live scene, in place of its name at the end of a spring or joint.
    Body(BodyId),
}

impl Value {
    /// The value of a key, if this is an object that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The number, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The truth value, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    /// The items, if this is a list.
    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    /// Like [`Self::get`], but `null` counts as absent.
    pub(crate) fn given(&self, key: &str) -> Option<&Self> {
        self.get(key).filter(|value| !value.is_null())
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// An object's keys and values; nothing for any other value.
    pub(crate) fn entries(&self) -> &[(String, Self)] {
        if let Self::Object(entries) = self { entries } else { &[] }
    }

    /// Gives a key of an object a value, in place if it has one already.
    pub(crate) fn set(&mut self, key: &str, value: Self) {
        let Self::Object(entries) = self else { return };
        match entries.iter_mut().find(|(name, _)| name == key) {
            Some(entry) => entry.1 = value,
            None => entries.push((key.into(), value)),
        }
    }

    /// A measure of the memory that a copy takes, in values.
    pub(crate) fn weight(&self) -> u64 {
        1 + match self {
            Self::String(text) => text.len() as u64 / 4,
            Self::Array(items) => items.iter().map(Self::weight).sum(),
            Self::Object(entries) => entries.iter().map(|(_, value)| value.weight()).sum(),
            _ => 0,
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

impl From<Vec2> for Value {
    fn from(point: Vec2) -> Self {
        Self::Array(vec![Self::Number(point.x), Self::Number(point.y)])
    }
}

impl From<Vec<Value>> for Value {
    fn from(items: Vec<Value>) -> Self {
        Self::Array(items)
    }
}
