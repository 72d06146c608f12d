//! The tolerances that several modules share: what touches, what rests, and what is rounding error. Distances are in
//! px, and none depends on a scene. A tolerance that one module uses is named there.

/// Closer than this, two surfaces touch: too near to see at any ordinary zoom.
pub(crate) const TOUCH: f64 = 0.05;
/// The speculative distance: a contact stays in the solver while its gap is below this, so that a load does not flicker.
pub(crate) const NEAR: f64 = 0.25;
/// A bounce that would rise less than this ends at rest, or there would be infinitely many.
pub(crate) const HOP: f64 = 0.01;
/// A step in the ground lower than this is a seam, and is not felt. Tiles need be no better aligned.
pub(crate) const SEAM: f64 = 0.1;
/// The deepest that any load presses a body into geometry. Thin bodies get less.
pub(crate) const SINK: f64 = 0.5;
/// A body sinks by at most this share of half its least width, so that it comes out on the side it went in.
const SINK_PER_THICKNESS: f64 = 0.25;

/// How deep a body may be pressed into geometry, from half its least width.
#[inline]
pub(crate) fn sink_limit(thickness: f64) -> f64 {
    super::math::min(SINK, SINK_PER_THICKNESS * thickness)
}

/// A distance below this, in px, is rounding error: a point so near a surface is on it.
pub(crate) const ROUNDING: f64 = 1e-9;
/// A vector shorter than this has no direction that rounding has left alone.
pub(crate) const SHORTEST_VECTOR: f64 = 1e-12;
/// Two angles or directions less than this many radians apart differ only by rounding.
pub(crate) const PARALLEL: f64 = 1e-9;
/// Boxes that cull exact tests are grown by this many px: several rounding errors at the largest coordinate.
pub(crate) const CULL_MARGIN: f64 = 1e-3;
/// A one-way line is met edge on if the cosine between its normal and the contact's is below this.
pub(crate) const EDGE_ON: f64 = 1e-3;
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

/// A body that has moved slower than this throughout a while, in px/s, is considered for sleep.
pub(crate) const CALM_SPEED: f64 = 20.0;
/// The solver's 32-bit rounding leaves a resting body with up to this speed, in px/s.
pub(crate) const RESIDUE: f64 = 0.02;
/// The fastest that an overlap is undone, in px/s: quick to the eye, yet it throws nothing.
pub(crate) const PUSH_OUT: f64 = 200.0;
/// Hits that return less than this share of their speed die out within a step where bodies are packed.
pub(crate) const DEAD_BOUNCE: f64 = 0.5;
/// A joint this near its limit, in px or radians, has reached it.
pub(crate) const LIMIT_REACHED: [f64; 2] = [0.02, 0.001];
/// A rod or rope shorter than this has no direction, and is a pin.
pub(crate) const ZERO_LENGTH: f64 = 1e-3;
/// The shortest time that a path is planned over, in seconds, so that rates stay finite.
pub(crate) const INSTANT: f64 = 1e-9;
/// Two dynamic bodies may overlap by this share of the way to their middles, however crowded they are.
pub(crate) const CORE: f64 = 0.5;
/// A pair that is past this share, as bodies that are made inside each other are, is left to the solver.
pub(crate) const INSIDE: f64 = 0.75;
