//! Builds `web/generated`: the WebAssembly module, its JavaScript glue, and a packed copy to inline, with its decoder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::{Run, node, npm_tool, root};
use crate::toolchain::{TARGET, wasm_cargo};
use crate::{bounds_failures, setup};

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
/// Loop strength reduction adds 4 kB to the download, and no speed.
const RUSTC_FLAGS: [&str; 3] =
    ["-Ctarget-feature=+simd128", "-Clink-arg=--export=__stack_pointer", "-Cllvm-args=-disable-lsr"];

/// Low memory is the far end of the stack. Ordered by name, like functions are neighbours, which helps the compression.
const SMALLEST: [&str; 10] = [
    "--zero-filled-memory",
    "--low-memory-unused",
    "--one-caller-inline-max-function-size=40",
    // These two save bytes that compress to almost nothing, and add some that don't.
    "--skip-pass=local-cse",
    "--skip-pass=merge-similar-functions",
    // The second round saves 1 kB more.
    "-Oz",
    "-Oz",
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-target-features",
];

/// Gives each value a local of its own. Which old one it would reuse is noise that costs 7 kB to store.
const FRESH_LOCALS: [&str; 3] = ["--ssa-nomerge", "--generate-stack-ir", "--optimize-stack-ir"];

pub fn build() -> Result<()> {
    setup::node_modules()?;
    let generated = root().join("web/generated");
    let packed = generated.join("hazumi.lzma");
    if env::var_os("HAZUMI_SKIP_WASM").is_some_and(|value| !value.is_empty() && value != "0") {
        ensure!(packed.exists(), "HAZUMI_SKIP_WASM is set, but web/generated holds no build to keep");
        return Ok(());
    }

    let (compiled, decoder) = (compile("hazumi-wasm")?, compile("hazumi-unpack")?);
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified(&packed) > modified(&compiled).max(modified(&decoder)).max(modified(&env::current_exe()?)) {
        return Ok(());
    }

    let mut output = Bindgen::new()
        .input_path(&compiled)
        .out_name("hazumi")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate_output()?;
    bounds_failures::share(output.wasm_mut())?;
    output.emit(&generated)?;
    let module = generated.join("hazumi_bg.wasm");
    wasm_opt(&SMALLEST, &module, &module)?;
    let unpack = generated.join("unpack.wasm");
    wasm_opt(&SMALLEST, &decoder, &unpack)?;
    // Gzip finds repeats in hexadecimal that base64 would hide.
    let hex: String = fs::read(&unpack)?.iter().map(|byte| format!("{byte:02x}")).collect();
    fs::write(unpack.with_extension("hex"), hex)?;
    let [fresh, split, dictionary] =
        ["fresh", "streams", "dictionary"].map(|kind| compiled.with_extension(kind));
    wasm_opt(&FRESH_LOCALS, &module, &fresh)?;
    node().arg("web/scripts/split.ts").args([&fresh, &split, &dictionary]).run()?;
    // Written last, as it marks the build complete.
    Ok(fs::write(packed, compress(&fs::read(split)?, fs::read(dictionary)?)?)?)
}

fn wasm_opt(passes: &[&str], input: &Path, output: &Path) -> Result<()> {
    let features = FEATURES.map(|feature| format!("--enable-{feature}"));
    npm_tool("wasm-opt").args(features).args(passes).arg(input).arg("-o").arg(output).run()
}

/// Gzip does badly on base64, so a module inlined as it is would cost half as much again to download.
fn compress(bytes: &[u8], dictionary: Vec<u8>) -> Result<Vec<u8>> {
    let mut options = LzmaOptions::with_preset(6);
    // Code has no alignment for the model to learn.
    (options.lc, options.pb, options.nice_len, options.depth_limit) = (1, 0, 273, 1000);
    options.preset_dict = Some(dictionary);
    // With a preset dictionary, the library leaves the header to its caller.
    let length = bytes.len() as u64;
    let header =
        [&[options.get_props()][..], &options.dict_size.to_le_bytes(), &length.to_le_bytes()].concat();
    let mut writer = LzmaWriter::new_no_header(header, &options, false)?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

/// Gives the path of the module.
fn compile(package: &str) -> Result<PathBuf> {
    let target = root().join("target/wasm-build");
    // Panics name their file, which must not give away the builder's folders.
    let cargo_home =
        env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let remap = cargo_home.map(|folder| format!("--remap-path-prefix={}=cargo", folder.display()));
    let flags: Vec<&str> = RUSTC_FLAGS.into_iter().chain(remap.as_deref()).collect();
    wasm_cargo()?
        .args(["rustc", "--locked", "--package", package, "--lib", "--crate-type", "cdylib"])
        .args(["--profile", "wasm", "--target", TARGET, "--target-dir"])
        .arg(&target)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    Ok(target.join(TARGET).join("wasm").join(package.replace('-', "_")).with_extension("wasm"))
}
