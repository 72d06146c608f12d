//! Builds `web/generated`: the WebAssembly module, its JavaScript glue, and a packed copy to inline.

use std::io::Write;
use std::path::Path;
use std::{env, fs};

use anyhow::{Result, ensure};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::{Run, node, npm_tool, root};
use crate::setup;
use crate::shrink::silence_panics;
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

/// The engine's SIMD is written out, and what must be inlined says so. The compiler's own vectorising,
/// unrolling and inlining on top of that would add about 14 kB to the download.
const RUSTC_FLAGS: [&str; 7] = [
    "-Ctarget-feature=+simd128",
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-unroll-allow-partial=false",
    "-Cllvm-args=-inlinedefault-threshold=15",
    "-Cllvm-args=-inlinehint-threshold=70",
];

/// Low memory is the far end of the stack. Ordered by name, like functions are neighbours, which helps the compression.
const WASM_OPT_PASSES: [&str; 12] = [
    "--zero-filled-memory",
    "--low-memory-unused",
    "--one-caller-inline-max-function-size=40",
    "--flatten",
    "--rereloop",
    "-Oz",
    "--gufa",
    "-Oz",
    "--converge",
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-target-features",
];

pub fn build() -> Result<()> {
    setup::node_modules()?;
    let generated = root().join("web/generated");
    let packed = generated.join("hazumi.lzma");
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

    let mut bound = Bindgen::new()
        .input_path(compiled)
        .out_name("hazumi")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate_output()?;
    silence_panics(bound.wasm_mut());
    bound.emit(&generated)?;
    let module = generated.join("hazumi_bg.wasm");
    npm_tool("wasm-opt")
        .args(FEATURES.map(|feature| format!("--enable-{feature}")))
        .args(WASM_OPT_PASSES)
        .arg(&module)
        .arg("-o")
        .arg(&module)
        .run()?;
    let split = target.join("hazumi.streams");
    node().arg("web/scripts/split.ts").arg(module).arg(&split).run()?;
    // Written last, as it marks the build complete.
    Ok(fs::write(packed, compress(&fs::read(split)?)?)?)
}

fn compile(target: &Path) -> Result<()> {
    wasm_cargo()?
        .args(["rustc", "--locked", "--package", "hazumi-wasm", "--lib", "--crate-type", "cdylib"])
        .args(["--profile", "wasm", "--target", TARGET, "--target-dir"])
        .arg(target)
        .env("CARGO_ENCODED_RUSTFLAGS", RUSTC_FLAGS.join("\x1f"))
        .run()
}

/// The length, then a raw LZMA stream, as `web/src/wasm/lzma.ts` reads it.
///
/// Gzip does badly on base64, so a module inlined as it is would cost nearly twice as much to download.
fn compress(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut options = LzmaOptions::with_preset(6);
    (options.lc, options.lp, options.pb, options.nice_len) = (1, 0, 0, 273);
    let length = u32::try_from(bytes.len())?.to_le_bytes().to_vec();
    let mut writer = LzmaWriter::new_no_header(length, &options, false)?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}
