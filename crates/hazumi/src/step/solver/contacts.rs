//! Contact constraints: colours them, packs them into SIMD batches, and reads their impulses back.

use super::ball::BallBatch;
use super::bodies::BodyRows;
use super::bodies::SolverBodies;
use super::graph::{ConstraintGraph, LaneIndex, Pass};
use super::hull::HullBatch;
use crate::step::narrow_phase::{Against, Collisions, ContactArms, ContactSetup, Kernel, Roles};

use super::softness::Softness;
use crate::base::executor::Executor;
use crate::base::math::Both;
use crate::model::contact::Contact;

/// A soft contact's frequency over the substep rate, between movers and against fixed geometry; and its damping
/// ratio.
const BALL_SPRINGS: ([f64; 2], f64) = ([0.25, 0.5], 10.0);
/// The same for hulls. Above √2 / 2π, a tall stack's slowest swaying grows instead of dying out. Stacks of boxes
/// sway; piles of balls don't.
const HULL_SPRINGS: ([f64; 2], f64) = ([0.19, 0.38], 2.0);

/// The same against a kinematic body that is crushing: soft enough to bear only some tens of times a body's weight.
const CRUSH_SPRING: (f64, f64) = (0.01, 1.0);
/// The angular frequency of a contact between moving hulls, in radians per substep.
pub(super) const CONTACT_ANGLE: f64 = std::f64::consts::TAU * HULL_SPRINGS.0[0];

/// For balls and then hulls: one for each kind of [`Against`].
pub(super) type Softnesses = [[Softness; 4]; 2];

pub(super) fn softnesses(substep: f64, refinement: u8) -> Softnesses {
    let crush = Softness::new(CRUSH_SPRING.0 / f64::from(1_u8 << refinement), CRUSH_SPRING.1, substep);
    [BALL_SPRINGS, HULL_SPRINGS].both(|(shares, damping)| {
        let [moving, fixed] = shares.both(|share| Softness::new(share, damping, substep).refined(refinement));
        [crush, moving, moving, fixed]
    })
}

/// A contact's impulses and gap, once it is solved.
#[derive(Clone, Copy)]
pub(super) struct ContactResult {
    pub against: Against,
    /// In the last substep, ordered as `Contact::impulses`.
    pub impulses: [f32; 4],
    /// The normal impulse over the whole step.
    pub total: f32,
    /// The least gap at the end of the step, in px.
    pub gap: f32,
}

/// Bodies in slots before this one have no colours barred, since in a small world each colour costs a batch.
const FIRST_SCRAMBLED: u32 = 64;

/// Bars a contact from the first two colours, as if at random. A lattice would otherwise get a regular colouring, and some
/// of those keep a wide pile shaking.
#[inline(always)]
fn barred_colours(contact: &Contact) -> u32 {
    let [a, b] = contact.key.bodies;
    let hash = (a.wrapping_mul(0x9E37_79B1) ^ b).wrapping_mul(0x85EB_CA6B);
    if b < FIRST_SCRAMBLED { 0 } else { hash >> 30 }
}

/// Where the solver has a contact in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum ContactLane {
    /// It is on an arc, or in another tier.
    #[default]
    Elsewhere,
    Ball(Against, LaneIndex),
    Hull(Against, LaneIndex),
}

/// A constraint graph for each kernel and each kind of [`Against`].
#[derive(Debug, Default)]
pub(super) struct ContactConstraints {
    balls: [ConstraintGraph<BallBatch>; 4],
    hulls: [ConstraintGraph<HullBatch>; 4],
    /// One for each contact.
    pub lanes: Vec<ContactLane>,
}

impl ContactConstraints {
    /// Colours the contacts, and gives their bodies rows. `scale` turns cached impulses into those of a substep.
    #[inline(never)]
    pub fn prepare(
        &mut self,
        contacts: &[Contact],
        found: &Collisions,
        is_own: impl Fn(&Contact) -> bool,
        scale: f32,
        bodies: &mut SolverBodies,
    ) {
        self.balls.iter_mut().for_each(ConstraintGraph::clear);
        self.hulls.iter_mut().for_each(ConstraintGraph::clear);
        let (mut lanes, mut arms) = (std::mem::take(&mut self.lanes), found.arms.iter());
        lanes.clear();
        lanes.extend(contacts.iter().zip(&found.setups).map(
            |(contact, &ContactSetup { kernel, roles, friction })| {
                let arms = (kernel == Kernel::Hull).then(|| arms.next()).flatten();
                if kernel == Kernel::Arc || !is_own(contact) {
                    return ContactLane::Elsewhere;
                }
                let rows = [0, 1].both(|side| {
                    if roles.moves(side) { bodies.awake_row(contact.key.bodies[side]) } else { 0 }
                });
                let contact =
                    &Contact { impulses: contact.impulses.map(|impulse| impulse * scale), ..*contact };
                match arms {
                    Some(arms) => self.add_hull(contact, (rows, roles), &bodies.bodies, arms),
                    None => self.add_ball(contact, (rows, roles), &bodies.bodies, friction),
                }
            },
        ));
        self.lanes = lanes;
    }

