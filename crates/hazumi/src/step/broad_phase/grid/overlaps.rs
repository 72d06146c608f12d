//! Lists every overlap within a grid, or between two.

use super::Grid;
use super::search::GridSearch;
use crate::base::simd::LANES;
use crate::base::simd::dispatch;
use crate::step::broad_phase::found::{BranchlessList, Mark};
use crate::step::broad_phase::level::{Level, SPAN};
use fearless_simd::prelude::*;

/// Marks are turned into pairs when there are this many, while they are still in the cache.
const MANY_MARKS: usize = 1024;

/// Drains marks of a grid's entries, and says whether it wants more.
type Take<'a> = dyn FnMut(&Grid, &mut BranchlessList<Mark>) -> bool + 'a;

impl Grid {
    /// Gives `take` the marks of every overlap, each once, until it returns false. No box may have been amended.
    pub fn overlaps(
        &self,
        simd: fearless_simd::Level,
        marks: &mut BranchlessList<Mark>,
        take: &mut Take,
    ) -> bool {
        self.levels.is_empty()
            || (dispatch!(simd, simd => self.mark_overlaps(simd, marks, take)) && take(self, marks))
    }

    #[inline(always)]
    fn mark_overlaps<S: Simd>(&self, simd: S, marks: &mut BranchlessList<Mark>, take: &mut Take) -> bool {
        let seeker = GridSearch::new(simd, self);
        for (index, level) in self.levels.iter().enumerate() {
            let (mut first, end) = (level.first_entry as usize, (level.first_entry + level.count) as usize);
            while first < end {
                let next = self.mark_block(&seeker, level, first, marks);
                for entry in (first..next).filter(|_| index > 0) {
                    seeker.search(self.bodies[entry], &self.aabb(entry), &self.levels[..index], marks);
                }
                if marks.len() > MANY_MARKS && !take(self, marks) {
                    return false;
                }
                first = next;
            }
        }
        true
    }

    /// Tests up to eight entries at once against those beside and below them, and returns the entry after them.
    /// The earlier box of a pair reports, so nothing to the left or above need be read.
    #[inline(always)]
    fn mark_block<S: Simd>(
        &self,
        seeker: &GridSearch<S>,
        level: &Level,
        first: usize,
        marks: &mut BranchlessList<Mark>,
    ) -> usize {
        let start =
            |place: u32| self.starts[(level.first_bucket + place.min(level.buckets)) as usize] as usize;
        let place = |entry: usize| level.bucket(&self.aabb(entry)) - level.first_bucket;
        // A block is shorter than a row of cells, so that it can't meet an entry twice round the ring.
        let from = place(first);
        let next = start(from + level.width.max(1)).min(first + LANES);
        let (block, count) = (seeker.eight(first), next - first);
        let beside = place(next - 1) + SPAN + 1;
        let (below, end) = (beside.max(from + level.width.max(SPAN) - SPAN), beside + level.width);
        // Each run is its entries, and how many of the block come before the first of them.
        let mut runs =
            [(first + 1..start(beside), 1), (start(below)..start(end), LANES), (0..0, 0), (0..0, 0)];
        let wraps = end > level.buckets && level.buckets > 1;
        if wraps {
            let round = |place: u32| start(place.saturating_sub(level.buckets));
            (runs[2], runs[3]) = ((start(0)..round(beside), LANES), (round(below)..round(end), LANES));
        }
        for (entries, earlier) in &runs[..if wraps { 4 } else { 2 }] {
            let (all, mut lanes) = ((1 << count) - 1, (1_u32 << earlier) - 1);
            let boxes = self.sides[entries.clone()].iter().zip(&self.bodies[entries.clone()]);
            marks.offer_all(boxes.map(
                #[inline(always)]
                |(&sides, &body)| {
                    let bits = block.overlapping(sides) & lanes & all;
                    lanes = 2_u32.wrapping_mul(lanes) + 1;
                    (Mark { seeker: body, first: first as u32, bits }, bits != 0)
                },
            ));
        }
        next
    }

    /// Gives `take` the marks of every overlap between two grids. The one with fewer boxes does the seeking.
    pub fn overlaps_with(
        &self,
        other: &Self,
        simd: fearless_simd::Level,
        marks: &mut BranchlessList<Mark>,
        take: &mut Take,
    ) {
        if self.levels.is_empty() || other.levels.is_empty() {
            return;
        }
        let (few, many) = if self.bodies.len() < other.bodies.len() { (self, other) } else { (other, self) };
        dispatch!(simd, simd => for (entry, &body) in few.bodies.iter().enumerate() {
            GridSearch::new(simd, many).search(body, &few.aabb(entry), &many.levels, marks);
            if marks.len() > MANY_MARKS {
                take(many, marks);
            }
        });
        take(many, marks);
    }
}
