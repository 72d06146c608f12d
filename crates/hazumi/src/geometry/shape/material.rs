//! What a shape is made of, and how two materials act together.

use crate::Result;
use crate::base::builder::setters;
use crate::base::check;
use crate::base::limits;
use crate::base::math::{max, min};

/// The least and greatest density, in mass per px². Beyond them, a value is taken for a mistake.
const DENSITY: [f64; 2] = [1e-9, 1e9];
/// The greatest bounce, friction or rolling resistance: far beyond any use, so more is taken for a mistake.
const LARGEST_COEFFICIENT: f64 = 1e3;

/// How two surfaces' values make the pair's. When they ask for different rules, the later one here wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Combine {
    /// The larger bounce; the geometric mean of the frictions.
    #[default]
    Default,
    /// Halfway between the two.
    Average,
    /// The larger.
    Max,
    /// The product.
    Multiply,
    /// The smaller. With a bounce of 0 this makes a dead cushion.
    Min,
}

impl Combine {
    fn apply(self, a: f64, b: f64, default: f64) -> f64 {
        match self {
            Self::Default => default,
            Self::Average => 0.5 * (a + b),
            Self::Max => max(a, b),
            Self::Multiply => a * b,
            Self::Min => min(a, b),
        }
    }
}

/// A shape's weight and surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Mass per px². The default is 1.
    pub density: f64,
    /// The share of its closing speed that a hit returns. The default is 0; above 1 makes a bumper.
    pub bounce: f64,
    /// The Coulomb coefficient. The default is 0.3.
    pub friction: f64,
    /// The torque against rolling, as a share of load × radius. A pair uses the larger. The default is 0.
    pub rolling_resistance: f64,
    /// Makes a conveyor: the surface runs clockwise round the shape, so its top runs right, at this many px/s.
    pub surface_speed: f64,
    /// How `bounce` combines with the other surface's.
    pub bounce_rule: Combine,
    /// How `friction` combines with the other surface's.
    pub friction_rule: Combine,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            density: 1.0,
            bounce: 0.0,
            friction: 0.3,
            rolling_resistance: 0.0,
            surface_speed: 0.0,
            bounce_rule: Combine::Default,
            friction_rule: Combine::Default,
        }
    }
}

impl Material {
    setters! {
        density: f64, bounce: f64, friction: f64, rolling_resistance: f64, surface_speed: f64,
        bounce_rule: Combine, friction_rule: Combine,
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::range("density", self.density, DENSITY[0], DENSITY[1])?;
        check::range("bounce", self.bounce, 0.0, LARGEST_COEFFICIENT)?;
        check::range("friction", self.friction, 0.0, LARGEST_COEFFICIENT)?;
        check::range("rolling_resistance", self.rolling_resistance, 0.0, LARGEST_COEFFICIENT)?;
        check::magnitude("surface_speed", self.surface_speed, limits::SPEED)
    }

    pub(crate) fn bounce_with(&self, other: &Self) -> f64 {
        let (a, b) = (self.bounce, other.bounce);
        self.bounce_rule.max(other.bounce_rule).apply(a, b, max(a, b))
    }

    pub(crate) fn friction_with(&self, other: &Self) -> f64 {
        let (a, b) = (self.friction, other.friction);
        self.friction_rule.max(other.friction_rule).apply(a, b, (a * b).sqrt())
    }

    /// Whether bounce and friction, by the default rules, say all there is to say.
    pub(crate) fn is_plain(&self) -> bool {
        self.rolling_resistance == 0.0
            && self.surface_speed == 0.0
            && self.bounce_rule == Combine::Default
            && self.friction_rule == Combine::Default
    }
}
