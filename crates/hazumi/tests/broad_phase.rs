//! Jams, and edits to a large level: both stay local, and neither lets a world's history change a result.

use hazumi::{BodyDef, BodyId, Bounds, Event, EventKinds, Filter, Pose, Settings, Shape, Vec2, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn weightless() -> World {
    World::new(Settings::default().gravity(Vec2::ZERO)).unwrap()
}

fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step());
}

/// Far more bodies at the origin than could all be paired.
fn burst(world: &mut World, count: u32, def: impl Fn(f64) -> BodyDef) -> Vec<BodyId> {
    (0..count).map(|index| world.add(def(index.into())).unwrap()).collect()
}

fn pellet() -> BodyDef {
    BodyDef::dynamic(Shape::circle(3.0))
}

#[test]
fn a_burst_leaves_impacts_elsewhere_alone() {
    for x in [40.0, 5000.0] {
        let mut world = weightless();
        let ball = |y: f64, speed: f64| pellet().position([x, y]).velocity([0.0, speed]).bounce(1.0);
        let [first, _] = [ball(-20.0, 900.0), ball(20.0, -900.0)].map(|def| world.add(def).unwrap());
        burst(&mut world, 1000, |_| pellet());
        run(&mut world, 3);
        assert!((world.body(first).unwrap().velocity().y + 900.0).abs() < 1e-6);
    }
}

#[test]
fn jammed_bodies_are_stopped_by_geometry_and_by_a_loose_plank() {
    let plank = Shape::rect(4.0, 400.0);
    for wall in
        [BodyDef::fixed(plank.clone()), BodyDef::kinematic(plank.clone()), BodyDef::dynamic(plank).mass(1e9)]
    {
        let mut world = weightless();
        let wall = world.add(wall.position([20.0, 0.0])).unwrap();
        let pellets = burst(&mut world, 200, |index| pellet().velocity([600.0 + 0.01 * index, 0.0]));
        run(&mut world, 5);
        let x = |body| world.body(body).unwrap().position().x;
        assert_eq!(pellets.iter().filter(|&&pellet| x(pellet) > x(wall)).count(), 0);
    }
}

#[test]
fn a_jam_has_few_contacts_and_eases_apart() {
    let mut world = weightless();
    let pellets = burst(&mut world, 1500, |_| pellet());
    world.listen(EventKinds::CONTACT);
    world.step();
    assert!((1000..20 * pellets.len()).contains(&world.events().len()), "{}", world.events().len());
    world.listen(EventKinds::NONE);
    run(&mut world, 120);
    let farthest = pellets.iter().map(|&id| world.body(id).unwrap().position().length()).fold(0.0, f64::max);
    assert!(farthest > 30.0, "{farthest}");
}

#[test]
fn a_jam_goes_on_from_any_snapshot_with_the_same_bits() {
    let mut world = World::default();
    world.add(BodyDef::fixed(Shape::plane()).position([0.0, 12.0])).unwrap();
    world.add(BodyDef::dynamic(Shape::rect(60.0, 4.0)).position([0.0, -12.0])).unwrap();
    let shapes = [Shape::circle(3.0), Shape::rect(5.0, 4.0), Shape::capsule([-2.0, 0.0], [2.0, 0.0], 2.0)];
    let bodies = burst(&mut world, 200, |index| {
        BodyDef::dynamic(shapes[index as usize % 3].clone()).velocity(Vec2::from_angle(index) * (0.3 * index))
    });
    for &body in &bodies[..16] {
        world.remove(body).unwrap();
        let mut restored = World::restore(&world.snapshot()).unwrap();
        world.step();
        restored.step();
        assert!(world.snapshot() == restored.snapshot());
    }
}

#[test]
fn a_tile_that_is_moved_into_a_still_sensor_enters_it_and_leaves() {
    let mut world = weightless();
    world.listen(EventKinds::SENSOR);
    let zone = world.add(BodyDef::dynamic(Shape::circle(20.0)).sensor(true)).unwrap();
    run(&mut world, 60);
    assert!(world.is_at_rest());
    let tile = world.add(BodyDef::fixed(Shape::rect(16.0, 16.0))).unwrap();
    world.step();
    assert!(
        matches!(*world.events(), [Event::SensorEnter { sensor, body, .. }] if [sensor, body] == [zone, tile])
    );
    world.body_mut(tile).unwrap().set_position([100.0, 0.0]).unwrap();
    world.step();
    assert!(
        matches!(*world.events(), [Event::SensorExit { sensor, body, .. }] if [sensor, body] == [zone, tile])
    );
}

/// One of a game's edits, chosen by `kind`, to one of `ids`.
fn edit(world: &mut World, ids: &mut Vec<BodyId>, (kind, pick, at): (u32, usize, [f64; 2])) {
    let tile = || BodyDef::fixed(Shape::rect(16.0, 16.0)).position(at);
    let added = match kind {
        0 | 1 => tile(),
        2 => tile().sensor(true),
        3 => BodyDef::fixed(Shape::line([-200.0, 0.0], [200.0, 20.0])).position(at),
        4 | 5 => BodyDef::dynamic(Shape::rect(10.0, 10.0)).position(at),
        6..=11 => return run(world, if kind == 6 { 50 } else { 1 }),
        _ => {
            let index = pick % ids.len();
            let mut body = world.body_mut(ids[index]).unwrap();
            let def = body.get().def().velocity(Vec2::ZERO).spin(0.0);
            let types = [hazumi::BodyType::Fixed, hazumi::BodyType::Dynamic, hazumi::BodyType::Kinematic];
            return match kind {
                12 | 13 => body.set_position(at),
                14 => body.set_def(def.body_type(types[pick % 3])),
                15 => body.set_def(def.mask(pick as u32 % 2)),
                _ => world.remove(ids.swap_remove(index)),
            }
            .unwrap();
        }
    };
    ids.push(world.add(added).unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 50, ..ProptestConfig::default() })]

    /// A restored world builds its broad phase from nothing.
    #[test]
    fn an_edited_level_steps_and_answers_as_a_new_one_does(
        edits in prop::collection::vec((0..18_u32, 0..1000_usize, [0.0..320.0, -40.0..-8.0]), 90),
    ) {
        let (mut world, all) = (World::default(), Filter::default().sensors(true));
        world.listen(EventKinds::ALL);
        let tile = |index: u32| BodyDef::fixed(Shape::rect(16.0, 16.0)).position([index % 20, index / 20].map(|cell| f64::from(16 * cell)));
        (20..400).for_each(|index| _ = world.add(tile(index)).unwrap());
        let mut ids: Vec<BodyId> = (0..60).map(|index| world.add(tile(index % 20)).unwrap()).collect();
        for each @ (.., at) in edits {
            let mut fresh = World::restore(&world.snapshot()).unwrap();
            fresh.listen(EventKinds::ALL);
            edit(&mut fresh, &mut ids.clone(), each);
            edit(&mut world, &mut ids, each);
            prop_assert!(world.snapshot() == fresh.snapshot() && world.is_at_rest() == fresh.is_at_rest());
            prop_assert!(!(6..=11).contains(&each.0) || world.events() == fresh.events());

            let answers = |world: &World| (
                world.query_box(Bounds::new(at, [160.0, 20.0]), &all).unwrap(),
                world.cast_ray(at, [900.0, 30.0], &all).unwrap(),
                world.cast_shape(Shape::rect(6.0, 6.0), Pose::new(at, 0.0), [-90.0, 30.0], &all).unwrap(),
            );
            prop_assert_eq!(answers(&world), answers(&World::restore(&world.snapshot()).unwrap()));
        }
    }
}
