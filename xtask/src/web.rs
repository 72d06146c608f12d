//! The npm package and the playground.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::process::{Run, node, npm_tool, root};
use crate::{setup, wasm};

const PLAYGROUND: &str = "web/playground";

pub fn package() -> Result<()> {
    wasm::build()?;
    node().arg("web/scripts/build.ts").run()
}

/// Packs as a user would, which builds the package too, and leaves the tarball in `target` for the tests.
pub fn tarball() -> Result<PathBuf> {
    setup::node_modules()?;
    fs::create_dir_all(root().join("target"))?;
    setup::npm()?
        .args(["pack", "--ignore-scripts=false", "--loglevel=warn", "--pack-destination=target"])
        .run()?;
    Ok(root().join(concat!("target/hazumi-", env!("CARGO_PKG_VERSION"), ".tgz")))
}

/// Serves until interrupted. Vite prints the address.
pub fn play(options: &[&str]) -> Result<()> {
    package()?;
    npm_tool("vite").arg(PLAYGROUND).args(options).run()
}

/// Needs the package built.
pub fn site() -> Result<()> {
    let folder = root().join("target/site");
    npm_tool("vite")
        .args(["build", PLAYGROUND, "--base", "./", "--emptyOutDir", "--outDir"])
        .arg(&folder)
        .run()?;
    eprintln!("The playground is in {}", folder.display());
    Ok(())
}

pub fn size() -> Result<()> {
    package()?;
    node().arg("web/scripts/size.ts").run()
}
