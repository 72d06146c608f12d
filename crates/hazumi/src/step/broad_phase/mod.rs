//! The broad phase: which bodies may meet in this step.
//!
//! Each body has a swept AABB round its path, and a fat AABB round that. The pair list holds the overlaps of fat
//! AABBs, so it lasts until a body leaves its own. Only overlaps of swept AABBs may affect a result: then no result
//! depends on the history kept here, and a snapshot needs none of it.

mod edits;
mod found;
mod grid;
mod index;
mod jam;
mod level;
mod overflow;
mod pairs;
mod walk;

pub(crate) use found::{BranchlessList, Found, keep};
pub(crate) use pairs::PairFilter;

use super::context::StepContext;
use crate::Bounds;
use crate::base::aabb::Aabb;
use crate::base::executor::Instructions;
use crate::base::math::{Both, clamp, min};
use crate::base::slot_set::SlotSet;
use crate::geometry::cast::BoxCast;
use crate::model::body::{Bodies, Flags, State};
use index::{Proxies, ProxyIndex};
use walk::Walk;

/// The least and greatest margin of a fat AABB, in px. A wider one lasts longer, but lists more pairs in vain.
const MARGIN: [f32; 2] = [0.2, 4.0];
/// Between those, the margin is this share of the body's reach.
const MARGIN_PER_REACH: f64 = 0.15;
/// While pairs are listed anew in every step, it is this share of the swept AABB's shorter side.
const MARGIN_PER_SIDE: f32 = 0.07;
/// A fat AABB leaves room for this many steps of its body's motion.
const STEPS_AHEAD: f64 = 2.0;

#[inline(always)]
fn has_shape(state: &State) -> bool {
    state.is(Flags::SOLID | Flags::SENSOR)
}

/// `lead` is for how many seconds of the body's motion the box leaves room.
#[inline(always)]
fn fatten(swept: &Aabb, state: &State, lead: Option<f64>) -> Aabb {
    let [least, most] = MARGIN;
    let Some(time) = lead else {
        let [width, height] = swept.size();
        return swept.grow(clamp(MARGIN_PER_SIDE * min(width, height), least, most));
    };
    swept.grow(clamp((MARGIN_PER_REACH * state.reach) as f32, least, most)).stretch(
        [state.velocity.x, state.velocity.y]
            .both(|speed| clamp(speed * time, -state.reach, state.reach) as f32),
    )
}

/// Whether listing all pairs anew is quicker than updating those of the bodies that escaped.
fn is_restless(escaped: usize, awake: usize) -> bool {
    6 * escaped > awake
}

/// Which index holds a body's fat AABB.
#[derive(Clone, Copy, Debug, PartialEq)]
enum ProxyKind {
    Moving,
    Sleeping,
    Fixed,
    Jammed,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    /// For each slot; none if the body has no shape.
    kinds: Vec<Option<ProxyKind>>,
    proxies: Proxies,
    /// One for each [`ProxyKind`].
    indices: [ProxyIndex; 4],
    /// Whether the awake bodies, or what they collide with, have changed since the pairs were listed.
    roster_changed: bool,
    /// Bodies whose pairs are out of date, since they have left their fat AABBs or been edited.
    escaped: SlotSet,
    /// Lower slot first, in order.
    pairs: Vec<[u32; 2]>,
    /// Whether so many swept AABBs overlap that bodies may be jammed.
    over_budget: bool,
    /// Whether so much is moving that the pairs would not last even if fat AABBs reached ahead.
    restless: bool,
    simd: Instructions,
    scratch: pairs::PairScratch,
}

impl BroadPhase {
    /// Whether a body lies in a heap of others that is too dense to pair in full. Two such bodies never hit.
    #[inline]
    pub fn is_jammed(&self, body: u32) -> bool {
        self.over_budget && self.kinds[body as usize] == Some(ProxyKind::Jammed)
    }

