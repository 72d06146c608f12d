//! The benchmarks are a package of their own, so that nobody else builds the other engines.

use anyhow::Result;

use crate::process::{Run, cargo};

pub fn run(arguments: &[&str]) -> Result<()> {
    cargo().args(["run", "--release", "--manifest-path", "bench/Cargo.toml", "--"]).args(arguments).run()
}
