//! The largest values that the engine accepts. Anything beyond them is an error that names the field.

/// Bodies in one world; springs and joints each have the same limit.
pub const BODIES: usize = 4_000_000;
/// Points in one outline, chain or path, and parts on one body.
pub const POINTS: usize = 100_000;
/// Corners in one concave outline.
pub const CONCAVE_POINTS: usize = 10_000;
/// Distance from the origin along either axis, in px. A moving body stops there.
pub const COORDINATE: f64 = 1e12;
/// An angle in either direction, in radians.
pub const ANGLE: f64 = 1e15;
/// The smallest radius or width, in px.
pub const SMALLEST_SIZE: f64 = 0.01;
/// The largest radius or width, and the farthest that a shape's point lies from its body, in px.
pub const LARGEST_SIZE: f64 = 1e7;
/// Speed along either axis in px/s, and spin in rad/s.
pub const SPEED: f64 = 1e8;
/// Gravity along either axis, in px/s².
pub const ACCELERATION: f64 = 1e9;
/// A force, torque or impulse.
pub const FORCE: f64 = 1e30;
/// Steps a second. The least is 1.
pub const STEP_RATE: f64 = 10_000.0;
/// A body that is not round spins no faster than this, in rad/s: about 160 turns a second.
pub const SPIN: f64 = 1_000.0;
/// Threads that share a step.
pub const THREADS: usize = 256;
/// Cells in one tile map.
pub const CELLS: usize = 1 << 24;
