//! The measures that are scripts in `node/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::options::{Measure, Options, name};
use crate::scene_file;

const BENCH: &str = env!("CARGO_MANIFEST_DIR");

pub fn script(measure: Measure, options: &Options, arguments: &[String]) -> Result<()> {
    // The browser is started by the same TypeScript that the tests use.
    let loader: &[&str] =
        if matches!(measure, Measure::Drawing | Measure::Dom) { &["--import", "tsx"] } else { &[] };
    let status = Command::new("node")
        .current_dir(BENCH)
        .args(loader)
        .arg(format!("node/{}.mjs", name(measure)))
        .args([format!("--steps={}", options.steps), format!("--runs={}", options.runs)])
        .args(arguments)
        .status()
        .context("can't run node")?;
    ensure!(status.success(), "the `{}` measure failed", name(measure));
    Ok(())
}

pub fn wasm(options: &Options) -> Result<()> {
    let folder = Path::new(BENCH).join("target/scenes");
    fs::create_dir_all(&folder)?;
    for (title, scenes) in options.tables() {
        let engines = options.engines_that(|engine| scenes.iter().all(|&scene| engine.runs(scene)));
        let mut arguments = vec![format!("--title={title}")];
        arguments.extend(engines.into_iter().map(|engine| format!("--engine={}", name(engine))));
        for &scene in scenes {
            let path = folder.join(name(scene)).with_extension("json");
            fs::write(&path, scene_file::write(&scene.layout(options.seed, options.scale)))?;
            arguments.push(path.display().to_string());
        }
        script(Measure::Wasm, options, &arguments)?;
    }
    Ok(())
}
