//! The solver: resting, rolling and stacked contacts, linked springs and joints, in substeps.
//!
//! Each substep is kick, solve, move, kick, relax. A kick is a substep's change of velocity, from forces and the warm
//! start. With half of it on each side of the move (leapfrog), a body under a steady load follows its parabola
//! exactly. The solve pushes overlaps apart, and the relax pass takes that bias back out. Friction is found once in a
//! substep, in the relax pass.

mod absorbed;
mod aligned;
mod arcs;
mod ball;
mod bodies;
mod contacts;
mod graph;
mod hull;
mod islands;
pub(crate) mod joints;
mod paths;
mod softness;
mod sources;
mod spring;
mod springs;
mod tier;

pub(crate) use islands::MOST_REFINEMENT;

use super::context::StepContext;
use super::narrow_phase::{Against, Collisions};
use crate::base::math::min;
use crate::model::body::{Bodies, Flags};
use crate::model::changes::Changes;
use crate::model::contact::ContactCache;
use crate::model::event::Events;
use crate::model::joint::JointLoad;
use islands::Islands;
use tier::Tier;

#[derive(Debug, Default)]
pub(crate) struct Solver {
    islands: Islands,
    /// Indexed by `State::refinement`, up to the greatest that has been needed.
    tiers: Vec<Tier>,
    /// For each body slot, which of [`Flags::PRESSED`] this step gives it.
    loads: Vec<Flags>,
}

impl Solver {
    pub fn take_in_changes(&mut self, changes: &Changes) {
        self.islands.are_unrefined &= !changes.awake_set;
        for tier in &mut self.tiers {
            tier.invalidate(changes.awake_set || changes.links, changes.joint_settings);
        }
    }

    /// Gives each body that carries a load a path through the step, and each contact and joint its impulses. Adds to
    /// `found`, for continuous collision, the pairs that it could not keep apart and the joint limits that are hit
    /// hard. Returns whether it had lever arms or deep overlaps, by which it can make energy.
    #[inline(never)]
    pub fn solve(
        &mut self,
        cx: StepContext,
        found: &mut Collisions,
        bodies: &mut Bodies,
        contacts: &mut ContactCache,
        joint_loads: &mut [JointLoad],
        events: &mut Events,
    ) -> bool {
        let (in_use, have_changed) =
            self.islands.refine(cx, bodies, &mut contacts.current, found, joint_loads);
        self.loads.resize(bodies.states.len(), Flags::NONE);

        while in_use >> self.tiers.len() != 0 {
            self.tiers.push(Tier::new(self.tiers.len() as u8));
        }
        let mut may_gain = false;
        for (refinement, tier) in self.tiers.iter_mut().enumerate() {
            tier.invalidate(have_changed, false);
            if in_use >> refinement & 1 != 0 {
                tier.prepare(cx, found, bodies, &contacts.current, joint_loads, in_use == 1);
                let solved = || tier.rows.bodies.iter().skip(1).map(|&body| body as usize);
                solved().for_each(|body| self.loads[body] = bodies.states[body].flags.only(Flags::PILED));
                tier.run(cx, bodies);
                tier.store(cx, bodies, &mut contacts.current, joint_loads, &mut self.loads, &mut found.swept);
                may_gain = may_gain
                    || tier.has_arms()
                    || tier
                        .rows
                        .bodies
                        .iter()
                        .skip(1)
                        .any(|&body| self.loads[body as usize].has(Flags::TANGLED));
                found.stops.extend(tier.stops());
            }
        }
        absorbed::report(&found.touches, bodies, contacts, events, cx.duration);
        for (_, tier) in self.tiers.iter().enumerate().filter(|(refinement, _)| in_use >> refinement & 1 != 0)
        {
            paths::store(cx, bodies, &tier.rows, tier.refinement, &self.loads);
        }
        for (contact, setup) in contacts.current.iter().zip(&found.setups) {
            if matches!(setup.roles.against, Against::Kinematic | Against::Fixed) {
                let body = contact.key.bodies[usize::from(setup.roles.dynamic[1])];
                bodies.state_mut(body).note_sinking(min(contact.gap, contact.last_gap).into());
            }
        }
        may_gain
    }
}
