use crate::*;

#[test]
fn nothing_catches_on_a_floor_or_a_wall() {
    for shape in figures() {
        let mut world = game(G, 60.0);
        world.put(map(&[&"#".repeat(100), &"#".repeat(100)]).friction(0.0));
        let body = world.put(loose(&shape, [20.0, -16.0]).velocity([333.0, 0.0]));
        for _ in 0..400 {
            world.step();
            assert_at(world.get(body).velocity(), [333.0, 0.0], 0.5);
            assert!(world.contacts_of(body).unwrap().iter().all(|contact| contact.normal.y < -0.999));
        }

        let mut world = game(G, 60.0);
        world.put(map(&["#"; 100]).friction(0.0));
        let body = world.put(loose(&shape, [-20.0, 20.0]).fixed_rotation(true));
        for _ in 0..120 {
            let push = world.get(body).mass() * 3000.0;
            world.edit(body).apply_force([push, 0.0]).unwrap();
            world.step();
            assert!(world.contacts_of(body).unwrap().iter().all(|contact| contact.normal.x < -0.999));
        }
        assert_near(world.get(body).velocity().y, 2.0 * G, 0.1);
    }
}

#[test]
fn a_map_acts_as_its_outline_does() {
    seeded(20, |random| {
        let (place, turn, velocity) =
            (random.vector(0.0, 100.0), random.between(0.0, TAU), random.vector(100.0, 3000.0));
        let inner = [[32.0, 32.0], [160.0, 32.0], [160.0, 64.0], [96.0, 128.0], [32.0, 128.0]];
        let rows = ["######", "#    #", "#   /#", "#  /##", "######"];
        let ends = [map(&rows).parts.remove(0), Part::new(Shape::closed_chain(inner))].map(|part| {
            let mut world = game(0.0, 60.0);
            world.put(BodyDef::fixed(part.position(place).angle(turn)));
            let body =
                world.put(ball(place + v(70.0, 70.0).rotate(turn), 6.0).bounce(1.0).velocity(velocity));
            world.run(30);
            world.get(body).position()
        });
        assert_at(ends[0], ends[1], 1e-3);
    });
}

#[test]
fn a_turning_map_holds_what_is_in_it() {
    let mut world = game(G, 60.0);
    let rows = ["#####", "#   #", "#   #", "#   #", "#####"];
    world.put(BodyDef::kinematic(map(&rows).parts.remove(0).position([-80.0, -80.0])).spin(3.0));
    (0..4).for_each(|index| {
        _ = world.put(loose(&assorted(index), [index as f64 * 23.0 - 35.0, 0.0]).bounce(0.5))
    });
    assert!(world.worst(600, |world| greatest(movers(world).map(|body| body.position().length()))) < 66.0);
}

#[test]
fn hits_contacts_casts_and_sensors_name_the_cell() {
    let coin = Part::new(Shape::circle(5.0)).sensor(true);
    let spring = Part::new(Shape::rect(32.0, 32.0)).material(Material::default().bounce(1.0));
    let tiles =
        Tiles::new([32.0, 32.0], &["", " o", " o", "##S"], vec![('o', vec![coin]), ('S', vec![spring])])
            .unwrap();
    let mut world = game(G, 60.0);
    let level = world.put(BodyDef::fixed(Shape::tiles(tiles)));
    let [body, bouncer] = [48.0, 80.0].map(|x| world.put(ball([x, 0.0], 4.0)));
    let cells: Vec<_> = events(&mut world, EventKinds::HIT | EventKinds::SENSOR, 40)
        .iter()
        .filter_map(|event| match event {
            Event::Hit(Hit { parts, .. }) | Event::SensorEnter { parts, .. } => parts[0].cell,
            _ => None,
        })
        .collect();
    assert_eq!(cells, [[1, 1], [1, 2], [1, 3], [2, 3]]);
    assert!(world.get(bouncer).velocity().y < -200.0);
    assert_eq!(world.contacts_of(body).unwrap()[0].other_part.cell, Some([1, 3]));
    let hit = world.cast_ray([-500.0, 100.0], [900.0, 120.0], &Filter::default()).unwrap().unwrap();
    assert_eq!((hit.part.cell, hit.normal), (Some([0, 3]), v(-1.0, 0.0)));
    assert_eq!(
        [[40.0, 100.0], [-1.0, 5.0]].map(|point| world.get(level).cell_at(point)),
        [Some([1, 3]), None]
    );
}

#[test]
fn removing_a_cell_wakes_what_stood_on_it_and_nothing_else() {
    let mut world = game(G, 60.0);
    let level = world.put(map(&["#####", "", "#####"]));
    let [near, far] = [16.0, 144.0].map(|x| world.put(block([x, -10.0], 20.0, 20.0)));
    wait(&mut world, 2.0);
    world.edit(level).set_tile(0, 0, ' ').unwrap();
    world.edit(level).set_tile(0, 1, '-').unwrap();
    let mut restored = World::restore(&world.snapshot()).unwrap();
    for world in [&mut world, &mut restored] {
        wait(world, 0.4);
        assert_at(world.get(near).position(), [16.0, 22.0], 0.06);
        assert!(world.get(far).is_asleep() && world.contacts_of(far).unwrap()[0].force > 0.0);
        assert_eq!(world.get(level).tiles().unwrap().rows(), [" ####", "-    ", "#####"]);
    }
    assert_eq!(world.state_hash(), restored.state_hash());
}

#[test]
fn a_bad_map_is_named() {
    let error = Tiles::new([8.0, 8.0], &["##", "# ?"], Vec::new()).unwrap_err();
    assert!(error.to_string().contains("'?' at row 1, column 2"), "{error}");
    let mut world = World::default();
    assert!(
        world.add(map(&["#"]).body_type(BodyType::Dynamic)).is_err()
            && world.add(map(&["#"]).part(Shape::plane())).is_err()
    );
    let level = world.put(map(&["#"]));
    assert!(world.edit(level).set_tile(1, 0, '#').is_err() && world.edit(level).set_tile(0, 0, '?').is_err());
    world.put(map(&[]));
    world.put(ball([0.0, -5.0], 9.0));
    world.run(5);
}

#[test]
fn a_kind_is_met_wherever_it_reaches_beyond_its_cell() {
    let pole = Part::from(Shape::rect(8.0, 288.0)).position([40.0, -128.0]);
    let tiles = Tiles::new([32.0, 32.0], &[" F ", "###"], vec![('F', vec![pole])]).unwrap();
    for mirror in [1.0, -1.0] {
        let mut world = game(0.0, 60.0);
        world.put(BodyDef::fixed(Part::from(Shape::tiles(tiles.clone())).scale([mirror, 1.0])));
        let shots = [-250.0, -270.0]
            .map(|y| world.put(ball([0.0, y], 2.0).velocity([mirror * 300.0, 0.0]).bounce(0.0)));
        wait(&mut world, 1.0);
        assert_near(world.get(shots[0]).position().x, mirror * 82.0, 0.1);
        assert_near(world.get(shots[1]).position().x, mirror * 300.0, 0.1);
    }
}