    pub fn has_balls(&self) -> bool {
        self.balls.iter().any(|graph| !graph.is_empty())
    }

    pub fn has_hulls(&self) -> bool {
        self.hulls.iter().any(|hulls| !hulls.is_empty())
    }

    /// `all_rows` has an item for each solver body.
    #[inline(always)]
    pub fn add_ball(
        &mut self,
        contact: &Contact,
        (rows, roles): ([u32; 2], Roles),
        all_rows: &[u32],
        friction: f32,
    ) -> ContactLane {
        let (batch, place) =
            self.balls[roles.against as usize].insert(rows, roles.dynamic, barred_colours(contact), all_rows);
        let lane = place.lane();
        (batch.normal[0][lane], batch.normal[1][lane]) = (contact.normal[0], contact.normal[1]);
        (batch.first_gap[lane], batch.friction[lane]) = (contact.gap, friction);
        (batch.push[lane], batch.slide[lane]) = (contact.impulses[0], contact.impulses[2]);
        ContactLane::Ball(roles.against, place)
    }

    #[inline(always)]
    pub fn add_hull(
        &mut self,
        contact: &Contact,
        (rows, roles): ([u32; 2], Roles),
        all_rows: &[u32],
        arms: &ContactArms,
    ) -> ContactLane {
        let (batch, place) = self.hulls[roles.against as usize].insert(rows, roles.dynamic, 0, all_rows);
        let (lane, [first, second]) = (place.lane(), &mut batch.points);
        (batch.normal[0][lane], batch.normal[1][lane]) = (contact.normal[0], contact.normal[1]);
        for (index, lever) in [first, second, &mut batch.tangent].into_iter().enumerate() {
            (lever.arms[0][lane], lever.arms[1][lane]) = (arms.arms[index][0], arms.arms[index][1]);
            lever.impulse[lane] = contact.impulses[index];
        }
        (batch.first_gaps[0][lane], batch.first_gaps[1][lane]) = (arms.gaps[0], arms.gaps[1]);
        let [friction, surface_speed, rolling] = arms.friction;
        (batch.friction[lane], batch.surface_speed[lane]) = (friction, surface_speed);
        if rolling > 0.0 {
            batch.resists_rolling = true;
            (batch.rolling_limit[lane], batch.rolling[lane]) = (rolling, contact.impulses[3]);
        }
        ContactLane::Hull(roles.against, place)
    }

    #[inline(never)]
    pub fn run(
        &mut self,
        executor: &Executor,
        rows: &BodyRows,
        pass: Pass,
        [balls, hulls]: &Softnesses,
        kinds: &[Against],
    ) {
        for &against in kinds {
            let (side, all_dynamic) = (against as usize, against == Against::Dynamic);
            self.balls[against as usize].run(executor, rows, pass, &balls[side], all_dynamic);
            self.hulls[against as usize].run(executor, rows, pass, &hulls[side], all_dynamic);
        }
    }

    #[inline(always)]
    pub fn result(&self, slot: ContactLane) -> Option<ContactResult> {
        match slot {
            ContactLane::Ball(against, place) => {
                let (batch, lane) = (self.balls[against as usize].batch(place), place.lane());
                Some(ContactResult {
                    against,
                    impulses: [batch.push[lane], 0.0, batch.slide[lane], 0.0],
                    total: batch.total[lane],
                    gap: batch.gap[lane],
                })
            }
            ContactLane::Hull(against, place) => {
                let (batch, lane) = (self.hulls[against as usize].batch(place), place.lane());
                let [first, second] = &batch.points;
                let impulses = [
                    first.impulse[lane],
                    second.impulse[lane],
                    batch.tangent.impulse[lane],
                    batch.rolling[lane],
                ];
                Some(ContactResult {
                    against,
                    impulses,
                    total: batch.total[lane],
                    gap: crate::base::math::min(batch.gaps[0][lane], batch.gaps[1][lane]),
                })
            }
            _ => None,
        }
    }
}
