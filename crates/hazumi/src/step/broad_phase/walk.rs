//! Follows a ray or a sliding box through cells, a stretch at a time, until it has passed the nearest hit.

use crate::base::aabb::Aabb;
use crate::base::math::{max, min};
use crate::geometry::cast::BoxCast;

/// A stretch crosses about this many columns and rows. A row's cells lie side by side, and so cost less to read.
const STRIDE: [f64; 2] = [12.0, 2.0];

/// Takes a body and its box, and says whether it wants more.
pub(super) type Visit<'a> = dyn FnMut(u32, &Aabb) -> bool + 'a;

pub(super) struct Walk<'a> {
    pub cast: &'a BoxCast,
    /// Nothing farther than this matters, in px.
    pub limit: f64,
    /// Takes a body, and gives the limit from then on.
    pub visit: &'a mut dyn FnMut(u32) -> f64,
}

impl Walk<'_> {
    /// Visits those of `count` boxes that the cast meets, each once. They lie within `bounds`, in cells of a size, and
    /// `search` finds those that overlap a box.
    pub fn cross(&mut self, bounds: &Aabb, cell: [f64; 2], count: usize, search: &dyn Fn(&Aabb, &mut Visit)) {
        let Some([start, end]) = self.cast.span(bounds.bounds(), self.limit) else { return };
        let length = self.cast.distance_to_pass([STRIDE[0] * cell[0], STRIDE[1] * cell[1]]);
        let mut from = start;
        for stretch in 1..=count {
            // By then it is quicker to test every box than to go on through empty cells.
            let to = min(if stretch == count { end } else { min(from + length, end) }, self.limit);
            let is_last = to >= min(end, self.limit);
            // A box belongs to the stretch in which the cast enters it.
            let until = if is_last { f64::INFINITY } else { to };
            search(&Aabb::round(self.cast.bounds_between(from, max(from, to))), &mut |body, aabb| {
                let span = self.cast.span(aabb.bounds(), self.limit);
                if span.is_some_and(|[entry, _]| (from..until).contains(&entry)) {
                    self.limit = (self.visit)(body);
                }
                true
            });
            if is_last || to > self.limit {
                return;
            }
            from = to;
        }
    }
}
