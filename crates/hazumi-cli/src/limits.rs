//! The largest work that the tool takes on, and the checks that refuse more before starting.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

const MIB: u64 = 1 << 20;

/// Bytes in a pointer CSV.
pub const INPUT_FILE: u64 = 256 * MIB;
/// Bytes in an image file.
pub const IMAGE_FILE: u64 = 64 * MIB;

/// Reads a whole file. The limit also ends an endless pipe or device.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    ensure!(!metadata.is_dir(), "it is a folder");
    let mut bytes = Vec::new();
    if metadata.len() <= limit {
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    ensure!(metadata.len().max(bytes.len() as u64) <= limit, "it is over the limit of {} MiB", limit / MIB);
    Ok(bytes)
}

#[cfg(feature = "render")]
pub use pictures::*;

#[cfg(feature = "render")]
mod pictures {
    use super::*;

    /// Pixels along either side of a picture, read or written.
    pub const SIDE: u32 = 16_384;
    /// Pixels in a picture, read or written.
    pub const PIXELS: u64 = 8192 * 8192;
    /// Pixels in all of a scene's images together.
    pub const IMAGE_PIXELS: u64 = 4 * PIXELS;
    /// Seconds of a scene in one rendering or plot.
    pub const SECONDS: f64 = 3600.0;
    /// Bytes in one output file.
    pub const OUTPUT_FILE: u64 = 4096 * MIB;
    /// Points in all trails together.
    pub const TRAIL_POINTS: usize = 10_000_000;

    pub fn check_picture(width: f64, height: f64) -> Result<()> {
        ensure!(
            width.max(height) <= f64::from(SIDE) && width * height <= PIXELS as f64,
            "{width} × {height} pixels is over the limit of {SIDE} a side and {PIXELS} in all"
        );
        Ok(())
    }
}
