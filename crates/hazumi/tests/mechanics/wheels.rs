//! A wheel's suspension is tuned to what it carries.

use crate::kit::*;

/// Stands a body on wheels of mass `wheel_mass`, with slack springs, and gives its sag after each step for 3 s.
fn sag(step_rate: f64, axles: &[f64], [wheel_mass, body_mass]: [f64; 2], spring: Option<Tuning>) -> Vec<f64> {
    let mut world = game(G, step_rate);
    world.put(ground());
    let def = loose(&Shape::rect(140.0, 16.0), [0.0, -40.0]);
    let body = world.put(def.mass(body_mass).fixed_rotation(axles.len() == 1));
    for &x in axles {
        let wheel = world.put(loose(&Shape::circle(15.0), [x, -15.0]).mass(wheel_mass));
        let mut joint = JointDef::wheel(wheel, body);
        joint.spring = spring;
        world.join(joint);
    }
    let mut sags = Vec::new();
    for _ in 0..world.steps_in(3.0) {
        world.step();
        sags.push(world.get(body).position().y + 40.0);
    }
    sags
}

/// At the default 4 Hz, a spring that is tuned to its load sags by g / ω², which is 1.14 px.
#[track_caller]
fn assert_rides_high(sags: Vec<f64>) {
    let deepest = greatest(sags);
    assert!((0.1..3.0).contains(&deepest), "{deepest} px");
}

#[test]
fn the_default_car_carries_a_body_of_a_hundred_wheels() {
    assert_rides_high(sag(60.0, &[-50.0, 50.0], [1.0, 100.0], None));
}

#[test]
fn a_lorry_on_four_wheels_carries_a_body_of_a_thousand_at_30_steps_a_second() {
    assert_rides_high(sag(30.0, &[-60.0, -25.0, 25.0, 60.0], [1.0, 1000.0], None));
}

#[test]
fn a_body_on_one_wheel_sags_by_gravity_over_omega_squared() {
    seeded(4, |random| {
        let frequency = random.between(1.5, 4.0);
        let sags = sag(60.0, &[0.0], [1.0, random.between(20.0, 200.0)], Some(tuning(frequency, 0.7)));
        let expected = G / (TAU * frequency * TAU * frequency);
        assert_near(sags[sags.len() - 1], expected, 0.1 * expected);
    });
}

fn assert_same_motion(step_rate: f64, axles: &[f64], spring: Tuning) {
    let reference = sag(step_rate, axles, [1.0, 10.0], Some(spring));
    let tolerance = 0.1 * greatest(reference.iter().copied());
    for masses in [[1.0, 3.0], [1.0, 100.0], [1.0, 1000.0], [500.0, 5000.0]] {
        let sags = sag(step_rate, axles, masses, Some(spring));
        let error = greatest(sags.iter().zip(&reference).map(|(sag, reference)| (sag - reference).abs()));
        assert!(error <= tolerance, "{error} px apart, with masses of {masses:?}");
    }
}

#[test]
fn a_car_settles_alike_whatever_its_body_and_wheels_weigh() {
    assert_same_motion(60.0, &[-50.0, 50.0], tuning(2.0, 0.7));
}

#[test]
fn a_bouncy_cart_on_three_wheels_moves_alike_whatever_they_weigh() {
    assert_same_motion(144.0, &[-50.0, 0.0, 50.0], tuning(1.5, 0.3));
}

#[test]
fn a_car_drives_at_the_rim_speed_of_its_wheels() {
    let mut world = world(G);
    world.put(floor().friction(1.0));
    let chassis = world.put(block([0.0, -40.0], 100.0, 16.0));
    for x in [-35.0, 35.0] {
        let wheel = world.put(ball([x, -15.0], 15.0).friction(1.0));
        world.join(JointDef::wheel(wheel, chassis).motor(Motor::new(20.0, 4e6)));
    }
    world.run(300);
    assert_at(world.get(chassis).velocity(), [300.0, 0.0], 0.5);
    assert_near(world.get(chassis).angle(), 0.0, 0.01);
}
