//! Messages for the person at the terminal.

use std::fmt::Display;
use std::io::{self, Write};

/// Replaces control characters, so that a file's text can't steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn say(message: impl Display) {
    writeln!(io::stderr(), "{}", printable(&message.to_string())).ok();
}

pub fn count(number: u64, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "body") => format!("{number} bodies"),
        _ => format!("{number} {noun}s"),
    }
}
