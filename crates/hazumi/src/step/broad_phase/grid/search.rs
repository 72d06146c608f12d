//! Finds what a box overlaps in a grid, eight entries at a time.

use super::Grid;
use crate::base::aabb::Aabb;
use crate::base::math::{Both, max, min};
use crate::base::simd::dispatch;
use crate::base::simd::{LANES, columns};
use crate::step::broad_phase::found::{BranchlessList, Found, Mark};
use crate::step::broad_phase::level::Level;
use crate::step::broad_phase::walk::{Visit, Walk};
use fearless_simd::{f32x8, prelude::*};

impl Grid {
    /// Adds the bodies whose boxes overlap `aabb`.
    #[inline]
    pub fn query(&self, simd: fearless_simd::Level, aabb: &Aabb, found: &mut Found) {
        if !self.levels.is_empty() {
            self.query_levels(simd, aabb, found);
        }
    }

    fn query_levels(&self, simd: fearless_simd::Level, aabb: &Aabb, Found { bodies, marks }: &mut Found) {
        dispatch!(simd, simd => GridSearch::new(simd, self).search(0, aabb, &self.levels, marks));
        marks.drain(|_, entry| bodies.offer(self.bodies[entry], true));
    }

    /// Visits the bodies whose boxes overlap `aabb`, until `visit` returns false.
    pub fn visit_while(&self, simd: fearless_simd::Level, aabb: &Aabb, visit: &mut Visit) {
        if self.levels.iter().any(|level| level.bounds.overlaps(aabb)) {
            self.visit_levels(simd, aabb, &self.levels, visit);
        }
    }

    /// Walks each level along a cast, those of large boxes first.
    pub fn cast(&self, simd: fearless_simd::Level, walk: &mut Walk) {
        for level in self.levels.iter().rev() {
            walk.cross(&level.bounds, level.cell_size(), level.count as usize, &|aabb, visit| {
                self.visit_levels(simd, aabb, std::slice::from_ref(level), visit);
            });
        }
    }

    fn visit_levels(&self, simd: fearless_simd::Level, aabb: &Aabb, levels: &[Level], visit: &mut Visit) {
        dispatch!(simd, simd => GridSearch::new(simd, self).scan(aabb, levels, #[inline(always)] |first, mut bits| {
            while bits != 0 {
                let entry = first + bits.trailing_zeros() as usize;
                if !visit(self.bodies[entry], &self.aabb(entry)) {
                    return false;
                }
                bits &= bits - 1;
            }
            true
        }));
    }

    #[inline(always)]
    pub fn aabb(&self, entry: usize) -> Aabb {
        let [left, top, right, bottom] = self.sides[entry];
        Aabb { min: [left, top], max: [right, bottom] }
    }
}

/// The buckets of a level under which the boxes that overlap some box may be stored.
struct Window {
    place: u32,
    columns: u32,
    rows: u32,
}

impl Window {
    #[inline(always)]
    fn new(level: &Level, aabb: &Aabb) -> Self {
        if level.buckets == 1 {
            return Self { place: 0, columns: 1, rows: 1 };
        }
        let [before, after] = level.spread;
        let first = [0, 1].both(|axis| {
            level.cell(axis, max(f64::from(aabb.min[axis]) - after[axis], level.bounds.min[axis].into()))
        });
        let [across, down] = [0, 1].both(|axis| {
            let last = min(f64::from(aabb.max[axis]) + before[axis], level.bounds.max[axis].into());
            level.cell(axis, last).saturating_sub(first[axis]).clamp(0, level.buckets.into()) as u64
        });
        // Reading a second row in vain costs less than guessing wrongly whether there is one.
        let down = down.max(1);
        let (place, length) = (level.place(first), down * u64::from(level.width) + across + 1);
        if across + 1 >= level.width.into() || length > level.buckets.into() {
            return Self { place, columns: length.min(level.buckets.into()) as u32, rows: 1 };
        }
        Self { place, columns: across as u32 + 1, rows: down as u32 + 1 }
    }
}

/// The left, top, right and bottom of eight entries.
pub(super) struct WideAabbs<S: Simd>([f32x8<S>; 4]);

impl<S: Simd> WideAabbs<S> {
    /// A bit for each that overlaps a box with these sides.
    #[inline(always)]
    pub fn overlapping(&self, [left, top, right, bottom]: [f32; 4]) -> u32 {
        let sides = &self.0;
        (sides[0].simd_le(right) & sides[1].simd_le(bottom) & sides[2].simd_ge(left) & sides[3].simd_ge(top))
            .to_bitmask() as u32
    }
}

/// Marks the entries of a grid that boxes overlap.
pub(super) struct GridSearch<'a, S> {
    simd: S,
    starts: &'a [u32],
    sides: &'a [[f32; 4]],
}

impl<'a, S: Simd> GridSearch<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, grid: &'a Grid) -> Self {
        Self { simd, starts: &grid.starts, sides: &grid.sides }
    }

    #[inline(always)]
    pub fn eight(&self, first: usize) -> WideAabbs<S> {
        let sides = &self.sides[first..first + LANES];
        WideAabbs(columns(
            self.simd,
            #[inline(always)]
            |lane| sides[lane],
        ))
    }

    #[inline(always)]
    pub fn search(&self, seeker: u32, aabb: &Aabb, levels: &[Level], marks: &mut BranchlessList<Mark>) {
        self.scan(
            aabb,
            levels,
            #[inline(always)]
            |first, bits| {
                marks.offer(Mark { seeker, first: first as u32, bits }, bits != 0);
                true
            },
        );
    }

    /// Gives `take` the first of eight entries and a bit for each that overlaps `aabb`, until it returns false.
    #[inline(always)]
    fn scan(&self, aabb: &Aabb, levels: &[Level], mut take: impl FnMut(usize, u32) -> bool) {
        let sides = aabb.sides();
        for level in levels {
            if !level.bounds.overlaps(aabb) {
                continue;
            }
            let Window { mut place, columns, rows } = Window::new(level, aabb);
            let starts = &self.starts[level.first_bucket as usize..][..=level.buckets as usize];
            let start = |bucket: u32| starts[bucket.min(level.buckets) as usize] as usize;
            for _ in 0..rows {
                let bucket = place & (level.buckets - 1);
                let (mut first, mut last) = (start(bucket), bucket + columns);
                let mut end = start(last);
                loop {
                    let bits = self.eight(first).overlapping(sides) & ((1 << (end - first).min(LANES)) - 1);
                    if !take(first, bits) {
                        return;
                    }
                    first += LANES;
                    if first >= end {
                        if last <= level.buckets {
                            break;
                        }
                        last -= level.buckets;
                        (first, end) = (start(0), start(last));
                    }
                }
                place = place.wrapping_add(level.width);
            }
        }
    }
}
