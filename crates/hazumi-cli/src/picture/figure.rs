//! Shapes as outlines that can be filled and stroked.

use hazumi::{Bounds, Pose, Vec2};
use resvg::tiny_skia::{Path, Transform};

use super::pen::Pen;

/// An outline, which may be empty.
pub struct Figure {
    pub path: Option<Path>,
    /// The radius, if it is a circle round the origin, which SVG can say briefly.
    pub circle: Option<f64>,
}

pub fn transform(pose: Pose) -> Transform {
    let Vec2 { x: cos, y: sin } = Vec2::from_angle(pose.angle);
    let [cos, sin, x, y] = [cos, sin, pose.position.x, pose.position.y].map(|value| value as f32);
    Transform::from_row(cos, sin, -sin, cos, x, y)
}

impl Figure {
    /// Lines through each run of points, cut to `view` while they still have all their precision.
    pub fn lines(runs: impl IntoIterator<Item = impl AsRef<[Vec2]>>, view: Bounds) -> Self {
        let mut pen = Pen::default();
        for run in runs {
            for [from, to] in run.as_ref().windows(2).filter_map(|ends| clip(ends[0], ends[1], view)) {
                if pen.at != Some(from) {
                    pen.at = None;
                    pen.reach(from);
                }
                pen.reach(to);
            }
        }
        Self { path: pen.path.finish(), circle: None }
    }

    /// In scene coordinates; right across the view unless it has a length.
    pub fn plane(pose: Pose, length: Option<f64>, view: Bounds) -> Self {
        let reach = pose.position.distance(view.min) + view.min.distance(view.max);
        let ends = length.map_or([-reach, reach], |length| [0.0, length]);
        Self::lines([ends.map(|x| pose.to_world([x, 0.0]))], view)
    }

    pub fn bounds(&self, pose: Pose) -> Option<Bounds> {
        if let Some(radius) = self.circle {
            return Some(Bounds::new(pose.position, pose.position).grow(radius));
        }
        let turned = self.path.clone()?.transform(transform(Pose::new(Vec2::ZERO, pose.angle)))?;
        let tight = turned.compute_tight_bounds()?;
        let corner = |x: f32, y: f32| pose.position + Vec2::new(x.into(), y.into());
        Some(Bounds::new(corner(tight.left(), tight.top()), corner(tight.right(), tight.bottom())))
    }
}

/// Liang and Barsky's clipping: the part of a line inside a box.
fn clip(from: Vec2, to: Vec2, view: Bounds) -> Option<[Vec2; 2]> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (from, to, low, high) in
        [(from.x, to.x, view.min.x, view.max.x), (from.y, to.y, view.min.y, view.max.y)]
    {
        if from != to {
            let (a, b) = ((low - from) / (to - from), (high - from) / (to - from));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if from < low || from > high {
            return None;
        }
    }
    (enter <= leave && from != to)
        .then(|| [from.lerp(to, enter), if leave < 1.0 { from.lerp(to, leave) } else { to }])
}
