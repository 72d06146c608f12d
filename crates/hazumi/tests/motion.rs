//! Animation springs against known values of the damped oscillator.

use std::f64::consts::TAU;

use hazumi::motion::{Batch, Spring, css_easing};
use hazumi::{Tuning, Vec2};

fn towards_100(stiffness: f64, damping: f64, mass: f64) -> Spring {
    let mut spring = Spring::new(0.0, Tuning::from_stiffness(stiffness, damping, mass).unwrap()).unwrap();
    spring.set_target(100.0).unwrap();
    spring
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

#[test]
fn an_overdamped_spring_creeps_all_the_way() {
    let spring = towards_100(4.0, 35.0, 0.5);
    for (time, value) in [(5.0, 43.488), (9.0, 64.250), (20.0, 89.851)] {
        assert_near(spring.at(time).0, value, 5e-4);
    }
}

#[test]
fn one_long_frame_lands_on_the_target() {
    let mut spring = towards_100(170.0, 26.0, 1.0);
    assert_near(spring.at(0.1).0, 37.513, 5e-4);
    assert!(spring.advance(5.0));
    assert_eq!((spring.value(), spring.velocity()), (100.0, 0.0));
}

#[test]
fn a_spring_kicked_at_its_target_swings_out() {
    let mut spring = towards_100(100.0, 10.0, 1.0);
    spring.jump(0.0).unwrap();
    spring.set_velocity(1000.0).unwrap();
    assert!(!spring.advance(0.0));
    assert_near(spring.at(0.121).0, 54.63, 5e-3);
    assert!(spring.at(0.1205).1 > 0.0 && spring.at(0.1215).1 < 0.0);
}

#[test]
fn a_follower_lags_alike_at_any_frame_rate() {
    for rate in [60, 240] {
        let (mut spring, frame_time) = (towards_100(100.0, 10.0, 1.0), 1.0 / f64::from(rate));
        for frame in 1..=rate * 5 {
            let target = 500.0 * frame_time * f64::from(frame);
            spring.set_target(target).unwrap();
            let before = spring.clone();
            spring.set_target(target).unwrap();
            assert_eq!(spring, before);
            spring.advance(frame_time);
        }
        assert_near(spring.target() - spring.value(), 50.0, 250.0 * frame_time + 1e-3);
    }
}

#[test]
fn rest_is_signalled_once_at_the_settling_time() {
    for damping in [1.0, 20.0, 90.0] {
        let mut spring = towards_100(100.0, damping, 1.0);
        let settling_time = spring.settling_time();
        let signals: Vec<u32> = (1..5000).filter(|_| spring.advance(0.01)).collect();
        assert_eq!(signals, [(settling_time / 0.01).ceil() as u32]);
        spring.set_target(100.0).unwrap();
        assert!(spring.is_at_rest() && !spring.advance(1.0) && spring.settling_time() == 0.0);
    }
    assert_eq!(towards_100(100.0, 0.0, 1.0).settling_time(), f64::INFINITY);
}

#[test]
fn retargeting_keeps_the_motion_and_bad_values_change_nothing() {
    let mut spring = towards_100(100.0, 10.0, 1.0);
    spring.advance(0.1);
    let before = spring.clone();
    assert!(spring.set_target(f64::NAN).is_err() && spring.set_velocity(f64::INFINITY).is_err());
    assert!(spring.jump(f64::NAN).is_err() && spring.set_precision(0.0).is_err());
    assert!(!spring.advance(f64::NAN) && !spring.advance(-1.0));
    assert_eq!(spring, before);
    spring.set_target(-40.0).unwrap();
    assert_eq!(spring.at(0.0), (before.value(), before.velocity()));
}

#[test]
fn a_point_moves_as_two_numbers() {
    let number = towards_100(100.0, 10.0, 1.0);
    let mut point = Spring::new(Vec2::ZERO, number.tuning()).unwrap();
    point.set_target(Vec2::new(100.0, -200.0)).unwrap();
    point.advance(0.2);
    assert_eq!(point.value(), Vec2::new(1.0, -2.0) * number.at(0.2).0);
}

#[test]
fn an_angle_goes_the_short_way_round() {
    let mut spring = Spring::angle(350f64.to_radians(), Tuning::default()).unwrap();
    spring.set_target(10f64.to_radians()).unwrap();
    assert_near(spring.target(), 370f64.to_radians(), 1e-12);
    spring.set_velocity(200.0).unwrap();
    spring.advance(0.1);
    assert!(spring.value() - spring.target() > TAU / 2.0);
    let before = spring.clone();
    spring.set_target(10f64.to_radians()).unwrap();
    assert_eq!(spring, before);
}

#[test]
fn a_batch_moves_as_single_springs_do() {
    let mut spring = towards_100(100.0, 10.0, 1.0);
    let batch = Batch::new(spring.tuning());
    let (mut values, mut velocities) = ([0.0, 7.0], [0.0; 2]);
    for _ in 0..300 {
        spring.advance(0.01);
        let moving = batch.advance(0.01, &mut values, &mut velocities, &[100.0, 7.0]).unwrap();
        assert_eq!(moving, usize::from(!spring.is_at_rest()));
        assert_near(values[0], spring.value(), 1e-10);
    }
    assert_eq!(values, [100.0, 7.0]);
    assert!(batch.advance(0.01, &mut values, &mut velocities, &[0.0]).is_err());
}

#[test]
fn the_css_easing_traces_the_spring() {
    for (damping_ratio, velocity) in
        [(0.05, 0.0), (0.5, 0.0), (0.5, -20.0), (1.0, 30.0), (12.0, 0.0), (1e6, 0.0)]
    {
        let tuning = Tuning::from_frequency(2.0, damping_ratio).unwrap();
        let css = css_easing(tuning, velocity).unwrap();
        let inner = css.easing.strip_prefix("linear(0, ").unwrap().strip_suffix("%, 1)").unwrap();
        let mut stops = vec![(0.0, 0.0)];
        stops.extend(inner.split("%, ").map(|stop| {
            let (value, percent) = stop.split_once(' ').unwrap();
            (percent.parse::<f64>().unwrap() / 100.0 * css.duration, value.parse::<f64>().unwrap())
        }));
        stops.push((css.duration, 1.0));
        assert!(stops.len() < 60 || damping_ratio < 0.1, "{} stops", stops.len());

        let mut spring = Spring::new(0.0, tuning).unwrap();
        spring.set_target(1.0).unwrap();
        spring.set_velocity(velocity).unwrap();
        for pair in stops.windows(2) {
            let ((start, from), (end, to)) = (pair[0], pair[1]);
            assert_near((from + to) / 2.0, spring.at((start + end) / 2.0).0, 0.003);
        }
    }
    assert!(css_easing(Tuning::from_frequency(2.0, 0.0).unwrap(), 0.0).is_err());
}
