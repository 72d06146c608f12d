//! The broad phase: which bodies may meet in this step.
//!
//! Each body has a swept AABB round its path, and a loose one round that. The pair list holds loose overlaps, so it
//! lasts until something leaves its fat AABB. Only tight overlaps may affect a result: then no result depends on
//! the history kept here, and a snapshot needs none of it.

mod found;
mod grid;
mod level;
mod overflow;
mod pairs;

pub(crate) use found::{BranchlessList, Found, keep};
pub(crate) use pairs::PairFilter;

use super::context::StepContext;
use crate::Bounds;
use crate::base::aabb::Aabb;
use crate::base::math::{Both, clamp, min};
use crate::base::slot_set::SlotSet;
use crate::base::tolerance;
use crate::model::body::{Bodies, Flags, State, SweptAabb};
use grid::{Grid, GridPlace};
use overflow::Overflow;

const SHAPED: fn(&State) -> bool = |state| state.is(Flags::SOLID | Flags::SENSOR);

/// `foresight` is for how many seconds of the body's motion the box leaves room.
#[inline(always)]
fn fatten(tight: &Aabb, state: &State, foresight: Option<f64>) -> Aabb {
    let Some(time) = foresight else {
        let [width, height] = tight.size();
        return tight.grow(clamp(0.07 * min(width, height), 0.2, 4.0));
    };
    tight.grow(clamp(0.15 * state.reach, 0.2, 4.0) as f32).stretch(
        [state.velocity.x, state.velocity.y]
            .both(|speed| clamp(speed * time, -state.reach, state.reach) as f32),
    )
}

/// Whether listing all pairs anew is quicker than mending those of the bodies that escaped.
fn is_restless(escaped: usize, awake: usize) -> bool {
    6 * escaped > awake
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    is_fixed: Vec<bool>,
    fat: Vec<Aabb>,
    places: Vec<GridPlace>,
    moving: Grid,
    sleeping: Grid,
    fixed: Grid,
    /// Kept only in a jam.
    kinematic: Grid,
    overflow: Overflow,
    /// Whether bodies have come, gone or changed since the grids were built.
    moving_stale: bool,
    sleeping_stale: bool,
    fixed_stale: bool,
    /// Bodies that have left their fat AABBs since the pairs were listed, each once.
    escaped: SlotSet,
    /// Bodies that callers have added or moved since the last step, each once.
    arrived: SlotSet,
    /// Lower slot first, in order.
    pairs: Vec<[u32; 2]>,
    /// Whether so many bodies overlap that only some of their pairs are listed.
    jammed: bool,
    /// Whether so much is moving that the pairs would not last even if fat AABBs reached ahead.
    restless: bool,
    simd: crate::base::executor::Instructions,
    scratch: pairs::PairScratch,
}

impl BroadPhase {
    pub fn is_jammed(&self) -> bool {
        self.jammed
    }

    /// Notes what callers have added, moved or removed, and what has slept or woken.
    pub fn take_in_changes(&mut self, bodies: &Bodies) {
        let (slots, changes) = (bodies.states.len(), &bodies.changes);
        self.fat.resize(slots, Aabb::default());
        self.places.resize(slots, GridPlace::default());
        self.is_fixed.resize(slots, false);
        self.overflow.grow(slots);
        for &body in changes.placed.members() {
            self.arrived.insert(body);
            let state = bodies.state(body);
            let is_fixed = SHAPED(state) && !state.is(Flags::DYNAMIC | Flags::KINEMATIC);
            self.fixed_stale |= std::mem::replace(&mut self.is_fixed[body as usize], is_fixed) || is_fixed;
        }
        self.moving_stale |= changes.roster || self.fixed_stale;
        self.sleeping_stale |= changes.sleepers;
    }

    /// Whether a body's swept AABB has left its fat one.
    #[inline(always)]
    fn has_escaped(&self, bodies: &Bodies, body: u32) -> bool {
        !self.fat[body as usize].contains(&bodies.swept[body as usize].aabb)
    }

    /// Follows a body whose path has changed within the step. Returns true if it may have new neighbours.
    #[inline(always)]
    pub fn follow(&mut self, bodies: &Bodies, body: u32, duration: f64) -> bool {
        let has_escaped = self.has_escaped(bodies, body) && SHAPED(bodies.state(body));
        if has_escaped {
            self.escaped.insert(body);
            self.refile(bodies, body, duration);
        }
        has_escaped
    }

