//! The command line.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum, value_parser};

use crate::engines::Engine;
use crate::scenes::{Scene, Set};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Measure {
    /// Each engine on each scene
    Speed,
    /// A ten-body world beside Box2D's
    Small,
    /// Rays, shape casts and overlaps beside Box2D's
    Queries,
    /// A heap between planes, against one between boxes
    Walls,
    /// Editing one fixed tile among 50,000, against 5,000
    Edits,
    /// A kinematic press on 100 and 289 boxes
    Press,
    /// Mixed radii, and one very fast ball in a crowd
    Crowds,
    /// Time at full size, against a tenth
    Scaling,
    /// Memory at full size, against a tenth
    Memory,
    /// Hazumi on two threads against one
    Threads,
    /// In Node: each engine on each scene
    Wasm,
    /// In Node: `body.set` against assigning
    Setters,
    /// In Node: the first world, which unpacks and compiles the engine
    Start,
    /// In Node: predict and aim on a plinko board
    Foresight,
    /// In Node: a batch of springs beside Motion's generator
    Springs,
    /// In Node: rollback, a large tile map, characters and a heap of traced cats
    Gameplay,
    /// In Chromium: a frame of 5,000 balls beside matter.js's renderer
    Drawing,
    /// In Chromium: the frames of 500 page elements that tumble
    Dom,
    /// The download's size
    Size,
    /// All of the above
    All,
}

/// Times Hazumi beside other engines, and prints Markdown tables.
#[derive(Clone, Parser)]
#[command(bin_name = "cargo xtask bench")]
pub struct Options {
    #[arg(default_value = "speed")]
    pub measures: Vec<Measure>,
    /// The sets of scenes for `speed`, `wasm`, `scaling` and `memory`, with commas between
    #[arg(long, value_delimiter = ',', default_value = "basic,games,levels")]
    pub sets: Vec<Set>,
    /// Only these scenes for those measures and `threads`, with commas between
    #[arg(long, value_delimiter = ',', conflicts_with = "sets")]
    pub scenes: Vec<Scene>,
    /// The engines to compare, with commas between
    #[arg(long, value_delimiter = ',', default_value = "hazumi,box2d")]
    pub engines: Vec<Engine>,
    /// Multiplies the number of bodies in the scenes and under the press; at most 10
    #[arg(long, default_value_t = 1.0)]
    pub scale: f64,
    /// Steps in a run
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    pub steps: u32,
    /// The median of this many runs counts
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    pub runs: u32,
    /// Varies the scenes
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Also draws the speed table, as SVG; relative to the bench folder
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
}

impl Options {
    /// Refuses at once what would otherwise fail after minutes.
    pub fn check(&self) -> Result<()> {
        ensure!(self.scale > 0.0 && self.scale <= 10.0, "--scale must be above 0 and at most 10");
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

    /// The title and scenes of each table.
    pub fn tables(&self) -> Vec<(String, &[Scene])> {
        if self.scenes.is_empty() {
            self.sets.iter().map(|set| (format!("{set:?}"), set.scenes())).collect()
        } else {
            vec![("Chosen scenes".into(), &self.scenes)]
        }
    }

    pub fn chosen_scenes(&self) -> impl Iterator<Item = Scene> {
        self.tables().into_iter().flat_map(|(_, scenes)| scenes).copied()
    }

    pub fn engines_that(&self, qualifies: impl Fn(Engine) -> bool) -> Vec<Engine> {
        self.engines.iter().copied().filter(|&engine| qualifies(engine)).collect()
    }
}

/// As it is typed on the command line.
pub fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
