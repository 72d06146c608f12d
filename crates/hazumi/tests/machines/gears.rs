//! Gears.

use crate::kit::*;

/// Discs that mesh in a row, each on a hinge. Returns them, and the first hinge.
fn train(world: &mut World, radii: &[f64]) -> (Vec<BodyId>, JointId) {
    let (mut discs, mut hinges, mut edge) = (Vec::new(), Vec::new(), 0.0);
    for (index, &radius) in radii.iter().enumerate() {
        let disc = world.put(ball([edge + radius, 0.0], radius));
        hinges.push(world.join(JointDef::hinge(disc, [edge + radius, 0.0])));
        if let Some(&last) = discs.last() {
            world.join(JointDef::gear(disc, last, -radii[index - 1] / radius));
        }
        discs.push(disc);
        edge += 2.0 * radius;
    }
    (discs, hinges[0])
}

fn drive(world: &mut World, hinge: JointId, speed: f64, torque: f64) {
    world.set_joint(hinge, world.joint(hinge).unwrap().motor(Motor::new(speed, torque))).unwrap();
}

/// The most that any gear is out of step, in radians.
fn slip(world: &World) -> f64 {
    let gears = world.joints().filter(|(_, def)| def.kind == JointKind::Gear);
    greatest(gears.map(|(id, _)| world.joint_state(id).unwrap().angle.abs()))
}

#[test]
fn a_torque_meets_the_inertia_of_the_whole_train() {
    seeded(8, |random| {
        let mut world = world(G);
        let radii: Vec<_> = (0..2 + random.below(6)).map(|_| random.between(5.0, 80.0)).collect();
        let (discs, hinge) = train(&mut world, &radii);
        let felt =
            |(&disc, radius): (&BodyId, &f64)| world.get(disc).inertia() * libm::pow(radii[0] / radius, 2.0);
        let inertia: f64 = discs.iter().zip(&radii).map(felt).sum();
        drive(&mut world, hinge, 1e3, 3.0 * inertia);
        world.run(120);
        for (index, (&disc, radius)) in discs.iter().zip(&radii).enumerate() {
            let ratio = radii[0] / radius * if index % 2 == 0 { 1.0 } else { -1.0 };
            assert_near(world.get(disc).spin() / ratio, 6.0, 2e-3);
            assert_near(world.get(disc).angle() / ratio, 6.0, 2e-3);
        }
    });
}

#[test]
fn a_train_keeps_its_speed_and_its_step_for_minutes() {
    let mut world = game(G, 60.0);
    let (discs, _) = train(&mut world, &[60.0, 11.0, 37.0]);
    world.edit(discs[0]).set_spin(20.0).unwrap();
    world.step();
    let spin = world.get(discs[0]).spin();
    assert!(world.worst(3 * 3600, slip) < 1e-4);
    assert_near(world.get(discs[0]).spin(), spin, 1e-3 * spin);
    assert_near(world.get(discs[2]).angle(), world.get(discs[0]).angle() * 60.0 / 37.0, 1e-4);
}

#[test]
fn a_hit_on_one_gear_meets_the_inertia_of_both() {
    let mut world = world(0.0);
    let paddle = world.put(block([0.0, 0.0], 200.0, 10.0).bounce(1.0));
    let disc = world.put(ball([0.0, 300.0], 25.0));
    world.join(JointDef::hinge(paddle, [0.0, 0.0]));
    world.join(JointDef::hinge(disc, [0.0, 300.0]));
    let gear = world.join(JointDef::gear(disc, paddle, -3.0));
    let stone = world.put(ball([80.0, -22.0], 10.0).velocity([0.0, 300.0]).bounce(1.0));
    world.run(2);
    let felt = (world.get(paddle).inertia() + 9.0 * world.get(disc).inertia()) / (80.0 * 80.0);
    let mass = world.get(stone).mass();
    assert_near(world.get(stone).velocity().y, 300.0 * (mass - felt) / (mass + felt), 0.01);
    assert_near(world.get(disc).spin(), -3.0 * 600.0 * mass / (mass + felt) / 80.0, 1e-3);
    let gained = world.get(disc).inertia() * world.get(disc).spin();
    assert_near(world.joint_state(gear).unwrap().torque / 60.0, gained, 1e-3 * gained.abs());
    assert!(slip(&world) < 1e-5);
}

#[test]
fn a_blocked_train_stalls_in_step() {
    for radii in [&[10.0, 60.0][..], &[60.0, 10.0], &[8.0, 30.0, 50.0, 20.0]] {
        let mut world = world(G);
        let (discs, hinge) = train(&mut world, radii);
        let last = *discs.last().unwrap();
        let stop = JointDef::angular_spring(last, [0.0, 0.0]).limits([-1.0, 1.0]);
        world.join(stop);
        drive(&mut world, hinge, 10.0, limits::FORCE);
        let worst = world.worst(600, slip);
        assert!(worst < 0.01, "{worst}");
        assert_near(world.get(last).angle().abs(), 1.0, 0.05);
    }
}

#[test]
fn a_gear_bears_a_weight_by_its_ratio_and_breaks_under_a_torque() {
    let mut world = game(G, 60.0);
    let (arm, drum) = (world.put(block([50.0, 0.0], 100.0, 10.0)), world.put(ball([-99.0, 0.0], 20.0)));
    world.join(JointDef::hinge(arm, [0.0, 0.0]));
    let brake = world.join(JointDef::hinge(drum, [-99.0, 0.0]).motor(Motor::new(0.0, 1e20)));
    let gear = world.join(JointDef::gear(arm, drum, 0.2));
    world.run(120);
    let torque = world.get(arm).mass() * G * 50.0;
    assert!(world.is_at_rest());
    assert_near(world.joint_state(gear).unwrap().torque, -torque, 1e-3 * torque);
    assert_near(world.joint_state(brake).unwrap().torque, -0.2 * torque, 1e-3 * torque);
    world.set_joint(gear, world.joint(gear).unwrap().break_force(0.9 * torque)).unwrap();
    world.step();
    assert!(world.joint(gear).is_err());
}

#[test]
fn a_new_ratio_counts_from_now() {
    let mut world = world(0.0);
    let motor = world.put(BodyDef::kinematic(Shape::circle(10.0)).spin(5.0));
    let wheel = world.put(ball([100.0, 0.0], 20.0));
    let gear = world.join(JointDef::gear(wheel, motor, 2.0));
    world.run(600);
    assert_near(world.get(wheel).angle(), 100.0, 1e-3);
    world.set_joint(gear, world.joint(gear).unwrap().ratio(-0.5)).unwrap();
    world.run(60);
    assert_near(world.get(wheel).angle(), 97.5, 1e-3);
}
