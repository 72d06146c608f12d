//! Output that appears whole or not at all. It is written in a hidden folder beside its destination and
//! moved into place at the end; a failure or Ctrl-C removes the folder.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};

use crate::limits::OUTPUT_FILE;

/// The hidden folders. Whoever creates or moves a file holds this, so Ctrl-C never comes in between.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn discard_on_interrupt() -> Result<()> {
    const INTERRUPTED: i32 = 130;
    Ok(ctrlc::set_handler(|| {
        let folders = unfinished();
        folders.iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
        process::exit(INTERRUPTED);
    })?)
}

pub fn extension(path: &Path) -> String {
    path.extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase()
}

/// Files bound for one folder.
pub struct Staging {
    folder: PathBuf,
    destination: PathBuf,
}

impl Staging {
    /// For files beside `path`. Their folder is made if need be.
    pub fn beside(path: &Path) -> Result<Self> {
        let destination = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let folder = destination.join(format!(".hazumi-{}", process::id()));
        let mut folders = unfinished();
        // A run that was killed outright may have had the same process id.
        fs::remove_dir_all(&folder).ok();
        fs::create_dir_all(&folder).with_context(|| format!("can't write {}", path.display()))?;
        folders.push(folder.clone());
        Ok(Self { folder, destination: destination.into() })
    }

    /// For the one file at `path`, or the one that it links to.
    pub fn single(path: &Path) -> Result<(Self, Output)> {
        let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let staging = Self::beside(path)?;
        let output =
            staging.create(path.file_name().with_context(|| format!("{} names no file", path.display()))?)?;
        Ok((staging, output))
    }

    pub fn create(&self, name: &OsStr) -> Result<Output> {
        let path = self.destination.join(name);
        let _creating = unfinished();
        let create = || {
            let permissions = fs::metadata(&path).ok().map(|existing| existing.permissions());
            ensure!(permissions.is_none() || path.is_file(), "it exists, and is not a file");
            ensure!(!permissions.as_ref().is_some_and(fs::Permissions::readonly), "it is read-only");
            let file = File::create(self.folder.join(name))?;
            // Not every file system has permissions.
            permissions.map(|permissions| file.set_permissions(permissions).ok());
            Ok(Output { file: BufWriter::new(file), room: OUTPUT_FILE })
        };
        create().with_context(|| format!("can't write {}", path.display()))
    }

    /// Moves the files into place. They must have been flushed.
    pub fn commit(self) -> Result<()> {
        let _moving = unfinished();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let path = self.destination.join(entry.file_name());
            fs::rename(entry.path(), &path).with_context(|| format!("can't write {}", path.display()))?;
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let mut folders = unfinished();
        fs::remove_dir_all(&self.folder).ok();
        folders.retain(|folder| *folder != self.folder);
    }
}

pub struct Output {
    file: BufWriter<File>,
    /// Bytes left under the limit.
    room: u64,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            return Err(io::Error::other(format!(
                "the output is over the limit of {} GiB",
                OUTPUT_FILE >> 30
            )));
        }
        let written = self.file.write(bytes)?;
        self.room -= written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
