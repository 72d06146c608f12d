//! Asks for the memory that a search round one or two bodies will read.

use super::{Found, Neighbours};
use crate::cache::fetch;
use crate::math::Both;

/// An impact is taken to move a body's box by this share of its width.
const USUAL_SHIFT: f32 = 0.1;

impl Neighbours {
    /// Asks for what is kept here of a body.
    #[inline(always)]
    pub fn fetch_body(&self, body: u32) {
        fetch(&self.covers, body as usize);
        fetch(&self.loose, body as usize);
        fetch(&self.homes, body as usize);
        fetch(&self.has_escaped, body as usize);
    }

    /// See [`Grid::prepare_query`](super::Grid::prepare_query).
    #[inline(always)]
    pub fn fetch_around(&self, [a, b]: [u32; 2], entries: bool) {
        self.moving.prepare_query(&self.loose[a as usize].union(&self.loose[b as usize]), entries);
    }

    /// Finds the awake bodies that are filed near two, and asks for their covers.
    #[inline]
    pub fn guess_around(&self, bodies: [u32; 2], found: &mut Found) {
        found.bodies.clear();
        let [first, last] = bodies.both(|body| &self.loose[body as usize]);
        let sizes = [first, last].both(|aabb| aabb.size()[0] + aabb.size()[1]);
        // Geometry may be as large as the world.
        let are_alike = sizes[0] < 2.0 * sizes[1] && sizes[1] < 2.0 * sizes[0];
        if are_alike && !self.jammed {
            self.moving.query(self.simd.0, &first.union(last).grow(USUAL_SHIFT * first.size()[0]), found);
        }
        found.bodies().iter().for_each(|&other| fetch(&self.covers, other as usize));
    }
}
