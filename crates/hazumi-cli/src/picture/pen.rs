//! Traces shapes as lines and cubic curves.

use std::f64::consts::{FRAC_PI_4, TAU};

use anyhow::Result;
use hazumi::{Part, Pose, Shape, Stroke, Vec2};
use resvg::tiny_skia::PathBuilder;

pub struct Pen {
    pub path: PathBuilder,
    /// `None` while it is lifted.
    pub at: Option<Vec2>,
    /// Where the points that it is given are placed.
    frame: Pose,
    /// Stretches them first.
    scale: Vec2,
}

impl Default for Pen {
    fn default() -> Self {
        Self { path: PathBuilder::new(), at: None, frame: Pose::default(), scale: Vec2::new(1.0, 1.0) }
    }
}

fn stretch(point: Vec2, scale: Vec2) -> Vec2 {
    Vec2::new(point.x * scale.x, point.y * scale.y)
}

impl Pen {
    /// Takes up a part's frame. A mirrored ring would wind the other way, so rings are mirrored point by point
    /// instead, by the signs that this gives.
    fn begin(&mut self, part: &Part, is_ring: bool) -> Vec2 {
        let signs = Vec2::new(part.scale.x.signum(), part.scale.y.signum());
        (self.at, self.frame) = (None, Pose::new(part.position, part.angle));
        self.scale = if is_ring { stretch(part.scale, signs) } else { part.scale };
        signs
    }

    /// The convex pieces that the engine cuts the part into.
    pub fn pieces(&mut self, part: &Part, pieces: &[Vec<Vec2>]) {
        let signs = self.begin(part, true);
        let rounding = if let Shape::Polygon { rounding, .. } = part.shape { rounding } else { 0.0 };
        pieces.iter().for_each(|piece| self.ring(piece, signs, rounding, false));
    }

    /// Solid shapes go clockwise, and their holes anticlockwise.
    pub fn part(&mut self, part: &Part) -> Result<()> {
        let is_ring = matches!(
            part.shape,
            Shape::Circle { .. } | Shape::Box { .. } | Shape::Capsule { .. } | Shape::Polygon { .. }
        );
        let signs = self.begin(part, is_ring);
        match part.shape {
            Shape::Circle { radius, .. } => self.arc(Vec2::ZERO, radius, 0.0, TAU),
            Shape::Box { size, rounding, .. } => {
                let rounding = rounding.min(size.x.min(size.y) / 2.0);
                let (x, y) = (size.x / 2.0 - rounding, size.y / 2.0 - rounding);
                for (quarter, corner) in [[x, y], [-x, y], [-x, -y], [x, -y]].into_iter().enumerate() {
                    self.arc(corner.into(), rounding, quarter as f64 * TAU / 4.0, TAU / 4.0);
                }
            }
            Shape::Capsule { from, to, radius, .. } => {
                let (from, to) = (stretch(from, signs), stretch(to, signs));
                let across = (to - from).angle() - TAU / 4.0;
                self.arc(to, radius, across, TAU / 2.0);
                self.arc(from, radius, across + TAU / 2.0, TAU / 2.0);
            }
            Shape::Polygon { ref points, ref holes, rounding, .. } => {
                self.ring(points, signs, rounding, false);
                holes.iter().for_each(|hole| self.ring(hole, signs, rounding, true));
            }
            Shape::Line { from, to, .. } => [from, to].into_iter().for_each(|point| self.reach(point)),
            Shape::Chain { ref points, closed, .. } => {
                points.iter().chain(points.first().filter(|_| closed)).for_each(|&point| self.reach(point));
            }
            Shape::Arc { radius, start, end, .. } => {
                // The engine takes ends that miss a full turn by a rounding error for a whole circle.
                let sweep =
                    if (end - start).abs() >= TAU - 1e-9 { TAU } else { (end - start).rem_euclid(TAU) };
                self.arc(Vec2::ZERO, radius, start, sweep);
            }
            _ => part.strokes()?.into_iter().for_each(|stroke| self.stroke(stroke)),
        }
        if is_ring {
            self.path.close();
        }
        Ok(())
    }

    fn place(&self, point: Vec2) -> Vec2 {
        self.frame.to_world(stretch(point, self.scale))
    }

    pub fn reach(&mut self, point: Vec2) {
        let Vec2 { x, y } = self.place(point);
        match self.at.replace(point) {
            Some(_) => self.path.line_to(x as f32, y as f32),
            None => self.path.move_to(x as f32, y as f32),
        }
    }

    /// Clockwise, as cubic curves of at most 45°, which stray 4 millionths of the radius.
    fn arc(&mut self, centre: Vec2, radius: f64, start: f64, sweep: f64) {
        let pieces = if radius > 0.0 { (sweep / FRAC_PI_4).ceil() as u32 } else { 0 };
        let turn = sweep / f64::from(pieces.max(1));
        let handle = 4.0 / 3.0 * libm::tan(turn / 4.0);
        let tangent = |spoke: Vec2| Vec2::new(-spoke.y, spoke.x) * handle;
        let mut from = Vec2::from_angle(start) * radius;
        self.reach(centre + from);
        for piece in 1..=pieces {
            let to = Vec2::from_angle(start + turn * f64::from(piece)) * radius;
            let [a, b, c] =
                [from + tangent(from), to - tangent(to), to].map(|offset| self.place(centre + offset));
            self.path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, c.x as f32, c.y as f32);
            from = to;
        }
        self.at = Some(centre + from);
    }

    fn stroke(&mut self, stroke: Stroke) {
        self.at = None;
        match stroke {
            Stroke::Line { from, to, .. } => [from, to].into_iter().for_each(|point| self.reach(point)),
            Stroke::Arc { centre, radius, start, end, .. } => self.arc(centre, radius, start, end - start),
            _ => {}
        }
    }

    /// Grown outwards by `rounding`: an arc at each outer corner, and a mitre at each inner one.
    fn ring(&mut self, points: &[Vec2], signs: Vec2, rounding: f64, is_hole: bool) {
        let mut points: Vec<Vec2> = points.iter().map(|&point| stretch(point, signs)).collect();
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let count = points.len();
        let area: f64 = (0..count).map(|index| points[index].cross(points[(index + 1) % count])).sum();
        if (area < 0.0) != is_hole {
            points.reverse();
        }
        for (index, &corner) in points.iter().enumerate() {
            let (arriving, leaving) =
                (corner - points[(index + count - 1) % count], points[(index + 1) % count] - corner);
            let outward = arriving.angle() - TAU / 4.0;
            let turn = libm::atan2(arriving.cross(leaving), arriving.dot(leaving));
            let out = |angle: f64, distance: f64| corner + Vec2::from_angle(outward + angle) * distance;
            if turn >= 0.0 {
                self.arc(corner, rounding, outward, turn);
            } else if rounding * libm::tan(-turn / 2.0) <= arriving.length().min(leaving.length()) {
                self.reach(out(turn / 2.0, rounding / libm::cos(turn / 2.0)));
            } else {
                // The mitre would lie beyond the sides' ends. A detour through the corner fills the same area.
                [out(0.0, rounding), corner, out(turn, rounding)]
                    .into_iter()
                    .for_each(|point| self.reach(point));
            }
        }
        self.path.close();
        self.at = None;
    }
}
