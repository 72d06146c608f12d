//! Contact manifolds: where two pieces touch. That is one point, or the two ends of the incident edge once it has been
//! clipped to the reference face.

use super::piece::{Form, Placed};
use super::separation::{Feature, Separation};
use crate::Vec2;
use crate::base::math::{Both, clamp};
use crate::base::tolerance::HOP;

/// Two points nearer than this, in px, are one: they would hold no torque, and make the solver's equations singular.
const MERGE_DISTANCE: f64 = 1e-4;
/// A face is taken as this many px longer at each end, so that rounding does not lose a tip that meets it squarely.
const CLIP_MARGIN: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    /// Midway between the surfaces, or on a circle's.
    pub position: Vec2,
    pub gap: f64,
}

/// Two points come in order along the normal's [`Vec2::perp`], so that they match from step to step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manifold {
    points: [Point; 2],
    count: usize,
}

impl Manifold {
    /// Empty when two hulls are level with each other but side by side.
    pub fn new([a, b]: &[Placed; 2], separation: &Separation) -> Self {
        let Separation { gap, flipped, .. } = *separation;
        let (owner, other) = if flipped { (b, a) } else { (a, b) };
        let outward = if flipped { -separation.normal } else { separation.normal };
        match (&owner.piece.form, &other.piece.form, separation.feature) {
            (_, Form::Point(centre), _) => Self::one(Point {
                position: other.frame.to_world(*centre) - outward * other.piece.radius,
                gap,
            }),
            (_, _, Feature::Corner(corner)) => {
                let position = owner.frame.to_world(corner) + outward * (owner.piece.radius + 0.5 * gap);
                Self::one(Point { position, gap })
            }
            (Form::Hull(hull), Form::Hull(theirs), Feature::Face(face)) => {
                let edge = hull.edge(face.into()).both(|point| owner.frame.to_world(point));
                let against = |normal: Vec2| {
                    theirs
                        .incident_edge(normal.unturn(other.frame.rotation))
                        .both(|point| other.frame.to_world(point))
                };
                let point_at = |end: Vec2| {
                    let gap = (end - edge[0]).dot(outward) - owner.piece.radius - other.piece.radius;
                    Point { position: end - outward * (other.piece.radius + 0.5 * gap), gap }
                };
                let (incident, along) = (against(outward), outward.perp());
                if let Some(ends) = if hull.is_plane() { Some(incident) } else { clip(incident, edge, along) }
                {
                    return Self::span(ends.both(point_at), separation.normal);
                }
                // A corner that stops just short of the face, as at the foot of a ramp, may have its next edge over it.
                let side = if (incident[0] - edge[0]).dot(along) < 0.0 { -along } else { along };
                let ends = clip(against(outward + side), edge, along).into_iter().flatten();
                ends.map(point_at).find(|point| point.gap < gap + HOP).map_or_else(Self::default, Self::one)
            }
            _ => Self::default(),
        }
    }

    #[inline]
    pub fn one(point: Point) -> Self {
        Self { points: [point; 2], count: 1 }
    }

    /// Both points in order, or the deeper alone if they are all but one.
    #[inline]
    pub fn span([first, second]: [Point; 2], normal: Vec2) -> Self {
        let apart = (second.position - first.position).dot(normal.perp());
        if apart.abs() < MERGE_DISTANCE {
            return Self::one(if first.gap < second.gap { first } else { second });
        }
        Self { points: if apart > 0.0 { [first, second] } else { [second, first] }, count: 2 }
    }

    /// Both points, or the only one twice.
    #[inline]
    pub fn ends(&self) -> [Point; 2] {
        self.points
    }

    #[inline]
    pub fn points(&self) -> &[Point] {
        &self.points[..self.count]
    }
}

/// The stretch of `incident` that lies beside the reference `edge`, which runs in the direction `along`.
fn clip(incident: [Vec2; 2], edge: [Vec2; 2], along: Vec2) -> Option<[Vec2; 2]> {
    let length = (edge[1] - edge[0]).dot(along);
    let [from, to] = incident.both(|point| (point - edge[0]).dot(along));
    if (from < -CLIP_MARGIN && to < -CLIP_MARGIN)
        || (from > length + CLIP_MARGIN && to > length + CLIP_MARGIN)
    {
        return None;
    }
    if (to - from).abs() < CLIP_MARGIN {
        return Some(incident);
    }
    Some([from, to].both(|end| {
        incident[0].lerp(incident[1], clamp((clamp(end, 0.0, length) - from) / (to - from), 0.0, 1.0))
    }))
}
