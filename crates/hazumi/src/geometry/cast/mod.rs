//! Where one piece, sliding in a straight line, first touches another.
//!
//! Two convex outlines first meet with a corner of one against the other, so every cast comes down to rays
//! against a form that has been grown by both radii. That is exact, and needs no iteration.

mod box_cast;
mod hulls;
mod ray;
mod seams;

pub(crate) use box_cast::BoxCast;
pub(crate) use seams::{CastContact, SeamVerdict, slides_past};

use crate::Vec2;
use crate::base::math::max;
use crate::base::tolerance::{EDGE_ON, PARALLEL, ROUNDING, TOUCH, sink_limit};
use crate::geometry::{Form, Manifold, Placed, separation};
use hulls::{HullCast, cast_hulls};
use ray::Ray;

#[derive(Clone, Copy)]
pub(crate) struct CastPoint {
    pub distance: f64,
    /// On the piece that stands still.
    pub point: Vec2,
    /// Out of that piece.
    pub normal: Vec2,
    /// How deeply the two overlap there, in px: 0 unless they did at the start.
    pub depth: f64,
    /// There the two overlap by at least this many px along any direction that is over [`SQUARELY`] from the normal.
    inset: f64,
}

/// The sine and cosine of 30°. A hit that is at least this steep, and this far from any other way past, is no ghost.
const SQUARELY: [f64; 2] = [0.5, 0.866];

/// How deep a piece may lie in a surface and still be resting on it, in px.
fn resting_depth(placed: Placed) -> f64 {
    sink_limit(placed.piece.thickness()) + TOUCH
}

/// `direction` is a unit vector, and a hit past `limit` px may be left out. A one-way line stops only what comes from
/// its solid side and is not yet through it.
pub(crate) fn cast(mover: Placed, still: Placed, direction: Vec2, limit: f64) -> Option<CastPoint> {
    let blocks = |touch: &CastPoint| {
        let is_solid = |side: Vec2, other: Placed| {
            direction.dot(side) < 0.0
                && touch.normal.dot(side) >= EDGE_ON
                && touch.depth <= resting_depth(other)
        };
        direction.dot(touch.normal) < -PARALLEL
            && still.solid_side().is_none_or(|side| is_solid(side, mover))
            && mover.solid_side().is_none_or(|side| is_solid(-side, still))
    };
    match cast_hulls(mover, still, direction, limit) {
        HullCast::Miss => return None,
        HullCast::Hit(touch) => return Some(touch).filter(blocks),
        HullCast::Unsettled => {}
    }
    let start = separation(still, mover);
    // Only an arc can curve back into the way of something that is leaving it.
    let is_convex = ![mover, still].iter().any(|placed| matches!(placed.piece.form, Form::Arc(_)));
    if is_convex && direction.dot(start.normal) >= -PARALLEL {
        return None;
    }
    if start.gap < -ROUNDING {
        let point = Manifold::new(&[still, mover], &start)
            .points()
            .first()
            .map_or(mover.frame.centre, |at| at.position);
        let touch = CastPoint { distance: 0.0, point, normal: start.normal, depth: -start.gap, inset: 0.0 };
        if is_convex || blocks(&touch) {
            return Some(touch).filter(blocks);
        }
    }

    let radius = mover.piece.radius + still.piece.radius;
    let has_inside = |placed: Placed| match &placed.piece.form {
        Form::Hull(hull) => hull.is_plane() || placed.piece.thickness() > ROUNDING,
        _ => placed.piece.radius > 0.0,
    };
    // A ray that starts on a thin line is on neither side of it; most likely it has just bounced off.
    let is_ahead = |distance: f64| {
        distance >= ROUNDING || (distance >= -ROUNDING && (has_inside(mover) || has_inside(still)))
    };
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
                    depth: 0.0,
                    inset: if is_convex { radius * (1.0 - SQUARELY[1]) } else { 0.0 },
                };
                if is_ahead(distance)
                    && blocks(&touch)
                    && first.is_none_or(|first| touch.distance < first.distance)
                {
                    first = Some(touch);
                }
            });
        };
        match &owner.piece.form {
            Form::Point(point) => shoot(*point),
            Form::Hull(hull) if !target.piece.is_circle() => hull.points().for_each(shoot),
            _ => {}
        }
    }
    first
}
