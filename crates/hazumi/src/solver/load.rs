//! Fills the solver: contacts into lanes, and bodies into rows.

use super::rows::{NOBODY, Run};
use super::tray::{Against, Roles, Slot};
use super::{Row, Solver};
use crate::body::{Flags, State};
use crate::collide::{FAR, Manifold, Piece};
use crate::contact::Contact;
use crate::math::{Both, max};
use crate::path::decay_integrals;
use crate::{Material, Vec2, World, cache};

/// How two surfaces hold on to each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    pub friction: f64,
    /// The greatest torque against rolling for each unit of load, in px.
    pub rolling: f64,
    /// The speed at which conveyors drive the second body along the tangent.
    pub surface_speed: f64,
}

impl Grip {
    #[inline]
    pub fn new([a, b]: [&Material; 2], sides: [(&State, &Piece); 2]) -> Self {
        let radii = sides.both(|(state, piece)| if state.is(Flags::DYNAMIC) { piece.radius } else { 0.0 });
        Self {
            friction: a.friction_with(b),
            rolling: max(a.rolling_resistance, b.rolling_resistance) * max(radii[0], radii[1]),
            surface_speed: a.surface_speed + b.surface_speed,
        }
    }

    pub fn is_plain(self) -> bool {
        self.rolling == 0.0 && self.surface_speed == 0.0
    }
}

/// A circle on an arc. Its normal turns within the step, so it is solved with the joints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    pub contact: u32,
    /// Whether the arc is the contact's second body.
    pub arc_is_second: bool,
    pub inside: bool,
    pub grip: Grip,
}

/// A contact's points, as the solver sees them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Levers {
    /// For each point and then for friction, the torque on each body of a unit impulse.
    pub arms: [[f32; 2]; 3],
    /// The second is [`FAR`] if there is one point.
    pub gaps: [f32; 2],
    /// Friction, surface speed and rolling resistance.
    pub grip: [f32; 3],
}

impl Levers {
    #[inline(always)]
    pub fn new(centres: [Vec2; 2], normal: Vec2, manifold: &Manifold, grip: Grip) -> Self {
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
            grip: [grip.friction as f32, grip.surface_speed as f32, grip.rolling as f32],
        }
    }
}

impl Roles {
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

    /// Whether one of the bodies needs a row.
    #[inline(always)]
    pub(super) fn moves(self, side: usize) -> bool {
        self.dynamic[side] || self.against == Against::Kinematic
    }
}

impl Solver {
    #[inline(always)]
    pub(super) fn rows_of(&mut self, [a, b]: [u32; 2], roles: Roles) -> ([u32; 2], Roles) {
        let first = if roles.moves(0) { self.rows.awake_row(a) } else { 0 };
        ([first, if roles.moves(1) { self.rows.awake_row(b) } else { 0 }], roles)
    }

    #[inline(always)]
    pub fn add_ball(&mut self, contact: &Contact, flags: [Flags; 2], friction: f32) -> Slot {
        if self.queue.is_open {
            return self.queue.add_ball(contact, flags, friction);
        }
        let ends = self.rows_of(contact.key.bodies, Roles::new(flags));
        self.tray.add_ball(contact, ends, &self.rows.bodies, friction)
    }

    #[inline(always)]
    pub fn add_hull(&mut self, contact: &Contact, flags: [Flags; 2], levers: &Levers) -> Slot {
        if self.queue.is_open {
            return self.queue.add_hull(contact, flags, levers);
        }
        let ends = self.rows_of(contact.key.bodies, Roles::new(flags));
        self.tray.add_hull(contact, ends, &self.rows.bodies, levers)
    }

    pub fn add_ride(&mut self, ride: Ride) {
        self.rides.push(ride);
    }
}

impl World {
    /// Gives the rows of some bodies their velocities and traits. Each one's kick starts at what gravity, forces and drag
    /// give it in a substep.
    #[inline(never)]
    pub(super) fn fill_rows(&self, run: Run, bodies: &[u32], duration: f64) {
        let share = 1.0 / f64::from(self.settings.substeps());
        let row = |vector: Vec2, third: f64| -> Row { [vector.x as f32, vector.y as f32, third as f32, 0.0] };
        let fall = row(self.settings.gravity * duration * share, 0.0);
        let (states, count) = (self.bodies.states.as_slice(), run.velocity.len());
        let (traits, kicks, bodies) =
            (&mut run.traits[..count], &mut run.kick[..count], &bodies[run.start..]);
        let is_large = cache::is_outgrown(self.bodies.awake.len());
        for (index, velocity) in run.velocity.iter_mut().enumerate() {
            if let Some(&coming) = bodies.get(index + cache::AHEAD).filter(|_| is_large) {
                cache::fetch_lines(states, coming as usize, 2);
            }
            let body = bodies.get(index).copied().unwrap_or(NOBODY);
            let Some(state) = states.get(body as usize) else {
                [*velocity, traits[index], kicks[index]] = [[0.0; 4]; 3];
                continue;
            };
            *velocity = row(state.velocity, state.spin);
            traits[index] = row(Vec2::new(state.inverse_mass, state.inverse_inertia), state.reach);
            kicks[index] = if !state.is(Flags::DYNAMIC) {
                [0.0; 4]
            } else if state.is(Flags::TUNED | Flags::DRIVEN) {
                let ((acceleration, twist), def) = (self.applied(body), &self.bodies.info(body).def);
                let change =
                    (acceleration - state.velocity * def.drag) * decay_integrals(def.drag, duration)[0];
                let spin_change =
                    (twist - state.spin * def.spin_drag) * decay_integrals(def.spin_drag, duration)[0];
                row(change * share, spin_change * share)
            } else {
                fall
            };
        }
        run.mark.copy_from_slice(run.velocity);
        run.shift.fill([0.0; 4]);
    }
}
