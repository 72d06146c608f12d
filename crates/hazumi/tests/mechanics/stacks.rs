//! Stacks stay where they were built.

use crate::kit::*;

/// Builds an upright tower and checks that no box has moved a pixel sideways after some seconds.
fn assert_tower_stands(mut world: World, count: u32, size: Vec2, friction: f64, seconds: f64) {
    world.put(ground().friction(friction));
    for place in lattice([0.0, -0.5 * size.y], [0.0, -size.y], 1, count) {
        world.put(block(place, size.x, size.y).friction(friction));
    }
    world.run(world.steps_in(seconds));
    let drift = greatest(movers(&world).map(|body| body.position().x.abs()));
    assert!(drift <= 1.0, "{drift} px, with boxes of {size:?}");
}

fn square(random: &mut Random) -> Vec2 {
    v(1.0, 1.0) * random.between(12.0, 32.0).round()
}

#[test]
fn a_tower_of_25_boxes_stands_for_a_minute() {
    seeded(4, |random| assert_tower_stands(game(G, 60.0), 25, square(random), 0.3, 60.0));
}

#[test]
fn a_tower_of_boxes_of_any_size_falls_asleep_upright() {
    for (count, side) in
        [20, 25, 30, 50].into_iter().flat_map(|count| (12..=32).map(move |side| (count, f64::from(side))))
    {
        let mut world = game(G, 60.0);
        world.put(ground());
        for place in lattice([0.0, -0.5 * side], [0.0, -side], 1, count) {
            world.put(loose(&Shape::rect(side, side), place));
        }
        world.run(300);
        let stands = movers(&world).all(|body| body.is_asleep() && body.position().x.abs() < 0.2);
        assert!(stands, "{count} boxes of {side} px");
    }
}

#[test]
fn a_tower_of_50_boxes_does_not_hop_when_it_is_built() {
    seeded(8, |random| {
        let (mut world, side) = (game(G, 60.0), random.between(12.0, 32.0));
        world.put(ground());
        let places = lattice([0.0, -0.5 * side], [0.0, -side], 1, 50);
        let top = places.map(|place| world.put(loose(&Shape::rect(side, side), place))).last().unwrap();
        let rise = world.worst(60, |world| -49.5 * side - world.get(top).position().y);
        assert!(rise < 0.25 && world.is_at_rest(), "{rise} px, with boxes of {side} px");
    });
}

#[test]
fn a_box_without_bounce_lands_dead_on_a_stack() {
    seeded(8, |random| {
        let (mut world, dead_box) = (world(G), |place| loose(&Shape::rect(20.0, 20.0), place).bounce(0.0));
        world.put(ground().bounce(0.0));
        for place in lattice([0.0, -10.0], [0.0, -20.0], 1, 3) {
            world.put(dead_box(place));
        }
        world.run(40);
        let speed = random.between(240.0, 960.0);
        let top = world.put(dead_box(v(2.0, -73.0)).velocity([0.0, speed]));
        let miss = world.worst(40, |world| world.get(top).position().distance(v(2.0, -70.0)));
        assert!(miss < 0.1, "{miss} px, at {speed} px/s");
    });
}

#[test]
fn a_tower_of_20_boxes_stands_without_sleeping() {
    seeded(2, |random| assert_tower_stands(world(G), 20, square(random), 0.3, 30.0));
}

#[test]
fn a_tower_stands_at_30_steps_a_second_under_a_platformers_gravity() {
    seeded(2, |random| assert_tower_stands(game(1800.0, 30.0), 20, square(random), 0.3, 60.0));
}

#[test]
fn a_tower_of_40_bricks_stands() {
    seeded(2, |random| {
        assert_tower_stands(game(G, 60.0), 40, v(random.between(30.0, 50.0), 16.0), 0.5, 60.0);
    });
}

#[test]
fn five_boxes_stand_without_friction() {
    seeded(4, |random| assert_tower_stands(game(G, 60.0), 5, square(random), 0.0, 60.0));
}

#[test]
fn ten_boxes_stand_without_friction_at_144_steps_a_second() {
    seeded(2, |random| assert_tower_stands(game(G, 144.0), 10, square(random), 0.0, 60.0));
}

#[test]
fn five_slabs_stand_without_friction_or_sleep() {
    seeded(2, |random| assert_tower_stands(world(G), 5, v(random.between(30.0, 60.0), 15.0), 0.0, 30.0));
}

