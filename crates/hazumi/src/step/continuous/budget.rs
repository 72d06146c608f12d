//! In a crowd the number of impacts has no bound, so each body has a budget for them.
//!
//! Pairs of dynamic bodies that run out are left to the solver in the next step. The guarantee against geometry
//! never lapses: a body that runs out there stops short.

use crate::Vec2;
use crate::model::body::{Bodies, Flags, State};

/// An elastic hit costs 1. A ball between a wall and one 1,000 times its mass needs 50 of those.
const MOVERS: u16 = 128;
/// What a hit with no bounce costs. Such hits die out quickly, and the solver gives much the same result.
const DEAD_HIT: f64 = 32.0;
const GEOMETRY: u16 = 256;
/// For its last few hits with fixed geometry, a wedged body slides along it, and saves its rattle for the next step.
const SLIDES: u16 = 8;
/// Further hits that pass a pinned body from one carrier to another. After that it is being crushed.
const CARRIES: u16 = 16;

/// Whether two bodies can still hit each other in this step.
#[inline]
pub(super) fn allows(bodies: [u32; 2], a: &State, b: &State) -> bool {
    let (mover, other, other_body) = if a.is(Flags::DYNAMIC) { (a, b, bodies[1]) } else { (b, a, bodies[0]) };
    if other.is(Flags::DYNAMIC) {
        // The flags are tested first, since they are in the cache.
        !mover.flags.only(other.flags).has(Flags::CROWDED) || mover.spent < MOVERS || other.spent < MOVERS
    } else if !mover.is(Flags::PINNED) {
        true
    } else if other.is(Flags::KINEMATIC) {
        mover.carrier != other_body && mover.bounces < GEOMETRY + CARRIES
    } else {
        mover.is(Flags::CARRIED)
    }
}

/// Whether a body has had so many hits that it is caught in a collapse.
pub(super) fn is_running_out(state: &State) -> bool {
    state.spent > MOVERS / 2
}

pub(super) fn charge_for_mover(state: &mut State, bounce: f64) {
    let loss = crate::base::math::max(1.0 - bounce * bounce, 0.0);
    state.spent = state.spent.saturating_add(1 + ((DEAD_HIT - 1.0) * loss * loss) as u16);
    if state.spent >= MOVERS {
        state.flags.set(Flags::CROWDED, true);
    }
}

impl Bodies {
    /// Charges a body for hitting geometry. If it has run out, it is pinned to that for the rest of the step.
    pub(super) fn charge_for_geometry(&mut self, [body, geometry]: [u32; 2], normal: Vec2, end: f64) {
        let kinematic = self.state(geometry).is(Flags::KINEMATIC);
        let state = self.state_mut(body);
        state.bounces = state.bounces.saturating_add(1);
        state.flags.set(Flags::WALLED, state.is(Flags::WALLED) || !kinematic);
        if state.bounces < GEOMETRY {
            if !kinematic && state.bounces >= GEOMETRY - SLIDES {
                state.pseudo_velocity -= normal * (state.velocity + state.pseudo_velocity).dot(normal);
                state.acceleration -= normal * state.acceleration.dot(normal);
                state.flags.set(Flags::CURVED, false);
                state.flags.set(Flags::HELD, true);
                crate::step::trajectory::look_ahead(state, end);
            }
            return;
        }
        if kinematic && state.is(Flags::WALLED) {
            // The speed that it gained rattling in the jaws would be let loose when they open.
            (state.velocity, state.spin) = (Vec2::ZERO, 0.0);
            state.flags.set(Flags::CROWDED, true);
        }
        state.carrier = geometry;
        state.flags.set(Flags::CURVED, false);
        state.flags.set(Flags::HELD | Flags::PINNED, true);
        state.flags.set(Flags::CARRIED, kinematic);
        self.pin(body, end);
    }

    /// Makes a pinned body's path go along with its carrier, whatever its velocity.
    pub(super) fn pin(&mut self, body: u32, end: f64) {
        let (state, carrier) = (self.state(body), self.state(self.state(body).carrier));
        let (time, remaining) = (state.since, crate::base::math::max(end - state.since, 1e-12));
        let (arm, turn) = (state.centre - carrier.centre_at(time), carrier.turn_at(time));
        let swing = arm.rotate(turn * remaining) - arm;
        let pace = carrier.velocity + arm.perp() * turn;
        let state = self.state_mut(body);
        state.coast();
        state.pseudo_velocity = pace - state.velocity;
        state.acceleration = (swing / remaining - arm.perp() * turn) * (2.0 / remaining);
        state.pseudo_spin = turn - state.spin;
        state.until = end;
    }
}
