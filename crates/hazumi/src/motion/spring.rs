//! One animated number, point or angle.

use std::f64::consts::TAU;

use super::{DEFAULT_PRECISION, FOR_EVER, check_precision, transition};
use crate::base::check;
use crate::{Result, Tuning, Vec2};

const LARGEST_VALUE: f64 = 1e30;

/// What a [`Spring`] can animate: `f64` or [`Vec2`].
pub trait Value: sealed::Planar {}
impl Value for f64 {}
impl Value for Vec2 {}

mod sealed {
    use crate::Vec2;

    /// A number is a point that stays on the x axis.
    pub trait Planar: Copy {
        fn to_point(self) -> Vec2;
        fn from_point(point: Vec2) -> Self;
    }

    impl Planar for f64 {
        fn to_point(self) -> Vec2 {
            Vec2::new(self, 0.0)
        }

        fn from_point(point: Vec2) -> Self {
            point.x
        }
    }

    impl Planar for Vec2 {
        fn to_point(self) -> Vec2 {
            self
        }

        fn from_point(point: Vec2) -> Self {
            point
        }
    }
}

/// A value that springs towards its target.
///
/// It comes to rest, exactly on the target, once it has too little energy to be further away than its
/// precision. That takes both a small distance and a low speed, and energy only falls, so the moment
/// doesn't depend on the frame rate.
#[derive(Clone, Debug, PartialEq)]
pub struct Spring<T: Value = f64> {
    tuning: Tuning,
    value: T,
    velocity: T,
    target: T,
    precision: f64,
    is_angle: bool,
    at_rest: bool,
}

fn checked<T: Value>(field: &str, value: T) -> Result<Vec2> {
    check::vector(field, value.to_point(), LARGEST_VALUE).map(|()| value.to_point())
}

impl Spring<f64> {
    /// A spring for an angle in radians, which goes to each target the short way round. The value never
    /// jumps by a turn, so it and the target may end up whole turns away from the angle asked for.
    pub fn angle(angle: f64, tuning: Tuning) -> Result<Self> {
        Ok(Self { is_angle: true, ..Self::new(angle, tuning)? })
    }
}

impl<T: Value> Spring<T> {
    /// A spring at rest at `value`.
    pub fn new(value: T, tuning: Tuning) -> Result<Self> {
        checked("value", value)?;
        let (velocity, precision) = (T::from_point(Vec2::ZERO), DEFAULT_PRECISION);
        Ok(Self { tuning, value, velocity, target: value, precision, is_angle: false, at_rest: true })
    }

    /// Where it is now.
    pub fn value(&self) -> T {
        self.value
    }

    /// Its change per second.
    pub fn velocity(&self) -> T {
        self.velocity
    }

    /// Where it is going.
    pub fn target(&self) -> T {
        self.target
    }

    /// How it moves.
    pub fn tuning(&self) -> Tuning {
        self.tuning
    }

    /// How near the target counts as there.
    pub fn precision(&self) -> f64 {
        self.precision
    }

    /// Whether it has stopped on its target.
    pub fn is_at_rest(&self) -> bool {
        self.at_rest
    }

    /// Heads for a new target, keeping the value and the velocity.
    pub fn set_target(&mut self, target: T) -> Result<()> {
        let (mut target, old) = (checked("target", target)?, self.target.to_point());
        if self.is_angle {
            let nearest_to = |angle: f64| target.x - TAU * libm::floor((target.x - angle) / TAU + 0.5);
            // In a wide swing, the same target asked for again must not move by a turn.
            let is_same = (nearest_to(old.x) - old.x).abs() < 1e-9;
            target.x = if is_same { old.x } else { nearest_to(self.value.to_point().x) };
        }
        self.at_rest &= target == old;
        self.target = T::from_point(target);
        Ok(())
    }

    /// Kicks it, as when a drag is released.
    pub fn set_velocity(&mut self, velocity: T) -> Result<()> {
        self.at_rest &= checked("velocity", velocity)? == Vec2::ZERO;
        self.velocity = velocity;
        Ok(())
    }

    /// Changes how it moves from now on.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.tuning = tuning;
    }

    /// Sets how near the target counts as there; 0.001 by default.
    pub fn set_precision(&mut self, precision: f64) -> Result<()> {
        check_precision(precision)?;
        self.precision = precision;
        Ok(())
    }

    /// Stops at `value`, which becomes the target too. There is no rest signal.
    pub fn jump(&mut self, value: T) -> Result<()> {
        checked("value", value)?;
        (self.value, self.target, self.velocity) = (value, value, T::from_point(Vec2::ZERO));
        self.at_rest = true;
        Ok(())
    }

    /// The value and velocity `seconds` from now, leaving the spring as it is.
    pub fn at(&self, seconds: f64) -> (T, T) {
        let (value, velocity) = self.moving_at(seconds).unwrap_or((self.target.to_point(), Vec2::ZERO));
        (T::from_point(value), T::from_point(velocity))
    }

    /// Moves on by `seconds`; negative or NaN time counts as none. Returns true once for each motion,
    /// from the call in which it comes to rest.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let was_moving = !self.at_rest;
        let state = self.moving_at(seconds);
        let (value, velocity) = state.unwrap_or((self.target.to_point(), Vec2::ZERO));
        (self.value, self.velocity) = (T::from_point(value), T::from_point(velocity));
        self.at_rest = state.is_none();
        was_moving && self.at_rest
    }

    /// The seconds from now until it rests; infinite if it has no damping.
    pub fn settling_time(&self) -> f64 {
        if self.moving_at(0.0).is_none() {
            return 0.0;
        }
        let (mut moving, mut resting) = (0.0, self.tuning.duration());
        while self.moving_at(resting).is_some() {
            if resting > FOR_EVER {
                return f64::INFINITY;
            }
            resting *= 2.0;
        }
        for _ in 0..50 {
            let middle = (moving + resting) / 2.0;
            *(if self.moving_at(middle).is_some() { &mut moving } else { &mut resting }) = middle;
        }
        resting
    }

    /// The value and velocity after `seconds`, or `None` if it rests by then.
    fn moving_at(&self, seconds: f64) -> Option<(Vec2, Vec2)> {
        let [[xx, xv], [vx, vv]] = transition(self.tuning, seconds);
        let (value, velocity) = (self.value.to_point(), self.velocity.to_point());
        let offset = value - self.target.to_point();
        let (next_offset, velocity) = (offset * xx + velocity * xv, offset * vx + velocity * vv);
        let reach =
            next_offset.length_squared() + (velocity / self.tuning.angular_frequency()).length_squared();
        (reach > self.precision * self.precision).then_some((value + (next_offset - offset), velocity))
    }
}
