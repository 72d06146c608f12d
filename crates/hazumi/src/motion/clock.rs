//! Turns uneven display frames into whole steps, so that every display shows the same motion.

use crate::Result;
use crate::base::check;
use crate::base::limits;
use crate::base::math::{clamp, max};

/// Says how many steps each frame owes, and how far to blend between the last two for drawing.
///
/// ```
/// let mut clock = hazumi::Clock::new(60.0)?;
/// assert_eq!(clock.advance(0.025), 1); // call `World::step` this often
/// assert!((clock.blend() - 0.5).abs() < 1e-9); // and draw `Body::interpolated_pose` with this
/// # Ok::<(), hazumi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    step_rate: f64,
    time_scale: f64,
    catch_up: f64,
    paused: bool,
    /// The share of a step that has passed but not been taken.
    blend: f64,
}

impl Default for Clock {
    /// 60 steps a second.
    fn default() -> Self {
        Self { step_rate: 60.0, time_scale: 1.0, catch_up: 0.25, paused: false, blend: 0.0 }
    }
}

impl Clock {
    /// A running clock for a world that takes `step_rate` steps a second.
    pub fn new(step_rate: f64) -> Result<Self> {
        let mut clock = Self::default();
        clock.set_step_rate(step_rate)?;
        Ok(clock)
    }

    /// Counts the real seconds since the last frame, and returns the steps to take now.
    /// Negative or NaN time, as from a system clock that was set back, counts as none.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        if self.paused {
            return 0;
        }
        let owed = self.blend + clamp(seconds, 0.0, self.catch_up) * self.time_scale * self.step_rate;
        // Frames that add up to a whole step must not fall a rounding error short of it.
        let steps = (owed + 1e-9) as u32;
        self.blend = max(owed - f64::from(steps), 0.0);
        steps
    }

    /// Where to draw, from 0 at the pose before the last step to 1 at the pose after it.
    pub fn blend(&self) -> f64 {
        self.blend
    }

    /// Steps in a simulated second.
    pub fn step_rate(&self) -> f64 {
        self.step_rate
    }

    /// Follows a change in the world's step rate.
    pub fn set_step_rate(&mut self, step_rate: f64) -> Result<()> {
        check::range("step_rate", step_rate, 1.0, limits::STEP_RATE)?;
        self.step_rate = step_rate;
        Ok(())
    }

    /// Simulated seconds in a real one.
    pub fn time_scale(&self) -> f64 {
        self.time_scale
    }

    /// From 0, which freezes time, to 100; 1 by default. Steps keep their length, so paths don't change.
    pub fn set_time_scale(&mut self, time_scale: f64) -> Result<()> {
        check::range("time_scale", time_scale, 0.0, 100.0)?;
        self.time_scale = time_scale;
        Ok(())
    }

    /// The most real seconds that one frame can count.
    pub fn catch_up(&self) -> f64 {
        self.catch_up
    }

    /// From 0.001 to 60 s; 0.25 by default. The rest of a longer frame is dropped, so that a hidden tab
    /// or a slow machine can't run up a debt of steps that makes each frame longer than the last.
    pub fn set_catch_up(&mut self, seconds: f64) -> Result<()> {
        check::range("catch_up", seconds, 0.001, 60.0)?;
        self.catch_up = seconds;
        Ok(())
    }

    /// Whether time is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or resumes time, keeping the time scale and the blend.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_display_rate_takes_sixty_steps_a_second() {
        for rate in [5, 30, 60, 75, 144, 240] {
            let mut clock = Clock::default();
            let steps: u32 = (0..rate * 100).map(|_| clock.advance(1.0 / f64::from(rate))).sum();
            assert_eq!(steps, 6000, "{rate} Hz");
        }
    }

    #[test]
    fn drawn_time_follows_scaled_real_time() {
        let mut clock = Clock::new(50.0).unwrap();
        clock.set_time_scale(0.3).unwrap();
        let (mut real, mut steps) = (0.0, 0);
        for frame in 0..1000 {
            let seconds = f64::from(frame * 7 % 23) / 500.0;
            real += seconds;
            steps += clock.advance(seconds);
            assert!((0.0..1.0).contains(&clock.blend()));
            assert!(((f64::from(steps) + clock.blend()) / 50.0 - real * 0.3).abs() < 1e-9);
        }
    }

    #[test]
    fn a_long_gap_leaves_no_debt() {
        let mut clock = Clock::default();
        assert_eq!([120.0, 1.0 / 60.0, f64::INFINITY].map(|seconds| clock.advance(seconds)), [15, 1, 15]);
    }

    #[test]
    fn pauses_and_bad_input_change_nothing() {
        let mut clock = Clock::default();
        clock.advance(0.01);
        let before = clock.clone();
        assert_eq!([-1.0, f64::NAN].map(|seconds| clock.advance(seconds)), [0, 0]);
        assert!(clock.set_time_scale(-1.0).is_err() && clock.set_step_rate(0.0).is_err());
        assert!(clock.set_catch_up(f64::NAN).is_err());
        clock.set_paused(true);
        assert_eq!(clock.advance(1.0), 0);
        clock.set_paused(false);
        assert_eq!(clock, before);
    }
}
