//! From a file's bytes to text.

use super::locate::location;
use crate::{Problem, Result};

pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // A zero is valid UTF-8, but is in no text.
    let Some(at) = text.find(|letter| letter == '\0' || (is_malformed && letter == '\u{fffd}')) else {
        return Ok(text.into_owned());
    };
    let mut problem =
        Problem::new("the file is not UTF-8, or UTF-16 with a byte-order mark").with_fix("Save it as UTF-8.");
    problem.set_location(location(&text, at..at));
    Err(problem)
}
