//! The few distances, in px, that decide when a contact is at rest. None depends on a scene.

/// Closer than this, two surfaces touch.
pub(crate) const TOUCH: f64 = 0.05;
/// A contact stays in the solver while its gap is below this.
pub(crate) const NEAR: f64 = 0.25;
/// A bounce that would rise less than this ends at rest.
pub(crate) const HOP: f64 = 0.01;
/// A step in the ground lower than this is a seam, and is not felt.
pub(crate) const SEAM: f64 = 0.1;
/// The deepest that any load presses a body into geometry. Thin bodies get less.
pub(crate) const SINK: f64 = 0.5;
/// How far a ball that grazes the inside of an arc sinks before it is turned along it.
pub(crate) const GRAZE: f64 = 0.02;
/// A closing speed below this, in px/s, is rounding error.
pub(crate) const STILL: f64 = 1e-7;
