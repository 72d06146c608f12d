//! Swept AABBs: boxes round bodies all along their paths.

use crate::base::aabb::Aabb;
use crate::base::math::{max, min};
use crate::base::tolerance::{NEAR, TOUCH};
use crate::geometry::Envelope;
use crate::model::body::{Flags, State};
use crate::{Bounds, Vec2};

impl State {
    /// A box round the body all along this stretch of its path, with room for its near contacts.
    #[inline(always)]
    pub fn path_box(&self, envelope: &Envelope, end: f64) -> Aabb {
        let duration = min(self.until, end) - self.since;
        let shape = if self.is(Flags::ROUND) {
            Bounds::at(self.centre).grow(self.reach)
        } else {
            self.turning_bounds(envelope, duration)
        };
        box_round(
            shape,
            self.velocity + self.pseudo_velocity,
            self.acceleration,
            duration,
            self.box_margin(end),
        )
    }

    /// How far any point may move, in any direction, before the box that it was planned with could hide a touch.
    #[inline(always)]
    pub fn spare_room(&self, end: f64) -> f64 {
        self.box_margin(end) - TOUCH
    }

    /// Its share of the room for a speculative contact, in px.
    #[inline(always)]
    fn box_margin(&self, end: f64) -> f64 {
        0.5 * NEAR + f64::from(self.margin_speed) * end
    }

    /// See [`SweptAabb::stray`](crate::model::body::SweptAabb::stray). `velocity` is the one that it began the step with.
    #[inline(always)]
    pub fn stray_from(&self, velocity: Vec2, end: f64) -> f32 {
        let size = |vector: Vec2| vector.x.abs() + vector.y.abs();
        let stray = (size(self.velocity + self.pseudo_velocity - velocity)
            + size(self.acceleration) * (0.5 * end)
            + self.fastest_turn(0.0, end) * self.reach)
            * end;
        if self.until < end { f32::INFINITY } else { stray as f32 }
    }

    /// `path_box` for a ball that goes no farther than `travel` px. One that hardly moves gets room on every side,
    /// for wherever the solver may have it creep.
    #[inline(always)]
    pub(super) fn ball_path_box(&self, travel: f64, duration: f64) -> Aabb {
        let margin = self.box_margin(duration);
        if travel <= NEAR {
            return Aabb::round(Bounds::at(self.centre).grow(self.reach + travel + margin));
        }
        box_round(
            Bounds::at(self.centre).grow(self.reach),
            self.velocity,
            self.acceleration,
            duration,
            margin,
        )
    }

    /// A box round the body as it turns on the spot.
    #[inline(always)]
    fn turning_bounds(&self, envelope: &Envelope, duration: f64) -> Bounds {
        let swing = self.fastest_turn(self.since, self.since + duration) * duration * self.reach;
        let turned = if self.is(Flags::BOX) {
            let (half, cos, sin) = (self.half_size(), self.rotation.x.abs(), self.rotation.y.abs());
            let extent = Vec2::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
            Bounds { min: self.centre - extent, max: self.centre + extent }
        } else {
            envelope.bounds(self.frame())
        };
        let (turned, circle) = (turned.grow(swing), Bounds::at(self.centre).grow(self.reach));
        Bounds {
            min: Vec2::new(max(circle.min.x, turned.min.x), max(circle.min.y, turned.min.y)),
            max: Vec2::new(min(circle.max.x, turned.max.x), min(circle.max.y, turned.max.y)),
        }
    }
}

/// A box round a shape that moves along a parabola, which lies within its ends and the point where their tangents meet.
#[inline(always)]
fn box_round(shape: Bounds, pace: Vec2, acceleration: Vec2, duration: f64, margin: f64) -> Aabb {
    let middle = pace * (0.5 * duration);
    let last = middle * 2.0 + acceleration * (0.5 * duration * duration);
    let travel = Bounds::at(Vec2::ZERO).union(Bounds::at(middle)).union(Bounds::at(last));
    Aabb::round(Bounds { min: shape.min + travel.min, max: shape.max + travel.max }.grow(margin))
}
