//! Flight and impacts of balls.

use crate::kit::*;

#[test]
fn flight_is_the_parabola() {
    let mut world = world(G);
    let id = world.put(ball([0.0, 0.0], 10.0).velocity([230.0, -640.0]));
    let error = world.worst(120, |world| {
        let t = world.time();
        world.get(id).position().distance(v(230.0 * t, -640.0 * t + 0.5 * G * t * t))
    });
    assert!(error < 1e-9, "{error}");
}

#[test]
fn bounces_down_a_slope_follow_the_closed_form_at_any_step_rate() {
    seeded(4, |random| {
        let (angle, bounce, height) =
            (random.between(0.1, 0.5), random.between(0.6, 0.8), random.between(150.0, 200.0));
        for (rate, endless) in [(10.0, false), (30.0, true), (60.0, false), (144.0, true), (240.0, false)] {
            let mut world = World::new(Settings::default().step_rate(rate)).unwrap();
            let ground = world.put(
                if endless { BodyDef::fixed(Shape::plane()).friction(0.0) } else { floor() }.angle(angle),
            );
            let id = world.put(ball(v(0.0, -height - 30.0).rotate(angle), 30.0).bounce(bounce));
            let pull = v(0.0, G).rotate(-angle);
            let error = world.worst(2 * rate as u32, |world| {
                let mut speed = (2.0 * pull.y * height).sqrt();
                let mut t = world.time() + speed / pull.y;
                while t > 2.0 * speed / pull.y {
                    t -= 2.0 * speed / pull.y;
                    speed *= bounce;
                }
                let expected =
                    v(0.5 * pull.x * world.time() * world.time(), -30.0 - speed * t + 0.5 * pull.y * t * t);
                world.get(ground).to_local(world.get(id).position()).distance(expected)
            });
            assert!(error < 1e-6, "{error} at {rate}");
        }
    });
}

#[test]
fn the_first_apex_is_bounce_squared_of_the_drop() {
    for bounce in [0.3, 0.5, 0.8, 0.95] {
        for (radius, density, thickness) in [(1.0, 1.0, 0.1), (10.0, 1e-3, 2.0), (150.0, 1e3, 500.0)] {
            let mut world = world(G);
            world.put(block([0.0, thickness / 2.0], 1e3, thickness).body_type(BodyType::Fixed));
            let id = world.put(ball([0.0, -200.0 - radius], radius).bounce(bounce).density(density));
            world.run(50);
            let body = world.get(id);
            let apex = body.velocity().length_squared() / (2.0 * G) - body.position().y - radius;
            assert_near(apex, 200.0 * bounce * bounce, 1e-6);
        }
    }
}

#[test]
fn a_slow_shallow_hit_is_mirrored_and_does_not_stick() {
    for into in [0.001, 0.5, 5.0, 50.0] {
        let mut world = world(0.0);
        world.put(floor());
        let id = world.put(ball([0.0, -10.0 - into], 10.0).velocity([200.0, into]).bounce(1.0));
        world.run(180);
        assert_at(world.get(id).position(), [600.0, -10.0 - 2.0 * into], 1e-6);
    }
}

#[test]
fn a_tip_and_a_peg_reflect_about_the_line_of_centres() {
    for (obstacle, reach) in
        [(line([0.0, 0.0], [100.0, 0.0]), 10.0), (ball([0.0, 0.0], 6.0).body_type(BodyType::Fixed), 16.0)]
    {
        let mut world = world(0.0);
        world.put(obstacle);
        let id = world.put(ball([-0.6 * reach, -100.0], 10.0).velocity([0.0, 700.0]).bounce(1.0));
        world.run(20);
        let normal = v(-0.6, -0.8);
        assert_at(world.get(id).velocity(), v(0.0, 700.0) + normal * (2.0 * 700.0 * 0.8), 1e-4);
    }
}

#[test]
fn elastic_balls_keep_their_energy() {
    for gravity in [0.0, G] {
        let (mut world, mut random) = (world(gravity), Random(3));
        world.put(room(600.0, 400.0));
        world.put(ball([300.0, 380.0], 15.0).body_type(BodyType::Fixed));
        for index in 0..120 {
            let place = [20.0 + 29.0 * f64::from(index % 20), 20.0 + 39.0 * f64::from(index / 20)];
            world.put(
                ball(place, random.between(4.0, 10.0)).velocity(random.vector(100.0, 500.0)).bounce(1.0),
            );
        }
        let start = world.energy();
        let scale: f64 = world.bodies().map(|body| body.mass() * 300.0 * 300.0).sum();
        let drift = world.worst(900, |world| (world.energy() - start).abs() / scale);
        assert!(drift < 1e-6, "{drift}");
        assert!(deepest_overlap(&world) < 1e-3);
    }
}

#[test]
fn two_small_fast_balls_meet_head_on() {
    let mut world = world(0.0);
    let ids = [-1.0, 1.0]
        .map(|side| world.put(ball([517.0 * side, 0.0], 3.0).velocity([-9e5 * side, 0.0]).bounce(1.0)));
    world.step();
    assert_at(world.get(ids[0]).velocity(), [-9e5, 0.0], 1e-6);
    assert_at(world.get(ids[1]).position(), [3.0 + 15_000.0 - 514.0, 0.0], 1e-6);
}

#[test]
fn a_touching_row_passes_a_hit_to_its_last_ball_even_on_a_floor() {
    for gravity in [0.0, G] {
        let mut world = world(gravity);
        world.put(floor());
        let row: Vec<_> =
            (0..5).map(|index| world.put(ball([20.0 * f64::from(index), -10.0], 10.0).bounce(1.0))).collect();
        let cue = world.put(ball([-77.0, -10.0], 10.0).velocity([310.0, 0.0]).bounce(1.0));
        world.run(60);
        for id in row.iter().chain([&cue]) {
            assert_at(world.get(*id).velocity(), [if *id == row[4] { 310.0 } else { 0.0 }, 0.0], 0.05);
        }
    }
}

