//! The engines behind one interface. None sleeps.

mod box2d;
mod hazumi;
#[cfg(feature = "rapier")]
pub mod rapier;
mod rapier_process;

use std::time::Instant;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::layout::{Layout, Piece, Point};
use crate::scenes::Scene;

/// Engines that think in metres cap speeds silently unless they are given sizes near a metre.
const PIXELS_PER_METRE: f64 = 50.0;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub position: Point,
    pub angle: f64,
    pub velocity: Point,
}

pub trait Simulation {
    /// Takes the steps, and gives the milliseconds of each.
    fn advance(&mut self, steps: u32) -> Result<Vec<f64>>;
    /// One for each piece.
    fn states(&mut self) -> Result<Vec<State>>;
}

/// What a query places in the world.
#[derive(Clone, Copy)]
pub enum Probe {
    Ball { radius: f64 },
    Box { size: Point },
}

/// What a game does between steps.
pub trait Interactive: Simulation {
    fn add(&mut self, piece: &Piece) -> Result<()>;
    fn teleport_last(&mut self, position: Point) -> Result<()>;
    fn remove_last(&mut self) -> Result<()>;
    /// The share of `travel` that is clear.
    fn cast_ray(&self, from: Point, travel: Point) -> Result<f64>;
    /// The same for a shape.
    fn cast_shape(&self, probe: Probe, from: Point, travel: Point) -> Result<f64>;
    fn count_overlaps(&self, probe: Probe, at: Point) -> Result<usize>;
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Engine {
    Hazumi,
    /// Hazumi on two threads
    #[value(skip)]
    HazumiOnTwo,
    #[value(name = "box2d")]
    Box2D,
    /// On the basic scenes only; its first native build takes minutes
    Rapier,
    /// On the basic scenes only, in Node only
    Matter,
}

impl Engine {
    /// Whether it is given joints, every shape, edits and queries.
    pub fn is_complete(self) -> bool {
        !matches!(self, Self::Rapier | Self::Matter)
    }

    pub fn runs(self, scene: Scene) -> bool {
        self.is_complete() || scene.is_basic()
    }

    pub fn load(self, layout: &Layout) -> Result<Box<dyn Simulation>> {
        if self == Self::Rapier {
            return Ok(Box::new(rapier_process::RapierProcess::new(layout)?));
        }
        Ok(self.load_interactive(layout)?)
    }

    pub fn load_interactive(self, layout: &Layout) -> Result<Box<dyn Interactive>> {
        Ok(match self {
            Self::Hazumi => Box::new(hazumi::Hazumi::new(layout, 1)?),
            Self::HazumiOnTwo => Box::new(hazumi::Hazumi::new(layout, 2)?),
            Self::Box2D => Box::new(box2d::Box2D::new(layout)?),
            Self::Rapier | Self::Matter => bail!("{self:?} does not run in this process"),
        })
    }
}

/// The milliseconds that some work takes.
pub fn time<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (1000.0 * start.elapsed().as_secs_f64(), result)
}

fn time_steps(steps: u32, mut step: impl FnMut()) -> Vec<f64> {
    (0..steps).map(|_| time(&mut step).0).collect()
}

fn metres(pixels: f64) -> f32 {
    (pixels / PIXELS_PER_METRE) as f32
}

fn pixels(metres: f32) -> f64 {
    f64::from(metres) * PIXELS_PER_METRE
}
