//! Draws curves as biarcs: pairs of circular arcs that match the curve's direction at both ends and
//! each other's where they meet. A span is halved until its biarc is close enough. For a solid path, chords
//! take the place of biarcs.

use std::f64::consts::{FRAC_PI_3, TAU};

use super::Stroke;
use crate::Vec2;
use crate::base::limits;
use crate::base::math::max;

/// Flatter arcs become lines, since their far-off centres would cost precision.
const LARGEST_RADIUS: f64 = 1e5;
/// How far those lines may be from their arc, in px.
const CHORD_TOLERANCE: f64 = 0.01;
/// Points tested within each span.
const SAMPLES: u32 = 12;

/// The point and derivative at a parameter from 0 to 1.
type Curve<'a> = &'a dyn Fn(f64) -> (Vec2, Vec2);

/// A point of a solid path that must stay a corner.
pub(super) struct Pin {
    /// How many strokes come before it.
    pub strokes: usize,
    pub ends_subpath: bool,
}

/// Collects strokes. Each public drawing method takes points before scaling, and returns the one that it ends at.
pub(super) struct Pen {
    pub strokes: Vec<Stroke>,
    pub pins: Vec<Pin>,
    scale: Vec2,
    /// How far a stroke may be from its curve, in px.
    tolerance: f64,
    /// For a solid path, the length in px from which a line's ends are pinned.
    long_line: Option<f64>,
    /// The end of the last stroke, which lags while the path moves too little to draw.
    at: Vec2,
    farthest: f64,
}

/// An arc given by its ends and its direction at the first, a form that stays exact as it flattens.
#[derive(Clone, Copy)]
struct Bend {
    from: Vec2,
    direction: Vec2,
    to: Vec2,
}

impl Bend {
    /// One over the radius; positive when clockwise.
    fn curvature(self) -> f64 {
        let chord = self.to - self.from;
        2.0 * self.direction.cross(chord) / chord.length_squared()
    }

    /// The distance from the arc's whole circle.
    fn distance(self, point: Vec2) -> f64 {
        let (offset, curvature) = (point - self.from, self.curvature());
        let level = self.direction.cross(offset) - curvature * offset.length_squared() / 2.0;
        2.0 * level.abs() / (1.0 + max(1.0 - 2.0 * curvature * level, 0.0).sqrt())
    }
}

impl Pen {
    pub fn new(scale: Vec2, tolerance: f64, long_line: Option<f64>) -> Self {
        Self {
            strokes: Vec::new(),
            pins: Vec::new(),
            scale,
            tolerance,
            long_line,
            at: Vec2::ZERO,
            farthest: 0.0,
        }
    }

    #[inline(never)]
    pub fn pin(&mut self, ends_subpath: bool) {
        self.pins.push(Pin { strokes: self.strokes.len(), ends_subpath });
    }

    pub fn is_full(&self) -> bool {
        self.strokes.len() > limits::POINTS
    }

    pub fn is_out_of_range(&self) -> bool {
        self.farthest > limits::LARGEST_SIZE
    }

    pub fn move_to(&mut self, to: Vec2) -> Vec2 {
        self.pin(true);
        self.reach(to.stretch(self.scale));
        to
    }

    #[inline(never)]
    pub fn line_to(&mut self, to: Vec2) -> Vec2 {
        let end = to.stretch(self.scale);
        if self.long_line.is_some_and(|long| self.at.distance(end) > long) {
            self.pin(false);
            self.line(end);
            self.pin(false);
        } else {
            self.line(end);
        }
        to
    }

    #[inline(never)]
    pub fn curve(&mut self, curve: Curve<'_>) {
        let scale = self.scale;
        let scaled = |t: f64| {
            let (point, derivative) = curve(t);
            (point.stretch(scale), derivative.stretch(scale))
        };
        self.fit(&scaled, 0.0, 1.0);
    }

    fn reach(&mut self, to: Vec2) {
        self.farthest = max(self.farthest, max(to.x.abs(), to.y.abs()));
        self.at = to;
    }

    #[inline(never)]
    fn line(&mut self, to: Vec2) {
        if self.at.distance(to) >= limits::SMALLEST_SIZE {
            self.strokes.push(Stroke::Line { from: self.at, to });
            self.reach(to);
        }
    }

    pub fn cubic(&mut self, [a, b, c, d]: [Vec2; 4]) -> Vec2 {
        let curve = |t: f64| {
            let middle = b.lerp(c, t);
            let (near, far) = (a.lerp(b, t).lerp(middle, t), middle.lerp(c.lerp(d, t), t));
            (near.lerp(far, t), far - near)
        };
        self.curve(&curve);
        d
    }

