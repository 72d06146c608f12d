//! Many springs with one tuning, in the caller's own arrays.

use super::{DEFAULT_PRECISION, check_precision, transition};
use crate::{Error, Result, Tuning};

/// Advances any number of springs for four multiplications each. A point is two springs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Batch {
    tuning: Tuning,
    precision: f64,
}

impl Batch {
    /// Springs that all move as `tuning` says.
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, precision: DEFAULT_PRECISION }
    }

    /// Sets how near its target a spring counts as there; 0.001 by default.
    pub fn set_precision(&mut self, precision: f64) -> Result<()> {
        check_precision(precision)?;
        self.precision = precision;
        Ok(())
    }

    /// Moves each spring on as [`Spring::advance`](super::Spring::advance) would, and returns how many are
    /// still moving. The slices must be equally long. A spring that holds NaN stops on its target.
    pub fn advance(
        &self,
        seconds: f64,
        values: &mut [f64],
        velocities: &mut [f64],
        targets: &[f64],
    ) -> Result<usize> {
        for (field, length) in [("velocities", velocities.len()), ("targets", targets.len())] {
            if length != values.len() {
                let reason = format!("must be as long as values, {}, not {length}", values.len());
                return Err(Error::invalid(field, reason));
            }
        }
        let [[xx, xv], [vx, vv]] = transition(self.tuning, seconds);
        let per_radian = 1.0 / self.tuning.angular_frequency();
        let mut moving = 0;
        for ((value, velocity), &target) in values.iter_mut().zip(velocities).zip(targets) {
            let offset = *value - target;
            let (offset, speed) = (offset * xx + *velocity * xv, offset * vx + *velocity * vv);
            let swing = speed * per_radian;
            let is_moving = offset * offset + swing * swing > self.precision * self.precision;
            (*value, *velocity) = if is_moving { (target + offset, speed) } else { (target, 0.0) };
            moving += usize::from(is_moving);
        }
        Ok(moving)
    }
}
