//! Plain `hazumi`: the scenes and the commands.

use std::io::{self, Write};

use anyhow::Result;
use hazumi_scene::builtin;

pub fn run(cli: &clap::Command) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "Hazumi {}: 2D physics with exact bounces and springs\n\nScenes:",
        env!("CARGO_PKG_VERSION")
    )?;
    for name in builtin::NAMES {
        if let Some(source) = builtin::source(name) {
            writeln!(out, "  {name:<12} {}", source.load()?.title())?;
        }
    }
    writeln!(out, "\nCommands:")?;
    for command in cli.get_subcommands() {
        writeln!(out, "  {:<12} {}", command.get_name(), command.get_about().unwrap_or_default())?;
    }
    writeln!(out, "\nTry `hazumi play ramps`, `hazumi render yoyo -o yoyo.gif`, or `hazumi help COMMAND`.")?;
    Ok(())
}
