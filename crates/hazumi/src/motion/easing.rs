//! A spring as a CSS `linear()` easing.

use std::fmt;

use super::{Spring, transition};
use crate::base::check;
use crate::{Error, Result, Tuning};

/// How far the easing's straight pieces may be from the spring, as a share of the distance.
const TOLERANCE: f64 = 0.002;

/// A CSS timing function and how long to run it. It prints as both, ready for a `transition`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Easing {
    /// In seconds, to the millisecond.
    pub duration: f64,
    /// `linear(0, …, 1)`.
    pub easing: String,
}

impl fmt::Display for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s {}", self.duration, self.easing)
    }
}

/// The spring's way from 0 to 1. `velocity` is its speed at the start, in whole distances a second.
/// The damping ratio must be at least 0.001, since an easing has to end.
pub fn css_easing(tuning: Tuning, velocity: f64) -> Result<Easing> {
    if tuning.damping_ratio() < 0.001 {
        return Err(Error::invalid("damping_ratio", "must be at least 0.001, since an easing has to end"));
    }
    let (omega, decay) = (tuning.angular_frequency(), tuning.decay());
    check::magnitude("velocity", velocity, 100.0 * omega)?;
    let mut spring = Spring::new(0.0, tuning)?;
    spring.set_target(1.0)?;
    spring.set_velocity(velocity)?;
    let duration = libm::ceil(spring.settling_time() * 1000.0) / 1000.0;

    let rounded = |value: f64| libm::floor(value * 1e4 + 0.5) / 1e4;
    let mut easing = String::from("linear(0");
    let mut time = 0.0;
    while time < duration {
        let [[xx, xv], [_, vv]] = transition(tuning, time);
        if time > 0.0 {
            easing +=
                &format!(", {} {}%", rounded(1.0 - xx + xv * velocity), rounded(100.0 * time / duration));
        }
        // The acceleration swings as the offset does, so its energy bounds it from here on; and a chord
        // of length t strays at most acceleration·t²/8. Working from derivatives of `xv` avoids cancelling.
        let second = -omega * omega * xv - 2.0 * decay * vv;
        let third = -omega * omega * vv - 2.0 * decay * second;
        let acceleration = omega * omega * vv + velocity * second;
        let jerk = omega * omega * second + velocity * third;
        time += (8.0 * TOLERANCE / libm::hypot(acceleration, jerk / omega)).sqrt();
    }
    Ok(Easing { duration, easing: easing + ", 1)" })
}
