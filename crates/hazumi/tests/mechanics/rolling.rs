//! Rolling, and being carried by a surface.

use crate::kit::*;

#[test]
fn a_disc_rolls_at_two_thirds_of_the_sliding_acceleration() {
    for (friction, share) in [(0.8, 2.0 / 3.0), (0.0, 1.0)] {
        let mut world = world(G);
        world.put(floor().angle(0.3).friction(friction));
        let id = world.put(ball(v(0.0, -20.0).rotate(0.3), 20.0).friction(friction));
        world.run(120);
        let acceleration = share * G * libm::sin(0.3);
        assert_at(world.get(id).position().rotate(-0.3), [2.0 * acceleration, -20.0], 0.05);
        assert_near(world.get(id).velocity().length(), 2.0 * acceleration, 0.05);
    }
}

#[test]
fn rolling_resistance_stops_a_disc_where_it_should() {
    let mut world = world(G);
    world.put(floor().friction(1.0));
    let id = world.put(
        ball([0.0, -10.0], 10.0).friction(1.0).rolling_resistance(0.05).velocity([120.0, 0.0]).spin(12.0),
    );
    world.run(400);
    assert_near(world.get(id).position().x, 120.0 * 120.0 / (2.0 * 0.05 * G / 1.5), 1.0);
}

#[test]
fn a_conveyor_brings_a_box_up_to_its_speed() {
    let mut world = world(G);
    world.put(floor().friction(0.5).surface_speed(90.0));
    let id = world.put(block([0.0, -10.0], 40.0, 20.0).friction(0.5));
    world.run(6);
    assert_near(world.get(id).velocity().x, 0.5 * G * 0.1, 0.1);
    world.run(60);
    assert_at(world.get(id).velocity(), [90.0, 0.0], 0.01);
}

#[test]
fn a_lift_carries_a_stack() {
    let mut world = world(G);
    world.put(floor().body_type(BodyType::Kinematic).velocity([40.0, -100.0]).friction(0.8));
    let ids = [-10.0, -30.0].map(|y| world.put(block([0.0, y], 40.0, 20.0).friction(0.8)));
    world.run(120);
    assert_at(world.get(ids[1]).velocity(), [40.0, -100.0], 0.05);
    assert_near(world.get(ids[1]).position().y, -230.0, 0.3);
}
