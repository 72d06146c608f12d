//! Crowds that machinery, a missile or their own speed keeps moving.

use super::kit::{Dice, GRAVITY, GRIP, SLICK, cells};
use crate::layout::{Kind, Layout, Outline, Piece, Surface};

pub fn drum(dice: &mut Dice, side: usize) -> Layout {
    let (half, middle) = (10.0 * side as f64 + 20.0, 0.5 * side as f64);
    let walls = [-half, half].into_iter().flat_map(|offset| {
        [
            Outline::Box { centre: [offset, 0.0], size: [20.0, 2.0 * half] },
            Outline::Box { centre: [0.0, offset], size: [2.0 * half, 20.0] },
        ]
    });
    let mut layout = Layout::open(GRAVITY);
    layout.add(Piece {
        kind: Kind::Kinematic,
        spin: 0.45,
        ..Piece::compound(walls.collect(), [0.0; 2], GRIP)
    });
    for [column, row] in cells(side, side) {
        let at = [18.0 * (column - middle) + dice.between(-1.0, 1.0), 18.0 * (row - middle)];
        layout.add(Piece::block(at, [12.0; 2], GRIP));
    }
    layout
}

pub fn wreck(dice: &mut Dice, rows: usize) -> Layout {
    let mut layout = Layout::open(0.0);
    let missile = Piece::block([0.0, dice.between(-5.0, 5.0)], [200.0; 2], GRIP);
    layout.add(Piece { velocity: [2000.0, 0.0], density: 8.0, ..missile });
    for [column, row] in cells(60, rows) {
        layout.add(Piece::block([400.0 + 20.0 * column, 20.0 * row - 10.0 * rows as f64], [20.0; 2], GRIP));
    }
    layout
}

/// Upright walkers slide over hills of tiles, 12 deep. The ten columns at each end start empty.
pub fn tiles(dice: &mut Dice, columns: usize) -> Layout {
    let columns = columns.max(21);
    let mut layout = Layout::open(GRAVITY);
    for x in [0.0, 32.0 * (columns - 1) as f64] {
        layout.add(Piece::line([x, -900.0], [x, 400.0], SLICK));
    }
    for [column, row] in cells(columns, 12) {
        let top = (3.0 * libm::sin(column / 9.0) + 2.0 * libm::sin(column / 4.0)).round();
        layout.add(Piece::block([32.0 * column, 32.0 * (top + row)], [32.0; 2], GRIP).fixed());
    }
    for [column, row] in cells(columns - 20, 3) {
        let outline = Outline::Capsule { from: [0.0, -8.0], to: [0.0, 8.0], radius: 9.0 };
        let walker = Piece::new(outline, [32.0 * (column + 10.0), -260.0 - 50.0 * row], SLICK);
        layout.add(Piece { fixed_rotation: true, velocity: [dice.between(-200.0, 200.0), 0.0], ..walker });
    }
    layout
}

pub fn mixer(dice: &mut Dice, columns: usize, blades: usize) -> Layout {
    let (width, soft) = (13.0 * columns as f64 + 7.0, Surface { bounce: 0.2, friction: 0.3 });
    let mut layout = Layout::room([width, 1000.0], GRAVITY, soft);
    for [index, _] in cells(blades, 1) {
        let at = [width * (index + 0.5) / blades as f64, 800.0];
        let blade = Piece::block(at, [(width - 40.0).clamp(10.0, 340.0), 16.0], soft);
        layout.add(Piece { kind: Kind::Kinematic, spin: 2.0, ..blade });
    }
    for [column, row] in cells(columns, 50) {
        let at = [10.0 + 13.0 * column + dice.between(-0.4, 0.4), 760.0 - 13.0 * row];
        layout.add(Piece::ball(at, dice.between(4.0, 6.0), soft));
    }
    layout
}
