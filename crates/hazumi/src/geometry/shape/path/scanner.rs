//! The words of SVG path data. Numbers are read by hand, because `str::parse` would add a large table
//! of powers to the WebAssembly; up to 15 digits they come out the same.

use crate::base::limits;
use crate::{Error, Result, Vec2};

pub(super) struct Scanner<'a> {
    data: &'a [u8],
    /// Only ASCII is ever passed over, so this counts characters as well as bytes.
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(data: &'a str) -> Self {
        Self { data: data.as_bytes(), at: 0 }
    }

    pub fn error(&self, reason: &str) -> Error {
        Error::invalid("data", format!("{reason} at character {}", self.at + 1))
    }

    pub fn too_far(&self) -> Error {
        self.error(&format!("goes beyond {} px", limits::LARGEST_SIZE as u64))
    }

    fn take(&mut self, choices: &[u8]) -> Option<u8> {
        let byte = self.data.get(self.at).copied().filter(|byte| choices.contains(byte))?;
        self.at += 1;
        Some(byte)
    }

    fn skip_separators(&mut self) {
        while self.take(b" \t\r\n\x0c,").is_some() {}
    }

    /// The next command's letter, which further numbers repeat; `None` at the end.
    pub fn command(&mut self, previous: Option<u8>) -> Result<Option<u8>> {
        self.skip_separators();
        let Some(next) = self.data.get(self.at) else { return Ok(None) };
        let Some(previous) = previous else {
            return self.take(b"Mm").map(Some).ok_or_else(|| self.error("must begin with M or m"));
        };
        if let Some(letter) = self.take(b"MmLlHhVvCcSsQqTtAaZz") {
            return Ok(Some(letter));
        }
        match (previous, next) {
            (b'M', b'0'..=b'9' | b'+' | b'-' | b'.') => Ok(Some(b'L')),
            (b'm', b'0'..=b'9' | b'+' | b'-' | b'.') => Ok(Some(b'l')),
            (_, b'0'..=b'9' | b'+' | b'-' | b'.') if !b"Zz".contains(&previous) => Ok(Some(previous)),
            _ => Err(self.error("needs a command (one of MLHVCSQTAZ)")),
        }
    }

    pub fn flag(&mut self) -> Result<bool> {
        self.skip_separators();
        self.take(b"01").map(|digit| digit == b'1').ok_or_else(|| self.error("needs an arc's flag, 0 or 1,"))
    }

    pub fn point(&mut self, origin: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.coordinate(origin.x)?, self.coordinate(origin.y)?))
    }

    pub fn coordinate(&mut self, origin: f64) -> Result<f64> {
        self.skip_separators();
        let start = self.at;
        let value = self.number().map(|number| origin + number);
        if let Some(value) = value.filter(|value| value.abs() <= limits::LARGEST_SIZE) {
            return Ok(value);
        }
        self.at = start;
        Err(if value.is_some() { self.too_far() } else { self.error("needs a number") })
    }

    fn sign(&mut self) -> f64 {
        if self.take(b"+-") == Some(b'-') { -1.0 } else { 1.0 }
    }

    /// Appends digits to `value`. Returns how many it used, and how many were past a float's precision.
    fn digits(&mut self, value: &mut f64) -> (f64, f64) {
        let (mut used, mut dropped) = (0.0, 0.0);
        while let Some(digit) = self.take(b"0123456789") {
            if *value < 1e17 {
                *value = *value * 10.0 + f64::from(digit - b'0');
                used += 1.0;
            } else {
                dropped += 1.0;
            }
        }
        (used, dropped)
    }

    fn number(&mut self) -> Option<f64> {
        let sign = self.sign();
        let mut mantissa = 0.0;
        let (whole, mut exponent) = self.digits(&mut mantissa);
        let decimals = if self.take(b".").is_some() { self.digits(&mut mantissa).0 } else { 0.0 };
        if whole + decimals == 0.0 {
            return None;
        }
        exponent -= decimals;
        if self.take(b"eE").is_some() {
            let (sign, mut written) = (self.sign(), 0.0);
            if self.digits(&mut written).0 == 0.0 {
                return None;
            }
            exponent += sign * written;
        }
        let scale = (0..(exponent.abs() as u32).min(300)).fold(1.0, |scale, _| scale * 10.0);
        Some(sign * if exponent < 0.0 { mantissa / scale } else { mantissa * scale })
    }
}
