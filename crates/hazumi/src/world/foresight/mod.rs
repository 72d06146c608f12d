//! Seeing the future. A copy of a world goes on with the very same bits, so what it does is what will happen.

mod aim;
mod predict;

pub use aim::{AimDef, Launch};
pub use predict::{PredictDef, PredictedHit, PredictedSensor, Prediction};

use crate::base::check;
use crate::{EventKinds, Result, World};

/// The farthest look ahead, in seconds.
const HORIZON: f64 = 600.0;

impl World {
    /// A copy that reports `kinds`.
    fn rehearsal(&self, kinds: EventKinds) -> Self {
        let mut world = self.clone();
        world.listen(kinds);
        world
    }

    /// The whole steps that cover `seconds`.
    fn steps_in(&self, seconds: f64) -> Result<u32> {
        check::range("seconds", seconds, 0.0, HORIZON)?;
        Ok((seconds * self.model.settings.step_rate - 1e-9).ceil() as u32)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../../../docs/games.md")]
struct GamesManual;
