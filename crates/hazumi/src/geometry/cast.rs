//! Where one piece, sliding in a straight line, first touches another.
//!
//! Two convex outlines first meet with a corner of one against the other, so every cast comes down to rays
//! against a form that has been grown by both radii. That is exact, and needs no iteration.

use crate::Vec2;
use crate::base::math::max;
use crate::geometry::{Form, Manifold, Placed, separation};

/// A point this near a surface, in px, is on it.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(crate) struct CastPoint {
    pub distance: f64,
    /// On the piece that stands still.
    pub point: Vec2,
    /// Out of that piece.
    pub normal: Vec2,
}

/// Whether `inner` reaches into `outer`, beyond lying on its surface.
pub(crate) fn holds(outer: Placed, inner: Placed) -> bool {
    separation(outer, inner, None).gap < -ROUNDING
}

/// `direction` is a unit vector.
pub(crate) fn cast(mover: Placed, still: Placed, direction: Vec2) -> Option<CastPoint> {
    let blocks = |touch: &CastPoint| {
        let is_solid = |side: Vec2| direction.dot(side) < 0.0 && touch.normal.dot(side) > 0.0;
        direction.dot(touch.normal) < -ROUNDING && still.solid_side().is_none_or(is_solid)
    };
    let start = separation(still, mover, None);
    if start.gap < -ROUNDING {
        let point =
            Manifold::new(still, mover, &start).points().first().map_or(mover.frame.centre, |at| at.position);
        let touch = CastPoint { distance: 0.0, point, normal: start.normal };
        // Only an arc can curve back into the way of something that is leaving it.
        if blocks(&touch) || !matches!(still.piece.form, Form::Arc(_)) {
            return Some(touch).filter(blocks);
        }
    }

    let radius = mover.piece.radius + still.piece.radius;
    let has_inside = |placed: Placed| match &placed.piece.form {
        Form::Hull(hull) => hull.is_plane() || placed.piece.thickness() > ROUNDING,
        _ => placed.piece.radius > 0.0,
    };
    // A ray that starts on a thin line is on neither side of it; most likely it has just bounced off.
    let nearest = if has_inside(mover) || has_inside(still) { -ROUNDING } else { ROUNDING };
    let mut first: Option<CastPoint> = None;
    for (owner, target, sign) in [(mover, still, 1.0), (still, mover, -1.0)] {
        let mut shoot = |corner: Vec2| {
            let corner = owner.frame.to_world(corner);
            let ray = Ray {
                from: target.frame.to_local(corner),
                direction: (direction * sign).unturn(target.frame.rotation),
            };
            ray.entries(&target.piece.form, radius, &mut |distance, normal| {
                let normal = normal.turn(target.frame.rotation) * sign;
                let on_core =
                    if sign > 0.0 { corner + direction * distance - normal * radius } else { corner };
                let touch = CastPoint {
                    distance: max(distance, 0.0),
                    point: on_core + normal * still.piece.radius,
                    normal,
                };
                if distance >= nearest
                    && blocks(&touch)
                    && first.is_none_or(|first| touch.distance < first.distance)
                {
                    first = Some(touch);
                }
            });
        };
        match &owner.piece.form {
            Form::Point(point) => shoot(*point),
            Form::Hull(hull) if !target.piece.is_circle() => {
                hull.corners().iter().for_each(|corner| shoot(corner.point))
            }
            _ => {}
        }
    }
    first
}

#[derive(Clone, Copy)]
struct Ray {
    from: Vec2,
    direction: Vec2,
}

impl Ray {
    /// Reports the distance and normal wherever the ray's line enters a side or corner of the grown form.
    fn entries(self, form: &Form, radius: f64, report: &mut dyn FnMut(f64, Vec2)) {
        let mut offer = |entry: Option<(f64, Vec2)>| {
            entry.into_iter().for_each(|(distance, normal)| report(distance, normal))
        };
        match form {
            Form::Point(point) => offer(self.circle(*point, radius, 1.0)),
            Form::Hull(hull) => {
                for (face, corner) in hull.corners().iter().enumerate() {
                    offer(self.face(hull.edge(face), corner.normal, radius, hull.is_plane()));
                    offer(self.circle(corner.point, radius, 1.0));
                }
            }
            Form::Arc(arc) => {
                for (side, tip) in [1.0, -1.0].into_iter().zip(arc.tips()) {
                    let entry = self.circle(arc.centre, arc.radius + side * radius, side);
                    offer(entry.filter(|&(_, normal)| arc.spans(normal * side)));
                    offer(self.circle(tip, radius, 1.0).filter(|_| !arc.is_ring()));
                }
            }
        }
    }

    /// Against the outside of a circle if `side` is 1, or the inside if it is −1.
    fn circle(self, centre: Vec2, radius: f64, side: f64) -> Option<(f64, Vec2)> {
        let offset = centre - self.from;
        let miss = self.direction.cross(offset);
        if miss.abs() >= radius {
            return None;
        }
        let half_chord = ((radius - miss) * (radius + miss)).sqrt();
        let normal = (self.direction * half_chord + self.direction.perp() * (miss * side)) / -radius;
        Some((self.direction.dot(offset) - side * half_chord, normal))
    }

    fn face(
        self,
        [start, end]: [Vec2; 2],
        normal: Vec2,
        radius: f64,
        is_endless: bool,
    ) -> Option<(f64, Vec2)> {
        let approach = self.direction.dot(normal);
        let distance = (radius - (self.from - start).dot(normal)) / approach;
        let (at, along) = (self.from + self.direction * distance, normal.perp());
        let is_beside = (at - start).dot(along) >= -ROUNDING && (at - end).dot(along) <= ROUNDING;
        (approach < 0.0 && (is_endless || is_beside)).then_some((distance, normal))
    }
}
