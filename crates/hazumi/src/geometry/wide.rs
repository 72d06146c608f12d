//! Manifolds of balls and sharp boxes, eight pairs at a time. Piles and stacks are mostly these.
//!
//! The method is the scalar one, separating axes and then clipping, with selects for branches. All is measured from the
//! first body's centre, so that 32 bits are enough.

use super::separation::FACE_BIAS;
use crate::base::simd::{Lanes, load, max, min, reciprocal, within};
use crate::base::tolerance::SHORTEST_VECTOR;
use fearless_simd::{f32x8, mask32x8, prelude::*};

/// The gap given to a missing point, in px, so that it never pushes.
pub(crate) const FAR: f32 = 1e12;
/// Points closer than this, in px, are one. Rounding must not lose a corner that meets another squarely.
const SAME_POINT: f32 = 1e-3;

/// One body of each pair: a ball, with no size, or a box, with no radius.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WideShapes {
    pub rotation: [Lanes; 2],
    pub half: [Lanes; 2],
    pub radius: Lanes,
}

/// Where pairs touch. A place is so far along the normal, and so far aside along its `perp`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WideManifolds {
    pub normal: [Lanes; 2],
    /// At each of two points, in order along the `perp`.
    pub gaps: [Lanes; 2],
    pub aside: [Lanes; 2],
    /// Of the place midway between them.
    pub along: Lanes,
    /// The shapes are at least this far apart along the normal.
    pub separation: Lanes,
}

#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn load(simd: S, [x, y]: &[Lanes; 2]) -> Self {
        Self { x: load(simd, x), y: load(simd, y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn unturn(self, rotation: Self) -> Self {
        Self { x: self.dot(rotation), y: rotation.x * self.y - rotation.y * self.x }
    }

    #[inline(always)]
    fn times(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs() }
    }

    #[inline(always)]
    fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    fn or(self, when: mask32x8<S>, other: Self) -> Self {
        Self { x: when.select(other.x, self.x), y: when.select(other.y, self.y) }
    }

    /// This or its opposite, so that `side` would be positive.
    #[inline(always)]
    fn facing(self, side: f32x8<S>) -> Self {
        self.or(side.simd_lt(0.0), Self { x: -self.x, y: -self.y })
    }
}

/// A box's face towards a normal, in that normal's frame.
struct Face<S: Simd> {
    middle: Vectors<S>,
    /// How far it reaches to each side, and how it rises.
    reach: f32x8<S>,
    slope: f32x8<S>,
}

impl<S: Simd> Face<S> {
    #[inline(always)]
    fn new(rotation: Vectors<S>, half: Vectors<S>, normal: Vectors<S>) -> Self {
        let axis = rotation.unturn(normal);
        let across_y = axis.y.abs().simd_ge(axis.x.abs());
        let (axis, half) =
            (axis.or(across_y, axis.perp()), half.or(across_y, Vectors { x: half.y, y: half.x }));
        let axis = axis.facing(axis.x);
        Self { middle: axis.times(half.x), reach: half.y * axis.x, slope: -axis.y / axis.x }
    }
}

/// The separations along a box's own two axes, to another box that is turned from it by `turn`.
#[inline(always)]
fn axis_gaps<S: Simd>(offset: Vectors<S>, [own, other]: [Vectors<S>; 2], turn: Vectors<S>) -> Vectors<S> {
    Vectors {
        x: offset.x.abs() - own.x - (turn.x * other.x + turn.y * other.y),
        y: offset.y.abs() - own.y - (turn.y * other.x + turn.x * other.y),
    }
}

impl WideManifolds {
    /// Takes every pair as two balls. `excess` is the distance squared less `radii` squared, which loses no digits.
    #[inline(always)]
    pub fn of_balls<S: Simd>(&mut self, simd: S, offset: Vectors<S>, excess: f32x8<S>, radii: f32x8<S>) {
        let distance = offset.dot(offset).sqrt();
        let normal = offset.times(reciprocal(simd, distance));
        self.normal = [*normal.x, *normal.y];
        self.gaps[0] = *(excess / (distance + radii));
        self.separation = self.gaps[0];
    }

