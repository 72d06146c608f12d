//! A scene described for no engine in particular. Pixels, seconds, y down.

use serde::{Deserialize, Serialize};

pub const STEP_RATE: f64 = 60.0;

pub type Point = [f64; 2];

pub fn rotate([x, y]: Point, angle: f64) -> Point {
    let (sin, cos) = libm::sincos(angle);
    [x * cos - y * sin, x * sin + y * cos]
}

/// A shape, in its piece's frame.
#[derive(Clone, Serialize, Deserialize)]
pub enum Outline {
    Ball {
        centre: Point,
        radius: f64,
    },
    Box {
        centre: Point,
        size: Point,
    },
    Line {
        from: Point,
        to: Point,
    },
    Capsule {
        from: Point,
        to: Point,
        radius: f64,
    },
    /// Convex, with at most the 8 corners that Box2D allows.
    Polygon(Vec<Point>),
    /// Ground, from left to right, since Box2D's chains are solid from one side only.
    Chain(Vec<Point>),
    /// Everything below the x axis. Only Hazumi has it.
    Plane,
}

impl Outline {
    pub fn ball(radius: f64) -> Self {
        Self::Ball { centre: [0.0; 2], radius }
    }

    pub fn rect(size: Point) -> Self {
        Self::Box { centre: [0.0; 2], size }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Surface {
    pub bounce: f64,
    pub friction: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Dynamic,
    Fixed,
    Kinematic,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    pub outlines: Vec<Outline>,
    pub surface: Surface,
    pub kind: Kind,
    pub position: Point,
    pub angle: f64,
    pub velocity: Point,
    pub spin: f64,
    pub density: f64,
    pub fixed_rotation: bool,
    pub collides: bool,
}

impl Piece {
    pub fn compound(outlines: Vec<Outline>, position: Point, surface: Surface) -> Self {
        Self {
            outlines,
            surface,
            kind: Kind::Dynamic,
            position,
            angle: 0.0,
            velocity: [0.0; 2],
            spin: 0.0,
            density: 1.0,
            fixed_rotation: false,
            collides: true,
        }
    }

    pub fn new(outline: Outline, position: Point, surface: Surface) -> Self {
        Self::compound(vec![outline], position, surface)
    }

    pub fn ball(position: Point, radius: f64, surface: Surface) -> Self {
        Self::new(Outline::ball(radius), position, surface)
    }

    pub fn block(position: Point, size: Point, surface: Surface) -> Self {
        Self::new(Outline::rect(size), position, surface)
    }

    pub fn line(from: Point, to: Point, surface: Surface) -> Self {
        Self::new(Outline::Line { from, to }, [0.0; 2], surface).fixed()
    }

    pub fn fixed(self) -> Self {
        Self { kind: Kind::Fixed, ..self }
    }

    pub fn is_dynamic(&self) -> bool {
        self.kind == Kind::Dynamic
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Tuning {
    pub frequency: f64,
    pub damping_ratio: f64,
}

/// A spring between the pieces at two indices.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Link {
    pub ends: [usize; 2],
    pub length: f64,
    pub tuning: Tuning,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Motor {
    pub speed: f64,
    pub torque: f64,
}

/// A hinge, or with a suspension an upright wheel joint. The first end's motion is measured against the second's.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Joint {
    pub ends: [usize; 2],
    /// In each end's frame.
    pub anchors: [Point; 2],
    pub suspension: Option<Tuning>,
    /// Of a hinge's angle, or a wheel's travel.
    pub limits: Option<[f64; 2]>,
    pub motor: Option<Motor>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Layout {
    pub gravity: Point,
    pub pieces: Vec<Piece>,
    pub links: Vec<Link>,
    pub joints: Vec<Joint>,
}

impl Layout {
    /// Nothing yet, with gravity pulling down.
    pub fn open(gravity: f64) -> Self {
        Self { gravity: [0.0, gravity], ..Self::default() }
    }

    /// Four walls from the origin to `[width, height]`, with gravity pulling down.
    pub fn room([width, height]: Point, gravity: f64, surface: Surface) -> Self {
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height], [0.0, 0.0]];
        let pieces = corners.windows(2).map(|ends| Piece::line(ends[0], ends[1], surface)).collect();
        Self { pieces, ..Self::open(gravity) }
    }

    /// Gives the piece's index.
    pub fn add(&mut self, piece: Piece) -> usize {
        self.pieces.push(piece);
        self.pieces.len() - 1
    }

    /// Adds a free hinge at a point of the world, and lends it for setting the rest.
    pub fn pin(&mut self, ends: [usize; 2], [x, y]: Point) -> &mut Joint {
        let anchors = ends.map(|end| {
            let Piece { position, angle, .. } = self.pieces[end];
            rotate([x - position[0], y - position[1]], -angle)
        });
        let index = self.joints.len();
        self.joints.push(Joint { ends, anchors, suspension: None, limits: None, motor: None });
        &mut self.joints[index]
    }

    pub fn movers(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.is_dynamic()).count()
    }
}
