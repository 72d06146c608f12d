//! A 32-bit box, for finding neighbours.

use crate::Bounds;
use crate::math::{max, min};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Aabb {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Aabb {
    /// Rounded outwards, so that it holds `bounds`.
    #[inline]
    pub fn round(bounds: Bounds) -> Self {
        let slack = |value: f64| value.abs() * f64::from(f32::EPSILON);
        Self {
            min: [bounds.min.x, bounds.min.y].map(|value| (value - slack(value)) as f32),
            max: [bounds.max.x, bounds.max.y].map(|value| (value + slack(value)) as f32),
        }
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

    #[inline]
    pub fn size(&self) -> [f32; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    /// Larger by `margin` all round, and by `ahead` in that direction.
    #[inline]
    pub fn widen(&self, margin: f32, ahead: [f32; 2]) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis] - margin + min(ahead[axis], 0.0)),
            max: [0, 1].map(|axis| self.max[axis] + margin + max(ahead[axis], 0.0)),
        }
    }
}