/// Drops a box of 30 px, a little off centre, on a stack of bodies 30 px tall, which must stay within 3 px.
fn assert_bears_anvil(step_rate: f64, under: &Shape, count: u32, density: f64, drop: f64) {
    seeded(3, |random| {
        let mut world = game(G, step_rate);
        world.put(ground());
        let stack: Vec<_> = lattice([0.0, -15.0], [0.0, -30.0], 1, count)
            .map(|place| (world.put(loose(under, place)), place))
            .collect();
        let place = [random.between(-2.0, 2.0), -15.0 - 30.0 * f64::from(count) - drop];
        world.put(loose(&Shape::rect(30.0, 30.0), place).density(density));
        let moved = world.worst(world.steps_in(10.0), |world| {
            greatest(stack.iter().map(|&(id, place)| world.get(id).position().distance(place)))
        });
        assert!(moved <= 3.0, "{moved} px");
    });
}

#[test]
fn a_box_bears_a_thousand_times_its_mass() {
    assert_bears_anvil(60.0, &Shape::rect(30.0, 30.0), 1, 1000.0, 0.0);
}

#[test]
fn a_box_stays_put_when_a_hundred_times_its_mass_lands_on_it() {
    assert_bears_anvil(60.0, &Shape::rect(30.0, 30.0), 1, 100.0, 100.0);
}

#[test]
fn three_boxes_bear_300_times_the_mass_of_one() {
    assert_bears_anvil(60.0, &Shape::rect(30.0, 30.0), 3, 300.0, 0.0);
}

#[test]
fn a_lying_capsule_stays_put_under_a_falling_weight_at_30_steps_a_second() {
    assert_bears_anvil(30.0, &pill(80.0, 30.0), 1, 400.0, 50.0);
}

#[test]
fn a_pyramid_and_a_tower_stand() {
    let mut world = world(G);
    world.put(floor().friction(0.6));
    let pyramid = (0..20)
        .flat_map(|row| (row..20).map(move |at| v(f64::from(at) - 0.5 * f64::from(row), -f64::from(row))));
    let places: Vec<_> = pyramid
        .chain((0..15).map(|row| v(-5.0, -f64::from(row))))
        .map(|at| at * 20.0 - v(0.0, 10.0))
        .collect();
    let ids: Vec<_> = places.iter().map(|&place| world.put(block(place, 20.0, 20.0).friction(0.6))).collect();
    world.run(600);
    let moved = ids
        .iter()
        .zip(places)
        .map(|(&id, place)| world.get(id).position().distance(place))
        .fold(0.0, f64::max);
    assert!(moved < 1.0, "{moved}");
}

#[test]
fn a_box_that_is_tied_to_a_spring_bears_a_thousand_times_its_mass() {
    let mut world = game(G, 60.0);
    world.put(ground());
    let under = world.put(loose(&Shape::rect(30.0, 30.0), [0.0, -15.0]));
    world.put(loose(&Shape::rect(30.0, 30.0), [1.5, -45.0]).density(1000.0));
    let balloon = world.put(ball([200.0, -15.0], 5.0).gravity_scale(0.0));
    world.add_spring(SpringDef::new(under, balloon, tuning(2.0, 0.5)).length(200.0)).unwrap();
    let moved = world.worst(600, |world| world.get(under).position().distance(v(0.0, -15.0)));
    assert!(moved <= 3.0, "{moved} px");
}

#[test]
fn a_ball_of_any_mass_bounces_off_a_tall_stack() {
    for mass in [300.0, 3000.0] {
        let mut world = game(G, 60.0);
        world.put(ground());
        for place in lattice([0.0, -15.0], [0.0, -30.0], 1, 20) {
            world.put(loose(&Shape::rect(30.0, 30.0), place));
        }
        world.run(120);
        let id = world.put(ball([0.0, -710.0], 10.0).mass(mass).bounce(0.8));
        world.run(35);
        assert_near(world.worst(40, |world| -world.get(id).position().y - 610.0), 64.0, 6.4);
    }
}

#[test]
fn a_press_passes_through_a_stack_instead_of_squashing_its_boxes_into_each_other() {
    seeded(4, |random| {
        let mut world = world(G);
        world.put(ground());
        for side in [-1.0, 1.0] {
            world.put(BodyDef::fixed(Shape::rect(100.0, 600.0)).position([155.0 * side, -300.0]));
        }
        let mut boxes = Vec::new();
        for place in lattice([-94.5, -10.0], [21.0, -20.0], 10, 10) {
            boxes.push(world.put(loose(&Shape::rect(20.0, 20.0), place + v(random.between(0.0, 0.4), 0.0))));
        }
        world.run(60);
        world.put(BodyDef::kinematic(Shape::rect(210.0, 40.0)).position([0.0, -230.0]).velocity([0.0, 60.0]));
        world.run(70);
        // The press has come down by three rows, and all ten are still there.
        let top = greatest(boxes.iter().map(|&body| 10.0 - world.get(body).position().y));
        assert_near(top, 200.0, 15.0);
    });
}
