use crate::*;

fn zone(position: [f64; 2], size: [f64; 2], field: Field) -> BodyDef {
    BodyDef::fixed(Shape::rect(size[0], size[1])).position(position).sensor(true).field(field)
}

fn planet(radius: f64, attraction: f64) -> BodyDef {
    BodyDef::fixed(Shape::circle(radius)).field(Field::default().attraction(attraction))
}

fn pool() -> BodyDef {
    zone([0.0, 200.0], [2000.0, 400.0], Field::default().density(4.0).drag(3.0))
}

#[test]
fn an_elliptical_orbit_keeps_its_size_for_five_minutes() {
    for rate in [10.0, 60.0] {
        let mut world = game(0.0, rate);
        world.put(planet(20.0, 8e6));
        let moon = world.put(ball([200.0, 0.0], 4.0).velocity([0.0, 120.0]));
        let axis = |world: &World| {
            1.0 / (2.0 / world.get(moon).position().length()
                - world.get(moon).velocity().length_squared() / 8e6)
        };
        let first = axis(&world);
        assert!(world.worst(world.steps_in(300.0), |world| (axis(world) / first - 1.0).abs()) < 5e-4);
    }
}

#[test]
fn two_stars_circle_their_common_centre() {
    let mut world = game(0.0, 60.0);
    let star = |side: f64| {
        ball([100.0 * side, 0.0], 5.0).velocity([0.0, 100.0 * side]).field(Field::default().attraction(4e6))
    };
    let [a, b] = [1.0, -1.0].map(|side| world.put(star(side)));
    assert!(
        world.worst(3600, |world| (world.get(a).position().distance(world.get(b).position()) - 200.0).abs())
            < 0.1
    );
}

#[test]
fn a_body_crosses_a_wind_at_its_true_times() {
    for rate in [1.0, 7.0, 60.0, 500.0] {
        let mut world = game(0.0, rate);
        world.put(zone([153.0, 0.0], [100.0, 2000.0], Field::default().acceleration([0.0, 900.0])));
        let body = world.put(ball([0.0, 0.0], 8.0).velocity([400.0, 0.0]));
        wait(&mut world, 1.0);
        assert_at(world.get(body).position(), [400.0, 450.0 * 0.0625 + 225.0 * (1.0 - 203.0 / 400.0)], 0.01);
    }
}

#[test]
fn a_rolling_body_gets_a_winds_true_impulse() {
    for rate in RATES {
        let mut world = game(G, rate);
        world.put(floor());
        world.put(zone([153.0, 0.0], [100.0, 200.0], Field::default().acceleration([-300.0, 0.0])));
        let body = world.put(ball([0.0, -8.0], 8.0).velocity([400.0, 0.0]));
        wait(&mut world, 1.0);
        assert_near(world.get(body).velocity().x, (400.0_f64 * 400.0 - 600.0 * 100.0).sqrt(), 0.5);
    }
}

#[test]
fn a_range_and_a_current_follow_their_closed_forms() {
    for rate in [5.0, 60.0] {
        let mut world = game(0.0, rate);
        world.put(
            BodyDef::default()
                .body_type(BodyType::Fixed)
                .field(Field::default().drag(2.0).flow([100.0, 0.0]).range(50.0)),
        );
        let [inside, outside] = [-50.0, -70.0].map(|x| world.put(ball([x, 0.0], 2.0).spin(3.0)));
        wait(&mut world, 1.0);
        let left = libm::exp(-2.0);
        assert_at(world.get(inside).position(), [50.0 - 50.0 * (1.0 - left), 0.0], 1e-6);
        assert_near(world.get(inside).spin(), 3.0 * left, 1e-9);
        assert_eq!(world.get(outside).position(), v(-70.0, 0.0));
    }
}

#[test]
fn a_crate_floats_at_archimedes_depth_rights_itself_and_sleeps() {
    for rate in RATES {
        let mut world = game(G, rate);
        world.put(pool());
        let plank = world.put(block([0.0, -100.0], 80.0, 20.0).angle(1.0));
        let buoy = world.put(ball([300.0, -200.0], 15.0).density(2.0));
        let stone = world.put(ball([-300.0, 20.0], 5.0).density(4.5));
        wait(&mut world, 12.0);
        assert_near(world.get(plank).position().y, -5.0, 0.02);
        assert_near(libm::sin(world.get(plank).angle()), 0.0, 0.002);
        assert_near(world.get(buoy).position().y, 0.0, 0.02);
        assert!(world.get(plank).is_asleep() && world.get(buoy).is_asleep());
        assert!(world.get(stone).position().y > 300.0);
    }
}

