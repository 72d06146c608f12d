//! Heaps and bridges that look still fall asleep.

use crate::kit::*;

#[track_caller]
fn assert_sleeps_within_ten_seconds(world: &mut World) {
    world.run(world.steps_in(10.0));
    let awake = movers(world).filter(|body| !body.is_asleep()).count();
    let fastest = greatest(movers(world).map(|body| body.velocity().length()));
    assert!(world.is_at_rest(), "{awake} bodies are awake, the fastest at {fastest} px/s");
}

fn drop_debris(step_rate: f64, large: &Shape, count: u32) {
    seeded(2, |random| {
        let mut world = game(G, step_rate);
        world.put(ground().friction(0.6));
        for place in lattice([-200.0, -10.0], [14.0, -20.0], 30, 5) {
            let tip = [random.between(0.0, 3.0), -random.between(4.0, 6.0)];
            let chip = Shape::polygon([[0.0, 0.0], [random.between(4.0, 7.0), 0.0], tip]);
            world.put(loose(&chip, place).angle(random.between(0.0, TAU)).friction(0.6));
        }
        for place in lattice([-180.0, -160.0], [90.0, -90.0], 5, count / 5) {
            world.put(loose(large, place).angle(random.between(0.0, PI)).friction(0.6));
        }
        assert_sleeps_within_ten_seconds(&mut world);
    });
}

#[test]
fn a_heap_of_planks_on_chips_sleeps() {
    drop_debris(60.0, &Shape::rect(80.0, 12.0), 30);
}

#[test]
fn a_heap_of_crates_on_chips_sleeps_at_30_steps_a_second() {
    drop_debris(30.0, &Shape::rect(36.0, 36.0), 20);
}

#[test]
fn a_heap_of_brackets_on_chips_sleeps() {
    let corners = [[-25.0, -15.0], [25.0, -15.0], [25.0, -5.0], [-15.0, -5.0], [-15.0, 20.0], [-25.0, 20.0]];
    drop_debris(60.0, &Shape::polygon(corners), 20);
}

/// Pours rows of 11 into a bin of three planes, 300 px wide.
fn fill_bin(step_rate: f64, rows: u32, shape: impl Fn(usize, &mut Random) -> Shape) {
    seeded(2, |random| {
        let mut world = game(G, step_rate);
        for (x, angle) in [(0.0, 0.0), (0.0, 0.5 * PI), (300.0, -0.5 * PI)] {
            world.put(BodyDef::fixed(Shape::plane()).position([x, 0.0]).angle(angle));
        }
        for (index, place) in lattice([15.0, -40.0], [26.0, -28.0], 11, rows).enumerate() {
            world.put(loose(&shape(index, random), place + v(random.between(0.0, 4.0), 0.0)));
        }
        assert_sleeps_within_ten_seconds(&mut world);
    });
}

#[test]
fn default_balls_in_a_bin_sleep() {
    fill_bin(60.0, 14, |_, random| Shape::circle(random.between(7.0, 11.0)));
}

#[test]
fn equal_balls_in_a_bin_sleep_at_144_steps_a_second() {
    fill_bin(144.0, 8, |_, _| Shape::circle(10.5));
}

#[test]
fn capsules_in_a_bin_sleep() {
    fill_bin(60.0, 12, |_, random| pill(22.0, random.between(8.0, 14.0)));
}

#[test]
fn mixed_shapes_in_a_bin_sleep() {
    fill_bin(60.0, 12, |index, _| assorted(index));
}

/// Hinged planks of 20 px that exactly span their gap, from the origin rightwards.
fn taut_bridge(step_rate: f64, planks: u32) -> World {
    let (mut world, mut last) = (game(G, step_rate), End::Point(Vec2::ZERO));
    for place in lattice([10.0, 0.0], [20.0, 0.0], planks, 1) {
        let id = world.put(loose(&Shape::rect(20.0, 5.0), place));
        world.join(JointDef::hinge(id, last).anchor_a([-10.0, 0.0]));
        last = id.into();
    }
    let end = world.bodies().last().unwrap().id();
    world.join(JointDef::hinge(end, [20.0 * f64::from(planks), 0.0]));
    world
}

#[test]
fn a_taut_bridge_sleeps() {
    assert_sleeps_within_ten_seconds(&mut taut_bridge(60.0, 20));
}

#[test]
fn a_taut_bridge_of_50_planks_sleeps_at_30_steps_a_second() {
    assert_sleeps_within_ten_seconds(&mut taut_bridge(30.0, 50));
}

#[test]
fn a_taut_bridge_sleeps_with_crates_on_it() {
    seeded(3, |random| {
        let mut world = taut_bridge(60.0, 20);
        for x in [100.0, 200.0, 300.0] {
            world.put(loose(&Shape::rect(30.0, 30.0), [x + random.between(-20.0, 20.0), -30.0]));
        }
        assert_sleeps_within_ten_seconds(&mut world);
        assert!(movers(&world).skip(20).all(|body| body.position().y < 10.0), "a crate fell off");
    });
}
