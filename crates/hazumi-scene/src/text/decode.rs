//! From a file's bytes to text, however an editor chose to save it.

use super::locate::location;
use crate::{Problem, Result};

pub(super) fn decode(bytes: Vec<u8>) -> Result<String> {
    // A scene starts with an ASCII character, so a zero byte shows UTF-16 even without a byte-order mark.
    match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err(unreadable("")),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            unreadable(&String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]))
        }),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for letter in char::decode_utf16(pairs.iter().map(|pair| unit(*pair))) {
        text.push(letter.map_err(|_| unreadable(&text))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(unreadable(&text)) }
}

/// The error for a file that can be read only as far as `start`.
fn unreadable(start: &str) -> Problem {
    let mut problem = Problem::new("the file is not UTF-8 or UTF-16 text").with_fix("Save it as UTF-8.");
    problem.set_location(location(start, start.len()..start.len()));
    problem
}
