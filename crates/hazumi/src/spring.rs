//! Springs between bodies, points and the pointer.

use crate::body::Link;
use crate::builder::setters;
use crate::link::{End, Table};
use crate::{BodyId, Error, Result, SpringId, Tuning, Vec2, World, check, limits};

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
pub(crate) struct Spring {
    pub def: SpringDef,
    pub treatment: Treatment,
}

pub(crate) type Springs = Table<Spring>;

impl World {
    /// Adds a spring.
    pub fn add_spring(&mut self, def: SpringDef) -> Result<SpringId> {
        self.check_spring(&def)?;
        let key = self.springs.insert(Spring { def, treatment: Treatment::default() }, "springs")?;
        self.attach(Link::Spring(key.index), def.a, def.b);
        Ok(SpringId(key))
    }

    /// A spring's definition.
    pub fn spring(&self, id: SpringId) -> Result<&SpringDef> {
        self.springs.find(id.0).map(|spring| &spring.def).ok_or(Error::UnknownSpring)
    }

    /// Changes anything about a spring.
    pub fn set_spring(&mut self, id: SpringId, def: SpringDef) -> Result<()> {
        let old = *self.spring(id)?;
        self.check_spring(&def)?;
        if def != old {
            self.detach(Link::Spring(id.index()), old.a, old.b);
            self.springs.get_mut(id.index()).def = def;
            self.attach(Link::Spring(id.index()), def.a, def.b);
        }
        Ok(())
    }

    /// Removes a spring.
    pub fn remove_spring(&mut self, id: SpringId) -> Result<()> {
        let old = *self.spring(id)?;
        self.detach(Link::Spring(id.index()), old.a, old.b);
        self.springs.remove(id.index());
        Ok(())
    }

    /// All springs.
    pub fn springs(&self) -> impl Iterator<Item = (SpringId, &SpringDef)> {
        self.springs.iter().map(|(key, spring)| (SpringId(key), &spring.def))
    }

    /// Where a spring's ends are, for drawing; `blend` is as for [`Body::interpolated_pose`](crate::Body).
    pub fn spring_ends(&self, id: SpringId, blend: f64) -> Result<[Vec2; 2]> {
        Ok(self.spring_points(self.spring(id)?, blend))
    }

    pub(crate) fn spring_points(&self, def: &SpringDef, blend: f64) -> [Vec2; 2] {
        [
            self.end_pose(def.a.into(), blend).to_world(def.anchor_a),
            self.end_pose(def.b, blend).to_world(def.anchor_b),
        ]
    }

    pub(crate) fn check_spring(&self, def: &SpringDef) -> Result<()> {
        self.check_ends(def.a, def.b)?;
        check::point("anchor_a", def.anchor_a)?;
        check::point("anchor_b", def.anchor_b)?;
        check::range("length", def.length, 0.0, limits::COORDINATE)?;
        self.check_spring_stepping(def)
    }
}
