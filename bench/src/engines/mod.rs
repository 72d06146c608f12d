//! The engines behind one interface. None sleeps.

mod box2d;
mod hazumi;
#[cfg(feature = "rapier")]
pub mod rapier;
mod rapier_process;

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::layout::Layout;

/// Engines that think in metres cap speeds silently unless they are given sizes near a metre.
const PIXELS_PER_METRE: f64 = 50.0;

/// `[x, y, vx, vy]`, in pixels.
pub type State = [f64; 4];

pub trait Simulation {
    /// Takes the steps, and says how long they took.
    fn advance(&mut self, steps: u32) -> Result<Duration>;
    /// One for each of the layout's pieces.
    fn states(&mut self) -> Result<Vec<State>>;
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Engine {
    Hazumi,
    /// Hazumi on two threads
    #[value(skip)]
    HazumiOnTwo,
    #[value(name = "box2d")]
    Box2D,
    Rapier,
}

impl Engine {
    pub fn load(self, layout: &Layout) -> Result<Box<dyn Simulation>> {
        Ok(match self {
            Self::Hazumi => Box::new(hazumi::Hazumi::new(layout, 1)?),
            Self::HazumiOnTwo => Box::new(hazumi::Hazumi::new(layout, 2)?),
            Self::Box2D => Box::new(box2d::Box2D::new(layout)?),
            Self::Rapier => Box::new(rapier_process::RapierProcess::new(layout)?),
        })
    }
}

fn time_steps(steps: u32, mut step: impl FnMut()) -> Duration {
    let start = Instant::now();
    (0..steps).for_each(|_| step());
    start.elapsed()
}

fn metres(pixels: f64) -> f32 {
    (pixels / PIXELS_PER_METRE) as f32
}

fn pixels(metres: f32) -> f64 {
    f64::from(metres) * PIXELS_PER_METRE
}
