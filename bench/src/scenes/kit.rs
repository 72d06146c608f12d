//! What scenes are made from.

use std::f64::consts::TAU;

use crate::layout::{Layout, Outline, Piece, Point, Surface, rotate};

pub const GRAVITY: f64 = 720.0;
pub const GRIP: Surface = Surface { bounce: 0.0, friction: 0.5 };
pub const SLICK: Surface = Surface { bounce: 0.0, friction: 0.0 };

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + self.0.f64() * (high - low)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    pub fn toss(&mut self) -> bool {
        self.0.bool()
    }

    pub fn velocity(&mut self, speed: f64) -> Point {
        rotate([speed, 0.0], self.between(0.0, TAU))
    }
}

/// `[column, row]`, a row at a time.
pub fn cells(columns: usize, rows: usize) -> impl Iterator<Item = Point> {
    (0..columns * rows).map(move |index| [(index % columns) as f64, (index / columns) as f64])
}

/// A convex outline of 3 to 8 corners.
pub fn stone(dice: &mut Dice, radius: f64) -> Outline {
    let count = 3 + dice.below(6);
    let corner =
        |index| rotate([radius, 0.0], TAU * (index as f64 + dice.between(-0.25, 0.25)) / count as f64);
    Outline::Polygon((0..count).map(corner).collect())
}

/// A ball, box, capsule or stone, within `reach` of its position.
pub fn oddment(dice: &mut Dice, at: Point, reach: f64, surface: Surface) -> Piece {
    let size = reach * dice.between(0.6, 1.0);
    let outline = match dice.below(4) {
        0 => Outline::ball(size),
        1 => Outline::rect([1.6 * size, 1.2 * size]),
        2 => Outline::Capsule { from: [-0.55 * size, 0.0], to: [0.55 * size, 0.0], radius: 0.45 * size },
        _ => stone(dice, size),
    };
    Piece { angle: dice.between(0.0, TAU), ..Piece::new(outline, at, surface) }
}

/// Ten capsules on nine hinges with limits, 96 px tall. Its parts meet each other unless they are hinged.
pub fn add_ragdoll(layout: &mut Layout, hips: Point, velocity: Point) {
    let mut limb = |[x, y]: Point, length: f64, radius: f64, parent: Option<(usize, [f64; 2])>| {
        let root = [hips[0] + x, hips[1] + y];
        let outline =
            Outline::Capsule { from: [0.0, 0.5 * radius.copysign(length)], to: [0.0, length], radius };
        let index = layout.add(Piece { velocity, ..Piece::new(outline, root, GRIP) });
        if let Some((parent, limits)) = parent {
            layout.pin([index, parent], root).limits = Some(limits);
        }
        index
    };
    let trunk = limb([0.0, 0.0], -28.0, 7.0, None);
    limb([0.0, -38.0], -6.0, 6.0, Some((trunk, [-0.6, 0.6])));
    for side in [-1.0, 1.0] {
        let arm = limb([11.0 * side, -28.0], 14.0, 3.0, Some((trunk, [-2.5, 2.5])));
        limb([11.0 * side, -12.0], 13.0, 2.5, Some((arm, [-2.0, 0.1])));
        let thigh = limb([4.5 * side, 4.0], 19.0, 4.0, Some((trunk, [-1.2, 1.2])));
        limb([4.5 * side, 26.0], 19.0, 3.5, Some((thigh, [-0.1, 2.0])));
    }
}
