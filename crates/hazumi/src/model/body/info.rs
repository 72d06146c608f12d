//! The part of a body that a step seldom reads.

use super::BodyDef;
use crate::base::recent::Recent;
use crate::geometry::Collider;
use crate::model::character::Gait;
use crate::{Part, Pose, Shape, Vec2};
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

/// What a caller's drive came to in the last step: a dynamic body's force and torque, or the velocity and spin that
/// took a kinematic one to its target.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LastDrive {
    pub linear: Vec2,
    pub angular: f64,
    /// How a force and torque differed from those of the step before, if it had any.
    pub change: Option<[f64; 3]>,
}

/// How a calm body has been moving. Each list is x, y, and the travel of its rim.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rest {
    /// Where it was when last considered for sleep.
    pub pose: Pose,
    /// Its mean velocity in the spell before that, in px/s.
    pub velocity: [f32; 3],
    /// How far it has strayed, in px, in so many spells.
    pub stray: [f32; 3],
    pub spells: u32,
}

/// The data that a plain ball with no links does not need, boxed so that it takes no room.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// A plain ball's one part is made only if it is asked for.
    parts: OnceLock<Arc<[Part]>>,

    /// In order, so that sums over them do not depend on the world's history.
    pub links: Vec<Link>,
    pub drive: Option<Drive>,
    pub last_drive: Option<LastDrive>,
    pub gait: Option<Box<Gait>>,
}

static NO_EXTRAS: Extras =
    Extras { parts: OnceLock::new(), links: Vec::new(), drive: None, last_drive: None, gait: None };

#[derive(Clone, Debug, Default)]
pub(crate) struct Info {
    /// What it shares with the bodies like it: its definition less parts, pose, motion and user data.
    pub def: Arc<BodyDef>,
    extras: OnceLock<Box<Extras>>,
    /// The centre of mass, in the body's frame.
    pub local_centre: Vec2,
    pub user_data: u64,
    pub mass: f64,
    pub inertia: f64,
    /// The next body of its sleeping island, which is a circular list.
    pub next_asleep: u32,
    pub rest: Rest,
}

fn ball_part(collider: &Collider) -> Option<Part> {
    collider.is_round().then(|| Part::new(Shape::circle(collider.reach())))
}

impl Info {
    pub(super) fn new(
        mut def: BodyDef,
        collider: &Collider,
        local_centre: Vec2,
        recent: &mut Recent<BodyDef>,
    ) -> Self {
        let (parts, user_data) = (std::mem::take(&mut def.parts), std::mem::take(&mut def.user_data));
        let is_plain_ball = ball_part(collider).is_some_and(|part| parts == [part]);
        let def = def.position(Vec2::ZERO).angle(0.0).velocity(Vec2::ZERO).spin(0.0);
        let def = recent.find(|known| *known == def).unwrap_or_else(|| recent.add(Arc::new(def)));
        let mut info = Self { local_centre, user_data, ..Self::bare(def) };
        if !is_plain_ball {
            info.extras_mut().parts = Arc::<[Part]>::from(parts).into();
        }
        info
    }

    /// With a definition that is at hand, since making one would allocate.
    pub(super) fn bare(def: Arc<BodyDef>) -> Self {
        Self {
            def,
            extras: OnceLock::new(),
            local_centre: Vec2::ZERO,
            user_data: 0,
            mass: 0.0,
            inertia: 0.0,
            next_asleep: 0,
            rest: Rest::default(),
        }
    }

    #[inline]
    pub fn extras(&self) -> &Extras {
        self.extras.get().map_or(&NO_EXTRAS, |extras| extras)
    }

    #[inline(never)]
    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_init(Box::default);
        self.extras.get_mut().unwrap_or_else(|| unreachable!())
    }

    /// Empties what a caller has asked for the next step, if anything.
    pub fn take_drive(&mut self) -> Option<Drive> {
        self.extras.get_mut()?.drive.take()
    }

    pub fn gait_mut(&mut self) -> Option<&mut Gait> {
        self.extras.get_mut()?.gait.as_deref_mut()
    }

    pub fn forget_last_drive(&mut self) {
        if let Some(extras) = self.extras.get_mut() {
            extras.last_drive = None;
        }
    }

    pub fn parts(&self, collider: &Collider) -> &[Part] {
        self.extras.get_or_init(Box::default).parts.get_or_init(|| ball_part(collider).into_iter().collect())
    }

    /// The same, but keeps nothing.
    pub fn copy_parts(&self, collider: &Collider) -> Vec<Part> {
        self.extras()
            .parts
            .get()
            .map_or_else(|| ball_part(collider).into_iter().collect(), |parts| parts.to_vec())
    }

    /// Its parts, unless it is a plain ball, whose one part has nothing of its own.
    #[inline]
    pub fn own_parts(&self) -> &[Part] {
        self.extras().parts.get().map_or(&[], |parts| parts)
    }

    pub fn own_parts_mut(&mut self) -> &mut [Part] {
        self.extras_mut().parts.get_mut().map_or(&mut [], Arc::make_mut)
    }
}
