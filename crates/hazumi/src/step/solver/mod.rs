//! The solver: resting, rolling and stacked contacts, linked springs and joints, in substeps.
//!
//! Each substep is kick, solve, move, kick, relax. With half the kick on each side of the move, a body under a
//! steady load follows its parabola exactly. Friction is found once in a substep, in the relaxing pass.

mod aligned;
mod ball;
mod bodies;
mod contacts;
mod energy_clamp;
mod graph;
mod hull;
pub(crate) mod joint;
mod softness;
mod spring;
mod springs;
mod store;

use super::context::StepContext;
use super::narrow_phase::Collisions;
use crate::model::body::Bodies;
use crate::model::changes::Changes;
use crate::model::contact::ContactCache;
use crate::model::event::Events;
use crate::model::joint::JointLoad;
use bodies::{Move, SolverBodies};
use contacts::ContactConstraints;
use energy_clamp::EnergyClamp;
use graph::Pass;
use joint::Network;
use springs::SpringConstraints;

#[derive(Debug, Default)]
pub(crate) struct Solver {
    rows: SolverBodies,
    contacts: ContactConstraints,
    springs: SpringConstraints,
    network: Network,
    energy_clamp: EnergyClamp,
    /// For each body slot, whether it has been pushed by another dynamic body in this step, and whether by geometry.
    loads: Vec<[bool; 2]>,
}

impl Solver {
    pub fn take_in_changes(&mut self, changes: &Changes) {
        if changes.roster || changes.links {
            self.springs.invalidate();
        }
    }

    /// Gives each body that carries a load a path through the step, and each contact and joint its impulses.
    pub fn solve(
        &mut self,
        cx: StepContext,
        found: &Collisions,
        bodies: &mut Bodies,
        contacts: &mut ContactCache,
        joint_loads: &mut [JointLoad],
        events: &mut Events,
    ) {
        let substeps = cx.settings.substeps();
        let substep = cx.duration / f64::from(substeps);
        self.loads.resize(bodies.states.len(), [false; 2]);
        self.springs.begin(cx, bodies, &mut self.rows);
        self.contacts.prepare(&contacts.current, found, &mut self.rows);
        self.prepare_links(cx, found, bodies, contacts, joint_loads, substep);
        if self.rows.bodies.len() > 1 {
            self.rows.fill(cx, bodies);
            self.run(cx, substep, substeps);
            self.store_impulses(bodies, contacts, joint_loads, cx.duration);
            // Balls have no lever arms to wedge with, and springs may do work anyway.
            if self.contacts.has_hulls() || !self.network.nodes.is_empty() {
                self.energy_clamp.apply(cx, bodies, &contacts.current, &mut self.rows);
            }
        }
        store::report_absorbed_hits(&found.touches, bodies, contacts, events, cx.duration);
        self.store_paths(cx, bodies);
    }

    #[inline(never)]
    fn run(&mut self, cx: StepContext, substep: f64, substeps: u32) {
        let (softness, executor) = (contacts::softnesses(substep), cx.executor);
        self.contacts.run(executor, &self.rows.refs(), Pass::Prepare, &softness);
        self.springs.run(executor, &mut self.rows, Pass::Prepare);
        let has_only_springs = self.contacts.is_empty() && self.network.nodes.is_empty();
        for _ in 0..substeps {
            if has_only_springs {
                self.rows.apply(executor, Move::Leap(substep as f32));
                self.springs.run(executor, &mut self.rows, Pass::Relax);
                continue;
            }
            self.rows.apply(executor, Move::Open);
            self.network.half_step(&mut self.rows, substep, false);
            self.contacts.run(executor, &self.rows.refs(), Pass::Solve, &softness);
            self.rows.apply(executor, Move::Advance(substep as f32));
            if !self.springs.is_empty() {
                self.springs.run(executor, &mut self.rows, Pass::Relax);
                self.rows.apply(executor, Move::Absorb);
            }
            self.network.half_step(&mut self.rows, substep, true);
            self.contacts.run(executor, &self.rows.refs(), Pass::Relax, &softness);
        }
        self.network.settle(&mut self.rows);
    }
}
