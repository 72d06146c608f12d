//! A scene stepped without a screen, under recorded input.

use std::path::PathBuf;

use anyhow::Result;
use hazumi_scene::Scene;

use crate::input::Recording;
use crate::scene_file::{SceneFile, Stepping};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    pub scene: PathBuf,
    /// Step this way, whatever the scene says
    #[arg(long)]
    pub stepping: Option<Stepping>,
    /// Pointer and keys to replay, with the columns step,x,y,down and optionally keys
    #[arg(long, value_name = "CSV")]
    pub input: Option<PathBuf>,
}

pub struct Replay {
    pub scene: Scene,
    recording: Recording,
}

impl Replay {
    pub fn new(file: &SceneFile, args: &Args) -> Result<Self> {
        let recording = args.input.as_deref().map(Recording::read).transpose()?.unwrap_or_default();
        Ok(Self { scene: file.load(args.stepping)?, recording })
    }

    pub fn step(&mut self) -> Result<()> {
        if let Some(input) = self.recording.change_at(self.scene.world().steps()) {
            self.scene.set_input(input)?;
        }
        self.scene.step();
        Ok(())
    }
}

/// How much of a scene to show.
#[cfg(feature = "render")]
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Length {
    /// How long to run [default: 5, or to the end of a longer --input]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// The same, in steps
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
}

#[cfg(feature = "render")]
impl Length {
    pub const USUAL_SECONDS: f64 = 5.0;

    pub fn seconds(&self, replay: &Replay, usual: f64) -> Result<f64> {
        use crate::limits::SECONDS;
        let time_of = |steps: u64| steps as f64 / replay.scene.world().settings().step_rate;
        let seconds = self.seconds.or(self.steps.map(time_of));
        let seconds = seconds.unwrap_or(usual.max(time_of(replay.recording.last_step())));
        if let Some(steps) = self.steps.filter(|_| seconds > SECONDS) {
            anyhow::bail!("--steps must cover at most {SECONDS} s, but {steps} cover {seconds:.2} s");
        }
        anyhow::ensure!(
            (0.0..=SECONDS).contains(&seconds),
            "--seconds must be from 0 to {SECONDS}, not {seconds}"
        );
        Ok(seconds)
    }
}
