//! Whole numbers and values as bytes, for snapshots. This is a stored format: add to it, never change it.

use crate::{Problem, Result, Value, limits};

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const NUMBER: u8 = 3;
const STRING: u8 = 4;
const ARRAY: u8 = 5;
const OBJECT: u8 = 6;

pub(super) struct Writer(pub Vec<u8>);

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
            Value::Null | Value::Body(_) => self.0.push(NULL),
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
pub(super) struct Reader<'a>(pub &'a [u8]);

#[cold]
pub(super) fn malformed() -> Problem {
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

    fn nested(&mut self, depth_left: usize) -> Result<Value> {
        Ok(match self.array()? {
            [NULL] => Value::Null,
            [FALSE] => Value::Bool(false),
            [TRUE] => Value::Bool(true),
            [NUMBER] => Value::Number(f64::from_le_bytes(self.array()?)),
            [STRING] => Value::String(self.text()?),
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

/// Each round can be undone, so a change within any one group of eight bytes always changes the sum.
pub(super) fn checksum(bytes: &[u8]) -> u64 {
    bytes.chunks(8).fold(bytes.len() as u64, |sum, chunk| {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        (sum ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}
