//! Springs between bodies, points and the pointer.

use super::link::End;
use crate::base::builder::setters;
use crate::{BodyId, Tuning, Vec2};

/// A spring. Bodies on one still collide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpringDef {
    /// The body at one end.
    pub a: BodyId,
    /// The other end.
    pub b: End,
    /// Where it is attached, in `a`'s frame.
    pub anchor_a: Vec2,
    /// Where it is attached, in `b`'s frame. From a point or the pointer, it is an offset.
    pub anchor_b: Vec2,
    /// The rest length in px. The default is 0.
    pub length: f64,
    /// How it moves, whatever the bodies weigh.
    pub tuning: Tuning,
}

impl SpringDef {
    /// A spring of no length between the two positions.
    pub fn new(a: BodyId, b: impl Into<End>, tuning: Tuning) -> Self {
        Self { a, b: b.into(), anchor_a: Vec2::ZERO, anchor_b: Vec2::ZERO, length: 0.0, tuning }
    }

    setters! { anchor_a: Vec2 as Into, anchor_b: Vec2 as Into, length: f64, tuning: Tuning }
}

/// How the solver treats a spring. It follows from the definition, the bodies and the step rate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Treatment {
    /// Between centres of mass and gentle enough for a substep. Each substep changes the ends' relative velocity
    /// by `−stiffness × stretch − damping × velocity`.
    Batched { stiffness: f32, damping: f32 },
    /// Solved with the joints.
    #[default]
    Jointed,
}

#[derive(Clone, Debug)]
pub(crate) struct SpringLink {
    pub def: SpringDef,
    pub treatment: Treatment,
    pub assembly: super::link::Assembly,
}

impl SpringLink {
    /// The rest is worked out before the next step.
    pub fn new(def: SpringDef) -> Self {
        Self { def, treatment: Treatment::default(), assembly: Default::default() }
    }
}
