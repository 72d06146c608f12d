//! The part of a body that a step seldom reads, kept small so that a million balls fit in memory.

use super::BodyDef;
use crate::collide::Collider;
use crate::{Material, Part, Pose, Shape, Vec2};
use std::sync::{Arc, OnceLock};

/// A spring or joint, by its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Link {
    Spring(u32),
    Joint(u32),
}

/// What a caller has asked for the next step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drive {
    pub force: Vec2,
    pub torque: f64,
    pub target: Option<Pose>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Info {
    /// What it shares with the bodies like it: its definition less parts, pose, motion and user data.
    pub def: Arc<BodyDef>,
    /// A plain ball's one part is made only if it is asked for.
    parts: OnceLock<Box<[Part]>>,
    pub user_data: u64,
    /// The centre of mass, in the body's frame.
    pub local_centre: Vec2,
    pub mass: f64,
    pub inertia: f64,
    /// In order, so that sums over them do not depend on the world's history.
    pub links: Vec<Link>,
    pub drive: Option<Box<Drive>>,
    /// Sleeping groups are rings of bodies.
    pub next_asleep: u32,
    /// Its velocity and the speed of its rim when it was last considered for sleep.
    pub earlier_motion: [f32; 3],
}

fn ball_part(collider: &Collider) -> Option<Part> {
    collider.is_round().then(|| Part::new(Shape::circle(collider.reach())))
}

impl Info {
    pub(super) fn new(mut def: BodyDef, collider: &Collider, recent: &mut Recent) -> Self {
        let (parts, user_data) = (std::mem::take(&mut def.parts), std::mem::take(&mut def.user_data));
        let is_plain_ball = ball_part(collider).is_some_and(|part| parts == [part]);
        let parts = if is_plain_ball { OnceLock::new() } else { parts.into_boxed_slice().into() };
        let def = recent.share(def.position(Vec2::ZERO).angle(0.0).velocity(Vec2::ZERO).spin(0.0));
        Self { parts, user_data, ..Self::bare(def) }
    }

    /// With a definition that is at hand, since making one would allocate.
    pub(super) fn bare(def: Arc<BodyDef>) -> Self {
        Self {
            def,
            parts: OnceLock::new(),
            user_data: 0,
            local_centre: Vec2::ZERO,
            mass: 0.0,
            inertia: 0.0,
            links: Vec::new(),
            drive: None,
            next_asleep: 0,
            earlier_motion: [0.0; 3],
        }
    }

    pub fn parts(&self, collider: &Collider) -> &[Part] {
        self.parts.get_or_init(|| ball_part(collider).into_iter().collect())
    }

    /// The same, but keeps nothing.
    pub fn copy_parts(&self, collider: &Collider) -> Vec<Part> {
        self.parts.get().map_or_else(|| ball_part(collider).into_iter().collect(), |parts| parts.to_vec())
    }

    #[inline]
    pub fn material(&self, part: u32) -> &Material {
        self.parts
            .get()
            .and_then(|parts| parts[part as usize].material.as_ref())
            .unwrap_or(&self.def.material)
    }
}

/// The last few different definitions, for new bodies to share.
#[derive(Clone, Debug, Default)]
pub(super) struct Recent {
    defs: [Option<Arc<BodyDef>>; 8],
    next: usize,
}

impl Recent {
    fn share(&mut self, def: BodyDef) -> Arc<BodyDef> {
        if let Some(known) = self.defs.iter().flatten().find(|known| ***known == def) {
            return known.clone();
        }
        self.next = (self.next + 1) % self.defs.len();
        self.defs[self.next].insert(Arc::new(def)).clone()
    }
}
