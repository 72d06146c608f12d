//! Animation springs, which need no world. They use the closed form, so the length of a frame
//! never changes the path.
//!
//! ```
//! use hazumi::{Tuning, motion::Spring};
//!
//! let mut width = Spring::new(100.0, Tuning::from_duration(0.4, 0.3)?)?;
//! width.set_target(240.0)?;
//! while !width.advance(1.0 / 60.0) {
//!     println!("{}", width.value());
//! }
//! assert_eq!(width.value(), 240.0);
//! # Ok::<(), hazumi::Error>(())
//! ```

mod batch;
pub(crate) mod clock;
mod easing;
mod spring;
pub(crate) mod tuning;

pub use batch::Batch;
pub use easing::{Easing, css_easing};
pub use spring::{Spring, Value};

use crate::base::check;
use crate::base::math::clamp;
use crate::{Result, Tuning};

/// Too small to see in pixels, opacity or radians.
const DEFAULT_PRECISION: f64 = 0.001;
/// Longer than any spring takes to settle, in seconds.
const FOR_EVER: f64 = 1e18;

fn check_precision(precision: f64) -> Result<()> {
    check::range("precision", precision, 1e-12, 1e12)
}

/// Negative and NaN times count as 0.
fn transition(tuning: Tuning, seconds: f64) -> [[f64; 2]; 2] {
    tuning::transition(tuning.angular_frequency(), tuning.decay(), clamp(seconds, 0.0, FOR_EVER))
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/motion.md")]
struct MotionManual;
