//! How stiff and how damped a spring is, in any of the usual descriptions.

use std::f64::consts::TAU;

use crate::base::check;
use crate::base::limits;
use crate::base::math::min;
use crate::{Error, Result};

const LOWEST_FREQUENCY: f64 = 1e-6;
const HIGHEST_FREQUENCY: f64 = 1e6;
const HIGHEST_DAMPING_RATIO: f64 = 1e6;
/// The range of a stiffness, a damping or a mass; only their ratios matter.
const TINY: f64 = 1e-30;
const HUGE: f64 = 1e30;

/// The motion of a spring, whatever it is attached to: a heavy body and a light one swing alike.
///
/// Every description must come to a frequency from 10⁻⁶ to 10⁶ Hz and a damping ratio up to 10⁶.
///
/// ```
/// let tuning = hazumi::Tuning::from_stiffness(100.0, 10.0, 1.0)?;
/// assert_eq!(tuning.damping_ratio(), 0.5);
/// # Ok::<(), hazumi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    frequency: f64,
    damping_ratio: f64,
}

impl Default for Tuning {
    /// 2 Hz with a damping ratio of 0.5: lively, with one clear overshoot.
    fn default() -> Self {
        Self { frequency: 2.0, damping_ratio: 0.5 }
    }
}

impl Tuning {
    /// From the undamped frequency in Hz, and a damping ratio: 0 swings for ever, 1 is the quickest
    /// that doesn't overshoot, and more creeps.
    pub fn from_frequency(frequency: f64, damping_ratio: f64) -> Result<Self> {
        check::range("frequency", frequency, LOWEST_FREQUENCY, HIGHEST_FREQUENCY)?;
        check::range("damping_ratio", damping_ratio, 0.0, HIGHEST_DAMPING_RATIO)?;
        Ok(Self { frequency, damping_ratio })
    }

    /// From the constants of `mass·x″ = −stiffness·x − damping·x′`, as animation libraries give them.
    pub fn from_stiffness(stiffness: f64, damping: f64, mass: f64) -> Result<Self> {
        check::range("stiffness", stiffness, TINY, HUGE)?;
        check::range("damping", damping, 0.0, HUGE)?;
        check::range("mass", mass, TINY, HUGE)?;
        Self::from_rates((stiffness / mass).sqrt(), damping / (2.0 * mass), ["stiffness", "damping"])
    }

    /// From a designer's terms, as in SwiftUI. `duration` is the undamped period in seconds, about when
    /// the motion looks done. A `bounce` of 0 doesn't overshoot, 1 swings for ever, and towards −1 creeps.
    pub fn from_duration(duration: f64, bounce: f64) -> Result<Self> {
        check::range("duration", duration, 1.0 / HIGHEST_FREQUENCY, 1.0 / LOWEST_FREQUENCY)?;
        check::range("bounce", bounce, -0.999, 1.0)?;
        Self::from_frequency(1.0 / duration, if bounce < 0.0 { 1.0 / (1.0 + bounce) } else { 1.0 - bounce })
    }

    /// The spring with the same period and decay as this recipe, run `frame_rate` times a second:
    /// `velocity = (velocity + spring × (target − position)) × friction; position += velocity`.
    pub fn from_per_frame(spring: f64, friction: f64, frame_rate: f64) -> Result<Self> {
        check::range("friction", friction, 1e-6, 1.0)?;
        check::range("frame_rate", frame_rate, 1.0, limits::STEP_RATE)?;
        let root = friction.sqrt();
        // Any stiffer, the recipe jumps across its target every frame, which no real spring does.
        check::range("spring", spring, TINY, (1.0 + root) * (1.0 + root) / friction)?;

        // A frame multiplies the two modes by root·e^(±iθ). This is sin²(θ/2), in a form that doesn't
        // cancel for weak springs; it is negative when θ is imaginary, which is the overdamped case.
        let loss = (1.0 - friction) / (1.0 + root);
        let swing = (friction * spring - loss * loss) / (4.0 * root);
        let decay = libm::log(friction).abs() / 2.0;
        let omega_squared = if swing >= 0.0 {
            let theta = 2.0 * libm::atan2(swing.sqrt(), (1.0 - min(swing, 1.0)).sqrt());
            theta * theta + decay * decay
        } else {
            let fast = decay + 2.0 * libm::log1p((-swing).sqrt() - swing / (1.0 + (1.0 - swing).sqrt()));
            // The modes' multipliers satisfy (1 − fast)(1 − slow) = friction·spring.
            fast * -libm::log1p(friction * spring / libm::expm1(-fast))
        };
        Self::from_rates(omega_squared.sqrt() * frame_rate, decay * frame_rate, ["spring", "friction"])
    }

