//! An upright box that slides in a straight line, which culls the pieces that a cast need test.

use crate::base::math::{max, min};
use crate::base::tolerance::CULL_MARGIN;
use crate::{Bounds, Vec2};

/// Stands for 1 / 0, so that a product with 0 is still a number.
const NEVER: f64 = 1e100;

pub(crate) struct BoxCast {
    /// At the start.
    bounds: Bounds,
    direction: Vec2,
    /// The distance that it slides for each px along an axis.
    inverse: Vec2,
}

impl BoxCast {
    /// `direction` is a unit vector.
    pub fn new(bounds: Bounds, direction: Vec2) -> Self {
        let invert = |rate: f64| if rate.abs() * NEVER > 1.0 { 1.0 / rate } else { NEVER };
        let inverse = Vec2::new(invert(direction.x), invert(direction.y));
        Self { bounds: bounds.grow(CULL_MARGIN), direction, inverse }
    }

    /// The distances between which it overlaps another box, if it does within `limit` px. This is the slab test.
    #[inline]
    pub fn span(&self, other: Bounds, limit: f64) -> Option<[f64; 2]> {
        let (near, far) = (other.min - self.bounds.max, other.max - self.bounds.min);
        let x = [near.x * self.inverse.x, far.x * self.inverse.x];
        let y = [near.y * self.inverse.y, far.y * self.inverse.y];
        let entry = max(max(min(x[0], x[1]), min(y[0], y[1])), 0.0);
        let exit = min(min(max(x[0], x[1]), max(y[0], y[1])), limit);
        (entry <= exit).then_some([entry, exit])
    }

    /// A box round all that it covers between two distances.
    #[inline]
    pub fn bounds_between(&self, from: f64, to: f64) -> Bounds {
        let travel = Bounds::at(self.direction * from).union(Bounds::at(self.direction * to));
        Bounds { min: self.bounds.min + travel.min, max: self.bounds.max + travel.max }.grow(CULL_MARGIN)
    }

    /// How far it slides to pass right across a box of this width and height.
    #[inline]
    pub fn distance_to_pass(&self, [width, height]: [f64; 2]) -> f64 {
        let size = self.bounds.max - self.bounds.min;
        min((size.x + width) * self.inverse.x.abs(), (size.y + height) * self.inverse.y.abs())
    }
}
