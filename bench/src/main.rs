//! Times Hazumi beside other engines. Run it with `cargo xtask bench`.

// The build with Rapier only serves the other build's requests.
#![cfg_attr(feature = "rapier", allow(dead_code))]

mod chart;
mod engines;
mod layout;
mod measures;
mod memory;
mod quality;
mod scenes;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum, value_parser};

use engines::Engine;
use scenes::Scene;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Measure {
    /// Each engine on each scene
    Speed,
    /// A ten-body world beside Box2D's
    Small,
    /// The cost of ten times the bodies
    Scaling,
    /// Hazumi on two threads against one, on ten times the bodies, the usual number, and ten
    Threads,
    /// Mixed radii, and one very fast ball in a crowd
    Cliffs,
    /// Memory for a hundred times the bodies: a million balls
    Memory,
    /// Allocations in warmed-up steps
    Allocations,
    /// In Node: the npm package beside Box2D, Rapier and matter.js
    Wasm,
    /// In Node: predict and aim on a plinko board
    Foresight,
    /// In Node: a batch of springs beside Motion's generator
    Springs,
    /// In Chromium: a frame of 5,000 balls beside matter.js's renderer
    Drawing,
    /// The download's size
    Size,
    /// All of the above, with Rapier
    All,
}

/// Times Hazumi beside other engines, and prints Markdown tables.
#[derive(Clone, Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    #[arg(default_value = "speed")]
    measures: Vec<Measure>,
    /// Only these scenes, with commas between; `small` and `cliffs` have their own, and `threads` adds `ten`
    #[arg(long, value_delimiter = ',')]
    scenes: Vec<Scene>,
    /// Native engines to compare, with commas between; Rapier takes minutes to build the first time
    #[arg(long, value_delimiter = ',', default_value = "hazumi,box2d")]
    engines: Vec<Engine>,
    /// Multiplies the number of bodies, of which a world holds about 4 million
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Steps in a run; `memory` takes at most 90
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
    /// The best of this many runs counts
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    runs: u32,
    /// Varies the scenes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also draws the speed table, as SVG; relative to the bench folder
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl Measure {
    /// The most bodies that it makes of a scene, over the usual number.
    fn largest_scale(self) -> f64 {
        match self {
            Self::Memory | Self::All => 100.0,
            Self::Scaling | Self::Threads => 10.0,
            _ => 1.0,
        }
    }
}

impl Options {
    /// Refuses at once what would otherwise fail after minutes.
    fn check(&self) -> Result<()> {
        const USUAL_BODIES: f64 = 10_000.0;
        for &measure in &self.measures {
            let most = hazumi::limits::BODIES as f64 / USUAL_BODIES / measure.largest_scale();
            ensure!(
                self.scale > 0.0 && self.scale < most,
                "--scale must be above 0 and, for `{}`, below {most}",
                name(measure)
            );
        }
        let Some(path) = &self.chart else { return Ok(()) };
        let is_drawn = self.measures.iter().any(|measure| matches!(measure, Measure::Speed | Measure::All));
        ensure!(is_drawn, "--chart needs the `speed` measure");
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(
            folder.is_dir() && !path.is_dir(),
            "--chart must name a file in a folder that exists, not {}",
            path.display()
        );
        Ok(())
    }

    fn scenes_or<'a>(&'a self, usual: &'a [Scene]) -> &'a [Scene] {
        if self.scenes.is_empty() { usual } else { &self.scenes }
    }
}

/// As it is typed on the command line.
fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn write_scenes(options: &Options) -> Result<Vec<PathBuf>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/scenes");
    fs::create_dir_all(&folder)?;
    let write = |&scene: &Scene| {
        let path = folder.join(name(scene)).with_extension("json");
        fs::write(&path, scene.layout(options.seed, options.scale).to_scene_file().to_string())?;
        Ok(path)
    };
    options.scenes_or(&Scene::MAIN).iter().map(write).collect()
}

fn in_node(measure: Measure, options: &Options) -> Result<()> {
    let scenes = if measure == Measure::Wasm { write_scenes(options)? } else { Vec::new() };
    // The browser is started by the same TypeScript that the tests use.
    let loader: &[&str] = if measure == Measure::Drawing { &["--import", "tsx"] } else { &[] };
    let status = Command::new("node")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(loader)
        .arg(format!("node/{}.mjs", name(measure)))
        .args([format!("--steps={}", options.steps), format!("--runs={}", options.runs)])
        .args(scenes)
        .status()
        .context("can't run node")?;
    ensure!(status.success(), "the `{}` measure failed", name(measure));
    Ok(())
}

fn run(measure: Measure, options: &Options) -> Result<()> {
    match measure {
        Measure::Speed => measures::speed(options),
        Measure::Small => measures::small(options),
        Measure::Scaling => measures::scaling(options),
        Measure::Threads => measures::threads(options),
        Measure::Cliffs => measures::cliffs(options),
        Measure::Memory => measures::memory(options),
        Measure::Allocations => measures::allocations(options),
        Measure::Wasm | Measure::Foresight | Measure::Springs | Measure::Drawing | Measure::Size => {
            in_node(measure, options)
        }
        Measure::All => {
            let options = Options { engines: Engine::value_variants().to_vec(), ..options.clone() };
            let mut each = Measure::value_variants().iter().filter(|&&each| each != Measure::All);
            each.try_for_each(|&each| run(each, &options))
        }
    }
}

#[cfg(not(feature = "rapier"))]
fn main() -> Result<()> {
    let options = Options::parse();
    options.check()?;
    options.measures.iter().try_for_each(|&measure| run(measure, &options))
}

#[cfg(feature = "rapier")]
fn main() -> Result<()> {
    engines::rapier::serve()
}
