//! One uniform grid, for boxes of about one size.
//!
//! A box is stored once, under the cell of its top left corner. Rows of cells follow each other round a ring of
//! buckets, so a body that has fallen a million pixels shares a bucket with others and grows nothing.

use crate::base::aabb::Aabb;
use crate::base::math::{Both, clamp, max};

/// Up to this many boxes are quicker to scan than to sort into cells.
pub(super) const FEW: usize = 16;
/// Size classes are powers of two, from 1 px.
pub(super) const CLASSES: usize = 64;
/// A box reaches at most this many columns to the right of its corner, and one row down.
pub(super) const SPAN: u32 = 2;
/// A box may move out of its place by this share of the largest size, and stay there.
const MOST_SLACK: f64 = 0.5;
/// Boxes share a level without being classed if the largest side is less than this many times the smallest box's.
const MOST_VARIETY: f32 = 2.7;
/// A row is as tall as leaves about this many boxes in the width of the largest.
const BOXES_ABREAST: f64 = 2.0;
/// A row is at most this many times as tall as the tallest box.
const TALLEST_ROW: f64 = 4.0;
/// Cells suit boxes no smaller than this, in px, so that a box of no width does not divide by zero.
const SMALLEST_SIDE: f32 = 0.1;
/// Sizes and cell numbers are rounded, perhaps down, so they are taken as this many times as large.
const ROUNDING: f64 = 1.002;

#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub count: u32,
    pub first_entry: u32,
    /// Holds all its boxes.
    pub bounds: Aabb,
    /// The greatest width and height of its boxes.
    pub largest: [f32; 2],
    /// How far a box may lie before the corner that it is stored under, and how far after it, along each axis.
    pub spread: [[f64; 2]; 2],
    cells_per_px: [f64; 2],
    /// Buckets from one row to the next.
    pub width: u32,
    /// A power of two.
    pub buckets: u32,
    pub first_bucket: u32,
}

#[inline(always)]
pub(super) fn class([width, height]: [f32; 2]) -> usize {
    ((max(max(width, height), 1.0).to_bits() >> 23) as usize - 127).min(CLASSES - 1)
}

/// The nearest whole number, plus a constant, for values within 2⁵¹. It takes a fraction of the time of a cast.
#[inline(always)]
pub(super) fn nearest_whole(value: f64) -> i64 {
    (value + (3_u64 << 51) as f64).to_bits() as i64
}

/// A summary of some boxes.
#[derive(Clone, Copy)]
pub(super) struct SizeSummary {
    pub count: u32,
    /// The farthest that they reach left, up, right and down, their greatest width and height, and minus their least.
    most: [f32; 8],
}

impl SizeSummary {
    pub const EMPTY: Self = Self { count: 0, most: [f32::MIN; 8] };

    #[inline(always)]
    pub fn of(aabb: &Aabb) -> Self {
        let [width, height] = aabb.size();
        Self {
            count: 1,
            most: [-aabb.min[0], -aabb.min[1], aabb.max[0], aabb.max[1], width, height, -width, -height],
        }
    }

    /// Whether they are so alike in size that one level suits them all.
    pub fn is_uniform(&self) -> bool {
        max(self.most[4], self.most[5]) < -MOST_VARIETY * max(self.most[6], self.most[7])
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.count += other.count;
        for (most, &other) in self.most.iter_mut().zip(&other.most) {
            *most = max(*most, other);
        }
    }
}

impl Level {
    pub fn new(
        SizeSummary { count, most: [left, top, right, bottom, width, height, ..] }: SizeSummary,
    ) -> Self {
        let bounds = Aabb { min: [-left, -top], max: [right, bottom] };
        let mut level = Self {
            count,
            first_entry: 0,
            bounds,
            largest: [width, height],
            spread: [[0.0; 2]; 2],
            cells_per_px: [0.0; 2],
            width: 0,
            buckets: 1,
            first_bucket: 0,
        };
        if count as usize > FEW {
            level.lay_out();
        }
        level
    }

    fn lay_out(&mut self) {
        self.largest = self.largest.both(|side| max(ROUNDING as f32 * side, SMALLEST_SIDE));
        let ([width, height], extent) = (self.largest.both(f64::from), self.bounds.size().both(f64::from));
        // Among sparse boxes, tall rows leave a query fewer runs to read.
        let room = extent[0] * extent[1] / (f64::from(self.count) * width * height);
        self.cells_per_px =
            [f64::from(SPAN) / width, 1.0 / (height * clamp(BOXES_ABREAST * room, 1.0, TALLEST_ROW))];
        self.spread[1] = [width, height];
        self.buckets = self.count.next_power_of_two();
        let [columns, rows] = [0, 1].both(|axis| extent[axis] * self.cells_per_px[axis] + 2.0);
        let buckets = f64::from(self.buckets);
        let widest = max(buckets / rows, buckets.sqrt());
        // With these limits, no box meets itself or a neighbour twice round the ring.
        self.width = (crate::base::math::min(columns, widest) as u32).clamp(4 * SPAN, self.buckets / 4);
    }

    /// Lets a box that is stored under `corner` change to `aabb`, unless that would widen searches too much.
    #[inline]
    pub fn admit(&mut self, corner: [f32; 2], aabb: &Aabb) -> bool {
        let mut spread = self.spread;
        for axis in 0..2 {
            let (corner, size) = (f64::from(corner[axis]), f64::from(self.largest[axis]));
            let (before, after) = (corner - f64::from(aabb.min[axis]), f64::from(aabb.max[axis]) - corner);
            if self.buckets > 1 && max(before, after - size) > MOST_SLACK * size {
                return false;
            }
            spread[0][axis] = max(spread[0][axis], ROUNDING * before);
            spread[1][axis] = max(spread[1][axis], ROUNDING * after);
        }
        (self.spread, self.bounds) = (spread, self.bounds.union(aabb));
        true
    }

    /// A cell's width and height, in px. They are infinite if one cell holds all.
    pub fn cell_size(&self) -> [f64; 2] {
        self.cells_per_px.both(f64::recip)
    }

    #[inline(always)]
    pub fn cell(&self, axis: usize, coordinate: f64) -> i64 {
        nearest_whole(coordinate * self.cells_per_px[axis])
    }

    /// A cell's place on the ring, before wrapping.
    #[inline(always)]
    pub fn place(&self, [column, row]: [i64; 2]) -> u32 {
        (row as u32).wrapping_mul(self.width).wrapping_add(column as u32)
    }

    #[inline(always)]
    pub fn bucket(&self, aabb: &Aabb) -> u32 {
        let cell = [0, 1].both(|axis| self.cell(axis, aabb.min[axis].into()));
        self.first_bucket + (self.place(cell) & (self.buckets - 1))
    }
}
