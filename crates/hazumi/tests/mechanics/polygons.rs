//! Boxes and other hulls.

use crate::kit::*;

#[test]
fn a_flat_elastic_box_keeps_its_energy_and_stays_flat_even_across_a_seam() {
    for seam in [1e3, 13.0] {
        let mut world = world(G);
        world.put(line([-2e3, 0.0], [seam, 0.0]));
        world.put(line([seam, 0.0], [2e3, 0.0]));
        let id = world.put(block([0.0, -250.0], 40.0, 20.0).bounce(1.0));
        let start = world.energy();
        assert!(world.worst(600, |world| (world.energy() / start - 1.0).abs()) < 1e-6);
        assert_near(world.get(id).angle(), 0.0, 1e-3);
    }
}

#[test]
fn tumbling_elastic_shapes_keep_their_energy() {
    seeded(2, |random| {
        let mut world = world(0.0);
        world.put(room(300.0, 300.0));
        let triangle = Shape::polygon([[0.0, 0.0], [30.0, 5.0], [10.0, 25.0]]);
        let shapes = [
            Shape::rect(40.0, 14.0),
            Shape::capsule([-15.0, 0.0], [15.0, 0.0], 6.0),
            triangle,
            Shape::circle(9.0),
        ];
        for (index, shape) in (0..).zip(shapes) {
            let def = BodyDef::dynamic(shape)
                .position([40.0 + 65.0 * f64::from(index), 150.0])
                .friction(0.0)
                .bounce(1.0);
            world.put(def.velocity(random.vector(200.0, 900.0)).spin(random.between(-20.0, 20.0)));
        }
        let start = world.energy();
        let drift = world.worst(600, |world| (world.energy() / start - 1.0).abs());
        assert!(drift < 1e-3, "{drift}");
    });
}

#[test]
fn a_box_skids_the_coulomb_distance() {
    let mut world = world(G);
    world.put(floor().friction(0.2));
    let id = world.put(block([0.0, -10.0], 60.0, 20.0).velocity([400.0, 0.0]).friction(0.8));
    world.run(200);
    assert_near(world.get(id).position().x, 400.0 * 400.0 / (2.0 * 0.4 * G), 0.3);
}

#[test]
fn a_box_holds_on_a_slope_below_its_friction_angle_only() {
    for (friction, acceleration) in [(0.45, 0.0), (0.3, G * (libm::sin(0.4) - 0.3 * libm::cos(0.4)))] {
        let mut world = world(G);
        world.put(floor().angle(0.4).friction(friction));
        let id = world.put(block(v(0.0, -10.0).rotate(0.4), 40.0, 20.0).angle(0.4).friction(friction));
        world.run(120);
        assert_near(world.get(id).position().rotate(-0.4).x, 2.0 * acceleration, 0.2);
    }
}

#[test]
fn a_dropped_box_settles_on_a_face() {
    seeded(6, |random| {
        let mut world = World::default();
        world.put(floor().friction(0.5));
        let def = block([0.0, -100.0], 40.0, 20.0)
            .angle(random.between(0.0, TAU))
            .spin(random.between(-10.0, 10.0));
        let id = world.put(def.friction(0.5).bounce(random.between(0.0, 0.6)));
        world.run(420);
        assert!(world.get(id).is_asleep());
        assert_near(libm::sin(2.0 * world.get(id).angle()), 0.0, 0.005);
        assert_near(world.get(id).bounds().max.y, 0.0, 0.02);
    });
}

#[test]
fn a_concave_outline_is_left_where_it_was_given_in_either_winding() {
    let mut points = vec![[0.0, 0.0], [60.0, 24.0], [0.0, 48.0], [10.0, 24.0]];
    for _ in 0..2 {
        let mut world = world(0.0);
        let id = world.put(BodyDef::dynamic(Shape::polygon(points.clone())));
        assert_near(world.get(id).mass(), 1200.0, 1e-9);
        assert_at(world.get(id).centre_of_mass(), [70.0 / 3.0, 24.0], 1e-9);
        assert_at(world.get(id).bounds().min, [0.0, 0.0], 1e-9);
        assert_at(world.get(id).bounds().max, [60.0, 48.0], 1e-9);

        // A small ball goes into the notch, and no farther.
        world.edit(id).set_type(BodyType::Fixed).unwrap();
        let probe = world.put(ball([-20.0, 24.0], 1.0).velocity([3.0, 0.0]));

        assert_near(world.worst(700, |world| world.get(probe).position().x), 10.0 - 26.0 / 24.0, 0.05);
        points.reverse();
    }
}

