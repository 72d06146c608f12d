//! Builds `web/generated`: the WebAssembly module, its JavaScript glue, and a packed copy to inline.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::{Run, npm_tool, root};
use crate::setup;
use crate::toolchain::{TARGET, wasm_cargo};

/// What rustc may use, and so what wasm-opt must accept. Relaxed SIMD would break determinism.
const FEATURES: [&str; 7] = [
    "simd",
    "bulk-memory",
    "multivalue",
    "mutable-globals",
    "nontrapping-float-to-int",
    "reference-types",
    "sign-ext",
];

/// A trap leaves the stack where it was, so `web/src/wasm/traps.ts` needs its pointer to put it back.
const RUSTC_FLAGS: [&str; 2] = ["-Ctarget-feature=+simd128", "-Clink-arg=--export=__stack_pointer"];

/// Low memory is the far end of the stack. Ordered by name, like functions are neighbours, which helps the compression.
const WASM_OPT_PASSES: [&str; 7] = [
    "--zero-filled-memory",
    "--low-memory-unused",
    "--one-caller-inline-max-function-size=40",
    "-Oz",
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-target-features",
];

pub fn build() -> Result<()> {
    setup::node_modules()?;
    let generated = root().join("web/generated");
    let packed = generated.join("hazumi.zst");
    if env::var_os("HAZUMI_SKIP_WASM").is_some_and(|value| !value.is_empty() && value != "0") {
        ensure!(packed.exists(), "HAZUMI_SKIP_WASM is set, but web/generated holds no build to keep");
        return Ok(());
    }

    let target = root().join("target/wasm-build");
    compile(&target)?;
    let compiled = target.join(TARGET).join("wasm/hazumi_wasm.wasm");
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified(&packed) > modified(&compiled).max(modified(&env::current_exe()?)) {
        return Ok(());
    }

    Bindgen::new()
        .input_path(compiled)
        .out_name("hazumi")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(&generated)?;
    let module = generated.join("hazumi_bg.wasm");
    npm_tool("wasm-opt")
        .args(FEATURES.map(|feature| format!("--enable-{feature}")))
        .args(WASM_OPT_PASSES)
        .arg(&module)
        .arg("-o")
        .arg(&module)
        .run()?;
    // Gzip does badly on base64, so a module inlined as it is would cost half as much again to download.
    // Written last, as it marks the build complete.
    Ok(fs::write(packed, zstd::bulk::compress(&fs::read(module)?, 19)?)?)
}

fn compile(target: &Path) -> Result<()> {
    // Panics name their file, which must not give away the builder's folders.
    let cargo_home =
        env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let remap = cargo_home.map(|folder| format!("--remap-path-prefix={}=cargo", folder.display()));
    let flags: Vec<&str> = RUSTC_FLAGS.into_iter().chain(remap.as_deref()).collect();
    wasm_cargo()?
        .args(["rustc", "--locked", "--package", "hazumi-wasm", "--lib", "--crate-type", "cdylib"])
        .args(["--profile", "wasm", "--target", TARGET, "--target-dir"])
        .arg(target)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()
}
