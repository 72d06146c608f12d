//! Cuts a shape into pieces: circles, convex hulls and arcs, each with a radius.

use super::piece::{ArcForm, Form, Hull, Piece};
use crate::base::limits;
use crate::base::math::{clamp, max, min};
use crate::base::tolerance::PARALLEL;
use crate::geometry::shape::{SHORTEST_LINE, outline, path};
use crate::{Error, FillRule, Part, Pose, Result, Shape, Stroke, Vec2};
use std::f64::consts::{PI, TAU};

/// Half the thickness of a line or arc on a dynamic body, in px.
const WIRE: f64 = 0.5;
/// How far an arc's facets may lie from it, in px.
const FACET_ERROR: f64 = 0.05;
/// A facet spans at most this many radians, so that a tiny ring is still round.
const WIDEST_FACET: f64 = 0.5;
const MOST_FACETS: f64 = 1024.0;
const UNSCALED: Vec2 = Vec2::new(1.0, 1.0);
const MOST_PIECES: usize = 1_000_000;
/// How far a scaled shape may reach from its origin, in px: about as little and as much as one that is not scaled.
const REACH: [f64; 2] = [0.5 * limits::SMALLEST_SIZE, 2.0 * limits::LARGEST_SIZE];

pub(super) struct Cutter<'a> {
    pieces: &'a mut Vec<Piece>,
    /// The part's place, from the point that the pieces' coordinates start at.
    pose: Pose,
    scale: Vec2,
    part: u32,
    dynamic: bool,
}

impl<'a> Cutter<'a> {
    pub fn cut(
        pieces: &'a mut Vec<Piece>,
        part: &Part,
        index: u32,
        origin: Vec2,
        dynamic: bool,
    ) -> Result<()> {
        let (pose, first) = (Pose::new(part.position - origin, part.angle), pieces.len());
        Cutter { pieces, pose, scale: part.scale, part: index, dynamic }
            .shape(&part.shape)
            .map_err(|error| error.within("shape"))?;
        if part.scale != UNSCALED && !matches!(part.shape, Shape::Plane) {
            let reach = pieces[first..].iter().fold(0.0, |far, piece| max(far, piece.reach(pose.position)));
            if !(REACH[0]..=REACH[1]).contains(&reach) {
                let [least, most] = [limits::SMALLEST_SIZE, limits::LARGEST_SIZE].map(crate::show_number);
                return Err(Error::invalid(
                    "scale",
                    format!("must leave the shape from {least} to {most} px in size"),
                ));
            }
        }
        Ok(())
    }

