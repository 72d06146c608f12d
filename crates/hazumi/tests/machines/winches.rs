//! Motors on ropes.

use crate::kit::*;

/// A unit mass on a rope from the origin.
fn hang(world: &mut World, depth: f64, motor: Motor) -> (BodyId, JointId) {
    let bob = world.put(ball([0.0, depth], 5.0).mass(1.0));
    (bob, world.join(JointDef::rope(bob, [0.0, 0.0]).motor(motor).limits([50.0, 400.0])))
}

fn length(world: &World, rope: JointId) -> f64 {
    world.joint(rope).unwrap().length.unwrap()
}

#[test]
fn it_reels_at_its_speed_to_its_limit_and_then_sleeps() {
    for (speed, limit, strength) in
        [(-70.0, 50.0, limits::FORCE), (70.0, 400.0, limits::FORCE), (-70.0, 50.0, 2e4)]
    {
        let mut world = game(G, 60.0);
        let (bob, rope) = hang(&mut world, 200.0, Motor::new(speed, strength));
        world.run(60);
        assert_near(length(&world, rope), 200.0 + speed, 0.2);
        assert_near(world.get(bob).position().y, length(&world, rope), 0.03);
        assert_near(world.get(bob).velocity().y, speed, 0.05);
        assert_near(world.joint_state(rope).unwrap().force.y, -G, 0.01 * G);
        world.run(300);
        assert_near(length(&world, rope), limit, 0.02);
        assert_near(world.get(bob).position().y, limit, 0.03);
        assert!(world.is_at_rest());
    }
}

#[test]
fn reeling_in_a_swing_keeps_its_angular_momentum() {
    for rate in [30.0, 60.0, 240.0] {
        let mut world = game(0.0, rate);
        let (bob, rope) = hang(&mut world, 300.0, Motor::new(-100.0, limits::FORCE));
        world.edit(bob).set_velocity([-200.0, 0.0]).unwrap();
        let error = |world: &World| (world.get(bob).position().cross(world.get(bob).velocity()) - 6e4).abs();
        let worst = world.worst(world.steps_in(2.0), error);
        assert!(worst < 30.0, "{worst}");
        assert_near(gap(&world, rope), 100.0, 0.1);
        assert_near(world.get(bob).velocity().length(), v(600.0, 100.0).length(), 1.0);
    }
}

#[test]
fn a_weak_motor_pulls_with_its_strength_and_a_heavier_load_takes_rope() {
    for strength in [0.5 * G, 1.25 * G] {
        let mut world = world(G);
        let (bob, rope) = hang(&mut world, 200.0, Motor::new(-500.0, strength));
        world.run(60);
        assert_near(world.get(bob).position().y, 200.0 + 0.5 * (G - strength), 0.05);
        assert_near(length(&world, rope), world.get(bob).position().y, 0.03);
        assert!(world.worst(120, |world| gap(world, rope)) < 400.05);
    }
}

#[test]
fn it_never_pushes_and_takes_up_slack_before_it_lifts() {
    let mut world = game(G, 60.0);
    let (falling, _) = hang(&mut world, 60.0, Motor::new(2000.0, limits::FORCE));
    world.run(30);
    assert_near(world.get(falling).position().y, 60.0 + 0.125 * G, 0.01);

    let mut world = game(G, 60.0);
    world.put(ground());
    let load = world.put(block([0.0, -10.0], 20.0, 20.0));
    let def = JointDef::rope(load, [0.0, -210.0]).length(260.0).motor(Motor::new(-20.0, limits::FORCE));
    world.join(def);
    assert!(world.worst(179, |world| -10.0 - world.get(load).position().y) < 0.01);
    world.run(121);
    assert_near(world.get(load).position().y, -50.0, 0.05);
}

#[test]
fn a_brake_keeps_a_swing_its_length_and_its_energy() {
    for strength in [4.0 * G, limits::FORCE] {
        let mut world = world(G);
        let (bob, rope) = hang(&mut world, 200.0, Motor::new(0.0, strength));
        world.edit(bob).set_velocity([400.0, 0.0]).unwrap();
        let energy = world.energy();
        world.run(1800);
        assert_near(length(&world, rope), 200.0, 0.02);
        assert_near(world.energy(), energy, 0.005 * 8e4);
    }
}

#[test]
fn a_jerk_takes_rope_only_from_a_motor_of_limited_strength() {
    for (strength, taken) in [(limits::FORCE, 0.0), (3.0 * G, 50.0)] {
        let mut world = game(G, 60.0);
        let (bob, rope) = hang(&mut world, 200.0, Motor::new(0.0, strength));
        world.edit(bob).set_position([0.0, 100.0]).unwrap();
        world.run(180);
        // The motor feels the rope come taut up to a substep early.
        assert_near(length(&world, rope), 200.0 + taken, 0.04 * taken + 0.01);
        assert!(world.is_at_rest());
    }
}

#[test]
fn it_stalls_against_a_ceiling_and_sleeps() {
    for strength in [5.0 * G, limits::FORCE] {
        let mut world = game(G, 60.0);
        world.put(line([-50.0, 100.0], [50.0, 100.0]));
        let (bob, rope) = hang(&mut world, 200.0, Motor::new(-300.0, strength));
        world.run(240);
        assert_near(world.get(bob).position().y, 105.0, 0.5);
        assert_near(length(&world, rope), 105.0, 0.5);
        assert!(world.is_at_rest());
    }
}

#[test]
fn a_load_that_is_hit_from_the_side_goes_on_rising() {
    let mut world = world(G);
    let (bob, rope) = hang(&mut world, 300.0, Motor::new(-100.0, 50.0 * G));
    world.put(ball([-60.0, 280.0], 12.0).mass(0.5).velocity([300.0, 0.0]).gravity_scale(0.0).bounce(0.8));
    assert!(world.worst(60, |world| world.get(bob).position().x) > 40.0);
    assert_near(gap(&world, rope), 200.0, 0.3);
}

#[test]
fn a_motor_on_a_pulley_hoists_by_the_ratio() {
    let mut world = world(G);
    let load = world.put(ball([100.0, 0.0], 10.0));
    let post = world.put(BodyDef::fixed(Shape::circle(5.0)).position([-100.0, 0.0]));
    let def = JointDef::pulley(post, load, [[0.0, -300.0], [100.0, -300.0]]).ratio(4.0);
    world.join(def.motor(Motor::new(-200.0, limits::FORCE)));
    world.run(120);
    assert_at(world.get(load).position(), [100.0, -100.0], 0.05);
}
