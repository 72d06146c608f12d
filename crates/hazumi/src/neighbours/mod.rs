//! Stage 2: which bodies may meet in this step.
//!
//! Each body has a tight box round its path, and a loose one round that. The pair list holds loose overlaps, so it
//! lasts until something leaves its loose box. Only tight overlaps may affect a result: then no result depends on
//! the history kept here, and a snapshot needs none of it.

mod aabb;
mod fetch;
mod found;
mod grid;
mod late;
mod level;
mod pairs;

pub(crate) use aabb::Aabb;
pub(crate) use found::{Found, Sieve, keep};
pub(crate) use pairs::Filter;

use crate::body::{Bodies, Flags, State};
use crate::crew::Leftovers;
use crate::math::{Both, clamp, min};
use crate::{BodyType, Bounds, tolerance};
use grid::{Grid, Home};
use late::Late;

const SHAPED: fn(&State) -> bool = |state| state.is(Flags::SOLID | Flags::SENSOR);

/// What is known of a body's path without reading its state.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cover {
    pub tight: Aabb,
    /// How far it may be, in this step, from where its velocity at the start would take it. Infinite if that is not
    /// known, if its path ends early, or if the solver has yet to review what held it.
    pub stray: f32,
}

/// Two bodies that may meet.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Near {
    pub bodies: [u32; 2],
    /// They can't touch unless they [stray](Cover::stray) this far between them.
    pub clearance: f32,
}

/// `foresight` is for how many seconds of the body's motion the box leaves room.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn loosen(tight: &Aabb, state: &State, foresight: Option<f64>) -> Aabb {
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
pub(crate) struct Neighbours {
    covers: Vec<Cover>,
    loose: Vec<Aabb>,
    homes: Vec<Home>,
    moving: Grid,
    sleeping: Grid,
    fixed: Grid,
    /// Kept only in a jam.
    kinematic: Grid,
    late: Late,
    /// Whether bodies have come, gone or changed since the grids were built.
    moving_stale: bool,
    sleeping_stale: bool,
    fixed_stale: bool,
    /// Bodies that have left their loose boxes since the pairs were listed, each once.
    escaped: Vec<u32>,
    has_escaped: Vec<bool>,
    /// Bodies that callers have added or moved since the last step, each once.
    arrived: Vec<u32>,
    has_arrived: Vec<bool>,
    /// Lower slot first, in order.
    pairs: Vec<[u32; 2]>,
    /// Whether so many bodies overlap that only some of their pairs are listed.
    jammed: bool,
    /// Whether so much is moving that the pairs would not last even if loose boxes reached ahead.
    restless: bool,
    /// Whether so many have escaped that they were not listed.
    stampede: bool,
    simd: crate::crew::Instructions,
    scratch: pairs::Scratch,
}

impl Neighbours {
    pub fn pairs(&self) -> &[[u32; 2]] {
        &self.pairs
    }

    pub fn is_jammed(&self) -> bool {
        self.jammed
    }

    #[inline(always)]
    pub fn may_meet(&self, a: u32, b: u32) -> bool {
        self.covers[a as usize].tight.overlaps(&self.covers[b as usize].tight)
    }

    /// The box round a body's path. Those of two bodies in contact overlap.
    #[inline(always)]
    pub fn tight_box(&self, body: u32) -> &Aabb {
        &self.covers[body as usize].tight
    }

    /// As [`Self::may_meet`], for paths that no impact has changed; this rules out more.
    #[inline(always)]
    pub fn may_reach(&self, Near { bodies, clearance }: Near) -> bool {
        let [a, b] = bodies.both(|body| &self.covers[body as usize]);
        (a.stray + b.stray >= clearance) & a.tight.overlaps(&b.tight)
    }

    /// Whether a body's path may end before the step does.
    #[inline(always)]
    pub fn may_end_early(&self, body: u32) -> bool {
        self.covers[body as usize].stray == f32::INFINITY
    }

    /// Notes that a caller has put a body somewhere, so that queries find it before the next step.
    pub fn arrive(&mut self, body: u32, bodies: &Bodies) {
        let slots = bodies.states.len();
        self.covers.resize(slots, Cover::default());
        self.loose.resize(slots, Aabb::default());
        self.homes.resize(slots, Home::default());
        self.has_escaped.resize(slots, false);
        self.has_arrived.resize(slots, false);
        self.late.grow(slots);
        if !std::mem::replace(&mut self.has_arrived[body as usize], true) {
            self.arrived.push(body);
        }
        if !bodies.state(body).is(Flags::DYNAMIC | Flags::KINEMATIC) {
            self.body_changed(BodyType::Fixed);
        }
    }

    /// Notes that a body of this type has come, gone or changed.
    pub fn body_changed(&mut self, body_type: BodyType) {
        self.moving_stale = true;
        self.fixed_stale |= body_type == BodyType::Fixed;
    }

    /// Notes that a group has slept or woken.
    pub fn sleepers_changed(&mut self) {
        (self.moving_stale, self.sleeping_stale) = (true, true);
    }

