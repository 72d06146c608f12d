//! `hazumi new`: a scene file to start from.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;
use hazumi_scene::{Source, builtin};

use crate::terminal::say;

const STARTER: &str = include_str!("starter.json");

#[derive(clap::Args)]
pub struct Args {
    /// The file to make; one that exists is never replaced
    #[arg(default_value = "scene.json")]
    file: PathBuf,
    /// Copy this built-in scene
    #[arg(long, value_name = "SCENE", value_parser = PossibleValuesParser::new(builtin::NAMES))]
    from: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let path =
        if args.file.extension().is_some() { args.file.clone() } else { args.file.with_extension("json") };
    let source = args.from.as_deref().and_then(builtin::source).unwrap_or_else(|| Source::new(STARTER));
    let failure = || format!("can't write {}", path.display());
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(failure)?;
    let mut file = match File::create_new(&path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} already exists. Choose another name", path.display())
        }
        other => other.with_context(failure)?,
    };
    let written = file.write_all(source.text().as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(&path))).with_context(failure)?;
    say(format_args!(
        "Wrote {0}. Open it with `hazumi play {0}`, and edit it while it runs.",
        path.display()
    ));
    Ok(())
}
