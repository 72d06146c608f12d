//! Springs on bodies.

use crate::kit::*;

/// The share of its first offset that is left at `time`, for a spring let go from rest.
fn released(frequency: f64, ratio: f64, time: f64) -> f64 {
    let (omega, decay) = (TAU * frequency, TAU * frequency * ratio);
    let swing = omega * (1.0 - ratio * ratio).abs().sqrt();
    let shape = match ratio {
        1.0 => 1.0 + decay * time,
        ..1.0 => libm::cos(swing * time) + decay / swing * libm::sin(swing * time),
        _ => libm::cosh(swing * time) + decay / swing * libm::sinh(swing * time),
    };
    libm::exp(-decay * time) * shape
}

#[test]
fn a_spring_to_a_point_is_exact_in_every_regime() {
    for (frequency, ratio) in [(1.6, 0.15), (20.0, 0.01), (2.0, 1.0), (2.0, 3.0), (0.2, 0.0), (100.0, 0.0)] {
        for shaped in [true, false] {
            let mut world = world(G);
            let rest = v(30.0, 40.0 + G / (TAU * frequency * TAU * frequency));
            let def = if shaped { ball([0.0; 2], 10.0) } else { BodyDef::default() };
            let id = world.put(def.position(rest + v(120.0, -160.0)));
            world.add_spring(SpringDef::new(id, [30.0, 40.0], tuning(frequency, ratio))).unwrap();
            let error = world.worst(180, |world| {
                world
                    .get(id)
                    .position()
                    .distance(rest + v(120.0, -160.0) * released(frequency, ratio, world.time()))
            });
            assert!(error < 1e-6, "{error} at {frequency} Hz");
        }
    }
}

#[test]
fn a_spring_between_bodies_moves_as_tuned_whatever_they_weigh() {
    for (length, density, ratio) in [(0.0, 1.0, 0.1), (100.0, 50.0, 0.0), (100.0, 0.01, 0.5)] {
        let mut world = world(0.0);
        let a = world.put(BodyDef::default().mass(3.0));
        let b = world.put(ball([length + 40.0, 0.0], 2.0).density(density));
        world.add_spring(SpringDef::new(a, b, tuning(3.0, ratio)).length(length)).unwrap();
        let error = world.worst(300, |world| {
            let stretch = world.get(b).position().x - world.get(a).position().x - length;
            (stretch - 40.0 * released(3.0, ratio, world.time())).abs()
        });
        assert!(error < 0.05, "{error}");
        let momentum = world.bodies().fold(Vec2::ZERO, |sum, body| sum + body.velocity() * body.mass());
        assert_at(momentum, [0.0, 0.0], 0.05);
    }
}

#[test]
fn a_hanging_weight_sags_by_gravity_over_stiffness() {
    for (frequency, anchor) in [(2.0, 0.0), (2.0, -8.0), (15.0, 0.0), (400.0, 0.0)] {
        let mut world = world(G);
        let id = world.put(ball([0.0, 100.0 - anchor], 10.0));
        let spring =
            SpringDef::new(id, [0.0, 0.0], tuning(frequency, 0.7)).length(100.0).anchor_a([0.0, anchor]);
        world.add_spring(spring).unwrap();
        world.run(240);
        let sag = G / (TAU * frequency * TAU * frequency);
        assert_near(world.get(id).position().y + anchor - 100.0, sag, 0.005 * sag + 1e-3);
    }
}

#[test]
fn an_undamped_spring_off_centre_keeps_its_energy() {
    let mut world = world(0.0);
    let id = world.put(block([80.0, 30.0], 40.0, 20.0));
    let spring = world
        .add_spring(SpringDef::new(id, [0.0, 0.0], tuning(1.5, 0.0)).length(50.0).anchor_a([15.0, 5.0]))
        .unwrap();
    let total = |world: &World| {
        let [from, to] = world.spring_ends(spring, 1.0).unwrap();
        let speed = TAU * 1.5 * (from.distance(to) - 50.0);
        world.energy() + 0.5 * world.get(id).mass() * speed * speed
    };
    let start = total(&world);
    let drift = world.worst(1200, |world| (total(world) / start - 1.0).abs());
    assert!(drift < 0.01, "{drift}");
}

