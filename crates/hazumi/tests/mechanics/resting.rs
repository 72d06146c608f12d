//! Bodies at rest, alone and in piles.

use crate::kit::*;

#[test]
fn a_bouncy_ball_comes_to_rest() {
    for bounce in [0.0, 0.5, 0.8] {
        let mut world = world(G);
        world.put(floor());
        let id = world.put(ball([0.0, -150.0], 10.0).bounce(bounce));
        world.run(480);
        assert!(world.worst(60, |world| world.get(id).velocity().length()) < 1e-3);
        assert_near(world.get(id).position().y, -10.0, 0.01);
    }
}

#[test]
fn a_ball_rests_in_a_wedge_and_against_a_wall() {
    for other in [
        line([0.0, 0.0], [-30.0, -200.0]),
        line([0.0, 0.0], [0.0, -200.0]),
        line([0.0, 0.0], [-200.0, -60.0]),
    ] {
        let mut world = world(G);
        world.put(line([0.0, 0.0], [200.0, -100.0]));
        world.put(other);
        let id = world.put(ball([40.0, -100.0], 10.0).bounce(0.6).drag(0.5));
        world.run(900);
        let speed = world.worst(60, |world| world.get(id).velocity().length());
        assert!(speed < 0.01, "{speed}");
    }
}

#[test]
fn nothing_feels_the_seams_between_lines_or_tiles() {
    let movers = [
        ball([10.0, -10.0], 10.0),
        block([10.0, -10.0], 20.0, 20.0),
        block([10.0, -3.0], 50.0, 6.0),
        BodyDef::dynamic(Shape::capsule([-15.0, 0.0], [15.0, 0.0], 5.0)).position([10.0, -5.0]).friction(0.0),
        BodyDef::dynamic(Shape::rounded_rect(30.0, 20.0, 2.0)).position([10.0, -10.0]).friction(0.0),
    ];
    for (which, mover) in movers.into_iter().enumerate() {
        for (tiles, speed, tilt) in
            [(false, 700.0, 0.0), (true, 300.0, 0.0), (false, 17.0, 0.0), (true, 0.0, 0.1), (false, 0.0, 0.1)]
        {
            let mut world = world(G);
            for left in (-3..100).map(|index| 20.0 * f64::from(index)) {
                let tile = block(v(left + 10.0, 10.0).rotate(tilt), 20.0, 20.0).body_type(BodyType::Fixed);
                world.put(
                    if tiles { tile } else { line([left, 0.0], [left + 20.0, 0.0]) }.angle(tilt).bounce(0.6),
                );
            }
            let id = world
                .put(mover.clone().position(mover.position.rotate(tilt)).angle(tilt).velocity([speed, 0.0]));
            let kick = world.worst(120, |world| {
                let expected = v(speed + G * libm::sin(tilt) * world.time(), 0.0).rotate(tilt);
                world.get(id).velocity().distance(expected)
            });
            assert!(kick < 0.5, "{kick} for mover {which}, tiles {tiles}, speed {speed}");
        }
    }
}

#[test]
fn a_slider_keeps_its_pace_down_a_long_slope_and_falls_from_its_end() {
    seeded(12, |random| {
        let (mut world, slope, speed) = (world(G), random.between(0.0, 0.3), random.between(50.0, 400.0));
        let (along, shape) = (
            Vec2::from_angle(slope),
            random.pick(&[&Shape::circle(8.0), &Shape::rect(16.0, 16.0), &pill(30.0, 16.0)]).clone(),
        );
        world.put(
            BodyDef::fixed(Shape::rect(1000.0, 40.0))
                .position(v(-along.y, along.x) * 28.0)
                .angle(slope)
                .friction(0.0),
        );
        let slider = loose(&shape, along * -480.0).angle(slope).fixed_rotation(true);
        let id = world.put(slider.friction(0.0).bounce(0.0).velocity(along * speed));
        let place = |time: f64| -480.0 + (speed + 0.5 * G * along.y * time) * time;
        while place(world.time()) < 495.0 {
            // The solver's 32 bits round each of some thousands of changes of speed.
            assert_at(world.get(id).position(), along * place(world.time()), 0.2);
            world.step();
        }
        while place(world.time()) < 520.0 {
            world.step();
        }
        let before = world.get(id).velocity();
        world.step();
        assert_at(world.get(id).velocity() - before, [0.0, G / 60.0], 1e-9);
    });
}

