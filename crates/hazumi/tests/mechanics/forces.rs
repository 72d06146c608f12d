//! Forces that a game applies each step.

use crate::kit::*;

/// The furthest from the origin that a unit mass gets, under a force that depends on its position.
fn furthest(step_rate: f64, def: BodyDef, seconds: f64, force: impl Fn(Vec2) -> Vec2) -> f64 {
    let mut world = game(0.0, step_rate);
    let id = world.put(def.mass(1.0));
    greatest((0..world.steps_in(seconds)).map(|_| {
        let force = force(world.get(id).position());
        world.edit(id).apply_force(force).unwrap();
        world.step();
        world.get(id).position().length()
    }))
}

fn point(x: f64) -> BodyDef {
    BodyDef::default().position([x, 0.0])
}

/// Holds a body at 200 px/s in a circle of 200 px.
fn planet(place: Vec2) -> Vec2 {
    let nearness = 200.0 / place.length();
    place * -(nearness * nearness * nearness)
}

fn spring(frequency: f64) -> impl Fn(Vec2) -> Vec2 {
    move |place| place * -(TAU * frequency * TAU * frequency)
}

#[test]
fn a_circular_orbit_keeps_its_radius_for_a_minute() {
    assert_near(furthest(60.0, point(200.0).velocity([0.0, 200.0]), 60.0, planet), 200.0, 2.0);
}

#[test]
fn a_spinning_box_on_an_oval_orbit_keeps_its_furthest_point() {
    seeded(3, |random| {
        let ship = block([200.0, 0.0], 20.0, 10.0).spin(2.0).velocity([0.0, random.between(150.0, 190.0)]);
        assert_near(furthest(144.0, ship, 60.0, planet), 200.0, 2.0);
    });
}

#[test]
fn a_spring_made_of_forces_keeps_its_amplitude() {
    assert_near(furthest(60.0, point(10.0), 5.0, spring(2.0)), 10.0, 0.2);
}

#[test]
fn a_ball_on_a_spring_made_of_forces_keeps_its_amplitude_at_30_steps_a_second() {
    seeded(3, |random| {
        let force = spring(random.between(0.5, 1.5));
        assert_near(furthest(30.0, ball([100.0, 0.0], 8.0), 20.0, force), 100.0, 2.0);
    });
}

#[test]
fn a_spring_made_of_torques_keeps_its_amplitude() {
    let mut world = game(0.0, 60.0);
    let id = world.put(block([0.0, 0.0], 60.0, 10.0).angle(0.5));
    let stiffness = world.get(id).inertia() * 4.0 * TAU * TAU;
    let widest = greatest((0..300).map(|_| {
        let torque = -stiffness * world.get(id).angle();
        world.edit(id).apply_torque(torque).unwrap();
        world.step();
        world.get(id).angle().abs()
    }));
    assert_near(widest, 0.5, 0.01);
}

#[test]
fn a_steady_force_gives_the_parabola_at_any_step_rate() {
    for step_rate in [30.0, 60.0, 144.0] {
        assert_near(furthest(step_rate, point(0.0), 2.0, |_| v(100.0, 0.0)), 200.0, 1e-6);
    }
}

#[test]
fn a_thruster_fired_in_bursts_gives_force_times_time() {
    seeded(4, |random| {
        let mut world = game(0.0, 60.0);
        let id = world.put(ball([0.0, 0.0], 5.0).mass(2.0));
        let mut speed = 0.0;
        for _ in 0..120 {
            if random.chance(0.5) {
                world.edit(id).apply_force([600.0, 0.0]).unwrap();
                speed += 600.0 / 2.0 / 60.0;
            }
            world.step();
        }
        world.run(2);
        assert_at(world.get(id).velocity(), [speed, 0.0], 1e-6);
    });
}

#[test]
fn forces_and_impulses_follow_newton() {
    let mut world = world(G);
    let id = world.put(block([0.0, 0.0], 30.0, 12.0).mass(4.0).gravity_scale(0.5));
    let inertia = 4.0 * (900.0 + 144.0) / 12.0;
    for _ in 0..60 {
        world.edit(id).apply_force([8.0, 0.0]).unwrap();
        world.edit(id).apply_torque(inertia).unwrap();
        world.step();
    }
    assert_at(world.get(id).position(), [1.0, 180.0], 1e-9);
    assert_near(world.get(id).angle(), 0.5, 1e-9);
    world.step();
    world.edit(id).set_velocity([0.0, 0.0]).unwrap();
    let point = world.get(id).position() + v(10.0, 0.0);
    world.edit(id).apply_impulse_at([0.0, 20.0], point).unwrap();
    assert_at(world.get(id).velocity(), [0.0, 5.0], 1e-12);
    assert_near(world.get(id).spin(), 1.0 + 200.0 / inertia, 1e-9);
}

#[test]
fn a_force_that_is_switched_gives_exactly_its_impulse() {
    let (right, down) = (v(600.0, 0.0), v(0.0, 600.0));
    let (faint, gentler) = (right * 1e-6, right * 0.8);
    for forces in [
        vec![right, -right],
        vec![right, faint],
        vec![right, gentler],
        vec![right, down],
        vec![right, right, gentler, gentler, right],
    ] {
        let mut world = game(0.0, 60.0);
        let id = world.put(point(0.0).mass(1.0));
        for &force in &forces {
            world.edit(id).apply_force(force).unwrap();
            world.step();
        }
        assert_at(
            world.get(id).velocity(),
            forces.iter().fold(Vec2::ZERO, |sum, &force| sum + force) / 60.0,
            1e-9,
        );
    }
}