    /// Brings the indices up to date with the swept AABBs, and lists the pairs: lower slot first, in order.
    #[inline(never)]
    pub fn update(&mut self, cx: StepContext, bodies: &mut Bodies) -> &[[u32; 2]] {
        self.simd = cx.executor.simd;
        if self.roster_changed {
            self.take_roster(bodies);
        }
        for kind in [ProxyKind::Sleeping, ProxyKind::Fixed] {
            self.indices[kind as usize].end_edits(&mut self.proxies);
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
        let is_stale = self.roster_changed || self.over_budget || self.restless;
        let filter = PairFilter { bodies, joined: &cx.links.joined };
        if is_stale || self.index(ProxyKind::Moving).is_worn() || !self.update_pairs(filter, cx.duration) {
            self.list_pairs(filter, cx.duration);
        }
        self.roster_changed = false;
        self.escaped.clear();
        &self.pairs
    }

    /// Follows a body whose path has changed within the step. If it may have new pairs, returns its old fat AABB.
    #[inline(always)]
    pub fn follow(&mut self, bodies: &Bodies, body: u32, duration: f64) -> Option<Aabb> {
        let has_woken = self.kinds[body as usize] == Some(ProxyKind::Sleeping);
        let has_escaped = has_woken || (self.has_escaped(bodies, body) && has_shape(bodies.state(body)));
        has_escaped.then(|| {
            let old = self.proxies.fat[body as usize];
            self.escaped.insert(body);
            self.move_proxy(bodies, body, duration);
            old
        })
    }

    /// Finds the bodies in a box that any of `seekers` may hit, and some others. For use within a step.
    #[inline]
    pub fn around(&self, seekers: &[u32], aabb: &Aabb, found: &mut Found) {
        self.query_unjammed(aabb, found);
        // Reading a jam for each of its own bodies would take quadratic time.
        if self.over_budget && !seekers.iter().all(|&body| self.is_jammed(body)) {
            self.index(ProxyKind::Jammed).query(self.simd.0, aabb, found);
        }
    }

    /// Finds the bodies whose fat AABBs overlap `aabb`, each once, in no set order. For use within a step.
    pub fn query(&self, aabb: &Aabb, found: &mut Found) {
        self.query_unjammed(aabb, found);
        self.index(ProxyKind::Jammed).query(self.simd.0, aabb, found);
    }

    fn query_unjammed(&self, aabb: &Aabb, found: &mut Found) {
        found.bodies.clear();
        for kind in [ProxyKind::Moving, ProxyKind::Sleeping, ProxyKind::Fixed] {
            self.index(kind).query(self.simd.0, aabb, found);
        }
    }

    /// Visits each body whose fat AABB overlaps `bounds`, with that AABB, in no set order. It allocates nothing.
    pub fn visit(&self, bounds: Bounds, visit: &mut dyn FnMut(u32, &Aabb)) {
        let aabb = Aabb::round(bounds);
        self.indices.iter().for_each(|index| index.visit(self.simd.0, &aabb, visit));
    }

    /// The same, without the fixed bodies.
    pub fn visit_movable(&self, bounds: Bounds, visit: &mut dyn FnMut(u32, &Aabb)) {
        let aabb = Aabb::round(bounds);
        for kind in [ProxyKind::Moving, ProxyKind::Sleeping, ProxyKind::Jammed] {
            self.index(kind).visit(self.simd.0, &aabb, visit);
        }
    }

    /// Visits each body whose fat AABB a sliding box meets within `limit` px, near ones mostly first. `visit` gives
    /// the limit from then on.
    pub fn cast(&self, cast: &BoxCast, limit: f64, visit: &mut dyn FnMut(u32) -> f64) {
        let mut walk = Walk { cast, limit, visit };
        // Geometry is the likeliest to cut a long cast short.
        for kind in [ProxyKind::Fixed, ProxyKind::Sleeping, ProxyKind::Moving, ProxyKind::Jammed] {
            self.index(kind).cast(self.simd.0, &mut walk);
        }
    }

    #[inline(always)]
    fn index(&self, kind: ProxyKind) -> &ProxyIndex {
        &self.indices[kind as usize]
    }

    /// Whether a body's swept AABB has left its fat one.
    #[inline(always)]
    fn has_escaped(&self, bodies: &Bodies, body: u32) -> bool {
        !self.proxies.fat[body as usize].contains(&bodies.swept[body as usize].aabb)
    }

    /// Gives a moving body a new fat AABB, where queries find it at once.
    fn move_proxy(&mut self, bodies: &Bodies, body: u32, duration: f64) {
        let slot = body as usize;
        self.proxies.fat[slot] = fatten(&bodies.swept[slot].aabb, bodies.state(body), self.lead(duration));
        if self.kinds[slot] == Some(ProxyKind::Sleeping) {
            self.indices[ProxyKind::Sleeping as usize].remove(body, &self.proxies);
            self.kinds[slot] = Some(ProxyKind::Moving);
        }
        if let Some(kind) = self.kinds[slot] {
            self.indices[kind as usize].update(body, &self.proxies);
        }
    }

    /// For how many seconds of a body's motion its fat AABB leaves room.
    #[inline]
    fn lead(&self, duration: f64) -> Option<f64> {
        (!self.restless).then_some(STEPS_AHEAD * duration)
    }
}
