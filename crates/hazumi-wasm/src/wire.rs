//! Values as bytes: a tag, then a float, or a count and that many things. `wire.ts` is the other end.

use hazumi::BodyId;
use hazumi_scene::Value;

use crate::key::Key;

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const NUMBER: u8 = 3;
const STRING: u8 = 4;
const ARRAY: u8 = 5;
const OBJECT: u8 = 6;
const BODY: u8 = 7;

pub fn encode(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(value, &mut bytes);
    bytes
}

fn write(value: &Value, bytes: &mut Vec<u8>) {
    match value {
        Value::Null => put(bytes, NULL, &[]),
        Value::Bool(value) => put(bytes, if *value { TRUE } else { FALSE }, &[]),
        Value::Number(number) => put(bytes, NUMBER, &number.to_le_bytes()),
        Value::Body(id) => put(bytes, BODY, &id.key().to_le_bytes()),
        Value::String(text) => write_text(text, bytes),
        Value::Array(items) => {
            put(bytes, ARRAY, &(items.len() as u32).to_le_bytes());
            items.iter().for_each(|item| write(item, bytes));
        }
        Value::Object(fields) => {
            put(bytes, OBJECT, &(fields.len() as u32).to_le_bytes());
            for (key, value) in fields {
                write_text(key, bytes);
                write(value, bytes);
            }
        }
    }
}

fn write_text(text: &str, bytes: &mut Vec<u8>) {
    put(bytes, STRING, &(text.len() as u32).to_le_bytes());
    bytes.extend_from_slice(text.as_bytes());
}

fn put(bytes: &mut Vec<u8>, tag: u8, payload: &[u8]) {
    bytes.push(tag);
    bytes.extend_from_slice(payload);
}

pub fn decode(bytes: &[u8]) -> Value {
    Reader(bytes).value()
}

/// Reads what `wire.ts` wrote, which limits the nesting. Past the end it reads zeros.
#[derive(Clone, Copy)]
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at_checked(count).unwrap_or_default();
        self.0 = rest;
        taken
    }

    fn tag(&mut self) -> u8 {
        self.take(1).first().copied().unwrap_or(NULL)
    }

    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.take(4).try_into().unwrap_or_default()) as usize
    }

    fn float(&mut self) -> f64 {
        f64::from_le_bytes(self.take(8).try_into().unwrap_or_default())
    }

    fn text(&mut self) -> String {
        let length = self.count();
        str::from_utf8(self.take(length)).unwrap_or_default().to_owned()
    }

    fn key(&mut self) -> String {
        self.tag();
        self.text()
    }

    fn value(&mut self) -> Value {
        match self.tag() {
            FALSE => Value::Bool(false),
            TRUE => Value::Bool(true),
            NUMBER => Value::Number(self.float()),
            BODY => Value::Body(BodyId::from_key(self.float())),
            STRING => Value::String(self.text()),
            ARRAY => Value::Array((0..self.count()).map(|_| self.value()).collect()),
            OBJECT => Value::Object((0..self.count()).map(|_| (self.key(), self.value())).collect()),
            _ => Value::Null,
        }
    }

    fn skip(&mut self) {
        match self.tag() {
            NUMBER | BODY => drop(self.float()),
            STRING => {
                let length = self.count();
                self.take(length);
            }
            ARRAY => (0..self.count()).for_each(|_| self.skip()),
            OBJECT => (0..2 * self.count()).for_each(|_| self.skip()),
            _ => {}
        }
    }
}

/// A scene whose long lists are read an item at a time: as one tree, a million bodies would fill the memory.
pub struct SceneReader<'a> {
    /// Each list's key, the number of items left, and where the next one is.
    lists: Vec<(String, usize, Reader<'a>)>,
}

impl<'a> SceneReader<'a> {
    /// Also returns the scene without those lists.
    pub fn new(bytes: &'a [u8]) -> (Self, Value) {
        let mut scene = Self { lists: Vec::new() };
        let mut reader = Reader(bytes);
        if reader.tag() != OBJECT {
            return (scene, decode(bytes));
        }
        let mut top = Vec::new();
        for _ in 0..reader.count() {
            let key = reader.key();
            let mut list = reader;
            if matches!(key.as_str(), "bodies" | "springs" | "joints") && list.tag() == ARRAY {
                scene.lists.push((key, list.count(), list));
                reader.skip();
            } else {
                top.push((key, reader.value()));
            }
        }
        (scene, Value::Object(top))
    }

    pub fn next(&mut self, list: &str) -> Option<Value> {
        let (_, left, reader) = self.lists.iter_mut().find(|(key, ..)| key == list)?;
        *left = left.checked_sub(1)?;
        Some(reader.value())
    }
}
