//! Continuous collision: impacts, in time order along the bodies' paths.
//!
//! An impact is solved together with all that the struck bodies rest on, hang from or hit at the same instant: their
//! island. Afterwards they go on under the forces that those supports leave, and look ahead again.

mod aftermath;
mod breaking;
mod budget;
mod impact;
mod island;
mod predict;
mod queue;
mod rows;
mod skyline;
mod time_of_impact;

use super::broad_phase::BroadPhase;
use super::context::StepContext;
use super::narrow_phase::Collisions;
use super::trajectory::{self, Trails, look_ahead};
use crate::BodyId;
use crate::base::aabb::Aabb;
use crate::base::math::{Both, min};
use crate::model::body::{Bodies, Flags, Motion, SweptAabb};
use crate::model::contact::{ContactCache, ContactKey};
use crate::model::event::Events;
use crate::model::joint::JointLoad;
use budget::Budgets;
use island::ImpactIsland;
use predict::{Predictions, Predictor};
use queue::Impact;

#[derive(Default)]
pub(crate) struct Continuous {
    predictions: Predictions,
    island: ImpactIsland,
    budgets: Budgets,
    /// Bodies that the solver has moved out of their fat AABBs, with those. The step's pairs do not cover them.
    escaped: Vec<(u32, Aabb)>,
    /// Bodies whose paths have just changed.
    moved: Vec<u32>,
    pub outcome: Outcome,
}

/// What a step's impacts leave for later stages.
#[derive(Default)]
pub(crate) struct Outcome {
    pub trails: Trails,
    /// The pairs of pieces that pushed on each other, as often as they did.
    pub struck: Vec<ContactKey>,
    /// The normal of each, if contact events are wanted.
    pub normals: Vec<crate::Vec2>,
    /// Whether contacts or joints held any struck body, so that its path afterwards was not exact.
    pub has_held: bool,
    pub vanished: Vec<BodyId>,
}

/// What impacts read and change.
struct ImpactContext<'a> {
    cx: StepContext<'a>,
    bodies: &'a mut Bodies,
    broad_phase: &'a mut BroadPhase,
    contacts: &'a ContactCache,
    joint_loads: &'a mut [JointLoad],
    events: &'a mut Events,
    budgets: &'a mut Budgets,
    moved: &'a mut Vec<u32>,
    outcome: &'a mut Outcome,
}

impl Continuous {
    /// Forgets the last step.
    pub fn begin(&mut self, bodies: &Bodies, records_trails: bool) {
        self.outcome.trails.reset(records_trails, bodies.states.len());
        self.outcome.struck.clear();
        self.outcome.normals.clear();
        self.outcome.has_held = false;
        self.budgets.reset(bodies.states.len());
    }

    /// Takes every impact of the step, and leaves each body on the last leg of its path.
    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "a stage names all that it reads and changes")]
    pub fn sweep(
        &mut self,
        cx: StepContext,
        found: &mut Collisions,
        bodies: &mut Bodies,
        broad_phase: &mut BroadPhase,
        contacts: &ContactCache,
        joint_loads: &mut [JointLoad],
        events: &mut Events,
    ) {
        let Self { predictions, island, budgets, escaped, moved, outcome } = self;
        for &(body, time) in &found.stops {
            let (budget, state) = (budgets.of_mut(body), bodies.state_mut(body));
            budget.leg_end = Some(budget.leg_end.map_or(time, |end| min(end, time)));
            state.until = min(state.until, time);
            bodies.swept[body as usize].stray = f32::INFINITY;
        }
        escaped.clear();
        for &body in &bodies.awake {
            if let Some(fat) = broad_phase.follow(bodies, body, cx.duration) {
                escaped.push((body, fat));
            }
        }
        let mut sweep =
            ImpactContext { cx, bodies, broad_phase, contacts, joint_loads, events, budgets, moved, outcome };
        sweep.predictor().begin(predictions, found, escaped);
        while let Some(impact) = predictions.queue.pop() {
            sweep.moved.clear();
            island.constraints.clear();
            let known = sweep.outcome.vanished.len();
            sweep.take(impact, island);
            sweep.end_paths(known);
            sweep.follow_up(predictions, island);
        }
    }
}

impl ImpactContext<'_> {
    fn predictor(&self) -> Predictor<'_> {
        let Self { cx, bodies, broad_phase, contacts, budgets, .. } = self;
        Predictor { cx: *cx, bodies, broad_phase, contacts, budgets }
    }

    fn take(&mut self, Impact { time, key, stamps }: Impact, island: &mut ImpactIsland) {
        let (time, [body, other]) = (f64::from_bits(time), key.bodies);
        if key.bodies.both(|body| self.budgets.of(body).stamp) != stamps {
            return;
        }
        if body != other {
            return self.solve_impact(island, key, time);
        }
        let end = self.budgets.of(body).leg_end.unwrap_or(self.cx.duration);
        if time >= end {
            return self.resolve(island, [body; 2], None, time);
        }
        self.bring(body, time);
        let budget = self.budgets.of_mut(body);
        budget.stretches = budget.stretches.saturating_add(1);
        let (forces, state) = trajectory::with_forces(self.cx, self.bodies, body);
        if state.motion == Motion::Held {
            look_ahead(state, budget.stretches, end);
        } else {
            trajectory::plan_flight(&forces, body, state, budget.stretches, end);
        }
    }

    /// Moves a dynamic body along its path to a time at which that path changes.
    fn bring(&mut self, body: u32, time: f64) {
        if self.bodies.state(body).until == f64::INFINITY {
            self.bodies.wake(body);
            let (forces, state) = trajectory::with_forces(self.cx, self.bodies, body);
            state.motion = if state.is_held() { Motion::Held } else { Motion::Parabola };
            (state.pull, state.first_energy) = (forces.pull(body, state).0, forces.energy(body, state));
        }
        let (forces, state) = trajectory::with_forces(self.cx, self.bodies, body);
        self.outcome.trails.record(body, state, time);
        trajectory::advance(&forces, body, state, time);
        self.moved.push(body);
    }

    /// Gives a body that nothing holds its free path, unless its budget has run out.
    fn release(&mut self, body: u32) {
        let (forces, state) = trajectory::with_forces(self.cx, self.bodies, body);
        state.set_support(crate::Vec2::ZERO);
        trajectory::plan_flight(&forces, body, state, 0, self.cx.duration);
        self.restrain(body);
    }

    /// Updates the swept AABB of every body whose path has changed, and predicts its impacts again.
    fn follow_up(&mut self, predictions: &mut Predictions, island: &ImpactIsland) {
        for &body in self.moved.iter() {
            self.budgets.of_mut(body).stamp += 1;
            if self.bodies.state(body).is(Flags::SOLID | Flags::SENSOR) {
                let aabb =
                    self.bodies.state(body).path_box(&self.bodies.envelopes[body as usize], self.cx.duration);
                self.bodies.swept[body as usize] = SweptAabb { aabb, stray: f32::INFINITY };
                self.broad_phase.follow(self.bodies, body, self.cx.duration);
            }
        }
        self.predictor().renew(predictions, self.moved, &island.constraints);
    }
}
