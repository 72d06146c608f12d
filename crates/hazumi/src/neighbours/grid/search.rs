//! Finds overlaps in a grid, eight boxes at a time.

use super::Grid;
use crate::math::{Both, max, min};
use crate::neighbours::aabb::Aabb;
use crate::neighbours::found::{Found, Mark, Sieve};
use crate::neighbours::level::{Level, SPAN};
use crate::solver::lanes::LANES;
use fearless_simd::{dispatch, f32x8, prelude::*};

/// Marks are turned into pairs when there are this many, while they are still in the cache.
const MANY_MARKS: usize = 1024;

/// Drains marks of a grid's entries, and says whether it wants more.
type Take<'a> = dyn FnMut(&Grid, &mut Sieve<Mark>) -> bool + 'a;

impl Grid {
    /// Adds the bodies whose boxes overlap `aabb`.
    #[inline]
    pub fn query(&self, simd: fearless_simd::Level, aabb: &Aabb, found: &mut Found) {
        if !self.levels.is_empty() {
            self.query_levels(simd, aabb, found);
        }
    }

    fn query_levels(&self, simd: fearless_simd::Level, aabb: &Aabb, Found { bodies, marks }: &mut Found) {
        dispatch!(simd, simd => Seeker::new(simd, self, marks).search(0, aabb, &self.levels));
        marks.drain(|_, entry| bodies.offer(self.bodies[entry], true));
    }

    /// Gives `take` the marks of every overlap, each once, until it returns false.
    pub fn overlaps(&self, simd: fearless_simd::Level, marks: &mut Sieve<Mark>, take: &mut Take) -> bool {
        self.levels.is_empty()
            || (dispatch!(simd, simd => self.mark_overlaps(simd, marks, take)) && take(self, marks))
    }

    #[inline(always)]
    fn mark_overlaps<S: Simd>(&self, simd: S, marks: &mut Sieve<Mark>, take: &mut Take) -> bool {
        let mut seeker = Seeker::new(simd, self, marks);
        let mut entries = self.bodies.iter().zip(&self.buckets).enumerate();
        for (index, &level) in self.levels.iter().enumerate() {
            for (entry, (&body, &bucket)) in entries.by_ref().take(level.count as usize) {
                // Within a level the earlier box reports, so nothing to the left or above need be read.
                let (aabb, place) = (self.aabb(entry), bucket - level.first_bucket);
                seeker.scan(body, &aabb, &level, (place, level.buckets.min(SPAN + 1)), Some(entry));
                if level.buckets > 1 {
                    seeker.scan(body, &aabb, &level, (place + level.width - SPAN, 2 * SPAN + 1), None);
                }
                seeker.search(body, &aabb, &self.levels[..index]);
                if seeker.marks.len() > MANY_MARKS && !take(self, seeker.marks) {
                    return false;
                }
            }
        }
        true
    }

    /// Gives `take` the marks of every overlap between two grids. The one with fewer boxes does the seeking.
    pub fn overlaps_with(
        &self,
        other: &Self,
        simd: fearless_simd::Level,
        marks: &mut Sieve<Mark>,
        take: &mut Take,
    ) {
        let (few, many) = if self.bodies.len() < other.bodies.len() { (self, other) } else { (other, self) };
        dispatch!(simd, simd => for (entry, &body) in few.bodies.iter().enumerate() {
            Seeker::new(simd, many, marks).search(body, &few.aabb(entry), &many.levels);
            if marks.len() > MANY_MARKS {
                take(many, marks);
            }
        });
        take(many, marks);
    }

    #[inline(always)]
    fn aabb(&self, entry: usize) -> Aabb {
        let [left, top, right, bottom] = &self.sides;
        Aabb { min: [left[entry], top[entry]], max: [right[entry], bottom[entry]] }
    }
}

/// Marks the entries of a grid that boxes overlap.
struct Seeker<'a, S> {
    simd: S,
    starts: &'a [u32],
    /// All of one length, so that one bounds check serves them all.
    sides: [&'a [f32]; 4],
    marks: &'a mut Sieve<Mark>,
}

impl<'a, S: Simd> Seeker<'a, S> {
    #[inline(always)]
    fn new(simd: S, grid: &'a Grid, marks: &'a mut Sieve<Mark>) -> Self {
        let [left, top, right, bottom] = &grid.sides;
        let count = left.len();
        Self {
            simd,
            starts: &grid.starts,
            sides: [left, &top[..count], &right[..count], &bottom[..count]],
            marks,
        }
    }

    #[inline(always)]
    fn eight(&self, side: usize, first: usize) -> f32x8<S> {
        f32x8::from_slice(self.simd, &self.sides[side][first..first + LANES])
    }

    /// Reads `count` buckets of a level from `place` on, or only what comes after the entry `after`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn scan(
        &mut self,
        seeker: u32,
        aabb: &Aabb,
        level: &Level,
        (place, count): (u32, u32),
        after: Option<usize>,
    ) {
        let (bucket, starts) = (place & (level.buckets - 1), self.starts);
        let start = |bucket: u32| starts[(level.first_bucket + bucket) as usize] as usize;
        let (mut first, mut last) = (after.map_or_else(|| start(bucket), |entry| entry + 1), bucket + count);
        let mut end = start(last.min(level.buckets));
        loop {
            let overlaps = self.eight(0, first).simd_le(aabb.max[0])
                & self.eight(1, first).simd_le(aabb.max[1])
                & self.eight(2, first).simd_ge(aabb.min[0])
                & self.eight(3, first).simd_ge(aabb.min[1]);
            let bits = overlaps.to_bitmask() as u32 & ((1 << (end - first).min(LANES)) - 1);
            self.marks.offer(Mark { seeker, first: first as u32, bits }, bits != 0);
            first += LANES;
            if first >= end {
                if last <= level.buckets {
                    return;
                }
                last -= level.buckets;
                (first, end) = (start(0), start(last));
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn search(&mut self, seeker: u32, aabb: &Aabb, levels: &[Level]) {
        for level in levels {
            if !level.bounds.overlaps(aabb) {
                continue;
            }
            let (mut place, mut columns, mut rows) = (0, 1, 1);
            if level.buckets > 1 {
                let first = [0, 1].both(|axis| {
                    let corner = f64::from(aabb.min[axis]) - f64::from(level.largest[axis]);
                    level.cell(axis, max(corner, level.bounds.min[axis].into()))
                });
                let [across, down] = [0, 1].both(|axis| {
                    let last = level.cell(axis, min(aabb.max[axis], level.bounds.max[axis]).into());
                    last.saturating_sub(first[axis]).clamp(0, level.buckets.into()) as u64
                });
                // Reading a second row in vain costs less than guessing wrongly whether there is one.
                let down = down.max(1);
                let length = down * u64::from(level.width) + across + 1;
                (place, columns, rows) = (level.place(first), across as u32 + 1, down + 1);
                if columns >= level.width || length > level.buckets.into() {
                    (columns, rows) = (length.min(level.buckets.into()) as u32, 1);
                }
            }
            for _ in 0..rows {
                self.scan(seeker, aabb, level, (place, columns), None);
                place = place.wrapping_add(level.width);
            }
        }
    }
}
