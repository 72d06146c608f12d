//! Rigidly joined bodies act as one, and their joints report what they bear.

use crate::kit::*;

/// Welds pieces 20 px long into a level beam, held at its left end, whose last piece is `tip` times as dense.
fn assert_beam_holds(step_rate: f64, piece: &Shape, count: u32, tip: f64) {
    let (mut world, mut last) = (game(G, step_rate), End::Point(Vec2::ZERO));
    for (number, place) in (1..).zip(lattice([10.0, 0.0], [20.0, 0.0], count, 1)) {
        let id = world.put(loose(piece, place).density(if number == count { tip } else { 1.0 }));
        world.join(JointDef::weld(id, last).anchor_a([-10.0, 0.0]));
        last = id.into();
    }
    let droop = world
        .worst(world.steps_in(5.0), |world| greatest(world.bodies().map(|body| body.position().y.abs())));
    assert!(droop <= 2.0, "{droop} px");
}

#[test]
fn a_beam_of_60_pieces_holds_level() {
    assert_beam_holds(60.0, &Shape::rect(20.0, 6.0), 60, 1.0);
}

#[test]
fn a_beam_of_100_pieces_holds_level_at_30_steps_a_second() {
    assert_beam_holds(30.0, &Shape::rect(20.0, 6.0), 100, 1.0);
}

#[test]
fn a_jib_of_30_capsules_holds_a_heavy_tip_level() {
    assert_beam_holds(60.0, &pill(20.0, 6.0), 30, 50.0);
}

/// Drops a symmetric row of joined feet, 16 px tall, by 200 px. It should leave level at 0.8 of its speed.
fn land_level(step_rate: f64, foot: &Shape, count: u32, kind: JointKind) {
    seeded(4, |random| {
        let mut world = game(G, step_rate);
        world.put(ground());
        let feet: Vec<_> = lattice([0.0, -208.0], [random.between(30.0, 60.0), 0.0], count, 1)
            .map(|place| world.put(loose(foot, place).bounce(0.8)))
            .collect();
        for pair in feet.windows(2) {
            world.join(JointDef::new(kind, pair[1], pair[0]));
        }
        world.run(world.steps_in(0.8));
        let [first, last] = [feet[0], feet[feet.len() - 1]].map(|id| world.get(id));
        let turning = (last.velocity().y - first.velocity().y) / (last.position().x - first.position().x);
        assert_near(turning, 0.0, 0.05);
        assert_near(first.spin(), 0.0, 0.05);
        let landing = (2.0 * 200.0 / G).sqrt();
        let rising = G * (0.8 * landing - (world.time() - landing));
        assert_near(-first.velocity().y, rising, 0.05 * rising);
    });
}

#[test]
fn two_welded_balls_that_land_level_leave_level() {
    land_level(60.0, &Shape::circle(8.0), 2, JointKind::Weld);
}

#[test]
fn two_balls_on_a_rod_that_land_level_leave_level() {
    land_level(60.0, &Shape::circle(8.0), 2, JointKind::Rod);
}

#[test]
fn two_welded_boxes_that_land_level_leave_level_at_30_steps_a_second() {
    land_level(30.0, &Shape::rect(16.0, 16.0), 2, JointKind::Weld);
}

#[test]
fn four_welded_balls_that_land_level_leave_level() {
    land_level(60.0, &Shape::circle(8.0), 4, JointKind::Weld);
}

/// A bar held at the origin stops a falling body dead, so the joint takes all of that body's momentum.
fn assert_reports_hit(step_rate: f64, striker: &Shape, hold: impl Fn(BodyId) -> JointDef) {
    seeded(4, |random| {
        let mut world = game(0.0, step_rate);
        let bar = world.put(loose(&Shape::rect(100.0, 10.0), [50.0, 0.0]));
        let joint = world.join(hold(bar).anchor_a([-50.0, 0.0]));
        let (arm, speed) = (random.between(40.0, 88.0), random.between(200.0, 600.0));
        let id = world.put(loose(striker, [arm, -60.0]).velocity([0.0, speed]));
        let (mut impulse, mut angular_impulse) = (Vec2::ZERO, 0.0);
        for _ in 0..world.steps_in(0.5) {
            world.step();
            let state = world.joint_state(joint).unwrap();
            impulse += state.force / step_rate;
            angular_impulse += state.torque / step_rate;
        }
        let momentum = world.get(id).mass() * speed;
        assert_at(impulse / momentum, [0.0, -1.0], 0.05);
        assert_near(angular_impulse / (momentum * arm), -1.0, 0.05);
    });
}

#[test]
fn a_weld_reports_the_force_and_torque_of_a_hit() {
    assert_reports_hit(60.0, &Shape::circle(10.0), |bar| JointDef::weld(bar, [0.0, 0.0]));
}

#[test]
fn a_weld_reports_a_hit_by_a_box_at_144_steps_a_second() {
    assert_reports_hit(144.0, &Shape::rect(20.0, 20.0), |bar| JointDef::weld(bar, [0.0, 0.0]));
}

#[test]
fn a_hinge_at_its_limit_reports_the_force_and_torque_of_a_hit() {
    assert_reports_hit(60.0, &Shape::circle(10.0), |bar| {
        JointDef::hinge(bar, [0.0, 0.0]).limits([-1.0, 0.0])
    });
}

#[test]
fn a_welded_beam_holds_level_and_reports_its_load() {
    let (mut world, mut last) = (world(G), End::Point(Vec2::ZERO));
    let mut welds = Vec::new();
    for index in 0..8 {
        let id = world.put(block([10.0 + 20.0 * f64::from(index), 0.0], 20.0, 5.0));
        welds.push(world.join(JointDef::weld(id, last).anchor_a([-10.0, 0.0])));
        last = id.into();
    }
    world.run(120);
    assert_at(world.bodies().last().unwrap().position(), [150.0, 0.0], 0.1);
    let root = world.joint_state(welds[0]).unwrap();
    assert_at(root.force / (800.0 * G), [0.0, -1.0], 1e-3);
    assert_near(root.torque / (800.0 * G), -80.0, 0.1);
}
