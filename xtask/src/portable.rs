//! Checks what the usual run can't: the oldest Rust, another processor and another browser.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::process::{Run, command, find_on_path, node, root};
use crate::{setup, toolchain, web};

const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");
const ARM: &str = "aarch64-unknown-linux-gnu";
const ARM_LINKER: &str = "aarch64-linux-gnu-gcc";
/// Each program, and the Debian packages that give it.
const PROGRAMS: [(&str, &[&str]); 2] =
    [(ARM_LINKER, &["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"]), ("qemu-aarch64", &["qemu-user"])];

pub fn all() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this check needs Linux, for qemu's user mode");
    // A missing prerequisite should show before minutes of compiling, not after.
    for (program, packages) in PROGRAMS.into_iter().filter(|(program, _)| find_on_path(program).is_none()) {
        install(program, packages)?;
    }
    let firefox = firefox()?;
    let cargo = toolchain::of_version(OLDEST_RUST, &[ARM, toolchain::TARGET])?;
    let cargo = || -> Result<Command> {
        let mut cargo = cargo()?;
        cargo.env("CARGO_TARGET_DIR", root().join("target/portable")).env("CARGO_INCREMENTAL", "0");
        Ok(cargo)
    };

    let readme = fs::read_to_string(root().join("README.md"))?;
    ensure!(
        readme.contains(&format!("Rust {OLDEST_RUST}")),
        "the README doesn't name Rust {OLDEST_RUST}, the `rust-version` of Cargo.toml"
    );
    cargo()?.args(["build", "--locked", "--workspace"]).run()?;
    cargo()?
        .args(["check", "--locked", "--package", "hazumi-wasm", "--target", toolchain::TARGET])
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        .run()?;
    pins_on_arm(cargo()?)?;

    web::package()?;
    let tests = ["--test", "--test-reporter=spec", "web/test/portable/firefox.ts"];
    node().args(tests).env("HAZUMI_FIREFOX", firefox).run()?;
    eprintln!("Rust {OLDEST_RUST} builds it, and AArch64 and Firefox reach the pinned states");
    Ok(())
}

fn install(program: &str, packages: &[&str]) -> Result<()> {
    setup::apt_install(packages).with_context(|| {
        format!("{program} is needed (`sudo apt-get install {}` on Debian)", packages.join(" "))
    })
}

fn firefox() -> Result<PathBuf> {
    let find = || {
        let on_path = || ["firefox", "firefox-esr"].into_iter().find_map(find_on_path);
        env::var_os("HAZUMI_FIREFOX").map(PathBuf::from).or_else(on_path)
    };
    if find().is_none() {
        install("Firefox", &["firefox-esr"])?;
    }
    find().context("Firefox is not on PATH. Set HAZUMI_FIREFOX to its path")
}

fn pins_on_arm(mut cargo: Command) -> Result<()> {
    let libc = command(ARM_LINKER).arg("-print-file-name=libc.so.6").read();
    let libc = fs::canonicalize(libc.context("the AArch64 linker doesn't run")?)?;
    let system = libc.ancestors().nth(2).context("the AArch64 C library is not in a lib folder")?;
    cargo
        .args([
            "test",
            "--locked",
            "--package",
            "hazumi-scene",
            "--test",
            "scenes",
            "--target",
            ARM,
            "pinned::",
        ])
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", ARM_LINKER)
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64")
        .env("QEMU_LD_PREFIX", system)
        .env_remove("HAZUMI_REPIN")
        .run()?;
    // A filter that matches nothing passes too.
    let listed = cargo.args(["--", "--list"]).read().unwrap_or_default();
    ensure!(listed.contains("pinned::"), "hazumi-scene has no test of the pinned states");
    Ok(())
}
