use crate::*;

/// Two balls that meet head on at 0.4 s, unless something keeps them apart.
fn duel(change: impl Fn(BodyDef) -> BodyDef) -> (World, [BodyId; 2]) {
    let mut world = game(0.0, 60.0);
    let pair = [-1.0, 1.0]
        .map(|side| world.put(change(ball([45.0 * side, 0.0], 5.0).velocity([-100.0 * side, 0.0]))));
    (world, pair)
}

fn have_passed(mut world: World, [a, _]: [BodyId; 2]) -> bool {
    wait(&mut world, 1.0);
    world.get(a).position().x > 50.0
}

#[test]
fn a_group_and_an_ignored_pair_never_meet() {
    let (world, pair) = duel(|def| def.group("crew"));
    assert!(have_passed(world, pair));
    let (world, pair) = duel(|def| def.clone().group(format!("{}", def.position.x)));
    assert!(!have_passed(world, pair));
    for (seconds, passes) in [(None, true), (Some(0.6), true), (Some(0.3), false), (Some(0.0), false)] {
        let (mut world, pair) = duel(|def| def);
        world.edit(pair[1]).ignore(pair[0], seconds).unwrap();
        world.edit(pair[0]).set_material(Material::default()).unwrap();
        assert_eq!(have_passed(World::restore(&world.snapshot()).unwrap(), pair), passes);
        assert_eq!(have_passed(world, pair), passes);
    }
}

#[test]
fn ignoring_its_floor_wakes_a_body_and_a_removed_one_is_forgotten() {
    let mut world = game(G, 60.0);
    let (base, body) = (world.put(floor()), world.put(block([0.0, -5.0], 10.0, 10.0)));
    wait(&mut world, 2.0);
    world.edit(base).ignore(body, None).unwrap();
    wait(&mut world, 1.0);
    assert_near(world.get(body).position().y, 355.0, 0.1);
    world.remove(body).unwrap();
    assert_eq!(world.ignored_pairs().count(), 0);
}

#[test]
fn each_shape_has_its_own_layers() {
    let mut world = game(G, 60.0);
    let shelf =
        |y: f64, layers: u32| Part::new(Shape::rect(200.0, 10.0)).position([0.0, y + 5.0]).layers(layers);
    world.put(BodyDef::fixed(shelf(0.0, 2)).part(shelf(100.0, 4)));
    let [high, low] = [(-50.0, 2), (50.0, 4)].map(|(x, mask)| world.put(ball([x, -50.0], 5.0).mask(mask)));
    let lone = world.put(BodyDef::dynamic(Part::new(Shape::circle(5.0)).mask(4)).position([0.0, -50.0]));
    wait(&mut world, 2.0);
    assert_eq!([high, low, lone].map(|body| world.get(body).position().y.round()), [-5.0, 95.0, 95.0]);
    let hit = world.cast_ray([80.0, -50.0], [80.0, 200.0], &Filter::default().mask(4)).unwrap().unwrap();
    assert_eq!((hit.part.index, hit.distance), (1, 150.0));
}

#[test]
fn a_one_way_box_is_solid_only_from_above() {
    for shape in figures() {
        let mut world = game(G, 60.0);
        world.put(BodyDef::fixed(Part::new(Shape::rect(200.0, 30.0)).one_way(true)));
        let jumper = world.put(loose(&shape, [0.0, 80.0]).velocity([0.0, -500.0]).fixed_rotation(true));
        let crosser =
            world.put(loose(&shape, [-300.0, 0.0]).velocity([300.0, 0.0]).gravity_scale(0.0).group("a"));
        let def = world.get(jumper).def().group("a");
        world.edit(jumper).set_def(def).unwrap();
        wait(&mut world, 2.0);
        assert_at(world.get(jumper).position(), [0.0, -31.0], 0.1);
        assert_at(world.get(crosser).position(), [300.0, 0.0], 1e-6);
    }
}

#[test]
fn a_sensor_shape_on_a_solid_body_senses_and_weighs_nothing() {
    let mut world = game(G, 60.0);
    let base = world.put(ground());
    let feeler = |x: f64, y: f64| Part::new(Shape::rect(4.0, 8.0)).position([x, y]).sensor(true);
    let body = world.put(block([0.0, -50.0], 20.0, 20.0).part(feeler(0.0, 10.0)).part(feeler(0.0, -20.0)));
    let all = events(&mut world, EventKinds::SENSOR, 120);
    let [Event::SensorEnter { sensor, body: other, parts, .. }] = all[..] else { panic!("{all:?}") };
    assert_eq!((sensor, other, parts[0].index, world.get(body).mass()), (body, base, 1, 400.0));
    assert_at(world.get(body).position(), [0.0, -10.0], 0.06);
    assert_eq!([Some(1), Some(2), None].map(|part| world.inside(body, part).unwrap().len()), [1, 0, 1]);
    assert!(world.query_point([0.0, -30.0], &Filter::default()).unwrap().is_empty());
    assert_eq!(world.query_point([0.0, -30.0], &Filter::default().sensors(true)).unwrap(), [body]);
}

#[test]
fn a_sensor_sees_other_sensors_only_when_asked() {
    let (mut world, [a, b]) = duel(|def| def.clone().sensor(true).sees_sensors(def.position.x < 0.0));
    let all = events(&mut world, EventKinds::SENSOR, 27);
    assert!(
        matches!(all[..], [Event::SensorEnter { sensor, body, .. }] if [sensor, body] == [a, b]),
        "{all:?}"
    );
    assert_eq!([a, b].map(|sensor| world.inside(sensor, None).unwrap()), [vec![b], vec![]]);
    assert!(matches!(events(&mut world, EventKinds::SENSOR, 20)[..], [Event::SensorExit { .. }]));
}
