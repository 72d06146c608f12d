//! `hazumi check`: errors, then warnings of likely slips.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::scene_file::SceneFile;
use crate::terminal::{count, printable, say};

#[derive(clap::Args)]
pub struct Args {
    /// Scene files, or names of built-in scenes
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut failures = 0;
    for path in &args.scenes {
        match check(path, args.strict) {
            // The exit status is the verdict, so it must survive a closed pipe.
            Ok(verdict) => drop(writeln!(io::stdout(), "{}: {verdict}", printable(&path.to_string_lossy()))),
            Err(error) if args.scenes.len() == 1 => return Err(error),
            Err(error) => {
                say(format_args!("error: {error:#}"));
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} scenes failed", args.scenes.len());
    Ok(())
}

fn check(path: &Path, strict: bool) -> Result<String> {
    let file = SceneFile::open(path)?;
    let warnings = file.source.check().map_err(|problem| file.error(&problem))?;
    #[cfg(feature = "render")]
    let image_warnings = crate::picture::Images::load(&file)?.warnings;
    #[cfg(not(feature = "render"))]
    let image_warnings = file.read_images(|_, _| Ok(())).map(|()| 0)?;
    for warning in &warnings {
        say(format_args!("warning: {}", file.describe(warning)));
    }
    let total = warnings.len() + image_warnings;
    if total == 0 {
        return Ok("ok".into());
    }
    let warnings = count(total as u64, "warning");
    ensure!(!strict, "{} has {warnings}", path.display());
    Ok(format!("ok, with {warnings}"))
}
