//! The distances and angles that joints act on, and how an impulse along each moves the bodies.

use super::equations::{Equation, Node};
use crate::Vec2;
use crate::geometry::ArcForm;

/// Two nodes, and how a joint, spring or arc contact sits between them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mount {
    pub nodes: [u32; 2],
    /// From each node's centre, in its frame.
    pub anchors: [Vec2; 2],
    /// A unit vector in the second node's frame.
    pub axis: Vec2,
    pub rest_angle: f64,
    pub track: Option<Track>,
}

/// An arc of the second node, round its anchor, on which a circle round the first anchor runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    pub arc: ArcForm,
    /// −1 inside, 1 outside.
    pub side: f64,
    pub circle_radius: f64,
    /// The circle's radius and half the arc's thickness.
    pub clearance: f64,
}

/// Each is of the first anchor or node, against the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    X,
    Y,
    Distance,
    /// At right angles to the line between the anchors; always 0, but it has a speed.
    Swing,
    /// Along the axis.
    Travel,
    /// At right angles to the axis.
    Offset,
    Angle,
    /// One node's own angle.
    Turn(usize),
    /// Between circle and track.
    Gap,
    /// Of the circle's rim along the track; it too has only a speed.
    Slip,
}

impl Measure {
    pub fn is_angular(self) -> bool {
        matches!(self, Self::Angle | Self::Turn(_))
    }
}

impl Mount {
    /// The value of a measure for these two nodes, and an equation, with no law yet, for its speed.
    #[inline]
    pub fn measure(&self, measure: Measure, [a, b]: [&Node; 2]) -> (f64, Equation) {
        let turning = |turns| Equation { nodes: self.nodes, turns, ..Equation::default() };
        let arms = [self.anchors[0].turn(a.rotation), self.anchors[1].turn(b.rotation)];
        let offset = (a.centre - b.centre) + (arms[0] - arms[1]);
        let pushing = |direction: Vec2, [from_a, from_b]: [Vec2; 2]| Equation {
            direction,
            ..turning([from_a.cross(direction), -from_b.cross(direction)])
        };
        // A direction that turns with the second node acts on it at the first anchor.
        let guided = [arms[0], arms[1] + offset];
        let along = |direction: Vec2, arms| (offset.dot(direction), pushing(direction, arms));
        let line = || offset.split_or(Vec2::new(0.0, 1.0)).0;
        match (measure, &self.track) {
            (Measure::X, _) => along(Vec2::new(1.0, 0.0), arms),
            (Measure::Y, _) => along(Vec2::new(0.0, 1.0), arms),
            (Measure::Distance, _) => along(line(), arms),
            (Measure::Swing, _) => along(line().perp(), arms),
            (Measure::Travel, _) => along(self.axis.turn(b.rotation), guided),
            (Measure::Offset, _) => along(self.axis.turn(b.rotation).perp(), guided),
            (Measure::Turn(end), _) => (0.0, turning(if end == 0 { [1.0, 0.0] } else { [0.0, 1.0] })),
            (Measure::Gap | Measure::Slip, Some(track)) => {
                // Past the arc's end the track goes straight on, so that the circle leaves along the tangent.
                let outward = line().unturn(b.rotation);
                let outward = if track.arc.spans(outward) { outward } else { track.arc.nearer_end(outward) };
                let normal = outward.turn(b.rotation) * track.side;
                if measure == Measure::Slip {
                    return (
                        0.0,
                        pushing(normal.perp(), guided.map(|arm| arm - normal * track.circle_radius)),
                    );
                }
                (
                    offset.dot(normal) - track.side * track.arc.radius - track.clearance,
                    pushing(normal, guided),
                )
            }
            _ => (a.angle - b.angle - self.rest_angle, turning([1.0, -1.0])),
        }
    }
}
