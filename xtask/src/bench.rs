//! The benchmarks are a package of their own, so that nobody else builds the other engines.

use std::io;

use anyhow::{Context, Result};

use crate::process::{Run, cargo, command, find_on_path, root};
use crate::{setup, web};

/// The measures that need the npm package and its peers.
const IN_NODE: [&str; 10] =
    ["wasm", "start", "setters", "foresight", "springs", "gameplay", "drawing", "dom", "size", "all"];

pub fn run(arguments: &[&str]) -> Result<()> {
    let folder = root().join("bench");
    let asks_for = |measures: &[&str]| arguments.iter().any(|argument| measures.contains(argument));
    if asks_for(&["drawing", "dom", "all"]) {
        setup::chromium()?;
    }
    if asks_for(&IN_NODE) {
        web::package()?;
        let mut npm = command(find_on_path("npm").context("npm is needed")?);
        npm.current_dir(&folder).args(["ci", "--ignore-scripts"]).stdout(io::stderr()).run()?;
    }
    // From inside the folder, so that its .cargo/config.toml sets Box2D's compiler flags.
    cargo().current_dir(folder).args(["run", "--release", "--"]).args(arguments).run()
}
