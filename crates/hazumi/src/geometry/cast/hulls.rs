//! Two hulls, by the separating-axis test with time: they touch once the last of their faces' gaps has closed.

use super::CastPoint;
use crate::Vec2;
use crate::base::math::{clamp, min};
use crate::base::tolerance::{CULL_MARGIN, PARALLEL};
use crate::geometry::separation::face_gaps;
use crate::geometry::{Form, Placed};

pub(super) enum HullCast {
    Miss,
    Hit(CastPoint),
    /// They have round corners, start in touch or only graze, or are not both hulls.
    Unsettled,
}

/// Only a hit within `limit` px matters.
pub(super) fn cast_hulls(mover: Placed, still: Placed, direction: Vec2, limit: f64) -> HullCast {
    let (Form::Hull(first), Form::Hull(second)) = (&still.piece.form, &mover.piece.form) else {
        return HullCast::Unsettled;
    };
    let (sides, gaps) = ([(still, first), (mover, second)], face_gaps(&[still, mover], [first, second]));
    let (mut entry, mut exit, mut last_to_close) = (CULL_MARGIN, f64::INFINITY, None);
    for (side, sign) in [(0, -1.0), (1, 1.0)] {
        let heading = (direction * sign).unturn(sides[side].0.frame.rotation);
        for (face, (corner, gap)) in sides[side].1.corners().iter().zip(gaps[side]).enumerate() {
            let closing = heading.dot(corner.normal);
            if gap > CULL_MARGIN && gap - CULL_MARGIN > closing * limit {
                return HullCast::Miss;
            } else if closing > PARALLEL && gap > closing * entry {
                (entry, last_to_close) = (gap / closing, Some((side, face)));
            } else if closing < -PARALLEL {
                exit = min(exit, gap / closing);
            } else if closing <= PARALLEL && gap > -CULL_MARGIN {
                return HullCast::Unsettled;
            }
        }
    }
    let Some((side, face)) = last_to_close else { return HullCast::Unsettled };
    if (entry - exit).abs() < CULL_MARGIN {
        return HullCast::Unsettled;
    } else if entry > exit {
        return HullCast::Miss;
    } else if mover.piece.radius + still.piece.radius > 0.0 || first.is_plane() || second.is_plane() {
        return HullCast::Unsettled;
    }
    // The other hull's nearest corner, brought onto the face in case their sides are parallel.
    let ((owner, hull), (other, theirs)) = (sides[side], sides[1 - side]);
    let ([from, to], normal) = (hull.edge(face), hull.corners()[face].normal);
    let (frame, along) = (other.frame.within(owner.frame), normal.perp());
    let corners = theirs.corners().iter().map(|corner| frame.to_world(corner.point));
    let nearest = corners.reduce(|a, b| if b.dot(normal) < a.dot(normal) { b } else { a }).unwrap_or(from);
    let travel = direction * entry;
    let nearest = nearest + if side == 0 { travel } else { -travel }.unturn(owner.frame.rotation);
    let point =
        owner.frame.to_world(from + along * clamp((nearest - from).dot(along), 0.0, (to - from).dot(along)));
    let normal = normal.turn(owner.frame.rotation);
    let (point, normal) = if side == 0 { (point, normal) } else { (point + travel, -normal) };
    HullCast::Hit(CastPoint { distance: entry, point, normal, depth: 0.0 })
}