    /// `fields` are the caller's names for what set the frequency and what set the damping.
    fn from_rates(omega: f64, decay: f64, fields: [&str; 2]) -> Result<Self> {
        Self::from_frequency(omega / TAU, decay / omega).map_err(|error| match error {
            Error::Invalid { field, reason } if field == "frequency" => {
                Error::invalid(fields[0], format!("is out of range: the frequency that it gives {reason}"))
            }
            Error::Invalid { reason, .. } => Error::invalid(
                fields[1],
                format!("is out of range: the damping ratio that it gives {reason}"),
            ),
            other => other,
        })
    }

    /// The undamped frequency, in Hz.
    pub fn frequency(self) -> f64 {
        self.frequency
    }

    /// The damping, as a share of the least that prevents overshoot.
    pub fn damping_ratio(self) -> f64 {
        self.damping_ratio
    }

    /// The stiffness that gives this motion to `mass`.
    pub fn stiffness(self, mass: f64) -> f64 {
        mass * self.angular_frequency() * self.angular_frequency()
    }

    /// The damping that gives this motion to `mass`.
    pub fn damping(self, mass: f64) -> f64 {
        2.0 * mass * self.decay()
    }

    /// The duration for [`Self::from_duration`], in seconds.
    pub fn duration(self) -> f64 {
        1.0 / self.frequency
    }

    /// The bounce for [`Self::from_duration`].
    pub fn bounce(self) -> f64 {
        if self.damping_ratio > 1.0 { 1.0 / self.damping_ratio - 1.0 } else { 1.0 - self.damping_ratio }
    }

    /// The `(spring, friction)` for [`Self::from_per_frame`]. A spring that swings faster than half the
    /// frame rate has no such constants, and gets those of the slower one that it looks like.
    pub fn per_frame(self, frame_rate: f64) -> (f64, f64) {
        let (pull, friction) = self.per_frame_pull(frame_rate);
        (pull / friction, friction)
    }

    /// `(spring × friction, friction)`, which stays finite however heavy the damping.
    pub(crate) fn per_frame_pull(self, frame_rate: f64) -> (f64, f64) {
        let [[xx, xv], [vx, vv]] = transition(self.angular_frequency(), self.decay(), 1.0 / frame_rate);
        ((1.0 - xx) * (1.0 - vv) - xv * vx, libm::exp(-2.0 * self.decay() / frame_rate))
    }

    /// The undamped frequency, in rad/s.
    pub(crate) fn angular_frequency(self) -> f64 {
        TAU * self.frequency
    }

    /// The rate at which an underdamped swing shrinks, per second.
    pub(crate) fn decay(self) -> f64 {
        self.damping_ratio * self.angular_frequency()
    }
}