    /// Overwrites the lanes of [`Self::of_balls`] whose pairs have a box in them.
    #[inline(always)]
    pub fn of_boxes<S: Simd>(&mut self, simd: S, offset: Vectors<S>, [a, b]: &[WideShapes; 2]) {
        let (zero, far) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, FAR));
        let rotations = [Vectors::load(simd, &a.rotation), Vectors::load(simd, &b.rotation)];
        let halves = [Vectors::load(simd, &a.half), Vectors::load(simd, &b.half)];
        let radii = [load(simd, &a.radius), load(simd, &b.radius)];
        let boxes = [halves[0].x.simd_gt(zero), halves[1].x.simd_gt(zero)];
        let (both, either) = (boxes[0] & boxes[1], boxes[0] | boxes[1]);

        // The face of least overlap. A ball has none to offer.
        let turn = rotations[1].unturn(rotations[0]).abs();
        let offsets = [offset.unturn(rotations[0]), offset.unturn(rotations[1])];
        let (first, second) =
            (axis_gaps(offsets[0], halves, turn), axis_gaps(offsets[1], [halves[1], halves[0]], turn));
        let wider = max(second.x, second.y).simd_gt(max(first.x, first.y) + FACE_BIAS as f32);
        let second_owns = (both & wider) | !boxes[0];
        let (rotation, gaps) = (rotations[0].or(second_owns, rotations[1]), first.or(second_owns, second));
        let (local, half) = (offsets[0].or(second_owns, offsets[1]), halves[0].or(second_owns, halves[1]));
        let axis = rotation.perp().or(gaps.x.simd_gt(gaps.y), rotation);
        let axis = axis.facing(axis.dot(offset));

        // A ball whose centre is outside the box meets its nearest point instead.
        let outside = Vectors { x: local.x - within(local.x, half.x), y: local.y - within(local.y, half.y) };
        let distance = outside.dot(outside).sqrt();
        let clear = !both & distance.simd_gt(SHORTEST_VECTOR as f32);
        let outward =
            outside.times(reciprocal(simd, distance)).unturn(Vectors { x: rotation.x, y: -rotation.y });
        let normal = Vectors::load(simd, &self.normal).or(either, axis.or(clear, outward));
        let ball_gap = clear.select(distance, max(gaps.x, gaps.y)) - (radii[0] + radii[1]);
        let centre = offset.unturn(normal);

        // By symmetry, the second box's face towards the first is the opposite of its face along the normal.
        let (near, other) =
            (Face::new(rotations[0], halves[0], normal), Face::new(rotations[1], halves[1], normal));
        let middle = Vectors { x: centre.x - other.middle.x, y: centre.y - other.middle.y };
        let from = max(near.middle.y - near.reach, middle.y - other.reach);
        let to = min(near.middle.y + near.reach, middle.y + other.reach);
        let lower = near.middle.x + (from - near.middle.y) * near.slope;
        let gap = middle.x + (from - middle.y) * other.slope - lower;
        let (length, widening) = (to - from, other.slope - near.slope);
        let two = both & length.simd_gt(SAME_POINT);
        let along = lower + (gap + length * (near.slope + widening * 0.5)) * 0.5;

        let box_gap = length.simd_lt(-SAME_POINT).select(far, gap);
        let first_gap = both.select(box_gap, either.select(ball_gap, load(simd, &self.gaps[0])));
        let aside = both.select(from, boxes[0].select(centre.y, zero));
        self.normal = [*normal.x, *normal.y];
        self.separation = *both.select(max(gaps.x, gaps.y), first_gap);
        self.gaps = [*first_gap, *two.select(gap + length * widening, far)];
        self.aside = [*aside, *two.select(to, aside)];
        self.along = *both.select(along, boxes[0].select(centre.x - radii[1], radii[0]));
    }
}