    fn shape(&mut self, shape: &Shape) -> Result<()> {
        let (wire, scale) = (if self.dynamic { WIRE } else { 0.0 }, self.scale);
        match *shape {
            Shape::Circle { radius } => self.rounded(&[Vec2::ZERO], radius)?,
            Shape::Line { from, to, one_way } => self.line(from, to, wire, one_way),
            Shape::Capsule { from, to, radius } => self.rounded(&[from, to], radius)?,
            Shape::Tiles { .. } => {
                let reason = "is a tile map, which must be the only shape of a fixed or kinematic body";
                return Err(Error::invalid("type", reason));
            }
            Shape::Plane if self.dynamic => {
                return Err(Error::invalid(
                    "type",
                    "is a plane, which only a fixed or kinematic body can have",
                ));
            }
            Shape::Plane => {
                let normal = Vec2::new(0.0, -scale.y.signum()).rotate(self.pose.angle);
                self.push(Form::Hull(Hull::plane(self.pose.position, normal)), 0.0);
            }
            Shape::Box { size, rounding } => {
                let rounding = min(rounding, 0.5 * min(size.x, size.y));
                let half = size * 0.5 - Vec2::new(rounding, rounding);
                if min(half.x, half.y) < SHORTEST_LINE {
                    self.rounded(&[-half, half], rounding)?;
                } else {
                    let mirrored = Vec2::new(half.x, -half.y);
                    // Mirroring changes nothing, and a plain box is known by the order of its corners.
                    self.scale = Vec2::new(scale.x.abs(), scale.y.abs());
                    self.rounded(&[-half, mirrored, half, -mirrored], rounding)?;
                }
            }
            Shape::Polygon { ref points, ref holes, rounding } => {
                // Sharp outlines are stretched before they are cut, which gives fatter pieces.
                let first =
                    if rounding == 0.0 { std::mem::replace(&mut self.scale, UNSCALED) } else { UNSCALED };
                for convex in outline::polygon_pieces(points, holes, first)? {
                    self.rounded(&convex, rounding)?;
                }
            }
            Shape::Chain { ref points, closed, one_way } => {
                let ends = points.iter().cycle().skip(1).take(points.len() - usize::from(!closed));
                for (&from, &to) in points.iter().zip(ends).filter(|(a, b)| a.distance(**b) >= SHORTEST_LINE)
                {
                    self.line(from, to, wire, one_way);
                }
            }
            Shape::Arc { radius, start, end } if scale.x.abs() == scale.y.abs() => {
                let turn = if scale.x < 0.0 { PI } else { 0.0 };
                let ends =
                    if scale.x == scale.y { [start + turn, end + turn] } else { [turn - end, turn - start] };
                self.arc(Vec2::ZERO, radius * scale.x.abs(), ends, wire)?
            }
            Shape::Arc { radius, start, end } => {
                self.strokes(&path::stretched_arc(radius, start, sweep(start, end), scale), wire)?
            }
            Shape::Path { ref data, solid: false, tolerance, .. } => {
                self.strokes(&path::strokes(data, scale, tolerance)?, wire)?
            }
            Shape::Path { ref data, solid: true, fill_rule, tolerance } => {
                for convex in outline::path_pieces(&path::rings(data, scale, tolerance)?, fill_rule)? {
                    self.polygon(&convex, 0.0);
                }
            }
        }
        self.check_count()
    }

    #[inline(never)]
    fn strokes(&mut self, strokes: &[Stroke], wire: f64) -> Result<()> {
        for &stroke in strokes {
            match stroke {
                Stroke::Line { from, to } => self.capsule(from, to, wire, false),
                Stroke::Arc { centre, radius, start, end } => self.arc(centre, radius, [start, end], wire)?,
            }
        }
        Ok(())
    }

    /// Scales a line. A mirrored one runs the other way, so that its solid side is mirrored too.
    #[inline(never)]
    fn line(&mut self, from: Vec2, to: Vec2, wire: f64, one_way: bool) {
        let (from, to) = if self.scale.x * self.scale.y < 0.0 { (to, from) } else { (from, to) };
        self.capsule(from.stretch(self.scale), to.stretch(self.scale), wire, one_way);
    }

    /// Scales all that is within `radius` of a point, a line or a convex outline.
    #[inline(never)]
    fn rounded(&mut self, core: &[Vec2], radius: f64) -> Result<()> {
        let scale = self.scale;
        let core =
            if matches!(*core, [from, to] if from.distance(to) < SHORTEST_LINE) { &core[..1] } else { core };
        if radius > 0.0 && scale.x.abs() != scale.y.abs() {
            let outline = grown(core, radius, max(scale.x.abs(), scale.y.abs()));
            for convex in outline::polygon_pieces(&outline, &[], scale)? {
                self.polygon(&convex, 0.0);
            }
        } else if core.len() < 3 {
            self.line(core[0], core[core.len() - 1], radius * scale.x.abs(), false);
        } else {
            let mut points = core.to_vec();
            points.iter_mut().for_each(|point| *point = point.stretch(scale));
            if scale.x * scale.y < 0.0 {
                points.reverse();
            }
            self.polygon(&points, radius * scale.x.abs());
        }
        self.check_count()
    }

    #[inline(never)]
    fn check_count(&self) -> Result<()> {
        if self.pieces.len() > MOST_PIECES {
            return Err(Error::invalid(
                "type",
                format!("is too detailed: a body has at most {MOST_PIECES} pieces"),
            ));
        }
        Ok(())
    }

    #[inline(never)]
    fn push(&mut self, form: Form, radius: f64) {
        self.pieces.push(Piece::new(form, radius, self.part));
    }

