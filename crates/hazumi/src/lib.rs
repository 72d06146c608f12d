//! A 2D physics engine with exact bounces and springs.

mod check;
mod error;
pub mod limits;
mod math;

pub use error::{Error, Result};
pub use math::{Bounds, Pose, Vec2};
