//! Scenes of hinges and wheels.

use super::kit::{Dice, GRAVITY, GRIP, SLICK, add_ragdoll, cells, oddment};
use crate::layout::{Layout, Motor, Outline, Piece, Surface, Tuning, rotate};

pub fn ragdolls(dice: &mut Dice, columns: usize) -> Layout {
    let mut layout = Layout::room([50.0 * columns as f64 + 30.0, 1200.0], GRAVITY, GRIP);
    for [column, row] in cells(columns, 8) {
        add_ragdoll(
            &mut layout,
            [40.0 + 50.0 * column, 1100.0 - 120.0 * row],
            [dice.between(-60.0, 60.0), 0.0],
        );
    }
    layout
}

/// A cloth of knots that touch nothing, hung from every seventh of its top row.
pub fn mesh(dice: &mut Dice, columns: usize) -> Layout {
    let mut layout = Layout::open(GRAVITY);
    for (index, cell) in cells(columns, 50).enumerate() {
        let [x, y] = cell.map(|n| 20.0 * n);
        let knot = Piece { collides: false, ..Piece::ball([x, y], 6.0, SLICK) };
        let is_hook = index < columns && index % 7 == 0;
        layout.add(if is_hook {
            knot.fixed()
        } else {
            Piece { velocity: [dice.between(-20.0, 20.0), 0.0], ..knot }
        });
        if index >= columns {
            layout.pin([index, index - columns], [x, y - 10.0]);
        }
        if index % columns > 0 {
            layout.pin(if is_hook { [index - 1, index] } else { [index, index - 1] }, [x - 10.0, y]);
        }
    }
    layout
}

pub fn cars(dice: &mut Dice, count: usize) -> Layout {
    let tyre = Surface { bounce: 0.0, friction: 0.9 };
    let hills = (0..10 * count + 200).map(|index| {
        let x = 25.0 * index as f64 - 200.0;
        [x, 30.0 * libm::sin(x / 170.0) + 12.0 * libm::sin(x / 53.0)]
    });
    let mut layout = Layout::open(GRAVITY);
    layout.add(Piece::new(Outline::Chain(hills.collect()), [0.0; 2], tyre).fixed());
    for index in 0..count {
        let x = 250.0 * index as f64 + dice.between(0.0, 20.0);
        let body = layout.add(Piece::block([x, -90.0], [80.0, 16.0], GRIP));
        for axle in [[x - 30.0, -70.0], [x + 30.0, -70.0]] {
            let wheel = layout.add(Piece::ball(axle, 14.0, tyre));
            let joint = layout.pin([wheel, body], axle);
            joint.suspension = Some(Tuning { frequency: 5.0, damping_ratio: 0.7 });
            joint.limits = Some([-10.0, 10.0]);
            joint.motor = Some(Motor { speed: 12.0, torque: 2e7 });
        }
    }
    layout
}

/// Bridges of 40 planks side by side, taut and slack in turn, with ten bodies dropped on each.
pub fn bridges(dice: &mut Dice, count: usize) -> Layout {
    let mut layout = Layout::open(GRAVITY);
    layout.add(Piece::line([-100.0, 300.0], [900.0 * count as f64, 300.0], GRIP));
    let post = |[x, y]: [f64; 2]| Piece::block([x, y - 100.0], [10.0, 210.0], GRIP).fixed();
    for index in 0..count {
        let (left, dip) = (900.0 * index as f64, if index % 2 == 0 { 0.4 } else { 0.0 });
        let mut end = [left, 0.0];
        let mut last = layout.add(post(end));
        for plank in 0..40 {
            let angle = dip * (1.0 - f64::from(plank) / 19.5);
            let [dx, dy] = rotate([10.0, 0.0], angle);
            let next =
                layout.add(Piece { angle, ..Piece::block([end[0] + dx, end[1] + dy], [20.0, 6.0], GRIP) });
            layout.pin([next, last], end);
            (last, end) = (next, [end[0] + 2.0 * dx, end[1] + 2.0 * dy]);
        }
        let far_post = layout.add(post(end));
        layout.pin([last, far_post], end);
        for [column, _] in cells(10, 1) {
            let at = [left + 75.0 + 70.0 * column, -dice.between(30.0, 120.0)];
            layout.add(oddment(dice, at, 16.0, GRIP));
        }
    }
    layout
}

/// Flights of 20 stairs side by side, with six dolls thrown down each.
pub fn stairs(dice: &mut Dice, flights: usize) -> Layout {
    let mut layout = Layout::room([900.0 * flights as f64, 1300.0], GRAVITY, GRIP);
    for [flight, _] in cells(flights, 1) {
        let left = 900.0 * flight;
        for [stair, _] in cells(20, 1) {
            let height = 600.0 - 30.0 * stair;
            let at = [left + 15.0 + 30.0 * stair, 1300.0 - 0.5 * height];
            layout.add(Piece::block(at, [30.0, height], GRIP).fixed());
        }
        for [column, row] in cells(2, 3) {
            let hips = [left + 40.0 + 60.0 * column, 630.0 - 120.0 * row];
            add_ragdoll(&mut layout, hips, [dice.between(40.0, 160.0), 0.0]);
        }
    }
    layout
}

/// A cross on a motorised hinge turns at the bottom of a bin, which `side` squared bodies fall into.
pub fn stirrer(dice: &mut Dice, side: usize) -> Layout {
    let width = 21.0 * side as f64 + 10.0;
    let (span, floor) = (0.6 * width, 1.7 * width + 30.0);
    let mut layout = Layout::room([width, floor], GRAVITY, GRIP);
    let hub = [0.5 * width, floor - 0.5 * span - 30.0];
    let post = layout.add(Piece::ball(hub, 4.0, GRIP).fixed());
    let blades = vec![Outline::rect([span, 14.0]), Outline::rect([14.0, span])];
    let cross = layout.add(Piece::compound(blades, hub, GRIP));
    layout.pin([cross, post], hub).motor = Some(Motor { speed: 1.0, torque: 1e12 });
    for [column, row] in cells(side, side) {
        layout.add(oddment(dice, [15.0 + 21.0 * column, floor - span - 45.0 - 21.0 * row], 10.0, GRIP));
    }
    layout
}
