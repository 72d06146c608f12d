//! What applies to a whole world.

use crate::base::builder::setters;
use crate::base::check;
use crate::base::limits;
use crate::{Bounds, Error, Result, Vec2};

/// How a world advances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stepping {
    /// The real engine.
    #[default]
    Exact,
    /// The tutorials' per-frame recipe, number for number, for porting such code.
    Classic,
}

/// A world's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// In px/s². The default is 720 downwards.
    pub gravity: Vec2,
    /// Steps a second. The default is 60.
    pub step_rate: f64,
    /// The default is exact.
    pub stepping: Stepping,
    /// Whether resting groups stop costing time. On by default.
    pub sleep: bool,
    /// No body moves faster, in px/s, which keeps bumpers finite. The default is 1,000,000.
    pub top_speed: f64,
    /// The box that [`Event::LeftView`](crate::Event::LeftView) watches. It is not a wall.
    pub view: Option<Bounds>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: Vec2::new(0.0, 720.0),
            step_rate: 60.0,
            stepping: Stepping::Exact,
            sleep: true,
            top_speed: 1e6,
            view: None,
        }
    }
}

impl Settings {
    setters! {
        gravity: Vec2 as Into, step_rate: f64, stepping: Stepping, sleep: bool, top_speed: f64, view: Bounds as Some,
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::vector("gravity", self.gravity, limits::ACCELERATION)?;
        check::range("step_rate", self.step_rate, 1.0, limits::STEP_RATE)?;
        check::range("top_speed", self.top_speed, 1.0, limits::SPEED)?;
        if let Some(view) = self.view {
            check::point("view", view.min)?;
            check::point("view", view.max)?;
            if view.min.x > view.max.x || view.min.y > view.max.y {
                return Err(Error::invalid("view", "must have its min above and left of its max"));
            }
        }
        Ok(())
    }

    /// The length of a step, in seconds.
    pub(crate) fn duration(&self) -> f64 {
        1.0 / self.step_rate
    }

    /// Substeps come about 480 a second at any step rate, so that contacts are equally stiff at all of them.
    pub(crate) fn substeps(&self) -> u32 {
        ((480.0 / self.step_rate).ceil() as u32).max(4)
    }
}
