//! Motors drive as hard as they may, and stall before anything gives.

use crate::kit::*;

/// The strength of a motor whose scene gives none.
const FULL_STRENGTH: f64 = limits::FORCE;

/// Turns an arm 100 px long clockwise about the origin, against what is in the world.
fn assert_arm_stalls(mut world: World, arm: &Shape, motor: Motor) {
    let arm = world.put(loose(arm, [50.0, 0.0]));
    let hinge = world.join(JointDef::hinge(arm, [0.0, 0.0]).motor(motor));
    let widest = world.worst(world.steps_in(5.0), |world| gap(world, hinge));
    assert!(widest <= 1.0, "the hinge opened by {widest} px");
    let arm = world.get(arm);
    assert!((0.0..0.5 * PI).contains(&arm.angle()), "it got to {} rad", arm.angle());
    assert_near(arm.spin(), 0.0, 0.01 * motor.speed);
}

fn stall_on_peg(step_rate: f64, arm: &Shape, strength: f64) {
    seeded(4, |random| {
        let mut world = game(0.0, step_rate);
        world.put(BodyDef::fixed(Shape::circle(8.0)).position([random.between(40.0, 80.0), 50.0]));
        assert_arm_stalls(world, arm, Motor::new(random.between(3.0, 20.0), strength));
    });
}

#[test]
fn a_motor_of_full_strength_stalls_against_a_peg() {
    stall_on_peg(60.0, &Shape::rect(100.0, 10.0), FULL_STRENGTH);
}

#[test]
fn a_strong_motor_stalls_a_flipper_at_30_steps_a_second() {
    stall_on_peg(30.0, &pill(110.0, 12.0), 1e11);
}

#[test]
fn a_motor_stalls_against_the_ground() {
    seeded(4, |random| {
        let mut world = game(G, 144.0);
        world.put(line([-500.0, 0.0], [500.0, 0.0]).position([0.0, random.between(20.0, 60.0)]));
        let motor = Motor::new(random.between(3.0, 20.0), FULL_STRENGTH);
        assert_arm_stalls(world, &Shape::rect(100.0, 10.0), motor);
    });
}

/// Drives a piston at a wall 100 px from its face, with some crates of 20 px between.
fn stall_piston(crates: u32) {
    seeded(4, |random| {
        let mut world = game(0.0, 60.0);
        world.put(BodyDef::fixed(Shape::rect(40.0, 400.0)).position([130.0, 0.0]));
        for place in lattice([90.0, 0.0], [-25.0, 0.0], crates, 1) {
            world.put(loose(&Shape::rect(20.0, 20.0), place));
        }
        let piston = world.put(loose(&Shape::rect(20.0, 60.0), [0.0, 0.0]));
        let motor = Motor::new(random.between(100.0, 600.0), FULL_STRENGTH);
        world.join(JointDef::slider(piston, [0.0, 0.0]).motor(motor));
        let stop = 100.0 - 20.0 * f64::from(crates);
        assert_near(world.worst(180, |world| world.get(piston).position().x), stop, 1.0);
        assert_at(world.get(piston).position(), [stop, 0.0], 1.0);
    });
}

#[test]
fn a_piston_stalls_against_a_wall() {
    stall_piston(0);
}

#[test]
fn a_piston_stalls_against_a_crate_at_a_wall() {
    stall_piston(1);
}

#[test]
fn a_motor_drives_a_hinge_as_hard_as_it_can_up_to_its_speed_and_limit() {
    let mut world = world(0.0);
    let bar = world.put(block([50.0, 0.0], 100.0, 6.0));
    let inertia = world.get(bar).inertia() + 600.0 * 2500.0;
    let hinge = world
        .join(JointDef::hinge(bar, [0.0, 0.0]).motor(Motor::new(2.0, 4.0 * inertia)).limits([-0.5, 2.0]));
    world.run(15);
    assert_near(world.get(bar).spin(), 1.0, 0.005);
    world.run(30);
    assert_near(world.get(bar).spin(), 2.0, 0.005);
    world.run(60);
    assert_near(world.joint_state(hinge).unwrap().angle, 2.0, 1e-3);
    world.set_joint(hinge, world.joint(hinge).unwrap().motor(Motor::new(-30.0, 1e4 * inertia))).unwrap();
    world.run(10);
    assert_near(world.get(bar).angle(), -0.5, 1e-3);
    assert_near(world.get(bar).spin(), 0.0, 1e-3);
}

#[test]
fn a_motor_of_any_strength_stops_at_the_limits_and_can_come_back() {
    let kinds = [
        (JointKind::Hinge, [-0.5, 0.5], 2.0),
        (JointKind::AngularSpring, [-0.5, 0.5], 2.0),
        (JointKind::Slider, [-30.0, 50.0], 90.0),
        (JointKind::Rod, [20.0, 100.0], 90.0),
    ];
    for ((kind, limits, speed), force) in kinds.into_iter().flat_map(|row| [(row, 1e9), (row, 1e30)]) {
        let mut world = world(0.0);
        let bar = world.put(block([50.0, 0.0], 100.0, 10.0).mass(1.0));
        let joint = world.add_joint(JointDef::new(kind, bar, [0.0, 0.0]).limits(limits)).unwrap();
        for (speed, limit) in [(speed, limits[1]), (-speed, limits[0])] {
            world.set_joint(joint, world.joint(joint).unwrap().motor(Motor::new(speed, force))).unwrap();
            world.run(120);
            let body = world.get(bar);
            let reached = match kind {
                JointKind::Slider => body.position().x - 50.0,
                JointKind::Rod => body.position().x,
                _ => body.angle(),
            };
            assert_near(reached, limit, 1e-3);
        }
    }
}
