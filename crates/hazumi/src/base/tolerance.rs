//! The few distances, in px, and energies that decide what touches and what rests. None depends on a scene.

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
/// A gain of this share of some bodies' energy is the integration's own ripple.
pub(crate) const RIPPLE: f64 = 1e-3;
/// A closing speed below this, in px/s, is rounding error.
pub(crate) const STILL: f64 = 1e-7;

/// The energy that a unit of mass may gain as it settles on its support: about that of one step's fall.
#[inline]
pub(crate) fn settling(pull: crate::Vec2, duration: f64) -> f64 {
    0.5 * pull.length_squared() * duration * duration + 0.5
}

/// How far a chord may stray from the true path under drag or a spring: far less than can be seen.
pub(crate) const CHORD_ERROR: f64 = 0.005;
/// A calm body moves slower than this, in px/s…
pub(crate) const CALM_SPEED: f64 = 0.5;

/// …and speeds up slower than this, in px/s², which rules out the turning point of a swing.
pub(crate) const CALM_ACCELERATION: f64 = 20.0;
