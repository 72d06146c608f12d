//! A ray against a form that has been grown by a radius, in closed form.

use crate::Vec2;
use crate::base::tolerance::ROUNDING;
use crate::geometry::Form;

#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub from: Vec2,
    /// A unit vector.
    pub direction: Vec2,
}

impl Ray {
    /// Reports the distance and normal wherever the ray's line enters a side or corner of the grown form.
    pub fn entries(self, form: &Form, radius: f64, report: &mut dyn FnMut(f64, Vec2)) {
        let mut offer = |entry: Option<(f64, Vec2)>| {
            entry.into_iter().for_each(|(distance, normal)| report(distance, normal))
        };
        match form {
            Form::Point(point) => offer(self.circle(*point, radius, 1.0)),
            Form::Hull(hull) => {
                for (face, corner) in hull.corners().iter().enumerate() {
                    offer(self.face(hull.edge(face), corner.normal, radius, hull.is_plane()));
                }
                if radius > 0.0 {
                    hull.points().for_each(|point| offer(self.circle(point, radius, 1.0)));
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
        if approach >= 0.0 {
            return None;
        }
        let distance = (radius - (self.from - start).dot(normal)) / approach;
        let (at, along) = (self.from + self.direction * distance, normal.perp());
        let is_beside = (at - start).dot(along) >= -ROUNDING && (at - end).dot(along) <= ROUNDING;
        (is_endless || is_beside).then_some((distance, normal))
    }
}