#[test]
fn a_pile_comes_to_rest_with_little_overlap() {
    seeded(1, |random| {
        let mut world = World::default();
        world.put(room(400.0, 600.0).friction(0.3));
        for index in 0..1000 {
            let place = [
                10.0 + 13.0 * f64::from(index % 30) + random.between(-0.4, 0.4),
                590.0 - 13.0 * f64::from(index / 30),
            ];
            world.put(ball(place, random.between(4.0, 6.0)).friction(0.3).bounce(0.2));
        }
        world.run(600);
        let mean_speed = world.bodies().map(|body| body.velocity().length()).sum::<f64>() / 1000.0;
        assert!(mean_speed < 0.05, "{mean_speed}");
        assert!(deepest_overlap(&world) < 0.5, "{}", deepest_overlap(&world));
    });
}

#[test]
fn a_light_ball_bears_one_a_thousand_times_its_mass() {
    for (bounce, drop) in [(0.0, 170.0), (0.0, 290.0), (0.5, 230.0)] {
        let mut world = world(G);
        world.put(
            BodyDef::fixed(Shape::chain([[-10.5, -400.0], [-10.5, 0.0], [10.5, 0.0], [10.5, -400.0]]))
                .friction(0.0),
        );
        let light = world.put(ball([0.0, -10.0], 10.0).bounce(bounce));
        let heavy = world.put(ball([0.0, -drop], 10.0).density(1000.0));
        let mut sink = 0.0_f64;
        let overlap = world.worst(240, |world| {
            sink = sink.max(world.get(light).position().y + 10.0);
            20.0 - (world.get(light).position().y - world.get(heavy).position().y)
        });
        assert!(sink < 0.51 && overlap < 6.0, "sink {sink}, overlap {overlap}");
    }
}

#[test]
fn overlapping_balls_are_eased_apart_not_thrown() {
    let mut world = world(0.0);
    let ids = [0.0, 4.0].map(|x| world.put(ball([x, 0.0], 10.0).bounce(1.0)));
    world.run(60);
    assert_near(world.get(ids[0]).position().distance(world.get(ids[1]).position()), 20.0, 0.3);
    assert!(world.get(ids[0]).velocity().length() < 0.1);
}

#[test]
fn thousands_of_balls_made_at_one_point_spread_out() {
    let mut world = world(0.0);
    for _ in 0..2000 {
        world.put(ball([0.0, 0.0], 2.0));
    }
    world.run(60);
    let farthest = world.bodies().map(|body| body.position().length()).fold(0.0, f64::max);
    assert!((40.0..2000.0).contains(&farthest), "{farthest}");
}

/// The places of ten tightly packed rows of balls of radius 5, from the bottom left of a room 200 px high.
fn packed_places(columns: u32) -> Vec<[f64; 2]> {
    let place =
        |column, row| [f64::from(5 + 10 * column + 5 * (row % 2)), 195.0 - 75.0_f64.sqrt() * f64::from(row)];
    (0..10).flat_map(|row| (0..columns - row % 2).map(move |column| place(column, row))).collect()
}

fn packed_room(columns: u32, places: &[[f64; 2]]) -> World {
    let mut world = World::new(Settings::default().gravity([0.0, G]).sleep(false)).unwrap();
    world.put(room(10.0 * f64::from(columns), 200.0));
    for &place in places {
        world.put(ball(place, 5.0));
    }
    world
}

/// The order of adding decides the order of solving. Added from the top, these balls could shake at 5 px/s.
#[test]
fn a_wide_lattice_is_still_in_whatever_order_it_is_added() {
    for [across, down] in [[1.0, 1e4], [1.0, -1e4], [-1.0, 1e4], [-1.0, -1e4], [1e4, 1.0], [-1e4, -1.0]] {
        let mut places = packed_places(100);
        places.sort_by(|a, b| (across * a[0] + down * a[1]).total_cmp(&(across * b[0] + down * b[1])));
        let mut world = packed_room(100, &places);
        world.run(60);
        let fastest = world.bodies().map(|body| body.velocity().length()).fold(0.0, f64::max);
        assert!(fastest < 0.2, "{fastest} px/s, in order of {across} x + {down} y");
    }
}

#[test]
fn the_floor_bears_the_weight_of_a_very_large_pile() {
    let mut world = packed_room(2100, &packed_places(2100));
    let places: Vec<_> = world.bodies().map(|body| body.position()).collect();
    world.run(60);
    let weight: f64 = world.bodies().map(|body| body.mass() * G).sum();
    let on_room = world.contacts().into_iter().filter(|contact| contact.a.index() == 0);
    assert_near(on_room.map(|contact| -contact.normal.y * contact.force).sum::<f64>() / weight, 1.0, 0.002);
    for (body, place) in world.bodies().zip(places) {
        assert_at(body.position(), place, 0.2);
        assert!(body.velocity().length() < 0.5);
    }
}
