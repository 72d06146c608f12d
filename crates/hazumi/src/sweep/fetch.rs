//! Asks for the memory that the sweep is about to read. It goes in stages, each of which reads what an earlier one has
//! brought, so the numbers here are how many turns ahead each stage works.

use super::Agenda;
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
    pub(super) fn fetch_for_escaped(&self, coming: &[u32]) {
        self.fetch_for_searches(|after| coming.get(after).map(|&body| [body; 2]));
    }

    /// For the impacts that come next, which are in no order of place.
    #[inline(never)]
    pub(super) fn fetch_for_impacts(&self, agenda: &Agenda, was_sorted: bool) {
        if was_sorted {
            self.fetch_for_searches(|after| agenda.coming(after));
        } else if self.bodies.awake.len() >= cache::VERY_MANY_BODIES {
            agenda.soon_later().for_each(|bodies| self.fetch_bodies(bodies));
        }
    }

    #[inline(always)]
    fn fetch_for_searches(&self, coming: impl Fn(usize) -> Option<[u32; 2]>) {
        coming(8).inspect(|&bodies| self.fetch_bodies(bodies));
        if self.bodies.awake.len() < cache::VERY_MANY_BODIES {
            return;
        }
        for (after, entries) in [(6, false), (4, true)] {
            coming(after).inspect(|&bodies| self.neighbours.fetch_around(bodies, entries));
        }
        coming(2).inspect(|bodies| bodies.iter().for_each(|&body| self.contacts.fetch_run(body)));
    }

    #[inline(always)]
    fn fetch_bodies(&self, bodies: [u32; 2]) {
        for body in bodies {
            cache::fetch_whole(&self.bodies.states, body as usize);
            self.neighbours.fetch_body(body);
            self.contacts.fetch_place(body);
        }
    }

    /// For the bodies that a search has just found, and their contacts, so that they come side by side.
    #[inline(always)]
    pub(super) fn fetch_found(&self, found: &Found) {
        if cache::CAN_FETCH && self.bodies.awake.len() >= cache::VERY_MANY_BODIES {
            for &body in found.bodies() {
                cache::fetch_lines(&self.bodies.states, body as usize, 2);
                self.contacts.fetch_run(body);
            }
        }
    }
}
