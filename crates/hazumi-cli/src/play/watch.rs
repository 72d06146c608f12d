//! Notices saved files by polling, which also works when an editor replaces the file, and on network drives.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    is_changing: bool,
}

fn stamp(path: &PathBuf) -> Stamp {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    pub fn add(&mut self, path: PathBuf) {
        if self.files.iter().all(|(known, _)| *known != path) {
            let now = stamp(&path);
            self.files.push((path, now));
        }
    }

    /// True at the first poll that finds a changed file left alone, so that it isn't read half-written.
    pub fn poll(&mut self) -> bool {
        let was_changing = std::mem::take(&mut self.is_changing);
        for (path, last) in &mut self.files {
            let now = stamp(path);
            self.is_changing |= std::mem::replace(last, now) != now;
        }
        was_changing && !self.is_changing
    }
}
