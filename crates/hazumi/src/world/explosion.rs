//! Explosions.

use crate::base::check;
use crate::base::math::{clamp, max, min};
use crate::geometry::{Frame, Piece, Placed, separation};
use crate::model::body::Flags;
use crate::{BodyId, Filter, Pose, Result, Shape, Vec2, World, limits};

/// A blast is a wind of the default density, and this share of its radius deep.
const DEPTH: f64 = 0.5;

/// A blast. It pushes each body by the side that the body shows to it, so a plank that faces it flies farther than one
/// that is edge on, and a heavy body less far than a light one. Nothing shields anything else.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explosion {
    /// Its centre.
    pub position: Vec2,
    /// It fades evenly to nothing at this distance, in px.
    pub radius: f64,
    /// What it gives a light body at its centre, in px/s. Negative pulls.
    pub speed: f64,
}

impl Explosion {
    /// A blast from its centre, radius and speed.
    pub fn new(position: impl Into<Vec2>, radius: f64, speed: f64) -> Self {
        Self { position: position.into(), radius, speed }
    }
}

impl World {
    /// Pushes the dynamic bodies that the filter sees. Returns each with its impulse, in order of index.
    pub fn explode(&mut self, blast: Explosion, filter: &Filter) -> Result<Vec<(BodyId, Vec2)>> {
        check::size("radius", blast.radius)?;
        check::magnitude("speed", blast.speed, limits::SPEED)?;
        let mut pushed = Vec::new();
        for id in self.query_shape(Shape::circle(blast.radius), Pose::new(blast.position, 0.0), filter)? {
            if let Some((impulse, point)) = self.blow(id.index(), blast, filter) {
                self.body_mut(id)?.apply_impulse_at(impulse, point)?;
                pushed.push((id, impulse));
            }
        }
        Ok(pushed)
    }

    /// The impulse that a blast gives a body, and a point on its line.
    fn blow(&self, body: u32, blast: Explosion, filter: &Filter) -> Option<(Vec2, Vec2)> {
        let (bodies, point) = (&self.model.bodies, Piece::point());
        let state = Some(bodies.state(body)).filter(|state| state.is(Flags::DYNAMIC))?;
        let (away, _) = (state.centre - blast.position).split_or(Vec2::ZERO);
        let centre = Placed { piece: &point, frame: Frame { centre: blast.position, ..state.frame() } };
        // The side that it shows, from left to right of the line to its centre of mass.
        let (mut distance, mut left, mut right) = (blast.radius, -blast.radius, -blast.radius);
        for (index, piece) in (0..).zip(bodies.collider(body).pieces()) {
            if filter.sees_piece(bodies, body, index) && piece.meets(&point) {
                let own = Placed { piece, frame: state.frame() };
                distance = clamp(separation(own, centre).gap, 0.0, distance);
                (left, right) = (max(left, own.support(-away.perp())), max(right, own.support(away.perp())));
            }
        }
        let (left, right) = (min(left, blast.radius), min(right, blast.radius));
        // The wind that meets the body sticks to it.
        let wind = max(left + right, 0.0) * DEPTH * blast.radius;
        let momentum =
            blast.speed * (1.0 - distance / blast.radius) * wind / (1.0 + wind * state.inverse_mass);
        let line = state.centre + away.perp() * (0.5 * (right - left));
        (away * momentum != Vec2::ZERO).then_some((away * momentum, line))
    }
}
