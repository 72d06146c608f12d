//! One step. The solver carries loads, and continuous collision carries impacts.
//!
//! Each stage owns its working memory, and may import only those before it:
//! `trajectory`, `broad_phase`, `narrow_phase`, `solver`, `continuous`, `sensors`, `energy_clamp`,
//! `reports`, `sleep`, `classic`.

pub mod broad_phase;
mod classic;
mod context;
mod continuous;
mod energy_clamp;
mod narrow_phase;
mod reports;
mod sensors;
mod sleep;
mod solver;
mod trajectory;

use crate::base::executor::Executor;
use crate::model::Model;
use crate::model::body::Bodies;
use crate::model::contact::ContactCache;
use crate::{BodyId, Stepping};
use broad_phase::BroadPhase;
use context::StepContext;
use continuous::Continuous;
use energy_clamp::EnergyClamp;
use narrow_phase::NarrowPhase;
pub(crate) use narrow_phase::{ghost_filter, least_facing, passes_one_way};
use reports::Reports;
use sensors::Sensors;
pub(crate) use sensors::{overlaps, senses};
use sleep::Sleep;
pub(crate) use solver::MOST_REFINEMENT;
use solver::Solver;
pub(crate) use trajectory::Forces;
use trajectory::Trails;

/// The stages of a step. All that they keep follows from the [`Model`], so a snapshot needs none of it.
#[derive(Default)]
pub(crate) struct Pipeline {
    pub broad_phase: BroadPhase,
    narrow_phase: NarrowPhase,
    solver: Solver,
    continuous: Continuous,
    pub sensors: Sensors,
    energy_clamp: EnergyClamp,
    reports: Reports,
    sleep: Sleep,
    /// Whether trails are recorded even if no sensor needs them.
    pub keeps_trails: bool,
}

impl Pipeline {
    /// Begins a step: takes in edits to links, finds where the fields stand, and wakes what the moving ones pass over.
    pub fn begin(&mut self, model: &mut Model) {
        if model.bodies.changes.links {
            model.links.classify(&mut model.bodies, &model.settings);
        }
        if !(model.bodies.fields.is_empty() && model.bodies.sources.is_empty()) {
            trajectory::place_fields(&model.settings, &model.links, &mut model.bodies);
            sleep::stir(&mut model.bodies, &self.broad_phase);
        }
    }

    /// Moves the bodies on by one step, and reports what they met.
    pub fn advance(&mut self, model: &mut Model, executor: &Executor, steps: u64) {
        let Model { settings, bodies, links, joint_loads, contacts, events, .. } = model;
        let cx = StepContext::new(settings, links, executor, steps);
        self.continuous.begin(bodies, self.keeps_trails || sensors::are_needed(bodies, events));
        if settings.stepping == Stepping::Classic {
            self.take_in_changes(bodies, contacts);
            classic::advance(cx, bodies, events);
            self.broad_phase.place_awake(bodies);
        } else {
            trajectory::correct_forces(cx, bodies);
            // An island that is touched wakes, and has contacts of its own to find.
            let found = loop {
                self.take_in_changes(bodies, contacts);
                trajectory::plan(cx, bodies);
                let pairs = self.broad_phase.update(cx, bodies);
                let found = self.narrow_phase.collide(cx, bodies, pairs, contacts, events.wanted);
                if found.sleepers.is_empty() {
                    break found;
                }
                found.sleepers.iter().for_each(|&body| bodies.wake(body));
            };
            std::mem::swap(&mut contacts.manifolds, &mut found.manifolds);
            contacts.replace(&mut found.contacts, bodies.states.len());
            let may_gain = self.solver.solve(cx, found, bodies, contacts, joint_loads, events);
            self.continuous.sweep(cx, found, bodies, &mut self.broad_phase, contacts, joint_loads, events);
            self.sensors.sense(cx, bodies, &self.broad_phase, &self.continuous.outcome.trails, events);
            trajectory::finish(cx, bodies);
            if may_gain || self.continuous.outcome.has_held {
                self.energy_clamp.apply(cx, bodies, contacts, &self.continuous.outcome.struck);
            }
        }
        bodies.end_drives();
        self.reports.report_touches(bodies, contacts, &self.continuous.outcome, events);
        reports::report_leavers(settings, bodies, events);
    }

    /// Ends a step, once broken joints and vanished bodies have been removed.
    pub fn conclude(&mut self, model: &mut Model, steps: u64) {
        let Model { settings, bodies, links, contacts, events, .. } = model;
        self.sleep.update(steps, settings, links, bodies, contacts, events);
        events.publish(&mut bodies.woken);
    }

    /// Tells each stage what edits have made stale.
    fn take_in_changes(&mut self, bodies: &mut Bodies, contacts: &mut ContactCache) {
        if bodies.changes.awake_set {
            bodies.list_awake();
        }
        contacts.take_in_changes(bodies);
        self.broad_phase.take_in_changes(&bodies.changes);
        self.solver.take_in_changes(&bodies.changes);
        self.energy_clamp.take_in_changes(&bodies.changes);
        self.sensors.take_in_changes(bodies);
        bodies.changes.clear();
    }

    /// The bodies that the last step's hits have used up.
    pub fn take_vanished(&mut self) -> Vec<BodyId> {
        std::mem::take(&mut self.continuous.outcome.vanished)
    }

    /// The paths that bodies took in the last step, if they were recorded.
    pub fn trails(&self) -> &Trails {
        &self.continuous.outcome.trails
    }
}
