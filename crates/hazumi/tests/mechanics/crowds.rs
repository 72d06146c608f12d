//! However many impacts a step has, no body passes through another.

use crate::kit::*;

/// Fires a tight blast, three abreast, at a long loose plank.
fn fire_at_plank(step_rate: f64, plank: &Shape, pellet: &BodyDef, count: u32) {
    seeded(8, |random| {
        let mut world = game(0.0, step_rate);
        let plank = world.put(loose(plank, [0.0, 0.0]).density(5.0));
        for place in lattice([-60.0, 0.0], [-7.5, 7.5], count / 3, 3) {
            let velocity = [random.between(1350.0, 1650.0), random.between(-20.0, 20.0)];
            world.put(pellet.clone().position(place + random.vector(0.0, 0.7)).velocity(velocity));
        }
        world.run(world.steps_in(1.0 / 3.0));
        let beyond = |body: &Body| body.id() != plank && world.get(plank).to_local(body.position()).x > 0.0;
        assert_eq!(world.bodies().filter(beyond).count(), 0, "of {count} pellets");
    });
}

#[test]
fn a_loose_plank_stops_a_dozen_pellets() {
    fire_at_plank(60.0, &Shape::rect(6.0, 2000.0), &BodyDef::dynamic(Shape::circle(3.0)), 12);
}

#[test]
fn a_loose_plank_stops_sixty_pellets_at_30_steps_a_second() {
    fire_at_plank(30.0, &Shape::rect(6.0, 2000.0), &BodyDef::dynamic(Shape::circle(3.0)), 60);
}

#[test]
fn a_loose_plank_stops_square_shrapnel() {
    fire_at_plank(60.0, &Shape::rect(6.0, 2000.0), &BodyDef::dynamic(Shape::rect(5.0, 5.0)), 24);
}

#[test]
fn a_thin_pole_stops_bouncy_pellets() {
    let pole = Shape::capsule([0.0, -1000.0], [0.0, 1000.0], 2.0);
    fire_at_plank(60.0, &pole, &BodyDef::dynamic(Shape::circle(3.0)).bounce(0.6), 24);
}

/// Two equal elastic bodies meet head on, 5,000 px from a crowd made at one point.
fn meet_far_from_a_burst(shape: &Shape, spark: &Shape, count: u32) {
    seeded(2, |random| {
        let mut world = game(0.0, 60.0);
        let speed = random.between(700.0, 1500.0);
        let pair = [(5000.0, speed), (5045.0, -speed)]
            .map(|(x, speed)| world.put(loose(shape, [x, 0.0]).velocity([speed, 0.0]).bounce(1.0)));
        for _ in 0..count {
            world.put(loose(spark, [0.0, 0.0]));
        }
        world.run(5);
        assert_at(world.get(pair[0]).velocity(), [-speed, 0.0], 0.01);
        assert_at(world.get(pair[1]).velocity(), [speed, 0.0], 0.01);
    });
}

#[test]
fn a_burst_of_balls_leaves_a_distant_hit_exact() {
    meet_far_from_a_burst(&Shape::circle(5.0), &Shape::circle(3.0), 500);
}

#[test]
fn a_burst_of_boxes_leaves_a_distant_hit_exact() {
    meet_far_from_a_burst(&Shape::circle(5.0), &Shape::rect(6.0, 6.0), 400);
}

#[test]
fn a_burst_of_a_thousand_leaves_a_distant_hit_of_boxes_exact() {
    meet_far_from_a_burst(&Shape::rect(10.0, 10.0), &Shape::circle(3.0), 1000);
}

#[test]
fn sparks_from_a_burst_do_not_pass_a_loose_plank_beside_it() {
    seeded(2, |random| {
        let mut world = game(0.0, 60.0);
        let plank = world.put(block([60.0, 0.0], 6.0, 4000.0).density(20.0));
        for _ in 0..400 {
            world.put(ball(random.vector(0.0, 2.0), 3.0).velocity(random.vector(300.0, 1500.0)));
        }
        world.run(15);
        let beyond = |body: &Body| body.id() != plank && world.get(plank).to_local(body.position()).x > 0.0;
        assert_eq!(world.bodies().filter(beyond).count(), 0);
    });
}
