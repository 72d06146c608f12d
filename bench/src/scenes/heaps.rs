//! Heaps and stacks of loose bodies of every shape.

use std::f64::consts::TAU;

use super::kit::{Dice, GRAVITY, GRIP, cells, oddment, stone};
use crate::layout::{Layout, Outline, Piece, Point, Surface};

/// Fills a room 1,000 px high from the bottom, with a piece in each square cell.
fn filled(
    columns: usize,
    rows: usize,
    pitch: f64,
    floor_gap: f64,
    mut make: impl FnMut(Point) -> Piece,
) -> Layout {
    let mut layout = Layout::room([pitch * columns as f64 + 6.0, 1000.0], GRAVITY, GRIP);
    for [column, row] in cells(columns, rows) {
        layout.add(make([3.0 + pitch * (column + 0.5), 1000.0 - floor_gap - pitch * row]));
    }
    layout
}

pub fn stones(dice: &mut Dice, columns: usize) -> Layout {
    filled(columns, 40, 22.0, 15.0, |at| {
        let radius = dice.between(6.0, 10.0);
        Piece::new(stone(dice, radius), at, GRIP)
    })
}

pub fn pills(dice: &mut Dice, columns: usize) -> Layout {
    filled(columns, 40, 24.0, 15.0, |at| {
        let outline = Outline::Capsule { from: [-6.0, 0.0], to: [6.0, 0.0], radius: dice.between(3.0, 5.0) };
        Piece { angle: dice.between(0.0, 3.0), ..Piece::new(outline, at, GRIP) }
    })
}

/// Fills a room with randomly turned copies of some compound shapes.
fn compounds(dice: &mut Dice, columns: usize, rows: usize, pitch: f64, kinds: &[Vec<Outline>]) -> Layout {
    filled(columns, rows, pitch, 25.0, |at| {
        let outlines = kinds[dice.below(kinds.len())].clone();
        Piece { angle: dice.between(0.0, TAU), ..Piece::compound(outlines, at, GRIP) }
    })
}

/// L, T, U and E.
pub fn letters(dice: &mut Dice, columns: usize) -> Layout {
    let bar = |x, y, width| Outline::Box { centre: [x, y], size: [width, 6.0] };
    let stem = |x, y, height| Outline::Box { centre: [x, y], size: [6.0, height] };
    let glyphs = [
        vec![stem(-9.0, 0.0, 30.0), bar(3.0, 12.0, 18.0)],
        vec![bar(0.0, -12.0, 24.0), stem(0.0, 3.0, 24.0)],
        vec![stem(-9.0, 0.0, 30.0), stem(9.0, 0.0, 30.0), bar(0.0, 12.0, 12.0)],
        vec![stem(-9.0, 0.0, 30.0), bar(3.0, -12.0, 18.0), bar(3.0, 0.0, 18.0), bar(3.0, 12.0, 18.0)],
    ];
    compounds(dice, columns, 20, 42.0, &glyphs)
}

/// Peanuts, lollipops and mallets.
pub fn pairs(dice: &mut Dice, columns: usize) -> Layout {
    let ball = |x| Outline::Ball { centre: [x, 0.0], radius: 6.0 };
    let kinds = [
        vec![ball(-5.0), ball(5.0)],
        vec![Outline::Box { centre: [-5.0, 0.0], size: [14.0, 4.0] }, ball(6.0)],
        vec![
            Outline::Capsule { from: [-10.0, 0.0], to: [4.0, 0.0], radius: 2.0 },
            Outline::Box { centre: [7.0, 0.0], size: [7.0, 14.0] },
        ],
    ];
    compounds(dice, columns, 30, 27.0, &kinds)
}

/// A small level: bodies of every shape are thrown over two ramps.
pub fn medley(dice: &mut Dice, columns: usize) -> Layout {
    let (width, wood) = (80.0 * columns as f64, Surface { bounce: 0.3, friction: 0.4 });
    let mut layout = Layout::room([width, 900.0], GRAVITY, wood);
    layout.add(Piece::line([0.0, 480.0], [0.4 * width, 480.0 + 0.15 * width.min(800.0)], wood));
    layout.add(Piece::line([width, 560.0], [0.6 * width, 560.0 + 0.15 * width.min(800.0)], wood));
    for [column, row] in cells(columns, 10) {
        let piece = oddment(dice, [40.0 + 80.0 * column, 30.0 + 44.0 * row], 20.0, wood);
        layout.add(Piece { velocity: dice.velocity(100.0), ..piece });
    }
    layout
}

pub fn pit(dice: &mut Dice, columns: usize) -> Layout {
    let lively = Surface { bounce: 0.8, friction: 0.1 };
    let mut layout = Layout::room([15.0 * columns as f64 + 7.0, 800.0], GRAVITY, lively);
    for [column, row] in cells(columns, 40) {
        let at = [11.0 + 15.0 * column + dice.between(-1.0, 1.0), 780.0 - 15.0 * row];
        layout.add(Piece::ball(at, dice.between(4.0, 6.0), lively));
    }
    layout
}

pub fn tower(base: usize) -> Layout {
    let (stone, width) = (Surface { bounce: 0.0, friction: 0.6 }, base as f64);
    let mut layout = Layout::open(GRAVITY);
    layout.add(Piece::line([-200.0, 0.0], [20.0 * width + 200.0, 0.0], stone));
    for [column, row] in cells(base, base).filter(|[column, row]| column + row < width) {
        layout.add(Piece::block([20.0 * column + 10.0 * row, -10.0 - 20.0 * row], [20.0; 2], stone));
    }
    layout
}
