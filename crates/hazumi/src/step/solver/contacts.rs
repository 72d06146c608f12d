//! Contact constraints: colours them, packs them into SIMD batches, and reads their impulses back.

use super::ball::BallBatch;
use super::bodies::BodyRows;
use super::bodies::SolverBodies;
use super::graph::{ConstraintGraph, LaneIndex, Pass};
use super::hull::HullBatch;
use super::sources::ContactSources;
use crate::step::narrow_phase::{Against, Collisions, ContactSetup, Kernel, Roles};

use super::softness::Softness;
use crate::base::executor::Executor;
use crate::base::math::Both;
use crate::base::simd::dispatch;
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
    /// It is in another tier.
    #[default]
    Elsewhere,
    Arc,
    Ball(Against, LaneIndex),
    Hull(Against, LaneIndex),
}

/// A constraint graph for each kernel and each kind of [`Against`].
#[derive(Debug, Default)]
struct Graphs {
    balls: [ConstraintGraph<BallBatch>; 4],
    hulls: [ConstraintGraph<HullBatch>; 4],
}

impl Graphs {
    /// Gives a contact a lane, and its bodies rows. `index` and `arms` are its places in the narrow phase's lists.
    #[inline(always)]
    fn insert(
        &mut self,
        contact: &Contact,
        [index, arms]: [u32; 2],
        kernel: Kernel,
        roles: Roles,
        bodies: &mut SolverBodies,
    ) -> ContactLane {
        let rows = [0, 1]
            .both(|side| if roles.moves(side) { bodies.awake_row(contact.key.bodies[side]) } else { 0 });
        if kernel == Kernel::Hull {
            let (batch, place) =
                self.hulls[roles.against as usize].insert(rows, roles.dynamic, 0, &bodies.bodies);
            (batch.contacts[place.lane()], batch.arms[place.lane()]) = (index, arms);
            ContactLane::Hull(roles.against, place)
        } else {
            let graph = &mut self.balls[roles.against as usize];
            let (batch, place) = graph.insert(rows, roles.dynamic, barred_colours(contact), &bodies.bodies);
            batch.contacts[place.lane()] = index;
            ContactLane::Ball(roles.against, place)
        }
    }

    #[inline(never)]
    fn insert_any(
        &mut self,
        contact: &Contact,
        places: [u32; 2],
        kernel: Kernel,
        roles: Roles,
        bodies: &mut SolverBodies,
    ) -> ContactLane {
        self.insert(contact, places, kernel, roles, bodies)
    }
}

#[derive(Debug, Default)]
pub(super) struct ContactConstraints {
    graphs: Graphs,
    /// One for each contact.
    pub lanes: Vec<ContactLane>,
}

impl ContactConstraints {
    /// Colours the contacts, and gives their bodies rows. `scale` turns cached impulses into those of a substep.
    #[inline(never)]
    pub fn prepare(
        &mut self,
        executor: &Executor,
        contacts: &[Contact],
        found: &Collisions,
        is_own: impl Fn(&Contact) -> bool,
        scale: f32,
        bodies: &mut SolverBodies,
    ) {
        self.graphs.balls.iter_mut().for_each(ConstraintGraph::clear);
        self.graphs.hulls.iter_mut().for_each(ConstraintGraph::clear);
        self.lanes.resize(contacts.len(), ContactLane::Elsewhere);
        let (setups, lanes) = (&found.setups[..contacts.len()], &mut self.lanes[..contacts.len()]);
        let mut hulls = 0;
        for index in 0..contacts.len() {
            let (contact, ContactSetup { kernel, roles, .. }, arms) =
                (&contacts[index], setups[index], hulls);
            hulls += u32::from(kernel == Kernel::Hull);
            lanes[index] = if !is_own(contact) {
                ContactLane::Elsewhere
            } else if kernel == Kernel::Arc {
                ContactLane::Arc
            } else if roles.against == Against::Dynamic {
                // With the roles known, the commonest kind takes a quarter fewer instructions.
                self.graphs.insert(contact, [index as u32, arms], kernel, Roles::DYNAMIC, bodies)
            } else {
                self.graphs.insert_any(contact, [index as u32, arms], kernel, roles, bodies)
            };
        }
        let sources = ContactSources { contacts, found, scale };
        // These are plain loops because a closure might not be inlined.
        dispatch!(executor.simd.0, simd => for (balls, hulls) in self.graphs.balls.iter_mut().zip(&mut self.graphs.hulls) {
            for batches in balls.colours() { for batch in batches { batch.fill(simd, sources) } }
            for batches in hulls.colours() { for batch in batches { batch.fill(simd, sources) } }
        });
    }

    pub fn has_balls(&self) -> bool {
        self.graphs.balls.iter().any(|graph| !graph.is_empty())
    }

    pub fn has_hulls(&self) -> bool {
        self.graphs.hulls.iter().any(|hulls| !hulls.is_empty())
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
            self.graphs.balls[against as usize].run(executor, rows, pass, &balls[side], all_dynamic);
            self.graphs.hulls[against as usize].run(executor, rows, pass, &hulls[side], all_dynamic);
        }
    }

    #[inline(always)]
    pub fn result(&self, slot: ContactLane) -> Option<ContactResult> {
        match slot {
            ContactLane::Ball(against, place) => {
                let (batch, lane) = (self.graphs.balls[against as usize].batch(place), place.lane());
                Some(ContactResult {
                    against,
                    impulses: [batch.push[lane], 0.0, batch.slide[lane], 0.0],
                    total: batch.total[lane],
                    gap: batch.gap[lane],
                })
            }
            ContactLane::Hull(against, place) => {
                let (batch, lane) = (self.graphs.hulls[against as usize].batch(place), place.lane());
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
