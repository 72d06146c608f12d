//! Numbered PNG files, named by the pattern that video tools take.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Animation;
use crate::output::Staging;
use crate::picture::Raster;
use crate::terminal::say;

/// A file name with `%d` or `%04d` in it.
pub struct Pattern {
    before: String,
    digits: u8,
    after: String,
}

impl Pattern {
    pub fn of(path: &Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (digits, after) = rest.split_once('d')?;
        let digits = if digits.is_empty() { 0 } else { digits.parse().ok()? };
        Some(Self { before: before.into(), digits, after: after.into() })
    }

    fn name(&self, number: u32) -> String {
        format!("{}{number:0digits$}{}", self.before, self.after, digits = self.digits.into())
    }
}

pub struct Frames {
    path: PathBuf,
    pattern: Pattern,
    written: u32,
    staging: Staging,
}

impl Frames {
    pub fn new(path: &Path, pattern: Pattern) -> Result<Self> {
        Ok(Self { path: path.into(), pattern, written: 0, staging: Staging::beside(path)? })
    }
}

impl Animation for Frames {
    fn add(&mut self, frame: &Raster) -> Result<()> {
        let mut out = self.staging.create(self.pattern.name(self.written).as_ref())?;
        frame.write_png(&mut out)?;
        self.written += 1;
        Ok(out.flush()?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.staging.commit()?;
        let next = self.path.with_file_name(self.pattern.name(self.written));
        if next.exists() {
            say(format_args!(
                "warning: {} is left from a longer run, and a video tool will include it",
                next.display()
            ));
        }
        Ok(())
    }
}
