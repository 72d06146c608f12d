//! Pointer and key input over time, and the CSV that holds it.

mod numbers;
mod read;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use hazumi_scene::Input;

use crate::limits;
use crate::terminal::say;

/// The input for step n applies to the step from n to n + 1, and holds until the next change.
#[derive(Debug, Default, PartialEq)]
pub struct Recording {
    changes: BTreeMap<u64, Input>,
}

/// Why a CSV can't be read.
#[derive(Debug)]
struct Fault {
    line: usize,
    message: String,
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let bytes =
            limits::read_file(path, limits::INPUT_FILE).with_context(|| format!("can't read {name}"))?;
        let warn = |warning| say(format_args!("warning: {name}: {warning}"));
        read::recording(&bytes, warn).map_err(|Fault { line, message }| anyhow!("{name}:{line}: {message}"))
    }

    pub fn change_at(&self, step: u64) -> Option<&Input> {
        self.changes.get(&step)
    }

    #[cfg(feature = "render")]
    pub fn last_step(&self) -> u64 {
        self.changes.last_key_value().map_or(0, |(&step, _)| step)
    }
}

#[cfg(feature = "play")]
impl Recording {
    pub fn record(&mut self, step: u64, input: &Input) {
        if self.changes.last_key_value().is_none_or(|(_, last)| last != input) {
            self.changes.insert(step, input.clone());
        }
    }

    /// The last row repeats the one before at step `end`, to say how long the recording is.
    pub fn write(&self, out: &mut impl std::io::Write, end: u64) -> std::io::Result<()> {
        writeln!(out, "step,x,y,down,keys")?;
        let closing = self.changes.last_key_value().map(|(_, last)| (&end, last));
        for (step, Input { pointer, down, keys, .. }) in self.changes.iter().chain(closing) {
            writeln!(out, "{step},{},{},{},{}", pointer.x, pointer.y, u8::from(*down), keys.join(" "))?;
        }
        Ok(())
    }
}
