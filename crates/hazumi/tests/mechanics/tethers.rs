//! A rope or rod hooked to the level leaves the level solid.

use crate::kit::*;

/// Drops a body 20 px tall on the level that it is roped to, with rope to spare.
fn land_on_own_level(level: BodyDef, shape: &Shape) {
    seeded(3, |random| {
        let mut world = game(G, 60.0);
        let level = world.put(level.clone());
        let id = world.put(loose(shape, [random.between(-50.0, 50.0), -random.between(30.0, 150.0)]));
        world.join(JointDef::rope(id, level).anchor_b([0.0, -200.0]).length(400.0));
        world.run(120);
        assert_near(world.get(id).position().y, -10.0, 0.5);
    });
}

#[test]
fn a_ball_roped_to_the_level_lands_on_it() {
    land_on_own_level(floor(), &Shape::circle(10.0));
}

#[test]
fn a_crate_roped_to_a_cave_lands_on_its_floor() {
    let cave = Shape::closed_chain([[-300.0, 0.0], [300.0, 0.0], [300.0, -200.0], [-300.0, -200.0]]);
    land_on_own_level(BodyDef::fixed(cave), &Shape::rect(20.0, 20.0));
}

/// Swings a ball from a hook 50 px to the left of a wall of the same body.
fn swing_into_own_wall(kind: JointKind) {
    seeded(3, |random| {
        let mut world = game(G, 60.0);
        let level = world.put(line([50.0, -300.0], [50.0, 300.0]));
        let id = world.put(ball(v(0.0, 150.0).rotate(random.between(0.8, 1.5)), 10.0));
        world.join(JointDef::new(kind, id, level));
        let furthest = world.worst(120, |world| world.get(id).position().x);
        // It may be seen up to a step after the hit, by when it has begun to swing back.
        assert!((38.0..40.5).contains(&furthest), "{furthest} px");
    });
}

#[test]
fn a_ball_on_a_rod_hits_the_wall_that_it_hangs_from() {
    swing_into_own_wall(JointKind::Rod);
}

#[test]
fn a_ball_on_a_rope_hits_the_wall_that_it_hangs_from() {
    swing_into_own_wall(JointKind::Rope);
}

#[test]
fn a_wheel_hinged_to_a_post_still_turns_through_it() {
    let mut world = game(G, 60.0);
    let post = world.put(BodyDef::fixed(Shape::rect(10.0, 200.0)));
    let sails = world.put(block([0.0, 0.0], 120.0, 10.0).spin(3.0));
    world.join(JointDef::hinge(sails, post));
    world.run(120);
    assert_near(world.get(sails).spin(), 3.0, 0.01);
}
