//! The numerical kernels, against closed forms and against slow, plain methods.

mod casts;
mod distance;
mod manifolds;
mod wide;

use super::{Collider, Form, Frame, Manifold, Piece, Placed, Separation, separation};
use crate::{Part, Shape, Vec2};
use proptest::prelude::*;

/// A convex shape somewhere in the world.
#[derive(Clone, Debug)]
struct Solid {
    piece: Piece,
    frame: Frame,
}

impl Solid {
    fn new(shape: Shape, position: impl Into<Vec2>, angle: f64) -> Self {
        let piece = Collider::cut(&[Part::new(shape)], Vec2::ZERO, false).unwrap().swap_remove(0);
        Self { piece, frame: Frame { centre: position.into(), rotation: Vec2::from_angle(angle) } }
    }

    fn upright(shape: Shape, position: [f64; 2]) -> Self {
        Self::new(shape, position, 0.0)
    }

    fn placed(&self) -> Placed<'_> {
        Placed { piece: &self.piece, frame: self.frame }
    }

    fn shifted(&self, shift: Vec2) -> Self {
        Self { frame: Frame { centre: self.frame.centre + shift, ..self.frame }, ..self.clone() }
    }

    fn separation(&self, other: &Self) -> Separation {
        separation(self.placed(), other.placed())
    }

    fn manifold(&self, other: &Self) -> Manifold {
        Manifold::new(&[self.placed(), other.placed()], &self.separation(other))
    }

    /// The corners that its radius is measured from.
    fn core(&self) -> Vec<Vec2> {
        match &self.piece.form {
            Form::Point(point) => vec![self.frame.to_world(*point)],
            Form::Hull(hull) => {
                hull.corners().iter().map(|corner| self.frame.to_world(corner.point)).collect()
            }
            Form::Arc(_) => unreachable!("an arc is not convex"),
        }
    }

    /// How far it reaches along a unit vector.
    fn support(&self, direction: Vec2) -> f64 {
        self.core().iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max) + self.piece.radius
    }

    /// The signed distance between two convex sets is their greatest gap along any direction. The best direction is
    /// along or across the line between two corners, so this tries all of those.
    fn exact_gap(&self, other: &Self) -> f64 {
        let points = [self.core(), other.core()].concat();
        let lines =
            points.iter().flat_map(|&a| points.iter().map(move |&b| (b - a).split_or(Vec2::new(1.0, 0.0)).0));
        let gap = |direction: Vec2| -other.support(-direction) - self.support(direction);
        lines.flat_map(|line| [gap(line), gap(line.perp())]).fold(f64::MIN, f64::max)
    }

    /// How far a point is outside it.
    fn height_of(&self, point: Vec2) -> f64 {
        self.exact_gap(&Self::new(Shape::circle(1.0), point, 0.0)) + 1.0
    }
}

fn any_convex_shape() -> impl Strategy<Value = Shape> {
    let size = || 2.0..30.0_f64;
    let polygon =
        (3..=8_u32, size(), size(), prop_oneof![Just(0.0), 0.5..4.0]).prop_map(|(count, x, y, rounding)| {
            let corner =
                |index| Vec2::from_angle(std::f64::consts::TAU * f64::from(index) / f64::from(count));
            Shape::rounded_polygon((0..count).map(corner).map(|at| [at.x * x, at.y * y]), rounding)
        });
    prop_oneof![
        size().prop_map(Shape::circle),
        (size(), size()).prop_map(|(width, height)| Shape::rect(width, height)),
        (size(), 1.0..9.0).prop_map(|(half, radius)| Shape::capsule([-half, 0.0], [half, 0.0], radius)),
        size().prop_map(|half| Shape::line([-half, 0.0], [half, 0.0])),
        polygon,
    ]
}

fn any_solid() -> impl Strategy<Value = Solid> {
    (any_convex_shape(), [-30.0..30.0, -30.0..30.0], 0.0..6.3)
        .prop_map(|(shape, position, angle): (_, [f64; 2], _)| Solid::new(shape, position, angle))
}

/// Slides the second along their normal until the gap is about this.
fn bring_to(gap: f64, a: &Solid, b: &Solid) -> Solid {
    (0..20).fold(b.clone(), |b, _| {
        let apart = a.separation(&b);
        b.shifted(apart.normal * (gap - apart.gap))
    })
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 2000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