#[test]
fn a_body_on_a_spring_still_bounces_and_rests() {
    for frequency in [1.0, 20.0] {
        let mut world = world(0.0);
        world.put(floor());
        let id = world.put(ball([0.0, -210.0], 10.0).bounce(1.0));
        let spring = world.add_spring(SpringDef::new(id, [0.0, 50.0], tuning(frequency, 0.0))).unwrap();
        let error = world.worst(180, |world| {
            let body = world.get(id);
            assert!(body.position().y < -9.99);
            (v(body.position().y - 50.0, body.velocity().y / (TAU * frequency)).length() - 260.0).abs()
        });
        assert!(error < 0.3, "{error}");
        world.set_spring(spring, SpringDef::new(id, [0.0, 50.0], tuning(frequency, 0.5))).unwrap();
        world.edit(id).set_material(Material::default().bounce(0.3)).unwrap();
        world.run(300);
        assert_at(world.get(id).position(), [0.0, -10.0], 0.51);
        assert_at(world.get(id).velocity(), [0.0, 0.0], 0.1);
    }
}

#[test]
fn a_spring_follows_the_pointer_and_wakes_when_it_moves() {
    let mut world = World::new(Settings::default().gravity([0.0, 0.0])).unwrap();
    let id = world.put(BodyDef::default());
    world.add_spring(SpringDef::new(id, End::Pointer, tuning(2.0, 0.6))).unwrap();
    world.run(60);
    assert!(world.is_at_rest());
    world.set_pointer([300.0, 100.0]).unwrap();
    world.run(12);
    assert_at(world.get(id).position(), v(300.0, 100.0) * (1.0 - released(2.0, 0.6, 0.2)), 1e-9);
    world.run(240);
    assert!(world.is_at_rest());
    assert_at(world.get(id).position(), [300.0, 100.0], 1e-3);
}

/// Ten knots by ten, hung from the top row.
fn hang_net(world: &mut World, tuning: Tuning) -> Vec<BodyId> {
    let (mut knots, mut random) = (Vec::<BodyId>::new(), Random(1));
    for index in 0..100_usize {
        let def = ball([12.0 * (index % 10) as f64, 12.0 * (index / 10) as f64], 2.0);
        let id = world.put(if index < 10 {
            def.body_type(BodyType::Fixed)
        } else {
            def.velocity(random.vector(0.0, 20.0))
        });
        for other in [index.checked_sub(10), (index % 10 > 0).then(|| index - 1)].into_iter().flatten() {
            world.add_spring(SpringDef::new(id, knots[other], tuning).length(12.0)).unwrap();
        }
        knots.push(id);
    }
    knots
}

#[test]
fn a_net_of_any_stiffness_stays_whole() {
    for (frequency, ratio) in [(15.0, 0.3), (40.0, 0.0), (30.0, 2.0), (1000.0, 0.5)] {
        let mut world = world(100.0);
        hang_net(&mut world, tuning(frequency, ratio));
        let fastest =
            world.worst(300, |world| world.bodies().map(|body| body.velocity().length()).fold(0.0, f64::max));
        assert!(fastest < 80.0, "{fastest} at {frequency} Hz");
    }
}

#[test]
fn a_net_moves_the_same_whether_or_not_a_ball_rolls_far_away() {
    let [alone, beside] = [false, true].map(|has_ball| {
        let mut world = world(100.0);
        let knots = hang_net(&mut world, tuning(15.0, 0.3));
        if has_ball {
            world.put(line([1000.0, 0.0], [2000.0, 0.0]));
            world.put(ball([1100.0, -10.0], 10.0).velocity([50.0, 0.0]));
        }
        world.run(60);
        knots.iter().map(|&id| (world.get(id).position(), world.get(id).velocity())).collect::<Vec<_>>()
    });
    assert_eq!(alone, beside);
}
