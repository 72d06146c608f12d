//! Times of impact, against closed forms and against sampling.

use super::{Depth, Search, first_root, of_balls, within_reach};
use crate::geometry::{Piece, Placed, separation};
use crate::model::body::{Bodies, Build, State};
use crate::{BodyDef, Shape, Vec2};
use proptest::prelude::*;

/// A body of one piece, on a path that lasts a second.
struct Mover {
    state: State,
    piece: Piece,
}

fn mover(def: BodyDef, acceleration: [f64; 2]) -> Mover {
    let mut bodies = Bodies::default();
    bodies.push_empty();
    bodies.store(0, Build::new(def).unwrap());
    let state = State { acceleration: acceleration.into(), until: 1.0, ..bodies.state(0).clone() };
    Mover { state, piece: bodies.piece(0, 0).clone() }
}

fn ball(position: [f64; 2], velocity: [f64; 2], acceleration: [f64; 2]) -> Mover {
    mover(BodyDef::dynamic(Shape::circle(5.0)).position(position).velocity(velocity), acceleration)
}

fn gap(a: &Mover, b: &Mover, time: f64) -> f64 {
    let [a, b] = [a, b].map(|mover| Placed { piece: &mover.piece, frame: mover.state.frame_at(time) });
    separation(a, b).gap
}

/// Starts the search again when it runs out of passes, as continuous collision does.
fn first_touch(a: &Mover, b: &Mover) -> Option<f64> {
    let search = Search {
        states: [&a.state, &b.state],
        pieces: [&a.piece, &b.piece],
        duration: 1.0,
        depth: Depth::Surface,
        is_struck: false,
        has_contact: false,
        origins: [Vec2::ZERO; 2],
        is_on_seam: &|_, _| false,
    };
    let mut time = 0.0;
    for _ in 0..1000 {
        time = search.run([time, 1.0])?;
        if gap(a, b, time) < 1e-6 {
            return Some(time);
        }
    }
    panic!("no progress at {time} s");
}

#[test]
fn the_first_root_is_the_earlier_one() {
    assert_eq!(first_root(6.0, -5.0, 2.0), 2.0);
    assert_eq!(first_root(6.0, -3.0, 0.0), 2.0);
    assert_eq!(first_root(0.0, 3.0, -2.0), 3.0);
    assert_eq!(first_root(7.0, -5.0, 2.0), f64::INFINITY);
}

#[test]
fn balls_meet_when_their_centres_are_two_radii_apart() {
    let target = ball([0.0, 0.0], [0.0, 0.0], [0.0, 0.0]);
    let time = |other: Mover| of_balls(&target.state, &other.state, [0.0, 1.0], Depth::Surface);
    assert!((time(ball([108.0, 6.0], [-400.0, 0.0], [0.0, 0.0])).unwrap() - 0.25).abs() < 1e-12);
    assert!((time(ball([0.0, -110.0], [0.0, 0.0], [0.0, 800.0])).unwrap() - 0.5).abs() < 1e-9);
    assert_eq!(time(ball([108.0, 10.01], [-400.0, 0.0], [0.0, 0.0])), None);
    assert_eq!(time(ball([10.0, 0.0], [1.0, 0.0], [0.0, 0.0])), None);
}

#[test]
fn a_thrown_box_lands_when_its_parabola_says() {
    let floor = mover(BodyDef::fixed(Shape::line([-500.0, 0.0], [500.0, 0.0])), [0.0, 0.0]);
    let def = BodyDef::dynamic(Shape::rect(20.0, 10.0)).position([0.0, -55.0]).velocity([300.0, -100.0]);
    assert!((first_touch(&floor, &mover(def, [0.0, 800.0])).unwrap() - 0.5).abs() < 1e-9);
}

#[test]
fn a_spinning_bar_meets_a_wall_at_the_angle_that_reaches_it() {
    let wall = mover(BodyDef::fixed(Shape::line([-500.0, 27.0], [500.0, 27.0])), [0.0, 0.0]);
    let bar = mover(BodyDef::dynamic(Shape::capsule([-50.0, 0.0], [50.0, 0.0], 2.0)).spin(40.0), [0.0, 0.0]);
    assert!((40.0 * first_touch(&wall, &bar).unwrap() - std::f64::consts::FRAC_PI_6).abs() < 1e-6);
}

#[test]
fn a_ball_meets_the_inside_of_a_ring_at_the_end_of_its_chord() {
    let ring = mover(BodyDef::fixed(Shape::ring(55.0)), [0.0, 0.0]);
    assert!((first_touch(&ring, &ball([0.0, 30.0], [100.0, 0.0], [0.0, 0.0])).unwrap() - 0.4).abs() < 1e-7);
}

fn any_mover(x: f64) -> impl Strategy<Value = (BodyDef, [f64; 2])> {
    let size = || 2.0..20.0;
    let shape = prop_oneof![
        size().prop_map(Shape::circle),
        (size(), size()).prop_map(|(width, height)| Shape::rect(width, height)),
        (size(), size()).prop_map(|(half, width)| Shape::capsule([-half, 0.0], [half, 0.0], 0.5 * width)),
    ];
    (shape, 0.0..6.0, -20.0..20.0, 1.0..10.0, -100.0..100.0).prop_map(
        move |(shape, angle, spin, rate, pull)| {
            let def = BodyDef::dynamic(shape).position([x, 0.0]).velocity(Vec2::new(-x * rate, -0.1 * pull));
            (def.angle(angle).spin(spin), [0.0, pull])
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sample_overlaps_before_the_time_of_impact(a in any_mover(-40.0), b in any_mover(40.0)) {
        let (a, b) = (mover(a.0, a.1), mover(b.0, b.1));
        let touch = first_touch(&a, &b);
        for sample in 0..=500 {
            let time = touch.unwrap_or(1.0) * f64::from(sample) / 500.0;
            prop_assert!(gap(&a, &b, time) > -0.005, "{} px at {time} s", gap(&a, &b, time));
        }
        prop_assert!(touch.is_none() || within_reach(&a.state, &b.state, [0.0, 1.0], 0.0));
    }
}
