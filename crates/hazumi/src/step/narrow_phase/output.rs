//! What the narrow phase gives the solver and continuous collision.

use crate::base::math::{Both, max};
use crate::geometry::{FAR, Manifold, Piece};
use crate::model::body::{Bodies, Flags, State};
use crate::model::contact::{CachedManifold, Contact, ContactKey};
use crate::{Material, Vec2};

#[derive(Debug, Default)]
pub(crate) struct Collisions {
    /// The contacts for the solver, in order of key, with the last step's impulses as their warm start.
    pub contacts: Vec<Contact>,
    /// One for each contact.
    pub setups: Vec<ContactSetup>,
    /// One for each contact of [`Kernel::Hull`], in order.
    pub arms: Vec<ContactArms>,
    /// One for each contact of [`Kernel::Arc`], in order.
    pub arcs: Vec<ArcContact>,
    pub touches: Vec<Touch>,
    /// The pairs of bodies that need a time of impact, if they stray beyond their clearance.
    pub swept: Vec<SweptPair>,
    /// The same for single pairs of pieces, each with its [clearance](SweptPair::clearance).
    pub swept_pieces: Vec<(ContactKey, f32)>,
    /// For recycling in the next step.
    pub manifolds: Vec<CachedManifold>,
    /// Filled by the solver: bodies whose joints hit a limit, and when.
    pub stops: Vec<(u32, f64)>,
    /// Sleeping bodies that something has reached. If there are any, the rest is incomplete.
    pub sleepers: Vec<u32>,
}

impl Collisions {
    pub(super) fn clear(&mut self) {
        self.contacts.clear();
        self.setups.clear();
        self.arms.clear();
        self.arcs.clear();
        self.touches.clear();
        self.swept.clear();
        self.stops.clear();
        self.swept_pieces.clear();
        self.manifolds.clear();
        self.sleepers.clear();
    }

    /// Moves in the results of the next chunk of pairs.
    pub(super) fn append(&mut self, later: &mut Self) {
        self.contacts.append(&mut later.contacts);
        self.setups.append(&mut later.setups);
        self.arms.append(&mut later.arms);
        self.arcs.append(&mut later.arcs);
        self.touches.append(&mut later.touches);
        self.swept.append(&mut later.swept);
        self.swept_pieces.append(&mut later.swept_pieces);
        self.manifolds.append(&mut later.manifolds);
        self.sleepers.append(&mut later.sleepers);
    }

    #[inline(always)]
    fn add(&mut self, contact: Contact, flags: [Flags; 2], kernel: Kernel, friction: f32) {
        let mut roles = Roles::new(flags);
        if contact.is_crushing {
            roles.against = Against::Crusher;
        }
        self.contacts.push(contact);
        self.setups.push(ContactSetup { kernel, roles, friction });
    }

    #[inline(always)]
    pub(super) fn add_ball(&mut self, contact: Contact, flags: [Flags; 2], friction: f32) {
        self.add(contact, flags, Kernel::Ball, friction);
    }

    #[inline(always)]
    pub(super) fn add_hull(&mut self, contact: Contact, flags: [Flags; 2], friction: f32, arms: ContactArms) {
        self.add(contact, flags, Kernel::Hull, friction);
        self.arms.push(arms);
    }

    pub(super) fn add_arc(&mut self, contact: Contact, flags: [Flags; 2], arc: ArcContact) {
        self.add(contact, flags, Kernel::Arc, arc.friction.friction as f32);
        self.arcs.push(arc);
    }

    pub(super) fn wake(&mut self, bodies: &Bodies, pair: [u32; 2]) {
        self.sleepers.push(pair[usize::from(!bodies.state(pair[0]).is_asleep())]);
    }
}

/// What the solver needs of a contact in this step only.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactSetup {
    pub kernel: Kernel,
    pub roles: Roles,
    pub friction: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kernel {
    /// The normal passes through the centre of each body that moves.
    Ball,
    Hull,
    Arc,
}

/// A contact that is new in this step, kept in case the solver absorbs a hit that must be reported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub key: ContactKey,
    /// In px/s.
    pub closing: f64,
}

