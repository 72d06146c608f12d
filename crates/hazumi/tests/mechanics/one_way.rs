//! One-way lines hold whatever came from above, however it is pressed or turned.

use crate::kit::*;

fn ledge() -> BodyDef {
    BodyDef::fixed(Shape::one_way_line([-9000.0, 0.0], [9000.0, 0.0]))
}

#[track_caller]
fn assert_all_stay_above(world: &mut World) {
    world.run(world.steps_in(2.5));
    let fallen = movers(world).filter(|body| body.centre_of_mass().y > 0.0).count();
    assert_eq!(fallen, 0, "of {} bodies", movers(world).count());
}

/// Drops 30 columns of bodies 20 px tall, which land on each other just after they land on the line.
fn drop_columns(step_rate: f64, shape: &Shape, densities: &[f64]) {
    seeded(3, |random| {
        let mut world = game(G, step_rate);
        world.put(ledge());
        for column in 0..30 {
            let mut place = v(200.0 * f64::from(column - 15), -random.between(20.0, 150.0));
            for &density in densities {
                world.put(loose(shape, place).density(density));
                place.y -= random.between(20.5, 24.0);
            }
        }
        assert_all_stay_above(&mut world);
    });
}

#[test]
fn a_ball_is_not_driven_through_by_one_that_lands_on_it() {
    drop_columns(60.0, &Shape::circle(10.0), &[1.0; 2]);
}

#[test]
fn a_box_is_not_driven_through_by_one_that_lands_on_it() {
    drop_columns(60.0, &Shape::rect(20.0, 20.0), &[1.0; 2]);
}

#[test]
fn columns_of_four_capsules_are_held_at_30_steps_a_second() {
    drop_columns(30.0, &pill(36.0, 20.0), &[1.0; 4]);
}

#[test]
fn a_ball_is_not_driven_through_by_fifty_times_its_mass() {
    drop_columns(144.0, &Shape::circle(10.0), &[1.0, 50.0]);
}

fn drop_tilted(platform: &BodyDef, shape: &Shape, fastest_spin: f64) {
    seeded(3, |random| {
        let mut world = game(G, 60.0);
        world.put(platform.clone());
        for index in 0..40 {
            let place = [200.0 * f64::from(index - 20), -random.between(50.0, 150.0)];
            let spin = fastest_spin * random.between(-1.0, 1.0);
            world.put(loose(shape, place).angle(random.between(0.1, 1.4)).spin(spin).bounce(0.3));
        }
        assert_all_stay_above(&mut world);
    });
}

#[test]
fn tilted_planks_are_held() {
    drop_tilted(&ledge(), &Shape::rect(60.0, 10.0), 0.0);
}

#[test]
fn spinning_sticks_are_held() {
    drop_tilted(&ledge(), &pill(70.0, 6.0), 15.0);
}

#[test]
fn tilted_planks_are_held_at_the_seams_of_a_chain() {
    let points = (-150..=150).map(|index| [32.0 * f64::from(index), 0.0]);
    drop_tilted(&BodyDef::fixed(Shape::one_way_chain(points)), &Shape::rect(60.0, 10.0), 3.0);
}

#[test]
fn a_heap_of_mixed_shapes_is_held() {
    seeded(3, |random| {
        let mut world = game(G, 60.0);
        world.put(ledge());
        for x in [-110.0, 110.0] {
            world.put(line([x, -600.0], [x, 600.0]));
        }
        for (index, place) in lattice([-91.0, -30.0], [26.0, -26.0], 8, 10).enumerate() {
            world.put(loose(&assorted(index), place).angle(random.between(0.0, TAU)));
        }
        assert_all_stay_above(&mut world);
    });
}

#[test]
fn a_rising_platform_keeps_what_lands_on_it() {
    seeded(3, |random| {
        let mut world = game(G, 60.0);
        let lift = world.put(ledge().body_type(BodyType::Kinematic).velocity([0.0, -120.0]));
        for (index, place) in lattice([-500.0, -60.0], [100.0, -26.0], 10, 3).enumerate() {
            world.put(loose(&assorted(index), place).angle(random.between(0.0, TAU)));
        }
        world.run(150);
        assert!(movers(&world).all(|body| body.position().y < world.get(lift).position().y));
    });
}

#[test]
fn a_one_way_line_is_solid_only_to_what_is_wholly_above_it() {
    for mover in [ball([0.0, 50.0], 10.0), block([0.0, 50.0], 20.0, 20.0)] {
        for (rise, lands) in [(100.0, true), (61.0, true), (58.0, false), (45.0, false)] {
            let mut world = world(G);
            world.put(BodyDef::fixed(Shape::one_way_line([-100.0, 0.0], [100.0, 0.0])));
            let speed = (2.0 * G * rise).sqrt();
            let id = world.put(mover.clone().velocity([0.0, -speed]));
            world.run(120);
            let expected = if lands { -10.0 } else { 50.0 - 2.0 * speed + 2.0 * G };
            assert_at(world.get(id).position(), [0.0, expected], if lands { 0.05 } else { 1e-8 });
        }
    }
}