/// The matrix that takes (offset, velocity) forward by `time` under `x″ = −omega²·x − 2·decay·x′`.
/// No argument may be negative.
///
/// The overdamped form is written around the slow mode, with `expm1`, so that it neither overflows
/// as `cosh` would nor cancels near critical damping.
pub(crate) fn transition(omega: f64, decay: f64, time: f64) -> [[f64; 2]; 2] {
    let split = (omega - decay).abs().sqrt() * (omega + decay).sqrt();
    let (keep_offset, reach, keep_velocity) = if omega > decay {
        let envelope = libm::exp(-decay * time);
        let (sin, cos) = libm::sincos(min(split * time, f64::MAX));
        let reach = envelope * sin / split;
        (envelope * cos + decay * reach, reach, envelope * cos - decay * reach)
    } else {
        let fast = decay + split;
        let slow = if omega > 0.0 { omega * (omega / fast) } else { 0.0 };
        let envelope = libm::exp(-slow * time);
        let spread = if split > 0.0 { -libm::expm1(-2.0 * split * time) / (2.0 * split) } else { time };
        let reach = envelope * spread;
        (envelope + slow * reach, reach, libm::exp(-fast * time) - slow * reach)
    };
    [[keep_offset, reach], [-omega * (omega * reach), keep_velocity]]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close(a: f64, b: f64, tolerance: f64) -> bool {
        (a - b).abs() <= tolerance * (1.0 + b.abs())
    }

    fn field(result: Result<Tuning>) -> String {
        match result {
            Err(Error::Invalid { field, .. }) => field,
            other => panic!("expected an invalid field, got {other:?}"),
        }
    }

    #[test]
    fn the_tutorial_constants_give_the_known_spring() {
        let tuning = Tuning::from_per_frame(0.03, 0.95, 60.0).unwrap();
        assert!(close(tuning.frequency(), 1.63482, 1e-5));
        assert!(close(tuning.damping_ratio(), 0.149807, 1e-6));
        assert_eq!(Tuning::from_per_frame(0.03, 1.0, 60.0).unwrap().damping_ratio().to_bits(), 0);
    }

    #[test]
    fn per_frame_constants_read_back_in_every_regime() {
        let critical = (1.0 - 0.8f64.sqrt()) * (1.0 - 0.8f64.sqrt()) / 0.8;
        for (spring, friction) in
            [(0.03, 0.95), (0.01, 0.5), (critical, 0.8), (0.2, 1.0), (1e-6, 0.1), (3.9, 1.0), (0.5, 0.01)]
        {
            let (k, f) = Tuning::from_per_frame(spring, friction, 60.0).unwrap().per_frame(60.0);
            assert!(
                close(k / spring, 1.0, 1e-8) && close(f, friction, 1e-12),
                "{spring} {friction}: {k} {f}"
            );
        }
        assert!(close(Tuning::from_per_frame(critical, 0.8, 60.0).unwrap().damping_ratio(), 1.0, 1e-12));
    }

    #[test]
    fn the_other_descriptions_read_back() {
        let tuning = Tuning::from_stiffness(4.0, 35.0, 0.5).unwrap();
        assert!(close(tuning.stiffness(0.5), 4.0, 1e-14) && close(tuning.damping(0.5), 35.0, 1e-14));
        for bounce in [-0.9, -0.2, 0.0, 0.3, 1.0] {
            let tuning = Tuning::from_duration(0.4, bounce).unwrap();
            assert!(close(tuning.duration(), 0.4, 1e-14) && close(tuning.bounce(), bounce, 1e-14));
        }
    }

    #[test]
    fn errors_name_the_field() {
        assert_eq!(field(Tuning::from_frequency(0.0, 1.0)), "frequency");
        assert_eq!(field(Tuning::from_frequency(1.0, f64::NAN)), "damping_ratio");
        assert_eq!(field(Tuning::from_stiffness(1e29, 1.0, 1.0)), "stiffness");
        assert_eq!(field(Tuning::from_stiffness(1.0, 1e20, 1.0)), "damping");
        assert_eq!(field(Tuning::from_stiffness(1.0, 1.0, 0.0)), "mass");
        assert_eq!(field(Tuning::from_duration(-1.0, 0.0)), "duration");
        assert_eq!(field(Tuning::from_duration(1.0, -1.0)), "bounce");
        assert_eq!(field(Tuning::from_per_frame(5.0, 1.0, 60.0)), "spring");
        assert_eq!(field(Tuning::from_per_frame(0.1, 1.1, 60.0)), "friction");
        assert_eq!(field(Tuning::from_per_frame(0.1, 0.9, 0.0)), "frame_rate");
    }

    #[test]
    fn the_transition_matches_numerical_integration() {
        for (omega, decay) in
            [(10.0, 0.0), (10.0, 3.0), (10.0, 10.0 - 1e-13), (10.0, 10.0), (10.0, 10.0 + 1e-13), (3.0, 35.0)]
                .into_iter()
                .chain([(0.0, 2.0), (0.0, 0.0)])
        {
            let (mut x, mut v, dt) = (1.0, 2.0, 1e-5);
            for _ in 0..30_000 {
                let pull = |x: f64, v: f64| -omega * omega * x - 2.0 * decay * v;
                let (mid_x, mid_v) = (x + v * dt / 2.0, v + pull(x, v) * dt / 2.0);
                (x, v) = (x + mid_v * dt, v + pull(mid_x, mid_v) * dt);
            }
            let [[xx, xv], [vx, vv]] = transition(omega, decay, 0.3);
            assert!(close(xx + 2.0 * xv, x, 1e-7) && close(vx + 2.0 * vv, v, 1e-7), "{omega} {decay}");
        }
    }

    #[test]
    fn the_transition_is_finite_at_the_extremes() {
        let values = [0.0, 1e-300, 1e-9, 1.0, 1e9, 1e150, 1e300];
        for omega in values {
            for decay in values {
                for time in values {
                    let matrix = transition(omega, decay, time);
                    assert!(matrix.as_flattened().iter().all(|x| x.is_finite()), "{omega} {decay} {time}");
                    assert!(matrix[0][0].abs() <= 1.0 + 1e-12 && matrix[1][1].abs() <= 1.0 + 1e-12);
                }
            }
        }
    }
}
