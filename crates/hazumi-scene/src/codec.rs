//! A [`Value`] as bytes, for snapshots and for bindings to other languages. Unlike JSON it keeps NaN and −0.
//!
//! A value is a tag, then a float, or a count and that many things. This is a stored format: add to it, never
//! change it.

use hazumi::BodyId;

use crate::scene::LONG_LISTS;
use crate::{Problem, Result, Scene, Value, limits};

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const NUMBER: u8 = 3;
const STRING: u8 = 4;
const ARRAY: u8 = 5;
const OBJECT: u8 = 6;
/// Followed by the low and the high half of the id, so that each fits a JavaScript number.
const BODY: u8 = 7;

/// The bytes of a value.
pub fn encode(value: &Value) -> Vec<u8> {
    let mut writer = Writer(Vec::new());
    writer.value(value);
    writer.0
}

/// The value that the bytes start with.
pub fn decode(bytes: &[u8]) -> Result<Value> {
    Reader(bytes).value()
}

/// Builds a scene from its bytes, an item at a time: as one tree, a million bodies would fill the memory.
pub fn decode_scene(bytes: &[u8]) -> Result<Scene> {
    let mut reader = Reader(bytes);
    if reader.array()? != [OBJECT] {
        return Scene::from_value(&decode(bytes)?);
    }
    // `lists` has each long list's key, the number of items left, and where the next one is.
    let (mut top, mut lists) = (Vec::new(), Vec::new());
    for _ in 0..reader.whole()? {
        let key = reader.text()?;
        let mut list = Reader(reader.0);
        if LONG_LISTS.contains(&key.as_str()) && list.array()? == [ARRAY] {
            lists.push((key.clone(), list.whole()?, list));
            reader.skip(limits::DEPTH)?;
            top.push((key, Value::Null));
        } else {
            top.push((key, reader.value()?));
        }
    }
    Scene::from_stream(&Value::Object(top), &mut |wanted| match lists
        .iter_mut()
        .find(|(key, left, _)| key == wanted && *left > 0)
    {
        Some((_, left, list)) => {
            *left -= 1;
            list.value().map(Some)
        }
        None => Ok(None),
    })
}

pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    /// Seven bits a byte, lowest first, with the top bit set on all but the last.
    pub fn whole(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.whole(bytes.len() as u64);
        self.0.extend_from_slice(bytes);
    }

    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Null => self.0.push(NULL),
            Value::Body(id) => {
                self.0.push(BODY);
                self.whole(id.to_bits() & u64::from(u32::MAX));
                self.whole(id.to_bits() >> 32);
            }
            Value::Bool(flag) => self.0.push(if *flag { TRUE } else { FALSE }),
            Value::Number(number) => {
                self.0.push(NUMBER);
                self.0.extend_from_slice(&number.to_le_bytes());
            }
            Value::String(text) => {
                self.0.push(STRING);
                self.bytes(text.as_bytes());
            }
            Value::Array(items) => {
                self.0.push(ARRAY);
                self.whole(items.len() as u64);
                items.iter().for_each(|item| self.value(item));
            }
            Value::Object(entries) => {
                self.0.push(OBJECT);
                self.whole(entries.len() as u64);
                for (key, item) in entries {
                    self.bytes(key.as_bytes());
                    self.value(item);
                }
            }
        }
    }
}

/// Nothing is reserved on the word of a count, so memory grows only with the bytes really read.
pub(crate) struct Reader<'a>(pub &'a [u8]);

#[cold]
pub(crate) fn malformed() -> Problem {
    Problem::new("its contents make no sense")
}

impl<'a> Reader<'a> {
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or_else(malformed)?;
        self.0 = rest;
        Ok(*bytes)
    }

    pub fn whole(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(malformed())
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = usize::try_from(self.whole()?).map_err(|_| malformed())?;
        let (bytes, rest) = self.0.split_at_checked(length).ok_or_else(malformed)?;
        self.0 = rest;
        Ok(bytes)
    }

    pub fn value(&mut self) -> Result<Value> {
        self.nested(limits::DEPTH)
    }

    fn text(&mut self) -> Result<String> {
        str::from_utf8(self.bytes()?).map(String::from).map_err(|_| malformed())
    }

    /// Passes over a value without building it.
    fn skip(&mut self, depth_left: usize) -> Result<()> {
        let Some(&tag @ (ARRAY | OBJECT)) = self.0.first().filter(|_| depth_left > 0) else {
            return self.nested(0).map(drop);
        };
        self.array::<1>()?;
        for _ in 0..self.whole()? {
            if tag == OBJECT {
                self.bytes()?;
            }
            self.skip(depth_left - 1)?;
        }
        Ok(())
    }

    fn nested(&mut self, depth_left: usize) -> Result<Value> {
        Ok(match self.array()? {
            [NULL] => Value::Null,
            [FALSE] => Value::Bool(false),
            [TRUE] => Value::Bool(true),
            [NUMBER] => Value::Number(f64::from_le_bytes(self.array()?)),
            [STRING] => Value::String(self.text()?),
            [BODY] => Value::Body(BodyId::from_bits(self.whole()? | self.whole()? << 32)),
            [ARRAY] if depth_left > 0 => {
                let mut items = Vec::new();
                for _ in 0..self.whole()? {
                    items.push(self.nested(depth_left - 1)?);
                }
                Value::Array(items)
            }
            [OBJECT] if depth_left > 0 => {
                let mut entries = Vec::new();
                for _ in 0..self.whole()? {
                    entries.push((self.text()?, self.nested(depth_left - 1)?));
                }
                Value::Object(entries)
            }
            _ => return Err(malformed()),
        })
    }
}