    /// Sets an awake body's tight box. If this returns true, the body is lost until [`Self::refile`] or an update.
    #[inline]
    pub fn cover(&mut self, body: u32, tight: Aabb) -> bool {
        self.covers[body as usize] = Cover { tight, stray: f32::INFINITY };
        let escapes = !self.loose[body as usize].contains(&tight);
        if escapes {
            self.note_escape(body);
        }
        escapes
    }

    /// The covers and the loose boxes, for covering many bodies at once.
    pub fn boxes(&mut self) -> (&mut [Cover], &[Aabb]) {
        (&mut self.covers, &self.loose)
    }

    /// Notes that a body's tight box is no longer within its loose one.
    #[inline]
    pub fn note_escape(&mut self, body: u32) {
        if !std::mem::replace(&mut self.has_escaped[body as usize], true) {
            self.escaped.push(body);
        }
    }

    /// Notes many escapes, out of so many bodies.
    pub fn note_escapes(&mut self, parts: &[Leftovers], out_of: usize) {
        self.stampede |= is_restless(parts.iter().map(|part| part.escaped.len()).sum(), out_of);
        if !self.stampede {
            for part in parts {
                part.escaped.items().iter().for_each(|&body| self.note_escape(body));
            }
        }
    }

    /// Gives a body a new loose box, where queries find it at once.
    pub fn refile(&mut self, body: u32, state: &State, duration: f64) {
        let loose = loosen(&self.covers[body as usize].tight, state, self.foresight(duration));
        self.loose[body as usize] = loose;
        let is_late = self.late.load() > 0 && self.late.holds(body);
        if is_late || !self.moving.amend(body, self.homes[body as usize], &loose) {
            self.late.insert(body, loose);
        }
    }

    /// For how many seconds of a body's motion its loose box leaves room.
    #[inline]
    fn foresight(&self, duration: f64) -> Option<f64> {
        (!self.restless).then_some(2.0 * duration)
    }

    /// Finds the bodies that one or two dynamic ones may hit, and some others.
    #[inline]
    pub fn around(&self, bodies: &[u32], found: &mut Found) {
        let [first, last] = [0, bodies.len() - 1].both(|index| &self.covers[bodies[index] as usize].tight);
        let aabb = &first.union(last);
        if !self.jammed {
            return self.query(aabb, found);
        }
        // In a jam only geometry is hit, and reading the heap for each of its bodies would take quadratic time.
        found.bodies.clear();
        self.fixed.query(self.simd.0, aabb, found);
        self.kinematic.query(self.simd.0, aabb, found);
    }

    /// Finds the bodies whose loose boxes overlap `aabb`, each once, in no set order. For use within a step.
    pub fn query(&self, aabb: &Aabb, found: &mut Found) {
        found.bodies.clear();
        self.moving.query(self.simd.0, aabb, found);
        self.sleeping.query(self.simd.0, aabb, found);
        if self.late.load() > 0 {
            found.bodies.retain(|body| !self.late.holds(body));
            self.late.query(aabb, &self.loose, &mut found.bodies);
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
        let mut near: Vec<u32> =
            found.bodies().iter().chain(&self.arrived).copied().filter(within_reach).collect();
        crate::sort::ascending(&mut near);
        near.dedup();
        near
    }

    /// Brings the grids and pairs up to date, once every awake body is [covered](Self::cover).
    pub fn update(&mut self, filter: Filter, simd: crate::crew::Instructions, duration: f64) {
        self.simd = simd;
        let bodies = filter.bodies;
        self.arrived.drain(..).for_each(|body| self.has_arrived[body as usize] = false);
        if std::mem::take(&mut self.fixed_stale) {
            self.gather_still(bodies, |state| !state.is(Flags::DYNAMIC | Flags::KINEMATIC));
            self.fixed.build(&self.scratch.bodies, &self.loose, &mut self.homes);
        }
        if std::mem::take(&mut self.sleeping_stale) {
            self.gather_still(bodies, State::is_asleep);
            self.sleeping.build(&self.scratch.bodies, &self.loose, &mut self.homes);
        }
        let awake = bodies.awake.len();
        self.restless = std::mem::take(&mut self.stampede) || is_restless(self.escaped.len(), awake);
        let worn = self.restless || self.late.load() > awake + 16;
        if self.moving_stale {
            self.scratch.take_roster(bodies);
        }
        if self.moving_stale || self.jammed || worn || !self.mend_pairs(filter, duration) {
            self.list_pairs(filter, duration);
        }
        self.moving_stale = false;
        self.escaped.drain(..).for_each(|body| self.has_escaped[body as usize] = false);
    }

    /// Lists the still bodies of one kind, and boxes them where they are.
    fn gather_still(&mut self, bodies: &Bodies, wanted: fn(&State) -> bool) {
        self.scratch.bodies.clear();
        for (body, state) in (0..).zip(&bodies.states).filter(|(_, state)| SHAPED(state) && wanted(state)) {
            let aabb = Aabb::round(bodies.collider(body).bounds(state.frame()).grow(0.5 * tolerance::NEAR));
            (self.covers[body as usize], self.loose[body as usize]) =
                (Cover { tight: aabb, stray: 0.0 }, aabb);
            self.scratch.bodies.push(body);
        }
    }
}