    /// An elliptical arc between two points, with radii that grow if they can't span the gap.
    pub fn ellipse(
        &mut self,
        [from, to]: [Vec2; 2],
        radii: Vec2,
        tilt: f64,
        large: bool,
        clockwise: bool,
    ) -> Vec2 {
        let (width, height, tilt) = (radii.x.abs(), radii.y.abs(), Vec2::from_angle(tilt));
        if width < 1e-9 || height < 1e-9 || from.distance(to) < 1e-9 {
            return self.line_to(to);
        }
        // Work where the ellipse is the unit circle.
        let half = ((to - from) * 0.5).unturn(tilt);
        let half = Vec2::new(half.x / width, half.y / height);
        let growth = max(half.length(), 1.0);
        let half = half / growth;
        let (width, height) = (width * growth, height * growth);
        let rise = max(1.0 - half.length_squared(), 0.0).sqrt();
        let side = if large == clockwise { -1.0 } else { 1.0 };
        let first = -half - half.perp() * (side * rise / half.length());
        let short = 2.0 * libm::atan2(half.length(), rise);
        let sweep = if large { TAU - short } else { short } * if clockwise { 1.0 } else { -1.0 };

        let stretch = |unit: Vec2| Vec2::new(unit.x * width, unit.y * height).turn(tilt);
        let scale = self.scale;
        let is_round = width == height && scale.x.abs() == scale.y.abs();
        if is_round && width * scale.x.abs() <= LARGEST_RADIUS && self.long_line.is_none() {
            let sweep = if scale.x == scale.y { sweep } else { -sweep };
            self.arc((from - stretch(first)).stretch(scale), from.stretch(scale), sweep, to.stretch(scale));
        } else {
            let curve = |t: f64| {
                let unit = first.rotate(sweep * t);
                (from + stretch(unit - first), stretch(unit.perp()) * sweep)
            };
            self.curve(&curve);
        }
        to
    }

    fn fit(&mut self, curve: Curve<'_>, start: f64, end: f64) {
        if self.is_full() || self.is_out_of_range() {
            return;
        }
        let (from, to, tolerance) = (curve(start).0, curve(end).0, self.tolerance);
        let samples =
            (1..SAMPLES).map(|index| curve(start + (end - start) * f64::from(index) / f64::from(SAMPLES)).0);
        // A control point that lies on its end leaves no derivative there, so look just inside.
        let direction = |t: f64, inside: f64| {
            let derivative = curve(t).1;
            if derivative.length() > 1e-7 { derivative } else { curve(t + (inside - t) * 1e-5).1 }
        };
        if self.long_line.is_some() {
            if samples.clone().all(|point| super::flatten::is_near([from, to], point, tolerance)) {
                return self.line(to);
            }
        } else if let Some([first, second]) = biarc(from, direction(start, end), to, direction(end, start)) {
            let chord = (to - from) / from.distance(to);
            let is_close = |point: Vec2| {
                let bend = if (point - first.to).dot(chord) < 0.0 { first } else { second };
                let is_between =
                    (point - from).dot(chord) > -tolerance && (point - to).dot(chord) < tolerance;
                is_between && bend.distance(point) <= tolerance
            };
            if samples.clone().all(is_close) {
                self.bend(first);
                return self.bend(second);
            }
        }
        // No biarc fits a cusp, however short the span.
        if end - start < 1e-10 || samples.chain([to]).all(|point| point.distance(from) < tolerance / 2.0) {
            self.line(to);
        } else {
            self.fit(curve, start, (start + end) / 2.0);
            self.fit(curve, (start + end) / 2.0, end);
        }
    }

    fn bend(&mut self, bend: Bend) {
        let Bend { from, direction, to } = bend;
        let (chord, curvature) = (to - from, bend.curvature());
        let half_sweep = chord.unturn(direction).angle();
        if curvature.abs() * LARGEST_RADIUS >= 1.0 {
            return self.arc(from + direction.perp() / curvature, from, 2.0 * half_sweep, to);
        }
        // A chord of length l lies l²·curvature/8 from its arc.
        let lines = (1.25 * chord.length() * (curvature.abs() / (8.0 * CHORD_TOLERANCE)).sqrt()) as u32 + 1;
        for line in 1..lines {
            let turned = Vec2::from_angle(half_sweep * f64::from(line) / f64::from(lines));
            self.line(from + direction.turn(turned) * (2.0 * turned.y / curvature));
        }
        self.line(to);
    }

    fn arc(&mut self, centre: Vec2, from: Vec2, sweep: f64, to: Vec2) {
        let (radius, angle) = (from.distance(centre), (from - centre).angle());
        if radius < limits::SMALLEST_SIZE || radius * sweep.abs() < limits::SMALLEST_SIZE {
            self.line(to);
        } else {
            let start = if sweep > 0.0 { angle } else { angle + sweep };
            self.strokes.push(Stroke::Arc { centre, radius, start, end: start + sweep.abs() });
            self.reach(to);
        }
    }
}

/// The biarc whose two chords are equal, unless the ends point too far from each other.
fn biarc(from: Vec2, leaving: Vec2, to: Vec2, arriving: Vec2) -> Option<[Bend; 2]> {
    let (chord, length) = (to - from, from.distance(to));
    let (first, last) = (leaving.unturn(chord).angle(), arriving.unturn(chord).angle());
    if length < 1e-6 || first.abs() > FRAC_PI_3 || last.abs() > FRAC_PI_3 {
        return None;
    }
    let lean = Vec2::from_angle((first - last) / 4.0);
    let joint = from.lerp(to, 0.5) + chord.perp() * (0.5 * lean.y / lean.x);
    let heading = |angle: f64| chord.rotate(angle) / length;
    Some([
        Bend { from, direction: heading(first), to: joint },
        Bend { from: joint, direction: heading(-(first + last) / 2.0), to },
    ])
}