#[test]
fn a_dive_takes_one_path_at_any_step_rate() {
    let ends = RATES.map(|rate| {
        let mut world = game(G, rate);
        world.put(pool());
        let body = world.put(block([0.0, -100.0], 30.0, 20.0).velocity([200.0, 0.0]).density(2.0));
        wait(&mut world, 1.0);
        world.get(body).position()
    });
    ends.iter().for_each(|&end| assert_at(end, ends[3], 0.1));
}

#[test]
fn a_raft_bears_its_cargo_and_a_beach_ball_stays_calm() {
    let mut world = world(G);
    world.put(pool());
    let raft = world.put(loose(&Shape::rect(120.0, 20.0), [0.0, -5.0]));
    world.put(loose(&Shape::rect(40.0, 30.0), [0.0, -30.0]));
    let light = world.put(ball([300.0, -12.0], 10.0).density(0.02));
    wait(&mut world, 20.0);
    assert_near(world.get(raft).position().y, 3600.0 / 4.0 / 120.0 - 10.0, 0.1);
    world.set_settings(Settings::default()).unwrap();
    wait(&mut world, 2.0);
    assert!(world.is_at_rest() && (-10.0..-9.0).contains(&world.get(light).position().y));
}

#[test]
fn bodies_on_a_planet_sleep_until_its_field_changes() {
    let mut world = game(0.0, 60.0);
    let centre = world.put(planet(100.0, 8e6));
    for index in 0..8 {
        let place = Vec2::from_angle(index as f64 * 0.7) * 150.0;
        world.put(loose(&assorted(index), place).bounce(0.3).rolling_resistance(0.05));
    }
    wait(&mut world, 10.0);
    assert!(world.is_at_rest() && movers(&world).all(|body| body.position().length() < 112.0));
    let def = world.get(centre).def().field(Field::default().attraction(-8e6));
    world.edit(centre).set_def(def).unwrap();
    wait(&mut world, 1.0);
    assert!(movers(&world).all(|body| body.position().length() > 200.0));
}

#[test]
fn a_moving_field_wakes_what_it_passes_over_and_filters_apply() {
    let mut world = game(G, 60.0);
    world.put(ground());
    let [feather, anvil] =
        [(0.0, 1), (60.0, 2)].map(|(x, layers)| world.put(block([x, -5.0], 10.0, 10.0).layers(layers)));
    let fan = zone([-300.0, 0.0], [200.0, 400.0], Field::default().acceleration([0.0, -900.0]));
    world.put(fan.body_type(BodyType::Kinematic).velocity([100.0, 0.0]).mask(1));
    wait(&mut world, 1.9);
    assert!(world.get(feather).is_asleep());
    wait(&mut world, 1.1);
    assert_near(world.get(feather).position().y, -5.0 - 90.0, 2.0);
    assert!(world.get(anvil).is_asleep());
}

#[test]
fn a_blast_pushes_each_body_by_the_side_that_it_shows() {
    let mut world = game(0.0, 60.0);
    let facing = world.put(block([55.0, 0.0], 10.0, 100.0));
    let edge_on = world.put(block([-100.0, 0.0], 100.0, 10.0));
    let heavy = world.put(block([0.0, -75.0], 100.0, 10.0).density(50.0));
    let askew = world
        .put(BodyDef::dynamic(Shape::rect(60.0, 10.0)).position([0.0, 80.0]).centre_of_mass([20.0, 0.0]));
    world.put(ball([0.0, 170.0], 10.0));
    let pushed = world.explode(Explosion::new([0.0, 0.0], 150.0, 900.0), &Filter::default()).unwrap();
    assert_eq!(pushed.iter().map(|(body, _)| *body).collect::<Vec<_>>(), [facing, edge_on, heavy, askew]);
    assert_at(world.get(facing).velocity(), [600.0 * 7500.0 / 8500.0, 0.0], 1e-9);
    assert_at(world.get(edge_on).velocity(), [-600.0 * 750.0 / 1750.0, 0.0], 1e-9);
    assert!((-100.0..0.0).contains(&world.get(heavy).velocity().y) && world.get(askew).spin() < -1.0);
    assert_at(pushed[0].1, world.get(facing).velocity() * 1000.0, 1e-6);
}

#[test]
fn a_bad_field_is_named() {
    let error = World::default().add(planet(1.0, 1.0).field(Field::default().drag(-1.0))).unwrap_err();
    assert!(error.to_string().starts_with("field.drag must be at least 0"), "{error}");
}

#[test]
fn a_swing_through_a_magnet_keeps_its_size() {
    for sideways in [0.0, 1.0, 5.0] {
        let mut world = game(0.0, 60.0);
        world.put(BodyDef::fixed(Shape::circle(500.0)).sensor(true).field(Field::default().attraction(8e6)));
        let body = world.put(ball([200.0, 0.0], 5.0).velocity([0.0, sideways]));
        wait(&mut world, 55.0);
        assert_near(world.worst(300, |world| world.get(body).position().length()), 200.0, 2.0);
    }
}
