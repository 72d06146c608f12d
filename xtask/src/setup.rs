//! Prerequisites: each is found, or installed, or named with the way to get it.

use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::process::{Run, cargo, command, find_on_path, root};

const GET_NODE: &str =
    "Node.js 22.12 or later is needed, or 20.19 or a later 20, with npm. Install it from https://nodejs.org";

/// Installs the npm development dependencies, unless the locked versions are there already.
pub fn node_modules() -> Result<()> {
    let version = command("node").arg("--version").read().context(GET_NODE)?;
    ensure!(runs_vite(&version), "{GET_NODE} (this is {version})");
    if locked_packages_are_installed() == Some(true) {
        return Ok(());
    }
    let mut npm = npm()?;
    // `prepare` runs xtask, so scripts would loop. The other flags undo what an outer npm may have set.
    npm.args(["ci", "--ignore-scripts", "--include=dev", "--include=optional", "--dry-run=false"]);
    npm.args(["--global=false", "--json=false"]).stdout(io::stderr()).run()
}

/// Vite asks the most of Node. On any other version, npm silently leaves out its native code.
fn runs_vite(version: &str) -> bool {
    let numbers: Vec<u32> = version.trim_start_matches('v').split('.').flat_map(str::parse).collect();
    matches!(numbers[..], [20, (19..), ..] | [22, (12..), ..] | [(23..), ..])
}

pub fn npm() -> Result<Command> {
    Ok(command(find_on_path("npm").context(GET_NODE)?))
}

fn locked_packages_are_installed() -> Option<bool> {
    let read = |path| serde_json::from_slice::<Value>(&fs::read(root().join(path)).ok()?).ok();
    let (locked, installed) = (read("package-lock.json")?, read("node_modules/.package-lock.json")?);
    Some(locked["packages"].as_object()?.iter().all(|(path, package)| {
        path.is_empty()
            || package["optional"] == true
            || installed["packages"][path]["version"] == package["version"]
    }))
}

pub fn rustfmt_and_clippy() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cargo().args([subcommand, "--version"]).read().is_none() {
            command("rustup").args(["component", "add", component]).run().with_context(|| {
                format!("{component} is needed. Install it from wherever your Rust toolchain came from")
            })?;
        }
    }
    Ok(())
}

pub fn chromium() -> Result<()> {
    let on_path = ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(find_on_path);
    if on_path.is_some() || env::var_os("HAZUMI_CHROMIUM").is_some() {
        return Ok(());
    }
    apt_install(&["chromium"]).context(
        "the browser tests need Chromium. Install it (`sudo apt-get install chromium` on Debian), \
         or set HAZUMI_CHROMIUM to the path of a Chromium or Chrome",
    )
}

/// The window tests, which run on Linux, start an X server. A window loads these libraries as it opens.
pub fn virtual_display() -> Result<()> {
    const LIBRARIES: [&str; 4] =
        ["libX11-xcb.so.1", "libXcursor.so.1", "libXi.so.6", "libxkbcommon-x11.so.0"];
    const PACKAGES: [&str; 5] = ["xvfb", "libx11-xcb1", "libxcursor1", "libxi6", "libxkbcommon-x11-0"];
    // Where they can't be listed, the tests will name any that is missing.
    let known = command("/sbin/ldconfig").arg("-p").read();
    let has_libraries = known.is_none_or(|known| LIBRARIES.iter().all(|library| known.contains(library)));
    if !cfg!(target_os = "linux") || (has_libraries && find_on_path("Xvfb").is_some()) {
        return Ok(());
    }
    apt_install(&PACKAGES).with_context(|| {
        format!(
            "the window tests need Xvfb and some X libraries (`sudo apt-get install {}` on Debian)",
            PACKAGES.join(" ")
        )
    })
}

/// Changes the system only as root or in CI: on someone's own machine, that is their decision.
pub fn apt_install(packages: &[&str]) -> Result<()> {
    ensure!(find_on_path("apt-get").is_some(), "there is no apt-get to install it with");
    let is_root = command("id").arg("-u").read().is_some_and(|user| user == "0");
    if !is_root && env::var_os("CI").is_none() {
        bail!("it is installed unasked only as root or in CI");
    }
    let apt = || {
        let mut apt = command(if is_root { "env" } else { "sudo" });
        if !is_root {
            apt.args(["--non-interactive", "env"]);
        }
        apt.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        apt
    };
    apt().arg("update").run()?;
    apt().args(["install", "--yes", "--no-install-recommends"]).args(packages).run()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_versions_of_node_between_20_and_22_12_are_refused() {
        let versions = ["v18.20.0", "v20.18.3", "v20.19.0", "v21.7.3", "v22.11.0", "v22.12.0", "v24.0.0"];
        assert_eq!(versions.map(super::runs_vite), [false, false, true, false, false, true, true]);
    }
}