#[test]
fn a_ball_a_thousand_times_heavier_bounces_off_a_light_one_by_a_wall() {
    let mut world = world(0.0);
    world.put(line([0.0, -50.0], [0.0, 50.0]));
    world.put(ball([12.0, 0.0], 10.0).bounce(1.0));
    let heavy = world.put(ball([100.0, 0.0], 10.0).density(1000.0).velocity([-400.0, 0.0]).bounce(1.0));
    let start = world.energy();
    world.run(60);
    assert_near(world.energy() / start, 1.0, 1e-9);
    assert!(world.get(heavy).velocity().x > 399.0);
}

#[test]
fn a_spinning_line_strikes_with_the_speed_of_the_point_that_hits() {
    seeded(5, |random| {
        let (mut world, spin, reach) = (world(0.0), random.between(20.0, 60.0), random.between(60.0, 100.0));
        world.put(line([0.0, 0.0], [120.0, 0.0]).body_type(BodyType::Kinematic).spin(spin));
        let id = world.put(ball(Vec2::from_angle(1.0) * reach, 4.0).bounce(0.8));
        world.run(4);
        assert_near(world.get(id).velocity().length(), 1.8 * spin * (reach * reach - 16.0).sqrt(), 1e-3);
    });
}

#[test]
fn friction_turns_a_glancing_ball_into_a_rolling_one() {
    let mut world = world(0.0);
    world.put(floor().friction(1.0));
    let id = world.put(ball([0.0, -30.0], 10.0).velocity([300.0, 300.0]).friction(1.0).bounce(0.5));
    world.run(10);
    assert_at(world.get(id).velocity(), [200.0, -150.0], 1e-9);
    assert_near(world.get(id).spin(), 20.0, 1e-9);
}

#[test]
fn bumpers_stop_at_the_top_speed_and_hold_the_ball() {
    let mut world = world(G);
    world.put(room(21.0, 300.0).bounce(3.0));
    let id = world.put(ball([10.5, 100.0], 10.0).velocity([50.0, 0.0]));
    let off_centre = world.worst(120, |world| (world.get(id).position().x - 10.5).abs());
    assert!(off_centre < 0.51, "{off_centre}");
    assert_near(world.get(id).velocity().length(), 1e6, 100.0);
}

#[test]
fn a_dead_cushion_overrules_the_balls_bounce() {
    let mut world = world(0.0);
    world.put(floor().material(Material::default().friction(0.0).bounce_rule(Combine::Min)));
    let id = world.put(ball([0.0, -30.0], 10.0).velocity([100.0, 300.0]).bounce(0.9));
    world.run(20);
    assert_at(world.get(id).velocity(), [100.0, 0.0], 1e-9);
}

#[test]
fn drag_is_exponential_and_gives_a_terminal_speed() {
    let mut world = world(G);
    let id = world.put(ball([0.0, 0.0], 5.0).velocity([500.0, 0.0]).spin(8.0).drag(2.0).spin_drag(1.0));
    world.run(90);
    let left = libm::exp(-3.0);
    assert_at(world.get(id).position(), [250.0 * (1.0 - left), 360.0 * (1.5 - 0.5 * (1.0 - left))], 1e-8);
    assert_at(world.get(id).velocity(), [500.0 * left, 360.0 * (1.0 - left)], 1e-8);
    assert_near(world.get(id).spin(), 8.0 * libm::exp(-1.5), 1e-9);
}

#[test]
fn a_speed_cap_holds_in_flight_and_after_a_bumper() {
    let mut world = world(G);
    world.put(floor().bounce(5.0));
    let id = world.put(ball([0.0, -300.0], 5.0).max_speed(200.0));
    let mut last = world.get(id).position();
    let fastest = world.worst(300, |world| {
        let travel = std::mem::replace(&mut last, world.get(id).position()).distance(last);
        world.get(id).velocity().length().max(60.0 * travel)
    });
    assert_near(fastest, 200.0, 1e-6);
}

#[test]
fn fixed_geometry_holds_in_a_crush() {
    seeded(6, |random| {
        let mut world = world(G);
        world.put(floor());
        let press = line([-200.0, 0.0], [200.0, 0.0]).body_type(BodyType::Kinematic).position([0.0, -60.0]);
        world.put(press.velocity([0.0, random.between(20.0, 2000.0)]).friction(0.5));
        let shape =
            if random.chance(0.5) { ball([0.0, -10.0], 10.0) } else { block([0.0, -10.0], 20.0, 20.0) };
        let id = world.put(shape.bounce(random.between(0.0, 1.0)).friction(0.5));
        let sink = world.worst(240, |world| world.get(id).bounds().max.y);
        assert!(sink < 0.51, "{sink}");
    });
}

#[test]
fn a_ball_that_just_fits_between_elastic_walls_still_slides_along_them() {
    let mut world = world(G);
    for x in [-20.0, 20.0] {
        world.put(line([x, -1e4], [x, 1e4]).bounce(1.0).friction(0.0));
    }
    let wedged = world.put(ball([0.0, 0.0], 20.0).velocity([100.0, 300.0]).friction(0.0));
    world.run(60);
    assert_at(world.get(wedged).position(), [0.0, 300.0 + 0.5 * G], 0.01);
    assert_near(world.get(wedged).velocity().x.abs(), 100.0, 1e-6);
}
