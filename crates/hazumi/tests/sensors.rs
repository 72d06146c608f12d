//! Sensors follow the path really taken, and say each thing once.

use hazumi::{
    BodyDef, BodyId, Event, EventKinds, Filter, JointDef, Settings, Shape, SpringDef, Tuning, World,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn world(gravity: f64) -> World {
    let mut world = World::new(Settings::default().gravity([0.0, gravity])).unwrap();
    world.listen(EventKinds::SENSOR);
    world
}

fn sensor(shape: Shape, at: [f64; 2]) -> BodyDef {
    BodyDef::fixed(shape).position(at).sensor(true)
}

fn ball(at: [f64; 2], velocity: [f64; 2]) -> BodyDef {
    BodyDef::dynamic(Shape::circle(5.0)).position(at).velocity(velocity).bounce(1.0).friction(0.0)
}

/// Whether each event is an entry, and its time in the world.
fn crossings(world: &mut World, steps: u32) -> Vec<(bool, f64)> {
    let mut all = Vec::new();
    for _ in 0..steps {
        let now = world.time();
        world.step();
        all.extend(world.events().iter().filter_map(|event| match event {
            Event::SensorEnter { time, .. } => Some((true, now + time)),
            Event::SensorExit { time, .. } => Some((false, now + time)),
            _ => None,
        }));
    }
    all
}

/// Entries and exits must alternate, at these times.
#[track_caller]
fn assert_times(crossings: Vec<(bool, f64)>, times: &[f64], tolerance: f64) {
    let matches = |(index, ((entered, time), expected)): (usize, (&(bool, f64), &f64))| {
        *entered == (index % 2 == 0) && (time - expected).abs() < tolerance
    };
    assert!(
        crossings.len() == times.len() && crossings.iter().zip(times).enumerate().all(matches),
        "{crossings:?}"
    );
}

#[test]
fn a_fast_ball_scores_once_unless_a_paddle_is_in_the_way() {
    for speed in [60.0, 6000.0, 900_000.0] {
        for has_paddle in [false, true] {
            let mut world = world(0.0);
            world.add(sensor(Shape::rect(2.0, 100.0), [141.0, 0.0])).unwrap();
            world.add(ball([0.0, 0.0], [speed, 0.0])).unwrap();
            if has_paddle {
                world.add(BodyDef::fixed(Shape::line([130.0, -50.0], [130.0, 50.0]))).unwrap();
            }
            let times = [135.0 / speed, 147.0 / speed];
            assert_times(crossings(&mut world, 200), if has_paddle { &[] } else { &times }, 1e-7);
        }
    }
}

#[test]
fn a_sensor_flush_with_the_back_of_a_thin_wall_is_never_reached() {
    let mut world = world(0.0);
    world.add(sensor(Shape::rect(20.0, 100.0), [140.0, 0.0])).unwrap();
    world.add(BodyDef::fixed(Shape::line([130.0, -50.0], [130.0, 50.0]))).unwrap();
    world.add(ball([0.0, 0.0], [777.0, 13.0])).unwrap();
    assert_eq!(crossings(&mut world, 30), []);
}

#[test]
fn both_passes_of_a_bounce_within_one_step_are_seen() {
    let mut world = world(0.0);
    world.add(sensor(Shape::line([20.0, -9.0], [20.0, 9.0]), [0.0, 0.0])).unwrap();
    world.add(BodyDef::fixed(Shape::line([50.0, -9.0], [50.0, 9.0]))).unwrap();
    world.add(ball([0.0, 0.0], [6000.0, 0.0])).unwrap();
    assert_times(crossings(&mut world, 1), &[15.0, 25.0, 65.0, 75.0].map(|travel| travel / 6000.0), 1e-8);
}

#[test]
fn the_top_of_a_parabola_counts_though_its_chord_misses() {
    let mut world = world(720.0);
    world.set_settings(world.settings().step_rate(1.0)).unwrap();
    world.add(sensor(Shape::rect(999.0, 40.0), [0.0, -92.5])).unwrap();
    world.add(ball([0.0, 0.0], [100.0, -360.0])).unwrap();
    assert_times(crossings(&mut world, 1), &[0.25, 0.75], 1e-7);
}

#[test]
fn a_ball_on_a_spring_is_followed_along_its_curve() {
    let mut world = world(0.0);
    world.add(sensor(Shape::plane(), [0.0, 55.0])).unwrap();
    let ball = world.add(ball([0.0, -100.0], [0.0, 0.0])).unwrap();
    world.add_spring(SpringDef::new(ball, [0.0, 0.0], Tuning::from_frequency(50.0, 0.0).unwrap())).unwrap();
    assert_times(crossings(&mut world, 3), &[1.0, 2.0, 4.0, 5.0, 7.0].map(|thirds| thirds / 150.0), 1e-6);
}

#[test]
fn moving_and_turning_sensors_sweep_over_what_stands_still() {
    let mut world = world(0.0);
    world.add(BodyDef::fixed(Shape::circle(5.0)).position([0.0, 100.0])).unwrap();
    world.add(BodyDef::kinematic(Shape::line([0.0, 0.0], [200.0, 0.0])).spin(150.0).sensor(true)).unwrap();
    let (quarter, half_width) = (std::f64::consts::FRAC_PI_2, libm::asin(0.05));
    assert_times(
        crossings(&mut world, 2),
        &[(quarter - half_width) / 150.0, (quarter + half_width) / 150.0],
        1e-8,
    );
}

#[test]
fn sleepers_teleports_and_changes_are_each_reported_once() {
    let mut world = world(720.0);
    world.add(BodyDef::fixed(Shape::plane())).unwrap();
    let rester = world.add(ball([0.0, -5.0], [0.0, 0.0]).bounce(0.0)).unwrap();
    let kinds =
        |world: &mut World| crossings(world, 100).iter().map(|crossing| crossing.0).collect::<Vec<_>>();
    assert!(kinds(&mut world).is_empty() && world.body(rester).unwrap().is_asleep());

    let zone = world.add(sensor(Shape::circle(30.0), [0.0, 0.0])).unwrap();
    assert_eq!(kinds(&mut world), [true]);
    assert!(world.body(rester).unwrap().is_asleep());
    world.body_mut(zone).unwrap().set_position([500.0, 0.0]).unwrap();
    assert_eq!(kinds(&mut world), [false]);
    world.body_mut(rester).unwrap().set_position([500.0, -5.0]).unwrap();
    assert_eq!(kinds(&mut world), [true]);
    let def = world.body(zone).unwrap().def();
    world.body_mut(zone).unwrap().set_def(def.clone().mask(2)).unwrap();
    assert_eq!(kinds(&mut world), [false]);
    world.body_mut(zone).unwrap().set_def(def).unwrap();
    assert_eq!(kinds(&mut world), [true]);
    world.remove(rester).unwrap();
    assert_eq!(kinds(&mut world), []);
}

#[test]
fn a_sensor_ignores_the_body_that_it_is_welded_to() {
    let mut world = world(0.0);
    let player = world.add(ball([0.0, 0.0], [60.0, 0.0])).unwrap();
    let feeler = world.add(BodyDef::dynamic(Shape::circle(20.0)).velocity([60.0, 0.0]).sensor(true)).unwrap();
    world.add_joint(JointDef::weld(feeler, player)).unwrap();
    world.add(BodyDef::fixed(Shape::circle(5.0)).position([100.0, 15.0])).unwrap();
    assert_times(crossings(&mut world, 150), &[80.0 / 60.0, 2.0], 1e-4);
}

#[test]
fn a_hundred_jostling_balls_each_enter_once_and_are_removed() {
    let mut world = world(720.0);
    world
        .add(BodyDef::fixed(Shape::chain([[-40.0, 0.0], [-40.0, 900.0], [40.0, 900.0], [40.0, 0.0]])))
        .unwrap();
    world.add(sensor(Shape::rect(80.0, 2.0), [0.0, 800.0])).unwrap();
    for index in 0..100 {
        let at = [f64::from(index % 5) * 12.0 - 24.0, 200.0 + f64::from(index / 5) * 12.0];
        world.add(ball(at, [f64::from(index * 37 % 21 - 10) * 30.0, 0.0]).bounce(0.7)).unwrap();
    }
    let mut removed = 0;
    for _ in 0..300 {
        world.step();
        for event in world.events().to_vec() {
            if let Event::SensorEnter { body, .. } = event {
                world.remove(body).unwrap();
                removed += 1;
            }
        }
    }
    assert_eq!((removed, world.body_count()), (100, 2));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn events_always_add_up_to_what_a_query_finds(launches in prop::collection::vec([-2e3..2e3, -2e3..2e3], 8)) {
        let mut world = world(720.0);
        world.add(BodyDef::fixed(Shape::closed_chain([[-99.0, -99.0], [99.0, -99.0], [99.0, 99.0], [-99.0, 99.0]]))).unwrap();
        let arrow = Shape::polygon([[0.0, 0.0], [60.0, 24.0], [0.0, 48.0], [10.0, 24.0]]);
        let sensors = [
            sensor(arrow.clone(), [-70.0, 30.0]),
            sensor(Shape::arc(50.0, 0.0, 4.0), [20.0, 0.0]),
            BodyDef::kinematic(arrow).spin(9.0).sensor(true),
        ]
        .map(|def| world.add(def).unwrap());
        for (index, velocity) in (0..).zip(launches) {
            let shape = if index % 2 == 0 { Shape::circle(4.0) } else { Shape::rect(12.0, 5.0) };
            world.add(BodyDef::dynamic(shape).position([f64::from(index) * 20.0 - 70.0, -70.0]).velocity(velocity).bounce(0.8)).unwrap();
        }
        let mut inside: Vec<(BodyId, BodyId)> = Vec::new();
        for _ in 0..90 {
            world.step();
            for event in world.events() {
                match *event {
                    Event::SensorEnter { sensor, body, .. } => inside.push((sensor, body)),
                    Event::SensorExit { sensor, body, .. } => {
                        inside.remove(inside.iter().position(|&pair| pair == (sensor, body)).unwrap());
                    }
                    _ => {}
                }
            }
            inside.sort();
            let overlaps = sensors.iter().flat_map(|&id| {
                let sensor = world.body(id).unwrap();
                let found = world.query_shape(&sensor.parts()[0].shape, sensor.pose(), &Filter::default()).unwrap();
                found.into_iter().map(move |body| (id, body))
            });
            prop_assert_eq!(&inside, &overlaps.collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_moving_sensor_that_joins_fixed_ones_is_noticed_far_from_them() {
    let mut world = world(0.0);
    world.add(sensor(Shape::circle(5.0), [0.0, -900.0])).unwrap();
    world.add(BodyDef::fixed(Shape::circle(5.0)).position([70.0, 0.0])).unwrap();
    world.step();
    world.add(ball([0.0, 0.0], [600.0, 0.0]).sensor(true)).unwrap();
    assert_times(crossings(&mut world, 20), &[70.0 / 600.0, 90.0 / 600.0], 1e-7);
}
