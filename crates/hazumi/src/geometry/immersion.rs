//! How much of a piece lies inside another: convex outlines clipped by Sutherland and Hodgman's method.

use super::piece::{Form, Placed};
use crate::Vec2;
use std::f64::consts::TAU;

/// A full turn of a round outline has this many sides.
const SIDES: f64 = 32.0;
/// Their corners lie this much farther out than the curve, which gives them its area.
const BULGE: f64 = 1.003_222_4;

/// A convex outline, clockwise on screen, from some origin near it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline(Vec<Vec2>);

impl Outline {
    /// An arc has none, since its facets stand for it.
    pub fn of(Placed { piece, frame }: Placed, origin: Vec2) -> Self {
        let mut points = Vec::new();
        let mut round = |corner: Vec2, first: Vec2, sweep: f64| {
            let (corner, count) = (frame.to_world(corner) - origin, (sweep / TAU * SIDES).ceil());
            if piece.radius == 0.0 || count == 0.0 {
                return points.push(corner + first * piece.radius);
            }
            let turn = Vec2::from_angle(sweep / count);
            let mut arm = first * (piece.radius * if sweep == TAU { BULGE } else { 1.0 });
            for _ in 0..count as u32 + u32::from(sweep < TAU) {
                points.push(corner + arm);
                arm = arm.turn(turn);
            }
        };
        match &piece.form {
            // Its sides do not turn with it, so a ball feels no torque from them.
            Form::Point(centre) => round(*centre, Vec2::new(1.0, 0.0), TAU),
            Form::Hull(hull) => {
                let mut before = hull.corners()[hull.corners().len() - 1].normal;
                for corner in hull.corners() {
                    let sweep =
                        if piece.radius > 0.0 { corner.normal.unturn(before).angle().abs() } else { 0.0 };
                    round(corner.point, before.turn(frame.rotation), sweep);
                    before = corner.normal;
                }
            }
            Form::Arc(_) => {}
        }
        Self(points)
    }

    /// Its area, and the first moment of that about the origin.
    pub fn moments(&self) -> (f64, Vec2) {
        self.edges().fold((0.0, Vec2::ZERO), |(area, moment), [from, to]| {
            let triangle = 0.5 * from.cross(to);
            (area + triangle, moment + (from + to) * (triangle / 3.0))
        })
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        (0..self.0.len()).map(|index| [self.0[index], self.0[(index + 1) % self.0.len()]])
    }

    /// Keeps what lies behind the line through `point`.
    fn clip(&mut self, point: Vec2, outward: Vec2) {
        let height = |at: Vec2| (at - point).dot(outward);
        if self.0.iter().all(|&at| height(at) <= 0.0) {
            return;
        }
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for [from, to] in self.edges() {
            let (first, second) = (height(from), height(to));
            kept.extend((first <= 0.0).then_some(from));
            kept.extend(((first <= 0.0) != (second <= 0.0)).then(|| from.lerp(to, first / (first - second))));
        }
        self.0 = kept;
    }
}

/// The area of an outline that lies inside a piece, and its first moment. `origin` is the outline's.
pub(crate) fn wetted(outline: &Outline, fluid: Placed, origin: Vec2) -> (f64, Vec2) {
    let mut wet = outline.clone();
    match &fluid.piece.form {
        Form::Hull(hull) if fluid.piece.radius == 0.0 => {
            for corner in hull.corners() {
                wet.clip(
                    fluid.frame.to_world(corner.point) - origin,
                    corner.normal.turn(fluid.frame.rotation),
                );
            }
        }
        // A sea round a planet is smooth: its sides are tangents, which start from the one nearest the body.
        Form::Point(centre) => {
            let centre = fluid.frame.to_world(*centre) - origin;
            let (mut outward, turn) =
                ((-centre).split_or(Vec2::new(1.0, 0.0)).0, Vec2::from_angle(TAU / SIDES));
            for _ in 0..SIDES as u32 {
                wet.clip(centre + outward * fluid.piece.radius, outward);
                outward = outward.turn(turn);
            }
        }
        Form::Hull(_) => {
            Outline::of(fluid, origin).edges().for_each(|[from, to]| wet.clip(from, (from - to).perp()))
        }
        Form::Arc(_) => wet.0.clear(),
    }
    wet.moments()
}
