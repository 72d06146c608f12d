//! A 32-bit axis-aligned bounding box, for the broad phase.

use crate::Bounds;
use crate::base::math::{Both, max, min};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Aabb {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Aabb {
    /// Overlaps nothing.
    pub const EMPTY: Self = Self { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] };

    /// Rounded outwards, so that it holds `bounds`.
    #[inline]
    pub fn round(bounds: Bounds) -> Self {
        let mut sides = [bounds.min.x as f32, bounds.min.y as f32, bounds.max.x as f32, bounds.max.y as f32];
        for (side, outward) in
            sides.iter_mut().zip([-f32::EPSILON, -f32::EPSILON, f32::EPSILON, f32::EPSILON])
        {
            *side += side.abs() * outward;
        }
        Self { min: [sides[0], sides[1]], max: [sides[2], sides[3]] }
    }

    /// The same box in 64 bits.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.min.both(f64::from), self.max.both(f64::from))
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min[0] <= other.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[0] <= self.max[0])
            & (other.min[1] <= self.max[1])
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min[0] <= other.min[0])
            & (self.min[1] <= other.min[1])
            & (other.max[0] <= self.max[0])
            & (other.max[1] <= self.max[1])
    }

    /// Left, top, right and bottom.
    #[inline]
    pub fn sides(&self) -> [f32; 4] {
        [self.min[0], self.min[1], self.max[0], self.max[1]]
    }

    #[inline]
    pub fn size(&self) -> [f32; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: [0, 1].both(|axis| min(self.min[axis], other.min[axis])),
            max: [0, 1].both(|axis| max(self.max[axis], other.max[axis])),
        }
    }

    /// Larger by `margin` all round.
    #[inline]
    pub fn grow(&self, margin: f32) -> Self {
        Self { min: self.min.both(|side| side - margin), max: self.max.both(|side| side + margin) }
    }

    /// Longer by `ahead`, in that direction.
    #[inline]
    pub fn stretch(&self, ahead: [f32; 2]) -> Self {
        Self {
            min: [0, 1].both(|axis| self.min[axis] + min(ahead[axis], 0.0)),
            max: [0, 1].both(|axis| self.max[axis] + max(ahead[axis], 0.0)),
        }
    }
}

impl Bounds {
    /// The box round its corners, once each has been moved.
    #[inline]
    pub(crate) fn mapped(self, map: impl Fn(crate::Vec2) -> crate::Vec2) -> Self {
        let (Self { min, max }, at) = (self, |x, y| Self::at(map(crate::Vec2::new(x, y))));
        at(min.x, min.y).union(at(max.x, min.y)).union(at(max.x, max.y)).union(at(min.x, max.y))
    }
}
