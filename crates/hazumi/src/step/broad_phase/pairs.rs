//! Keeps the ordered list of pairs whose fat AABBs overlap.

use super::found::{BranchlessList, Mark, keep};
use super::{BroadPhase, Found, Grid, SHAPED, fatten};
use crate::model::body::{Bodies, Flags};

/// In a jam, a body meets at most this many of the bodies filed after it.
const JAM_NEIGHBOURS: usize = 6;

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
        solid
            && (!either.has(Flags::FILTERED | Flags::JOINTED)
                || (self.bodies.layers_meet(a, b) && self.joined.binary_search(&ordered(a, b)).is_err()))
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
    fresh: Vec<[u32; 2]>,
    merged: Vec<[u32; 2]>,
    starts: Vec<u32>,
    /// For each slot, whether it is awake and collides with everything, so that no filter need be asked.
    plain: Vec<bool>,
}

impl PairScratch {
    pub fn take_roster(&mut self, bodies: &Bodies) {
        self.movers.clear();
        self.plain.clear();
        self.plain.resize(bodies.states.len(), false);
        for &body in bodies.awake.iter().filter(|&&body| SHAPED(bodies.state(body))) {
            let flags = bodies.state(body).flags;
            self.plain[body as usize] = flags.only(PLAIN | Flags::FILTERED | Flags::JOINTED) == PLAIN;
            self.movers.push(body);
        }
    }
}

/// More pairs than this means that bodies lie on top of each other, as when thousands are made at one point.
fn most_pairs(bodies: &Bodies) -> usize {
    32 * bodies.awake.len() + 50_000
}

impl BroadPhase {
    /// Lists the pairs from nothing.
    pub(super) fn list_pairs(&mut self, filter: PairFilter, duration: f64) {
        let bodies = filter.bodies;
        let mut scratch = std::mem::take(&mut self.scratch);
        // They are gathered in the long list's memory, so that `fresh` can stay short.
        std::mem::swap(&mut self.pairs, &mut scratch.fresh);
        let (foresight, states) = (self.foresight(duration), bodies.states.as_slice());
        let (swept, fat) = (&bodies.swept[..states.len()], &mut self.fat[..states.len()]);
        for slot in scratch.movers.iter().map(|&body| body as usize) {
            fat[slot] = fatten(&swept[slot].aabb, &states[slot], foresight);
        }

        self.jammed = false;
        if !self.pair_movers(filter, &mut scratch) {
            // Whether this is a jam must depend on the swept AABBs alone.
            scratch
                .movers
                .iter()
                .for_each(|&body| self.fat[body as usize] = bodies.swept[body as usize].aabb);
            self.jammed = !self.pair_movers(filter, &mut scratch);
        }
        self.overflow.reset(scratch.movers.len(), self.moving.usual_size());
        if self.jammed {
            self.pair_jam(filter, &mut scratch);
        }
        for still in [&self.fixed, &self.sleeping] {
            self.moving.overlaps_with(still, self.simd.0, &mut scratch.found.marks, &mut |grid, marks| {
                add_marked(&mut scratch.fresh, filter, &scratch.plain, grid, marks);
                true
            });
        }
        if self.jammed {
            scratch.bodies.clone_from(&scratch.movers);
            scratch.bodies.retain(|&body| bodies.state(body).is(Flags::KINEMATIC));
            self.kinematic.build(&scratch.bodies, &self.fat, &mut self.places);
        }
        sort(&mut scratch, bodies.states.len());
        std::mem::swap(&mut self.pairs, &mut scratch.fresh);
        self.scratch = scratch;
    }

    /// Returns false if there are too many.
    fn pair_movers(&mut self, filter: PairFilter, scratch: &mut PairScratch) -> bool {
        self.moving.build(&scratch.movers, &self.fat, &mut self.places);
        scratch.fresh.clear();
        let most = most_pairs(filter.bodies);
        self.moving.overlaps(self.simd.0, &mut scratch.found.marks, &mut |grid, marks| {
            add_marked(&mut scratch.fresh, filter, &scratch.plain, grid, marks);
            scratch.fresh.len() <= most
        })
    }

    /// Pairs each dynamic body with a few others, which is enough to ease the heap apart, and with all geometry.
    fn pair_jam(&self, filter: PairFilter, scratch: &mut PairScratch) {
        scratch.fresh.clear();
        let dynamic = |body| filter.bodies.state(body).is(Flags::DYNAMIC);
        for (entry, &body) in self.moving.bodies.iter().enumerate() {
            let aabb = &self.fat[body as usize];
            scratch.found.bodies.clear();
            if dynamic(body) {
                for &other in self.moving.bodies[entry + 1..].iter().take(JAM_NEIGHBOURS) {
                    scratch
                        .found
                        .bodies
                        .offer(other, dynamic(other) && self.fat[other as usize].overlaps(aabb));
                }
            } else {
                self.moving.query(self.simd.0, aabb, &mut scratch.found);
            }
            add_pairs(&mut scratch.fresh, filter, body, scratch.found.bodies());
        }
    }

    /// Lists anew only the pairs of the bodies that escaped. Returns false if there are too many.
    pub(super) fn mend_pairs(&mut self, filter: PairFilter, duration: f64) -> bool {
        if self.escaped.members().is_empty() {
            return true;
        }
        for index in 0..self.escaped.members().len() {
            let body = self.escaped.members()[index];
            self.refile(filter.bodies, body, duration);
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        let most = most_pairs(filter.bodies);
        scratch.fresh.clear();
        for &body in self.escaped.members() {
            if scratch.fresh.len() <= most {
                self.query(&self.fat[body as usize], &mut scratch.found);
                scratch.found.bodies.retain(|other| other > body || !self.escaped.contains(other));
                add_pairs(&mut scratch.fresh, filter, body, scratch.found.bodies());
            }
        }
        scratch.fresh.sort_unstable_by_key(|&pair| key(pair));

        let kept = keep(&mut self.pairs, |[a, b]| !(self.escaped.contains(a) | self.escaped.contains(b)));
        merge(&mut self.pairs, kept, &scratch.fresh);
        self.scratch = scratch;
        self.pairs.len() <= most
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
fn add_pairs(pairs: &mut Vec<[u32; 2]>, filter: PairFilter, body: u32, others: &[u32]) {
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
    if 16 * fresh.len() < slots {
        return fresh.sort_unstable_by_key(|&pair| key(pair));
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
