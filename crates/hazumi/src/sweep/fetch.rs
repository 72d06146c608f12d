//! Asks for the memory that the sweep is about to read. It goes in stages, each of which reads what an earlier one has
//! brought, so the numbers here are how many turns ahead each stage works.

use super::Sweep;
use crate::math::Both;
use crate::neighbours::{Found, Near};
use crate::{World, cache};

impl World {
    /// For the pairs that come next in the first look.
    #[inline(always)]
    pub(super) fn fetch_for_pairs(&self, coming: &[Near]) {
        if let (Some(far), Some(near)) = (coming.get(10), coming.get(5)) {
            far.bodies.both(|body| cache::fetch_lines(&self.bodies.states, body as usize, 2));
            self.contacts.fetch_place(far.bodies[0]);
            self.contacts.fetch_run(near.bodies[0]);
        }
    }

    /// For the bodies round which the first look searches next.
    #[inline(never)]
    pub(super) fn fetch_for_escaped(&self, coming: &[u32], sweep: &mut Sweep) {
        self.fetch_for_searches(|after| coming.get(after).map(|&body| [body; 2]), &mut sweep.found);
    }

    /// For the impacts that come next, which are in no order of place.
    #[inline(never)]
    pub(super) fn fetch_for_impacts(&self, Sweep { agenda, found, .. }: &mut Sweep) {
        self.fetch_for_searches(|after| agenda.coming(after), found);
    }

    #[inline(always)]
    fn fetch_for_searches(&self, coming: impl Fn(usize) -> Option<[u32; 2]>, found: &mut Found) {
        for body in coming(8).into_iter().flatten() {
            cache::fetch_whole(&self.bodies.states, body as usize);
            self.neighbours.fetch_body(body);
            self.contacts.fetch_place(body);
        }
        if self.bodies.awake.len() < cache::VERY_MANY_BODIES {
            return;
        }
        for (after, entries) in [(6, false), (4, true)] {
            coming(after).inspect(|&bodies| self.neighbours.fetch_around(bodies, entries));
        }
        if let Some(bodies) = coming(1) {
            self.neighbours.guess_around(bodies, found);
            for &other in found.bodies() {
                cache::fetch_lines(&self.bodies.states, other as usize, 2);
            }
            bodies.both(|body| self.contacts.fetch_run(body));
        }
    }
}
