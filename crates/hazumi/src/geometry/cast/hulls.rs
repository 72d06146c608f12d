//! Two hulls, by the separating-axis test with time: they touch once the last of their faces' gaps has closed.

use super::{CastPoint, SQUARELY};
use crate::Vec2;
use crate::base::math::{clamp, max, min, place_of_greatest};
use crate::base::tolerance::{CULL_MARGIN, PARALLEL};
use crate::geometry::separation::face_gaps;
use crate::geometry::{Form, Placed};

pub(super) enum HullCast {
    Miss,
    Hit(CastPoint),
    /// They meet at round corners, start in touch or only graze, or are not both hulls.
    Unsettled,
}

/// Only a hit within `limit` px matters.
pub(super) fn cast_hulls(mover: Placed, still: Placed, direction: Vec2, limit: f64) -> HullCast {
    let (Form::Hull(first), Form::Hull(second)) = (&still.piece.form, &mover.piece.form) else {
        return HullCast::Unsettled;
    };
    let (sides, gaps) = ([(still, first), (mover, second)], face_gaps(&[still, mover], [first, second]));
    let (mut entry, mut exit, mut last_to_close) = (CULL_MARGIN, f64::INFINITY, None);
    let headings = [(-direction).unturn(still.frame.rotation), direction.unturn(mover.frame.rotation)];
    for (side, heading) in headings.into_iter().enumerate() {
        for (face, (corner, &gap)) in sides[side].1.corners().iter().zip(&gaps[side]).enumerate() {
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
    } else if first.is_plane() || second.is_plane() {
        return HullCast::Unsettled;
    }
    // The other hull's nearest corner, brought onto the face in case their sides are parallel.
    let ((owner, hull), (other, theirs)) = (sides[side], sides[1 - side]);
    let ([from, to], normal) = (hull.edge(face), hull.corners()[face].normal);
    let (frame, along) = (other.frame.within(owner.frame), normal.perp());
    let lowest = place_of_greatest(theirs.points().map(|point| -point.dot(normal.unturn(frame.rotation)))).0;
    let (travel, radius) = (direction * entry, mover.piece.radius + still.piece.radius);
    let aside = (frame.to_world(theirs.corners()[lowest].point) - headings[side] * entry - from).dot(along);
    let on_face = clamp(aside, 0.0, (to - from).dot(along));
    if radius > 0.0 && on_face != aside {
        return HullCast::Unsettled;
    }
    let point = owner.frame.to_world(from + along * on_face + normal * owner.piece.radius);
    let normal = normal.turn(owner.frame.rotation);
    let (point, normal) = if side == 0 { (point, normal) } else { (point + travel, -normal) };
    // The least overlap at the hit, along any face that does not share its normal.
    let mut overlap = f64::INFINITY;
    for (side, outward) in [normal, -normal].into_iter().enumerate() {
        let outward = outward.unturn(sides[side].0.frame.rotation);
        for (corner, gap) in sides[side].1.corners().iter().zip(&gaps[side]) {
            if corner.normal.dot(outward) <= 1.0 - PARALLEL {
                overlap = min(overlap, headings[side].dot(corner.normal) * entry - gap);
            }
        }
    }
    let inset = max(overlap - 2.0 * radius, 0.0) * SQUARELY[0] + radius * (1.0 - SQUARELY[1]);
    HullCast::Hit(CastPoint { distance: entry, point, normal, depth: 0.0, inset })
}
