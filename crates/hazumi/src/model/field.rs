//! Force fields as users describe them.

use crate::base::builder::setters;
use crate::base::{check, limits};
use crate::geometry::Frame;
use crate::{Bounds, Result, Vec2};

/// What a body does to the dynamic bodies round it. Keys combine, fields add up, and the body feels no reaction.
///
/// On a sensor it acts inside the shapes, and on any other body within `range` of its position. A body is inside when
/// its centre of mass is. With a `density`, it acts instead on the part of a body that is inside. Layers, masks, groups
/// and ignored pairs decide who feels it. Directions are the world's, however the body turns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// In px/s²: wind, a slope seen from above, or local gravity.
    pub acceleration: Vec2,
    /// An acceleration of `attraction / distance^falloff` px/s² towards the position. Negative repels.
    pub attraction: f64,
    /// The default is 2, as for a planet.
    pub falloff: f64,
    /// The rate of decay, per second, of spin and of velocity towards `flow`.
    pub drag: f64,
    /// The velocity of the current, in px/s.
    pub flow: Vec2,
    /// Of the fluid, in mass per px². A body of less density floats.
    pub density: f64,
    /// How far it reaches, in px. Without it, everywhere.
    pub range: Option<f64>,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            acceleration: Vec2::ZERO,
            attraction: 0.0,
            falloff: 2.0,
            drag: 0.0,
            flow: Vec2::ZERO,
            density: 0.0,
            range: None,
        }
    }
}

impl Field {
    setters! {
        acceleration: Vec2 as Into, attraction: f64, falloff: f64, drag: f64, flow: Vec2 as Into, density: f64,
        range: f64 as Some,
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::vector("acceleration", self.acceleration, limits::ACCELERATION)?;
        check::magnitude("attraction", self.attraction, limits::FORCE)?;
        check::range("falloff", self.falloff, -1.0, 4.0)?;
        check::range("drag", self.drag, 0.0, 1e6)?;
        check::vector("flow", self.flow, limits::SPEED)?;
        check::range("density", self.density, 0.0, 1e9)?;
        check::range("range", self.range.unwrap_or_default(), 0.0, limits::COORDINATE)
    }
}

/// A field as it stands at the start of a step, with its body's motion.
#[derive(Clone, Debug)]
pub(crate) struct FieldSource {
    pub body: u32,
    pub field: Field,
    /// Whether it acts inside its body's shapes.
    pub has_shape: bool,
    /// Holds all that it acts on in the step.
    pub bounds: Bounds,
    /// The bodies that it ignores.
    pub ignored: Vec<u32>,
    /// Of its body's centre of mass.
    pub frame: Frame,
    pub velocity: Vec2,
    pub acceleration: Vec2,
    pub spin: f64,
    /// Its position, from that centre.
    pub origin: Vec2,
}
