//! Finds or makes a Rust toolchain that can build for WebAssembly.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

use crate::process::{Run, cargo, command, find_on_path};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// A version for which conda-forge has both the compiler and the target.
const CONDA_RUST: &str = "1.96.0";

/// A `cargo` that has the target: the user's own if at all possible.
pub fn wasm_cargo() -> Result<Command> {
    let own_rustc = PathBuf::from(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    if has_target(&own_rustc, TARGET) {
        return Ok(cargo());
    }
    let prefix = cache_folder()?.join(format!("rust-{CONDA_RUST}"));
    if !has_target(&prefix.join("bin/rustc"), TARGET) {
        eprintln!("Adding Rust's {TARGET} target");
        if command("rustup").args(["target", "add", TARGET]).read().is_some()
            && has_target(&own_rustc, TARGET)
        {
            return Ok(cargo());
        }
        install_from_conda(&prefix, CONDA_RUST, &[TARGET]).with_context(|| {
            format!(
                "Rust's {TARGET} target is needed, and could not be installed. Run \
                 `rustup target add {TARGET}`; where rustup can't download, install micromamba and try again"
            )
        })?;
    }
    cargo_in(&prefix)
}

/// Installs that version of Rust with these targets, and gives a way to run its `cargo`.
pub fn of_version(version: &str, targets: &[&str]) -> Result<impl Fn() -> Result<Command> + use<>> {
    let mut prefix = cache_folder()?.join(format!("rust-{version}"));
    if !targets.iter().all(|target| has_target(&prefix.join("bin/rustc"), target)) {
        let install =
            ["toolchain", "install", version, "--no-self-update", "--profile", "minimal", "--target"];
        let installed = command("rustup").args(install).arg(targets.join(",")).read();
        match installed
            .and_then(|_| command("rustup").args(["run", version, "rustc", "--print", "sysroot"]).read())
        {
            Some(folder) => prefix = folder.into(),
            None => install_from_conda(&prefix, version, targets)
                .with_context(|| format!("Rust {version} is needed, and could not be installed"))?,
        }
    }
    Ok(move || cargo_in(&prefix))
}

fn has_target(rustc: &Path, target: &str) -> bool {
    let folder = command(rustc).args(["--print", "target-libdir", "--target", target]).read();
    folder.is_some_and(|folder| Path::new(&folder).is_dir())
}

fn cache_folder() -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache"))).context("there is no home folder")?;
    Ok(cache.join("hazumi"))
}

fn install_from_conda(prefix: &Path, version: &str, targets: &[&str]) -> Result<()> {
    let micromamba = find_on_path("micromamba").context("rustup failed, and micromamba is not on PATH")?;
    if prefix.exists() {
        // An interrupted install, which micromamba would refuse to write over.
        fs::remove_dir_all(prefix)?;
    }
    command(micromamba)
        .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
        .arg(prefix)
        .arg(format!("rust={version}"))
        .args(targets.iter().map(|target| format!("rust-std-{target}={version}")))
        .stdout(io::stderr())
        .run()?;
    let is_whole = targets.iter().all(|target| has_target(&prefix.join("bin/rustc"), target));
    ensure!(is_whole, "the toolchain from conda-forge lacks a target");
    Ok(())
}

fn cargo_in(prefix: &Path) -> Result<Command> {
    let bin = prefix.join("bin");
    let mut cargo = command(bin.join("cargo"));
    let path = env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    // The outer cargo set these, and they lead back to the toolchain without the target.
    for name in ["CARGO", "RUSTC", "RUSTDOC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH"] {
        cargo.env_remove(name);
    }
    Ok(cargo)
}
