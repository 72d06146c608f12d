//! Mass, centre of mass and inertia of uniform pieces, exactly, rounded corners included.

use super::piece::{Form, Piece};
use crate::{Shape, Vec2};
use std::f64::consts::PI;

/// Sums of mass, mass × position and mass × distance², about the origin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mass {
    pub mass: f64,
    moment: Vec2,
    pub inertia: f64,
}

impl Mass {
    pub fn centre(&self) -> Vec2 {
        self.moment / self.mass
    }

    /// Adds all the pieces of one shape.
    pub fn add_shape(&mut self, shape: &Shape, pieces: &[Piece], density: f64) {
        // Each piece of a concave outline is rounded along its cuts too, and so overlaps the next.
        let overlap = pieces.len() > 1 && matches!(*shape, Shape::Polygon { rounding, .. } if rounding > 0.0);
        let union = overlap.then(|| super::cut::union(pieces)).flatten();
        union.as_deref().unwrap_or(pieces).iter().for_each(|piece| self.add_piece(piece, density));
    }

    fn add_piece(&mut self, piece: &Piece, density: f64) {
        let radius = piece.radius;
        match &piece.form {
            Form::Point(point) => self.add(density * PI * radius * radius, *point, 0.5 * radius * radius),
            Form::Hull(hull) if hull.facet => {}
            Form::Hull(hull) => {
                let corners = hull.corners();
                let apex = corners[0].point;
                for (face, corner) in corners.iter().enumerate() {
                    let [from, to] = hull.edge(face);
                    let (u, v) = (from - apex, to - apex);
                    let spread = (u.dot(u) + v.dot(v) + (u - v).length_squared()) / 36.0;
                    self.add(density * 0.5 * u.cross(v), apex + (u + v) / 3.0, spread);
                    if radius > 0.0 {
                        let length = from.distance(to);
                        let middle = from.lerp(to, 0.5) + corner.normal * (0.5 * radius);
                        self.add(
                            density * length * radius,
                            middle,
                            (length * length + radius * radius) / 12.0,
                        );
                        let normals = [corner.normal, corners[(face + 1) % corners.len()].normal];
                        let sweep = normals[1].unturn(normals[0]).angle().abs();
                        self.add_sector(to, normals, sweep, [0.0, radius], density);
                    }
                }
            }
            Form::Arc(arc) => {
                let inner = crate::base::math::max(arc.radius - radius, 0.0);
                self.add_sector(arc.centre, arc.ends, arc.sweep, [inner, arc.radius + radius], density);
            }
        }
    }

    /// Adds `mass` centred at `centre`, where `spread` is its mean squared distance from there.
    fn add(&mut self, mass: f64, centre: Vec2, spread: f64) {
        self.mass += mass;
        self.moment += centre * mass;
        self.inertia += mass * (spread + centre.length_squared());
    }

    fn add_sector(
        &mut self,
        apex: Vec2,
        ends: [Vec2; 2],
        sweep: f64,
        [inner, outer]: [f64; 2],
        density: f64,
    ) {
        let (inner2, outer2) = (inner * inner, outer * outer);
        let mass = density * 0.5 * sweep * (outer2 - inner2);
        let moment = (ends[0] - ends[1]).perp() * (density * (outer2 * outer - inner2 * inner) / 3.0);
        self.mass += mass;
        self.moment += apex * mass + moment;
        self.inertia += mass * (0.5 * (outer2 + inner2) + apex.length_squared()) + 2.0 * apex.dot(moment);
    }
}
