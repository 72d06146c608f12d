//! Jams: heaps of bodies that lie on top of each other, as when thousands are made at one point.
//!
//! Such a heap has pairs in proportion to the square of its size. So when a world's pairs exceed a budget, each body
//! that really overlaps many others is *jammed*. It is paired with a few other jammed bodies, which is enough to ease
//! the heap apart, and with everything that is not jammed. All of this follows from the step's poses and swept AABBs.

use super::grid::Grid;
use super::pairs::{PairScratch, add_pairs};
use super::{BroadPhase, PairFilter, ProxyKind};
use crate::base::aabb::Aabb;
use crate::model::body::{Bodies, Flags};

/// The budget allows this many pairs for each awake body: about twice what a tight pile has.
const PAIRS_PER_BODY: usize = 8;
/// It allows this many more, so that about 50 bodies at one point are still paired in full.
const SPARE_PAIRS: usize = 1_000;
/// A body is jammed if it overlaps this many others. A ball in a pile only touches others, and about six.
const FEWEST_OVERLAPS: usize = 12;
/// An overlap counts if the other body has this share of its reach, so that grit does not jam a plank.
const LEAST_RELATIVE_REACH: f64 = 0.5;
/// A jammed body is paired with at most this many of those after it in the grid.
const PARTNERS: usize = 6;

/// The most pairs that awake bodies may have among themselves before any is jammed.
pub(super) fn pair_budget(bodies: &Bodies) -> usize {
    PAIRS_PER_BODY * bodies.awake.len() + SPARE_PAIRS
}

impl BroadPhase {
    /// Leaves no body jammed, and each awake one with no margin round its swept AABB.
    pub(super) fn clear_jam(&mut self, bodies: &Bodies, movers: &[u32]) {
        self.indices[ProxyKind::Jammed as usize].build(&[], &mut self.proxies);
        for slot in movers.iter().map(|&body| body as usize) {
            (self.kinds[slot], self.proxies.fat[slot]) = (Some(ProxyKind::Moving), bodies.swept[slot].aabb);
        }
    }

    /// Divides the awake bodies between the moving and jammed indices, and starts the pairs with the jam's own.
    pub(super) fn find_jam(&mut self, filter: PairFilter, scratch: &mut PairScratch) {
        let (bodies, [moving, _, _, jammed]) = (filter.bodies, &mut self.indices);
        // A fast body's swept AABB crosses many that it is nowhere near, so this grid has bodies where they stand.
        scratch.bodies.clone_from(&scratch.movers);
        scratch.bodies.retain(|&body| bodies.state(body).flags.has_all(Flags::DYNAMIC | Flags::SOLID));
        for &body in &scratch.bodies {
            let bounds = bodies.collider(body).rough_bounds(bodies.state(body).frame());
            self.proxies.fat[body as usize] = Aabb::round(bounds);
        }
        jammed.build(&scratch.bodies, &mut self.proxies);

        scratch.bodies.clear();
        for (entry, &body) in jammed.grid.bodies.iter().enumerate() {
            if overlaps_many(&jammed.grid, self.simd.0, entry, filter) {
                self.kinds[body as usize] = Some(ProxyKind::Jammed);
                scratch.bodies.push(body);
            }
        }
        for &body in &scratch.movers {
            self.proxies.fat[body as usize] = bodies.swept[body as usize].aabb;
        }
        scratch.fresh.clear();
        for (index, &body) in scratch.bodies.iter().enumerate() {
            for &other in scratch.bodies[index + 1..].iter().take(PARTNERS) {
                if bodies.may_meet(body, other) {
                    add_pairs(&mut scratch.fresh, filter, body, &[other]);
                }
            }
        }

        jammed.build(&scratch.bodies, &mut self.proxies);
        scratch.bodies.clone_from(&scratch.movers);
        scratch.bodies.retain(|&body| self.kinds[body as usize] == Some(ProxyKind::Moving));
        moving.build(&scratch.bodies, &mut self.proxies);
    }
}

/// Whether the body of an entry overlaps enough others to be jammed. It stops counting once that is known.
fn overlaps_many(grid: &Grid, simd: fearless_simd::Level, entry: usize, filter: PairFilter) -> bool {
    let (body, aabb) = (grid.bodies[entry], grid.aabb(entry));
    // Its own cell is the likeliest place, and a search may reach that only after reading a whole heap beside it.
    let beside = entry.saturating_sub(FEWEST_OVERLAPS)..grid.bodies.len().min(entry + FEWEST_OVERLAPS + 1);
    let mut overlaps =
        beside.filter(|&other| grid.aabb(other).overlaps(&aabb) && lies_on(body, grid.bodies[other], filter));
    if overlaps.nth(FEWEST_OVERLAPS - 1).is_some() {
        return true;
    }
    let mut count = 0;
    grid.visit_while(simd, &aabb, &mut |other, _| {
        count += usize::from(lies_on(body, other, filter));
        count < FEWEST_OVERLAPS
    });
    count == FEWEST_OVERLAPS
}

/// Whether one body overlaps another that it collides with, more deeply than a load would press it.
fn lies_on(body: u32, other: u32, filter: PairFilter) -> bool {
    let (bodies, own, theirs) = (filter.bodies, filter.bodies.state(body), filter.bodies.state(other));
    if theirs.reach < LEAST_RELATIVE_REACH * own.reach || !filter.allows(body, other) {
        return false;
    }
    if own.is(Flags::ROUND) && theirs.is(Flags::ROUND) {
        return own.centre.distance(theirs.centre) < own.reach + theirs.reach - own.sink_limit();
    }
    bodies.collider(body).is_within(
        own.frame(),
        bodies.collider(other),
        theirs.frame(),
        -own.sink_limit(),
        &|_| true,
    )
}