    /// Gives a body a new fat AABB, where queries find it at once.
    fn refile(&mut self, bodies: &Bodies, body: u32, duration: f64) {
        let fat = fatten(&bodies.swept[body as usize].aabb, bodies.state(body), self.foresight(duration));
        self.fat[body as usize] = fat;
        let is_late = self.overflow.load() > 0 && self.overflow.holds(body);
        if is_late || !self.moving.amend(body, self.places[body as usize], &fat) {
            self.overflow.insert(body, fat);
        }
    }

    /// For how many seconds of a body's motion its fat AABB leaves room.
    #[inline]
    fn foresight(&self, duration: f64) -> Option<f64> {
        (!self.restless).then_some(2.0 * duration)
    }

    /// Finds the bodies that a dynamic one in this box may hit, and some others.
    #[inline]
    pub fn around(&self, aabb: &Aabb, found: &mut Found) {
        if !self.jammed {
            return self.query(aabb, found);
        }
        // In a jam only geometry is hit, and reading the heap for each of its bodies would take quadratic time.
        found.bodies.clear();
        self.fixed.query(self.simd.0, aabb, found);
        self.kinematic.query(self.simd.0, aabb, found);
    }

    /// Finds the bodies whose fat AABBs overlap `aabb`, each once, in no set order. For use within a step.
    pub fn query(&self, aabb: &Aabb, found: &mut Found) {
        found.bodies.clear();
        self.moving.query(self.simd.0, aabb, found);
        self.sleeping.query(self.simd.0, aabb, found);
        if self.overflow.load() > 0 {
            found.bodies.retain(|body| !self.overflow.holds(body));
            self.overflow.query(aabb, &self.fat, &mut found.bodies);
        }
        self.fixed.query(self.simd.0, aabb, found);
    }

    /// The bodies with shapes that may overlap `bounds`, in order. For use between steps.
    pub fn near(&self, bounds: Bounds, bodies: &Bodies) -> Vec<u32> {
        let mut found = Found::default();
        self.query(&Aabb::round(bounds), &mut found);
        let within_reach = |&body: &u32| {
            let state = bodies.state(body);
            SHAPED(state) && Bounds::at(state.centre).grow(state.reach).overlaps(bounds)
        };
        let mut near: Vec<u32> = found
            .bodies()
            .iter()
            .chain(self.arrived.members())
            .chain(bodies.changes.placed.members())
            .copied()
            .filter(within_reach)
            .collect();
        near.sort_unstable();
        near.dedup();
        near
    }

    /// Brings the grids up to date with the swept AABBs, and lists the pairs: lower slot first, in order.
    pub fn update(&mut self, cx: StepContext, bodies: &mut Bodies) -> &[[u32; 2]] {
        self.simd = cx.executor.simd;
        self.arrived.clear();
        if std::mem::take(&mut self.fixed_stale) {
            self.gather_still(bodies, |state| !state.is(Flags::DYNAMIC | Flags::KINEMATIC));
            self.fixed.build(&self.scratch.bodies, &self.fat, &mut self.places);
        }
        if std::mem::take(&mut self.sleeping_stale) {
            self.gather_still(bodies, State::is_asleep);
            self.sleeping.build(&self.scratch.bodies, &self.fat, &mut self.places);
        }
        if self.moving_stale {
            self.scratch.take_roster(bodies);
        }
        let awake = bodies.awake.len();
        for &body in &self.scratch.movers {
            if self.has_escaped(bodies, body) {
                self.escaped.insert(body);
                if is_restless(self.escaped.members().len(), awake) {
                    break;
                }
            }
        }
        self.restless = is_restless(self.escaped.members().len(), awake);
        let worn = self.restless || self.overflow.load() > awake + 16;
        let filter = PairFilter { bodies, joined: &cx.links.joined };
        if self.moving_stale || self.jammed || worn || !self.mend_pairs(filter, cx.duration) {
            self.list_pairs(filter, cx.duration);
        }
        self.moving_stale = false;
        self.escaped.clear();
        &self.pairs
    }

    /// Lists the still bodies of one kind, and boxes them where they are.
    fn gather_still(&mut self, bodies: &mut Bodies, wanted: fn(&State) -> bool) {
        self.scratch.bodies.clear();
        for (body, state) in (0..).zip(&bodies.states).filter(|(_, state)| SHAPED(state) && wanted(state)) {
            let aabb = Aabb::round(bodies.collider(body).bounds(state.frame()).grow(0.5 * tolerance::NEAR));
            (bodies.swept[body as usize], self.fat[body as usize]) = (SweptAabb { aabb, stray: 0.0 }, aabb);
            self.scratch.bodies.push(body);
        }
    }
}
