//! Balls on true arcs.

use crate::kit::*;

#[test]
fn a_ball_keeps_its_speed_round_the_inside_of_a_ring() {
    for (gravity, speed) in [(0.0, 100.0), (0.0, 1000.0), (G, 900.0), (G, 3000.0), (0.0, 10_000.0)] {
        let mut world = world(gravity);
        world.put(BodyDef::fixed(Shape::ring(110.0)).friction(0.0));
        let id = world.put(ball([0.0, 100.0], 10.0).velocity([speed, 0.0]));
        let (start, kinetic) = (world.energy(), 0.5 * world.get(id).mass() * speed * speed);
        let stray = world.worst(300, |world| (world.get(id).position().length() - 100.0).abs());
        assert!(stray < 0.15, "{stray} at {speed}");
        assert_near((world.energy() - start) / kinetic, 0.0, 0.005);
    }
}

#[test]
fn a_ball_swings_in_a_bowl_to_the_height_it_started_from() {
    let mut world = world(G);
    world.put(BodyDef::fixed(Shape::arc(160.0, 0.0, PI)).friction(0.0));
    let id = world.put(ball(Vec2::from_angle(0.4) * 150.0, 10.0));
    let start = world.energy();
    let drift = world.worst(1200, |world| (world.energy() - start).abs() / (world.get(id).mass() * G));
    assert!(drift < 0.3, "{drift} px");
}

#[test]
fn a_lane_turns_a_ball_round_and_lets_it_go_along_the_tangent() {
    for (speed, bounce) in [(300.0, 0.0), (800.0, 0.5), (2500.0, 0.0), (6000.0, 0.5)] {
        let mut world = world(0.0);
        world.put(BodyDef::fixed(Shape::path("M100 300 L100 0 A100 100 0 0 0 -100 0")).friction(0.0));
        let id = world.put(ball([90.0, 133.0], 10.0).velocity([0.0, -speed]).bounce(bounce));
        world.run((60.0 * 600.0 / speed) as u32 + 1);
        assert_at(world.get(id).velocity() / speed, [0.0, 1.0], 0.04);
        assert_near(world.get(id).velocity().length() / speed, 1.0, 0.005);
    }
}

#[test]
fn an_arc_is_solid_on_both_sides_and_at_its_tips_and_open_elsewhere() {
    let shots = [
        ([0.0, 0.0], [0.0, 1.0], -1.0),
        ([0.0, 200.0], [0.0, -1.0], -1.0),
        ([100.0, -99.0], [0.0, 1.0], -1.0),
        ([0.0, 0.0], [0.0, -1.0], 1.0),
    ];
    for (from, direction, turned) in shots {
        let mut world = world(0.0);
        world.put(BodyDef::fixed(Shape::arc(100.0, 0.0, PI)));
        let velocity = Vec2::from(direction) * 5e4;
        let id = world.put(ball(from, 5.0).velocity(velocity).bounce(1.0));
        world.step();
        assert_at(world.get(id).velocity(), velocity * turned, 1e-3);
    }
}

#[test]
fn a_turning_ring_spins_the_ball_that_rolls_in_it() {
    let mut world = world(G);
    world.put(BodyDef::kinematic(Shape::ring(100.0)).spin(1.0).friction(1.0));
    let id = world.put(ball([0.0, 90.0], 10.0).friction(1.0).drag(2.0));
    world.run(600);
    assert_near(world.get(id).spin(), 10.0, 0.05);
    assert_at(world.get(id).position(), [0.0, 90.0], 0.2);
}
