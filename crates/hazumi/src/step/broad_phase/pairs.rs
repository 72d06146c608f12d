//! Keeps the ordered list of pairs whose fat AABBs overlap.

use super::found::{BranchlessList, Mark, keep};
use super::grid::Grid;
use super::jam::pair_budget;
use super::{BroadPhase, Found, ProxyKind, fatten, has_shape};
use crate::base::aabb::Aabb;
use crate::model::body::{Bodies, Flags};

/// With more body slots than this for each pair, comparing pairs sorts them sooner than counting does.
const MOST_SLOTS_PER_PAIR: usize = 16;

const PLAIN: Flags = Flags::DYNAMIC.or(Flags::SOLID);

/// Decides which bodies collide.
#[derive(Clone, Copy)]
pub(crate) struct PairFilter<'a> {
    pub bodies: &'a Bodies,
    /// Pairs that a joint keeps from colliding: lower slot first, in order.
    pub joined: &'a [[u32; 2]],
}

impl PairFilter<'_> {
    #[inline]
    pub fn allows(self, a: u32, b: u32) -> bool {
        let (first, second) = (self.bodies.state(a).flags, self.bodies.state(b).flags);
        let either = first | second;
        let solid =
            first.has(Flags::SOLID) & second.has(Flags::SOLID) & either.has(Flags::DYNAMIC) & (a != b);
        let are_joined = || self.joined.binary_search_by_key(&key(ordered(a, b)), |&pair| key(pair)).is_ok();
        solid && self.bodies.are_compatible(a, b) && !(first.only(second).has(Flags::JOINTED) && are_joined())
    }
}

#[inline]
fn ordered(a: u32, b: u32) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

#[derive(Clone, Debug, Default)]
pub(super) struct PairScratch {
    pub bodies: Vec<u32>,
    /// The awake bodies that have shapes.
    pub movers: Vec<u32>,
    found: Found,
    pub fresh: Vec<[u32; 2]>,
    merged: Vec<[u32; 2]>,
    starts: Vec<u32>,
    /// For each slot, whether it is awake and collides with everything, so that no filter need be asked.
    plain: Vec<bool>,
}

impl PairScratch {
    pub fn take_roster(&mut self, bodies: &Bodies) {
        self.movers.drain(..).for_each(|body| self.plain[body as usize] = false);
        self.plain.resize(bodies.states.len(), false);
        for &body in bodies.awake.iter().filter(|&&body| has_shape(bodies.state(body))) {
            let flags = bodies.state(body).flags;
            self.plain[body as usize] = flags.only(PLAIN | Flags::FILTERED | Flags::JOINTED) == PLAIN;
            self.movers.push(body);
        }
    }
}

impl BroadPhase {
    /// Whether the step's pairs include that of another body and one that had this fat AABB when they were listed.
    #[inline]
    pub fn was_paired(&self, fat: &Aabb, other: u32) -> bool {
        !self.escaped.contains(other) && self.proxies.fat[other as usize].overlaps(fat)
    }

    /// Lists the pairs from nothing.
    pub(super) fn list_pairs(&mut self, filter: PairFilter, duration: f64) {
        let (bodies, budget) = (filter.bodies, pair_budget(filter.bodies));
        let mut scratch = std::mem::take(&mut self.scratch);
        // They are gathered in the long list's memory, so that `fresh` can stay short.
        std::mem::swap(&mut self.pairs, &mut scratch.fresh);
        scratch.plain.resize(bodies.states.len(), false);
        let (lead, states) = (self.lead(duration), bodies.states.as_slice());
        let (swept, fat) = (&bodies.swept[..states.len()], &mut self.proxies.fat[..states.len()]);
        for slot in scratch.movers.iter().map(|&body| body as usize) {
            fat[slot] = fatten(&swept[slot].aabb, &states[slot], lead);
        }

        if self.over_budget || !self.pair_movers(filter, budget, &mut scratch) {
            // Whether the budget is exceeded must depend on the swept AABBs alone.
            self.clear_jam(bodies, &scratch.movers);
            self.over_budget = !self.pair_movers(filter, budget, &mut scratch);
        }
        if self.over_budget {
            self.find_jam(filter, &mut scratch);
            self.pair_own(filter, usize::MAX, &mut scratch);
            self.pair_between(ProxyKind::Moving, ProxyKind::Jammed, filter, &mut scratch);
        }
        for still in [ProxyKind::Fixed, ProxyKind::Sleeping] {
            self.pair_between(ProxyKind::Moving, still, filter, &mut scratch);
            self.pair_between(ProxyKind::Jammed, still, filter, &mut scratch);
        }
        sort(&mut scratch, bodies.states.len());
        std::mem::swap(&mut self.pairs, &mut scratch.fresh);
        self.scratch = scratch;
    }

    /// Lists the pairs of awake bodies. Gives up, and returns false, if there are more than `most`.
    fn pair_movers(&mut self, filter: PairFilter, most: usize, scratch: &mut PairScratch) -> bool {
        self.indices[ProxyKind::Moving as usize].build(&scratch.movers, &mut self.proxies);
        scratch.fresh.clear();
        self.pair_own(filter, most, scratch)
    }

