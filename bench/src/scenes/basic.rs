//! Scenes of balls, boxes and springs, which every engine can run.

use std::f64::consts::PI;

use super::kit::{Dice, GRAVITY, SLICK, cells};
use crate::layout::{Layout, Link, Outline, Piece, Surface, Tuning};

const SAND: Surface = Surface { bounce: 0.2, friction: 0.3 };

pub fn pile(dice: &mut Dice, columns: usize, headroom: f64) -> Layout {
    let floor = 800.0 + headroom;
    let mut layout = Layout::room([13.0 * columns as f64 + 7.0, floor], GRAVITY, SAND);
    for [column, row] in cells(columns, 50) {
        let at = [10.0 + 13.0 * column + dice.between(-0.4, 0.4), floor - 10.0 - 13.0 * row];
        layout.pieces.push(Piece::ball(at, dice.between(4.0, 6.0), SAND));
    }
    layout
}

pub fn gas(dice: &mut Dice, side: usize) -> Layout {
    let elastic = Surface { bounce: 1.0, friction: 0.0 };
    let mut layout = Layout::room([20.0 * side as f64; 2], 0.0, elastic);
    for cell in cells(side, side) {
        let speed = dice.between(50.0, 300.0);
        let ball = Piece::ball(cell.map(|n| 10.0 + 20.0 * n), 4.0, elastic);
        layout.pieces.push(Piece { velocity: dice.velocity(speed), ..ball });
    }
    layout
}

pub fn plinko(dice: &mut Dice, columns: usize) -> Layout {
    let lively = Surface { bounce: 0.6, friction: 0.1 };
    let mut layout = Layout::room([40.0 * columns as f64, 2700.0], GRAVITY, lively);
    for [column, row] in cells(columns - 1, 40) {
        let at = [30.0 + 40.0 * column + 20.0 * (row % 2.0), 600.0 + 40.0 * row];
        layout.pieces.push(Piece::ball(at, 5.0, lively).fixed());
    }
    for [column, row] in cells(columns / 4, 4) {
        let (shift, tilt) = if row % 2.0 == 0.0 { (0.0, 12.5) } else { (40.0, -12.5) };
        let (left, middle) = (20.0 + 160.0 * column + shift, 2262.5 + 80.0 * row);
        layout.pieces.push(Piece::line([left, middle - tilt], [left + 90.0, middle + tilt], lively));
    }
    for [column, row] in cells(2 * columns - 1, 25) {
        let at = [20.0 * (column + 1.0) + dice.between(-3.0, 3.0), 20.0 * (row + 1.0)];
        layout.pieces.push(Piece::ball(at, 4.0, lively));
    }
    layout
}

pub fn net(dice: &mut Dice, columns: usize) -> Layout {
    let tuning = Tuning { frequency: 15.0, damping_ratio: 0.3 };
    let link = |a, b| Link { ends: [a, b], length: 12.0, tuning };
    let mut layout = Layout::open(100.0);
    for (index, cell) in cells(columns, 100).enumerate() {
        let mut knot = Piece::ball(cell.map(|n| 12.0 * n), 2.0, SLICK);
        if index < columns {
            knot = knot.fixed();
        } else {
            knot.velocity[0] = dice.between(-20.0, 20.0);
            layout.links.push(link(index, index - columns));
            if index % columns > 0 {
                layout.links.push(link(index, index - 1));
            }
        }
        layout.pieces.push(knot);
    }
    layout
}

pub fn pyramids(count: usize) -> Layout {
    let stone = Surface { bounce: 0.0, friction: 0.6 };
    let mut pieces = vec![Piece::line([-100.0, 0.0], [440.0 * count as f64, 0.0], stone)];
    for pyramid in 0..count {
        for [column, row] in cells(20, 20).filter(|[column, row]| column + row < 20.0) {
            let at = [440.0 * pyramid as f64 + 20.0 * column + 10.0 * row, -10.0 - 20.0 * row];
            pieces.push(Piece::block(at, [20.0; 2], stone));
        }
    }
    Layout { pieces, ..Layout::open(GRAVITY) }
}

pub fn rubble(dice: &mut Dice, columns: usize) -> Layout {
    let rough = Surface { bounce: 0.1, friction: 0.5 };
    let mut layout = Layout::room([18.0 * columns as f64 + 6.0, 1000.0], GRAVITY, rough);
    for [column, row] in cells(columns, 50) {
        let at = [12.0 + 18.0 * column, 985.0 - 18.0 * row];
        layout.pieces.push(if dice.toss() {
            Piece::ball(at, dice.between(4.0, 7.0), rough)
        } else {
            let size = [dice.between(8.0, 14.0), dice.between(6.0, 10.0)];
            Piece { angle: dice.between(0.0, PI), ..Piece::block(at, size, rough) }
        });
    }
    layout
}

pub fn ten(dice: &mut Dice) -> Layout {
    let rubber = Surface { bounce: 0.7, friction: 0.3 };
    let mut layout = Layout::room([400.0; 2], GRAVITY, rubber);
    for [column, row] in cells(5, 2) {
        let outline = if column == 2.0 { Outline::rect([30.0; 2]) } else { Outline::ball(15.0) };
        let piece = Piece::new(outline, [60.0 + 70.0 * column, 60.0 + 80.0 * row], rubber);
        layout.pieces.push(Piece { velocity: dice.velocity(200.0), ..piece });
    }
    layout
}

/// The pile with every tenth ball shrunk, and a row of ever larger ones dropped on it.
pub fn mixed_radii(dice: &mut Dice, columns: usize) -> Layout {
    let mut layout = pile(dice, columns, 300.0);
    for piece in layout.pieces.iter_mut().filter(|piece| piece.is_dynamic()).step_by(10) {
        piece.outlines = vec![Outline::ball(dice.between(2.0, 4.0))];
    }
    let mut left = 5.0;
    for radius in [200.0, 12.0, 25.0, 50.0, 100.0].into_iter().cycle() {
        if left + 2.0 * radius > 13.0 * columns as f64 {
            break;
        }
        layout.pieces.push(Piece::ball([left + radius, 440.0 - radius], radius, SAND));
        left += 2.0 * radius + 5.0;
    }
    layout
}

pub fn with_fast_ball(mut layout: Layout) -> Layout {
    if let Some(last) = layout.pieces.last_mut() {
        last.velocity = [-80_000.0, -60_000.0];
        last.surface = Surface { bounce: 1.0, friction: 0.0 };
    }
    layout
}

/// Takes out the last body, and gives its energy to the rest.
pub fn evened_out(mut layout: Layout) -> Layout {
    let energy = |layout: &Layout| {
        layout.pieces.iter().flat_map(|piece| piece.velocity).map(|part| part * part).sum::<f64>()
    };
    let total = energy(&layout);
    layout.pieces.pop();
    let factor = (total / energy(&layout)).sqrt();
    layout.pieces.iter_mut().for_each(|piece| piece.velocity = piece.velocity.map(|part| part * factor));
    layout
}