/// Two bodies that may meet.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SweptPair {
    pub bodies: [u32; 2],
    /// In px. They can't touch unless their [strays](crate::model::body::SweptAabb::stray) add up to this.
    pub clearance: f32,
}

/// The other body of a dynamic body's contact, in the order of solving. Fixed geometry is last, and so holds best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Against {
    /// A kinematic body that it can't get out of the way of.
    Crusher,
    Dynamic,
    Kinematic,
    Fixed,
}

/// What a contact's two bodies are to the solver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roles {
    pub dynamic: [bool; 2],
    pub against: Against,
}

impl Roles {
    pub const DYNAMIC: Self = Self { dynamic: [true; 2], against: Against::Dynamic };

    #[inline(always)]
    pub(super) fn new(flags: [Flags; 2]) -> Self {
        let dynamic = flags.both(|flags| flags.has(Flags::DYNAMIC));
        let against = match dynamic {
            [true, true] => Against::Dynamic,
            _ if flags[0].only(flags[1]).has(Flags::AWAKE) => Against::Kinematic,
            _ => Against::Fixed,
        };
        Self { dynamic, against }
    }

    /// Whether the body on this side needs a solver body of its own.
    #[inline(always)]
    pub fn moves(self, side: usize) -> bool {
        self.dynamic[side] || matches!(self.against, Against::Kinematic | Against::Crusher)
    }
}

/// The mixed friction, rolling resistance and conveyor speed of two surfaces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Friction {
    pub friction: f64,
    /// The greatest torque against rolling for each unit of load, in px.
    pub rolling: f64,
    /// The speed at which conveyors drive the second body along the tangent.
    pub surface_speed: f64,
}

impl Friction {
    #[inline]
    pub fn new([a, b]: [&Material; 2], sides: [(&State, &Piece); 2]) -> Self {
        if (sides[0].0.flags | sides[1].0.flags).has(Flags::CHARACTER) {
            return Self { friction: 0.0, rolling: 0.0, surface_speed: 0.0 };
        }
        let radii = sides.both(|(state, piece)| if state.is(Flags::DYNAMIC) { piece.radius } else { 0.0 });
        Self {
            friction: a.friction_with(b),
            rolling: max(a.rolling_resistance, b.rolling_resistance) * max(radii[0], radii[1]),
            surface_speed: a.surface_speed + b.surface_speed,
        }
    }

    /// Between bodies of [plain](Flags::PLAIN) materials.
    #[inline]
    pub fn of_plain(a: &State, b: &State) -> Self {
        Self { friction: f64::from(a.sqrt_friction * b.sqrt_friction), rolling: 0.0, surface_speed: 0.0 }
    }

    pub fn is_plain(self) -> bool {
        self.rolling == 0.0 && self.surface_speed == 0.0
    }
}

/// A circle on an arc. Its normal turns within the step, so it is solved with the joints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArcContact {
    pub key: ContactKey,
    /// Whether the arc is the contact's second body.
    pub arc_is_second: bool,
    pub inside: bool,
    pub friction: Friction,
}

/// A contact's points, as the solver sees them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct ContactArms {
    /// For each point and then for friction, the torque on each body of a unit impulse.
    pub arms: [[f32; 2]; 3],
    /// The second is [`FAR`] if there is one point.
    pub gaps: [f32; 2],
    /// Surface speed and rolling resistance; see [`Friction`].
    pub surface: [f32; 2],
}

impl ContactArms {
    #[inline(always)]
    pub fn new(centres: [Vec2; 2], normal: Vec2, manifold: &Manifold) -> Self {
        let [first, second] = manifold.ends();
        let middle = first.position.lerp(second.position, 0.5);
        let arms = |point: Vec2| centres.both(|centre| (point - centre).cross(normal) as f32);
        Self {
            arms: [
                arms(first.position),
                arms(second.position),
                centres.both(|centre| (middle - centre).dot(normal) as f32),
            ],
            gaps: [first.gap as f32, if manifold.points().len() == 2 { second.gap as f32 } else { FAR }],
            surface: [0.0; 2],
        }
    }
}