    #[inline(never)]
    fn capsule(&mut self, from: Vec2, to: Vec2, radius: f64, one_way: bool) {
        if from.distance(to) < SHORTEST_LINE {
            return self.push(Form::Point(self.pose.to_world(from)), radius);
        }
        let mut hull = Hull::line(self.pose.to_world(from), self.pose.to_world(to));
        hull.one_way = one_way;
        self.push(Form::Hull(hull), radius);
    }

    #[inline(never)]
    fn polygon(&mut self, points: &[Vec2], radius: f64) {
        let points: Vec<Vec2> = points.iter().map(|&point| self.pose.to_world(point)).collect();
        self.push(Form::Hull(Hull::polygon(&points)), radius);
    }

    fn arc(&mut self, centre: Vec2, radius: f64, [start, end]: [f64; 2], wire: f64) -> Result<()> {
        let sweep = sweep(start, end);
        let (centre, start) = (self.pose.to_world(centre), start + self.pose.angle);
        let direction = |share: f64| Vec2::from_angle(start + sweep * share);
        self.push(
            Form::Arc(Box::new(ArcForm { centre, radius, ends: [0.0, 1.0].map(direction), sweep })),
            wire,
        );

        // A chord over an angle θ lies r θ² / 8 from its arc.
        let facet_angle = min((8.0 * FACET_ERROR / radius).sqrt(), WIDEST_FACET);
        let count = clamp((sweep / facet_angle).ceil(), 1.0, MOST_FACETS);
        for index in 0..count as u32 {
            let [from, to] =
                [index, index + 1].map(|end| centre + direction(f64::from(end) / count) * radius);
            let mut hull = Hull::line(from, to);
            hull.facet = true;
            self.push(Form::Hull(hull), wire);
        }
        self.check_count()
    }
}

/// The angle from `start` clockwise to `end`.
fn sweep(start: f64, end: f64) -> f64 {
    let span = end - start;
    // Ends given in degrees can miss a full turn by a rounding error.
    if span.abs() >= TAU - PARALLEL {
        TAU
    } else if span < 0.0 {
        span + TAU
    } else {
        span
    }
}

/// The outline at `radius` round a convex core, in facets fine enough to be magnified by `zoom`.
fn grown(core: &[Vec2], radius: f64, zoom: f64) -> Vec<Vec2> {
    let widest = clamp((8.0 * FACET_ERROR / (radius * zoom)).sqrt(), TAU / MOST_FACETS, WIDEST_FACET);
    let (count, mut outline) = (core.len(), Vec::new());
    for (index, &corner) in core.iter().enumerate() {
        let (before, after) =
            (corner - core[(index + count - 1) % count], core[(index + 1) % count] - corner);
        let (start, sweep, facets) = if count == 1 {
            // A facet at each end of each axis lets an ellipse lie level.
            (0.0, TAU, 4.0 * (0.25 * TAU / widest).ceil())
        } else {
            let sweep = after.unturn(before).angle().abs();
            ((-before.perp()).angle(), sweep, (sweep / widest).ceil())
        };
        let step = sweep / facets;
        let half = Vec2::from_angle(0.5 * step);
        for facet in 0..facets as u32 {
            // Corners beside a straight side are in line with it. The rest lie as far out as keeps the area.
            let is_end = count > 1 && (facet == 0 || facet + 1 == facets as u32);
            let out = if is_end { 1.0 / half.x } else { (0.5 * step / (half.x * half.y)).sqrt() };
            outline.push(corner + Vec2::from_angle(start + step * (f64::from(facet) + 0.5)) * (radius * out));
        }
    }
    outline
}

/// What some rounded hulls cover between them, as sharp ones that don't overlap; nothing if that is too detailed.
pub(super) fn union(pieces: &[Piece]) -> Option<Vec<Piece>> {
    let mut rings = Vec::new();
    for Piece { form, radius, .. } in pieces {
        let Form::Hull(hull) = form else { return None };
        let core: Vec<Vec2> = hull.corners().iter().map(|corner| corner.point).collect();
        rings.push(if *radius > 0.0 { grown(&core, *radius, 1.0) } else { core });
    }
    let convex = outline::path_pieces(&rings, FillRule::NonZero).ok()?;
    Some(convex.iter().map(|points| Piece::new(Form::Hull(Hull::polygon(points)), 0.0, 0)).collect())
}
