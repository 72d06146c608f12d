//! A rounded polygon that holds a body, for boxing it in every step.

use super::collider::{Collider, UPRIGHT};
use super::piece::{Form, Frame, MOST_CORNERS, Piece};
use crate::base::math::Both;
use crate::base::simd::dispatch;
use crate::{Bounds, Vec2};
use fearless_simd::{Level, f32x4, prelude::*};

/// A bound on the 32-bit rounding of a turned corner, as a share of its distance from the centre.
const ROUNDING: f64 = 1e-6;

/// A single hull's own corners, or else those of the body's box. It has a fixed size and no pointers: reading each
/// body's collider instead would miss the cache, at about a tenth of the cost of a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Envelope {
    /// In the body's frame, and repeated to fill the lists.
    x: [f32; MOST_CORNERS],
    y: [f32; MOST_CORNERS],
    radius: f32,
}

impl Envelope {
    pub fn new(collider: &Collider, reach: f64) -> Self {
        let Bounds { min: low, max: high } = collider.rough_bounds(UPRIGHT);
        let of_box = [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
        let mut envelope = Self::default();
        for index in 0..MOST_CORNERS {
            let (point, radius) = match collider {
                Collider::One(Piece { form: Form::Point(point), radius, .. }) => (*point, *radius),
                Collider::One(Piece { form: Form::Hull(hull), radius, .. }) if !hull.is_plane() => {
                    (hull.corners()[index % hull.corners().len()].point, *radius)
                }
                _ => (of_box[index % 4], 0.0),
            };
            (envelope.x[index], envelope.y[index]) = (point.x as f32, point.y as f32);
            envelope.radius = (radius + ROUNDING * reach) as f32;
        }
        envelope
    }

    /// A box that holds the body at `frame`.
    #[inline(always)]
    pub fn bounds(&self, frame: Frame) -> Bounds {
        let (cos, sin) = (frame.rotation.x as f32, frame.rotation.y as f32);
        // One lane for each side of the box, so that a maximum finds them all. The radius hides how it treats signed zeros.
        let [left, top, right, bottom] = dispatch!(Level::baseline(), simd => {
            let [of_x, of_y] = [[-cos, -sin, cos, sin], [sin, -cos, -sin, cos]].both(|row| f32x4::load_array(simd, row));
            let mut far = of_x * self.x[0] + of_y * self.y[0];
            for corner in 1..MOST_CORNERS {
                far = far.max(of_x * self.x[corner] + of_y * self.y[corner]);
            }
            let far = far + self.radius;
            [far[0], far[1], far[2], far[3]].map(f64::from)
        });
        Bounds { min: frame.centre - Vec2::new(left, top), max: frame.centre + Vec2::new(right, bottom) }
    }
}
