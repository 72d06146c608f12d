//! Asks for the memory that a search round one or two bodies will read.

use super::Neighbours;
use crate::cache::fetch;

/// An impact is taken to move a body's box by this share of its width.
const USUAL_SHIFT: f32 = 0.25;
/// Sparse pairs skip many slots, so this is far more than [`AHEAD`](crate::cache::AHEAD).
const SLOTS_AHEAD: usize = 128;

impl Neighbours {
    /// Asks for what is kept here of a body.
    #[inline(always)]
    pub fn fetch_body(&self, body: u32) {
        fetch(&self.covers, body as usize);
        fetch(&self.loose, body as usize);
        fetch(&self.homes, body as usize);
        fetch(&self.has_escaped, body as usize);
    }

    /// Asks for the covers that a pass over the pairs will come to after this pair.
    #[inline(always)]
    pub fn fetch_later_covers(&self, pair: [u32; 2]) {
        pair.iter().for_each(|&body| fetch(&self.covers, body as usize + SLOTS_AHEAD));
    }

    /// See [`Grid::prepare_query`](super::Grid::prepare_query).
    #[inline(always)]
    pub fn fetch_around(&self, [a, b]: [u32; 2], entries: bool) {
        let (first, second) = (&self.loose[a as usize], &self.loose[b as usize]);
        self.moving.prepare_query(&first.union(second).grow(USUAL_SHIFT * first.size()[0]), entries);
    }
}