    /// Adds the pairs within the index of moving bodies, which must just have been built.
    fn pair_own(&self, filter: PairFilter, most: usize, scratch: &mut PairScratch) -> bool {
        self.index(ProxyKind::Moving).grid.overlaps(
            self.simd.0,
            &mut scratch.found.marks,
            &mut |grid, marks| {
                add_marked(&mut scratch.fresh, filter, &scratch.plain, grid, marks);
                scratch.fresh.len() <= most
            },
        )
    }

    /// Adds the pairs between an index that has just been built and any other.
    fn pair_between(
        &self,
        built: ProxyKind,
        other: ProxyKind,
        filter: PairFilter,
        scratch: &mut PairScratch,
    ) {
        let (grid, other) = (&self.index(built).grid, self.index(other));
        grid.overlaps_with(&other.grid, self.simd.0, &mut scratch.found.marks, &mut |grid, marks| {
            add_marked(&mut scratch.fresh, filter, &scratch.plain, grid, marks);
            true
        });
        other.visit_unpacked_overlaps(self.simd.0, grid, &mut |a, b| {
            add_pairs(&mut scratch.fresh, filter, a, &[b]);
        });
    }

    /// Lists anew only the pairs of the bodies that escaped. Returns false if they may exceed the budget.
    pub(super) fn update_pairs(&mut self, filter: PairFilter, duration: f64) -> bool {
        if self.escaped.members().is_empty() {
            return true;
        }
        for index in 0..self.escaped.members().len() {
            let body = self.escaped.members()[index];
            if self.kinds[body as usize] == Some(ProxyKind::Moving) {
                self.move_proxy(filter.bodies, body, duration);
            }
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        let budget = pair_budget(filter.bodies);
        scratch.fresh.clear();
        for &body in self.escaped.members() {
            let fat = &self.proxies.fat[body as usize];
            match self.kinds[body as usize].filter(|_| scratch.fresh.len() <= budget) {
                None => continue,
                Some(ProxyKind::Moving) => self.query_unjammed(fat, &mut scratch.found),
                Some(_) => {
                    scratch.found.bodies.clear();
                    self.index(ProxyKind::Moving).query(self.simd.0, fat, &mut scratch.found);
                }
            }
            scratch.found.bodies.retain(|other| other > body || !self.escaped.contains(other));
            add_pairs(&mut scratch.fresh, filter, body, scratch.found.bodies());
        }
        crate::base::sort::pairs(&mut scratch.fresh);

        let kept = keep(&mut self.pairs, |[a, b]| !(self.escaped.contains(a) | self.escaped.contains(b)));
        merge(&mut self.pairs, kept, &scratch.fresh);
        self.scratch = scratch;
        self.pairs.len() <= budget
    }
}

#[inline]
fn key([a, b]: [u32; 2]) -> u64 {
    u64::from(a) << 32 | u64::from(b)
}

/// Leaves the first `kept` of some pairs, and the fresh ones among them. Both are in order.
fn merge(pairs: &mut Vec<[u32; 2]>, mut kept: usize, fresh: &[[u32; 2]]) {
    pairs.resize(kept + fresh.len(), [0; 2]);
    let pairs = pairs.as_mut_slice();
    for (earlier, &pair) in fresh.iter().enumerate().rev() {
        while kept > 0 && key(pairs[kept - 1]) > key(pair) {
            pairs[kept + earlier] = pairs[kept - 1];
            kept -= 1;
        }
        pairs[kept + earlier] = pair;
    }
}

#[inline]
pub(super) fn add_pairs(pairs: &mut Vec<[u32; 2]>, filter: PairFilter, body: u32, others: &[u32]) {
    for &other in others {
        if filter.allows(body, other) {
            pairs.push(ordered(body, other));
        }
    }
}

#[inline(never)]
fn add_marked(
    pairs: &mut Vec<[u32; 2]>,
    filter: PairFilter,
    plain: &[bool],
    grid: &Grid,
    marks: &mut BranchlessList<Mark>,
) {
    marks.drain(|body, entry| {
        let other = grid.bodies[entry];
        if (plain[body as usize] & plain[other as usize]) || filter.allows(body, other) {
            pairs.push(ordered(body, other));
        }
    });
}

/// Puts the fresh pairs in order, by a counting sort on each slot in turn.
fn sort(scratch: &mut PairScratch, slots: usize) {
    let PairScratch { fresh, merged, starts, .. } = scratch;
    if MOST_SLOTS_PER_PAIR * fresh.len() < slots {
        return crate::base::sort::pairs(fresh);
    }
    let mut pass = |side: usize, from: &[[u32; 2]], to: &mut Vec<[u32; 2]>| {
        starts.clear();
        starts.resize(slots + 1, 0);
        from.iter().for_each(|pair| starts[pair[side] as usize + 1] += 1);
        crate::base::math::prefix_sum(starts);
        to.resize(from.len(), [0; 2]);
        for pair in from {
            let next = &mut starts[pair[side] as usize];
            to[*next as usize] = *pair;
            *next += 1;
        }
    };
    pass(1, fresh, merged);
    pass(0, merged, fresh);
}
