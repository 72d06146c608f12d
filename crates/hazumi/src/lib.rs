//! A 2D physics engine with exact bounces and springs.

mod check;
mod clock;
mod error;
pub mod limits;
mod math;
pub mod motion;
mod shape {
    pub(crate) mod outline;
    pub(crate) mod path;
}
mod tuning;

pub use clock::Clock;
pub use error::{Error, Result};
pub use math::{Bounds, Pose, Vec2};
pub use shape::path::Stroke;
pub use tuning::Tuning;
