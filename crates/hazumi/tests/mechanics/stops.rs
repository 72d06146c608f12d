//! A limit or a rope's end stops a body as a wall with no bounce does.

use crate::kit::*;

/// A heavy ball drives a light block rightwards into a stop 5 px away. Both should end there, at rest.
fn drive_into_stop(step_rate: f64, ball_mass: f64, stop: impl Fn(BodyId) -> JointDef) {
    seeded(8, |random| {
        let mut world = game(0.0, step_rate);
        let id = world.put(loose(&Shape::rect(20.0, 40.0), [0.0, 0.0]).mass(1.0));
        world.join(stop(id));
        let (speed, start) = (random.between(300.0, 3000.0), [-random.between(21.0, 60.0), 0.0]);
        let ball = world.put(loose(&Shape::circle(10.0), start).mass(ball_mass).velocity([speed, 0.0]));
        let furthest = world.worst(world.steps_in(0.7), |world| world.get(id).position().x);
        assert_near(furthest, 5.0, 1.0);
        assert_near(world.get(ball).velocity().x, 0.0, 0.01 * speed);
    });
}

fn slider(id: BodyId) -> JointDef {
    JointDef::slider(id, [0.0, 0.0]).limits([-5.0, 5.0])
}

fn rope(id: BodyId) -> JointDef {
    JointDef::rope(id, [-100.0, 0.0]).length(105.0)
}

#[test]
fn a_sliders_limit_stops_a_hit_dead() {
    drive_into_stop(60.0, 10.0, slider);
}

#[test]
fn a_sliders_limit_stops_a_hundred_times_the_mass_at_30_steps_a_second() {
    drive_into_stop(30.0, 100.0, slider);
}

#[test]
fn a_rods_shortest_length_stops_a_hit_dead() {
    drive_into_stop(60.0, 10.0, |id| JointDef::rod(id, [100.0, 0.0]).limits([95.0, 120.0]));
}

#[test]
fn a_rope_that_comes_taut_stops_a_hit_dead() {
    drive_into_stop(60.0, 10.0, rope);
}

#[test]
fn a_rope_stops_a_hit_by_an_equal_mass_at_144_steps_a_second() {
    drive_into_stop(144.0, 1.0, rope);
}

#[test]
fn a_hinges_limit_stops_a_struck_door_dead() {
    seeded(8, |random| {
        let mut world = game(0.0, 60.0);
        let door = world.put(block([50.0, 0.0], 100.0, 8.0).mass(1.0));
        world.join(JointDef::hinge(door, [0.0, 0.0]).limits([-0.08, 0.08]));
        let (speed, start) = (random.between(300.0, 3000.0), [60.0, -random.between(15.0, 60.0)]);
        let id = world.put(ball(start, 10.0).mass(10.0).velocity([0.0, speed]));
        // The tip is 100 px out, so this is a pixel.
        assert_near(world.worst(40, |world| world.get(door).angle()), 0.08, 0.01);
        let normal = v(0.0, 1.0).rotate(0.08);
        assert_near(world.get(id).velocity().dot(normal), 0.0, 0.01 * speed);
    });
}

#[test]
fn a_weight_thrown_down_on_a_slack_rope_hangs_where_it_comes_taut() {
    seeded(8, |random| {
        let mut world = game(G, 60.0);
        let id = world.put(ball([0.0, 20.0], 10.0).velocity([0.0, random.between(0.0, 3000.0)]));
        world.join(JointDef::rope(id, [0.0, 0.0]).length(150.0));
        assert_near(world.worst(40, |world| world.get(id).position().y), 150.0, 1.0);
        assert!(world.worst(30, |world| (world.get(id).position().y - 150.0).abs()) <= 1.0);
    });
}

#[test]
fn a_struck_body_tows_another_at_their_common_speed_once_the_rope_is_taut() {
    seeded(8, |random| {
        let mut world = game(0.0, 60.0);
        let speed = random.between(300.0, 3000.0);
        let towed = world.put(ball([-100.0, 0.0], 10.0).mass(5.0));
        let struck = world.put(ball([0.0, 0.0], 10.0).mass(1.0));
        world.put(ball([-random.between(21.0, 60.0), 0.0], 10.0).mass(4.0).velocity([speed, 0.0]));
        let rope = world.join(JointDef::rope(struck, towed).length(105.0));
        assert_near(world.worst(40, |world| gap(world, rope)), 105.0, 1.0);
        for body in world.bodies() {
            assert_near(body.velocity().x, 0.4 * speed, 0.01 * speed);
        }
    });
}