#[test]
fn mass_and_inertia_match_their_formulas() {
    let capsule =
        (400.0 + 25.0 * PI, 400.0 * 1700.0 / 12.0 + 25.0 * PI * (12.5 + 400.0) + 40.0 * 500.0 / 3.0);
    let cases = [
        (Shape::circle(10.0), (100.0 * PI, 5000.0 * PI)),
        (Shape::rect(40.0, 20.0), (800.0, 800.0 * 2000.0 / 12.0)),
        (Shape::rounded_rect(20.0, 20.0, 10.0), (100.0 * PI, 5000.0 * PI)),
        (Shape::capsule([-20.0, 0.0], [20.0, 0.0], 5.0), capsule),
        (Shape::rounded_rect(50.0, 10.0, 5.0), capsule),
        (Shape::ring(50.0), (100.0 * PI, 100.0 * PI * 2500.25)),
    ];
    let mut world = world(0.0);
    for (shape, (mass, inertia)) in cases {
        let id = world.put(BodyDef::dynamic(Part::new(shape).position([7.0, -3.0]).angle(0.7)).density(2.0));
        assert_near(world.get(id).mass() / mass, 2.0, 1e-9);
        assert_near(world.get(id).inertia() / inertia, 2.0, 1e-9);
        assert_at(world.get(id).centre_of_mass(), [7.0, -3.0], 1e-9);
    }
}

#[test]
fn each_part_has_its_own_material() {
    let springy =
        Part::new(Shape::rect(100.0, 10.0)).position([100.0, 0.0]).material(Material::default().bounce(1.0));
    let mut world = world(0.0);
    world.put(BodyDef::fixed(Shape::rect(100.0, 10.0)).part(springy));
    let ids = [0.0, 100.0].map(|x| world.put(ball([x, -50.0], 5.0).velocity([0.0, 300.0])));
    world.run(20);
    assert_at(world.get(ids[0]).velocity(), [0.0, 0.0], 1e-9);
    assert_at(world.get(ids[1]).velocity(), [0.0, -300.0], 1e-9);
}

#[test]
fn a_thin_bar_spinning_at_any_rate_stays_above_the_floor() {
    for spin in [30.0, 300.0, 3000.0, 30_000.0] {
        let mut world = world(G);
        world.put(floor().friction(0.4));
        let id = world
            .put(block([0.0, -60.0], 80.0, 1.0).spin(spin).velocity([0.0, 2000.0]).bounce(0.3).friction(0.4));
        let sink = world.worst(60, |world| world.get(id).bounds().max.y);
        assert!(sink < 0.2, "{sink} at {spin}");
    }
}

#[test]
fn two_capsules_without_bounce_do_not_sink_in_as_they_spin_off_each_other() {
    seeded(60, |random| {
        let (mut world, speed) = (world(0.0), random.between(500.0, 3000.0));
        let ids =
            [(v(-50.0, random.between(-10.0, 10.0)), speed), (Vec2::ZERO, 0.0)].map(|(place, speed)| {
                let def = loose(&pill(40.0, 12.0), place).friction(0.0).bounce(0.0);
                world.put(def.angle(random.between(0.0, 3.0)).velocity([speed, 0.0]))
            });
        let overlap = world.worst(20, |world| {
            let [a, b] = ids.map(|id| world.get(id));
            let seen_from_b = |x: i32| {
                (a.position() + v(x.into(), 0.0).rotate(a.angle()) - b.position()).rotate(-b.angle())
            };
            greatest(
                (-14..=14).map(seen_from_b).map(|at| 12.0 - at.distance(v(at.x.clamp(-14.0, 14.0), 0.0))),
            )
        });
        assert!(overlap < 2.0, "{overlap} px");
    });
}
