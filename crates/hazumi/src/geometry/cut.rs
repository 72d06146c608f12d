//! Cuts a shape into pieces: circles, convex hulls and arcs, each with a radius.

use super::piece::{ArcForm, Form, Hull, Piece};
use crate::base::math::{clamp, min};
use crate::base::tolerance::PARALLEL;
use crate::geometry::shape::{SHORTEST_LINE, outline, path};
use crate::{Error, Part, Pose, Result, Shape, Stroke, Vec2};
use std::f64::consts::TAU;

/// Half the thickness of a line or arc on a dynamic body, in px.
const WIRE: f64 = 0.5;
/// How far an arc's facets may lie from it, in px.
const FACET_ERROR: f64 = 0.05;
/// A facet spans at most this many radians, so that a tiny ring is still round.
const WIDEST_FACET: f64 = 0.5;
const MOST_FACETS: f64 = 1024.0;
const MOST_PIECES: usize = 1_000_000;

pub(super) struct Cutter<'a> {
    pieces: &'a mut Vec<Piece>,
    /// The part's place, from the point that the pieces' coordinates start at.
    pose: Pose,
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
        Self { pieces, pose: Pose::new(part.position - origin, part.angle), part: index, dynamic }
            .shape(&part.shape)
            .map_err(|error| error.within("shape"))
    }

    fn shape(&mut self, shape: &Shape) -> Result<()> {
        let wire = if self.dynamic { WIRE } else { 0.0 };
        match *shape {
            Shape::Circle { radius } => self.capsule(Vec2::ZERO, Vec2::ZERO, radius, false),
            Shape::Line { from, to, one_way } => self.capsule(from, to, wire, one_way),
            Shape::Capsule { from, to, radius } => self.capsule(from, to, radius, false),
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
                let normal = Vec2::new(0.0, -1.0).rotate(self.pose.angle);
                self.push(Form::Hull(Hull::plane(self.pose.position, normal)), 0.0);
            }
            Shape::Box { size, rounding } => {
                let half = size * 0.5 - Vec2::new(rounding, rounding);
                if min(half.x, half.y) < SHORTEST_LINE {
                    self.capsule(-half, half, rounding, false);
                } else {
                    let mirrored = Vec2::new(half.x, -half.y);
                    self.polygon(&[-half, mirrored, half, -mirrored], rounding);
                }
            }
            Shape::Polygon { ref points, rounding } => {
                for convex in outline::convex_pieces(points)? {
                    self.polygon(&convex, rounding);
                }
            }
            Shape::Chain { ref points, closed, one_way } => {
                let ends = points.iter().cycle().skip(1).take(points.len() - usize::from(!closed));
                for (&from, &to) in points.iter().zip(ends).filter(|(a, b)| a.distance(**b) >= SHORTEST_LINE)
                {
                    self.capsule(from, to, wire, one_way);
                }
            }
            Shape::Arc { radius, start, end } => self.arc(Vec2::ZERO, radius, [start, end], wire)?,
            Shape::Path { ref data } => {
                for stroke in path::strokes(data)? {
                    match stroke {
                        Stroke::Line { from, to } => self.capsule(from, to, wire, false),
                        Stroke::Arc { centre, radius, start, end } => {
                            self.arc(centre, radius, [start, end], wire)?
                        }
                    }
                }
            }
        }
        self.check_count()
    }

    fn check_count(&self) -> Result<()> {
        if self.pieces.len() > MOST_PIECES {
            return Err(Error::invalid(
                "type",
                format!("is too detailed: a body has at most {MOST_PIECES} pieces"),
            ));
        }
        Ok(())
    }

    fn push(&mut self, form: Form, radius: f64) {
        self.pieces.push(Piece::new(form, radius, self.part));
    }

    fn capsule(&mut self, from: Vec2, to: Vec2, radius: f64, one_way: bool) {
        if from.distance(to) < SHORTEST_LINE {
            return self.push(Form::Point(self.pose.to_world(from)), radius);
        }
        let mut hull = Hull::line(self.pose.to_world(from), self.pose.to_world(to));
        hull.one_way = one_way;
        self.push(Form::Hull(hull), radius);
    }

    fn polygon(&mut self, points: &[Vec2], radius: f64) {
        let points: Vec<Vec2> = points.iter().map(|&point| self.pose.to_world(point)).collect();
        self.push(Form::Hull(Hull::polygon(&points)), radius);
    }

    fn arc(&mut self, centre: Vec2, radius: f64, [start, end]: [f64; 2], wire: f64) -> Result<()> {
        let span = end - start;
        // Ends given in degrees can miss a full turn by a rounding error.
        let sweep = if span.abs() >= TAU - PARALLEL {
            TAU
        } else if span < 0.0 {
            span + TAU
        } else {
            span
        };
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
