//! Characters among things that move.

use crate::*;

#[test]
fn it_rides_a_platform_with_no_gap_and_no_creep() {
    for_each_hero(|mut world, shape| {
        let lift = world.put(BodyDef::kinematic(Shape::rect(200.0, 20.0)).position([0.0, 10.0]));
        let body = world.put(hero(shape, 30.0, 0.0));
        world.step();
        let start = world.time();
        for _ in 0..world.steps_in(4.0) {
            // It jerks at each turn, and falls faster than gravity.
            let time = world.time() - start;
            let place = v(300.0 * ((time % 1.0) - 0.5).abs() - 150.0, 10.0 + 100.0 * libm::sin(5.0 * time));
            world.edit(lift).move_to(Pose::new(place, 0.0)).unwrap();
            world.step();
            assert_at(world.get(body).position() - place, [30.0, -26.0], 0.1);
            assert_eq!(world.get(body).ground().map(|ground| ground.body), Some(lift));
        }
    });
}

#[test]
fn it_keeps_the_speed_of_a_conveyor_or_a_platform_when_it_jumps() {
    for base in
        [ground().surface_speed(120.0), ground().body_type(BodyType::Kinematic).velocity([120.0, -50.0])]
    {
        for_each_hero(|mut world, shape| {
            let base = world.put(base.clone());
            let body = world.put(hero(shape, 0.0, 0.0));
            wait(&mut world, 0.5);
            let start = world.get(body).position().x;
            world.edit(body).jump().unwrap();
            let height = |world: &World| world.get(base).position().y - 66.0 - world.get(body).position().y;
            assert_near(world.worst(world.steps_in(2.0), height), 80.0, 0.3);
            assert_near(world.get(body).position().x - start, 240.0, 0.1);
        });
    }
}

#[test]
fn it_pushes_a_crate_but_not_through_a_wall() {
    for_each_hero(|mut world, shape| {
        world.put(ground());
        world.put(line([300.0, 0.0], [300.0, -200.0]));
        let (body, load) =
            (world.put(hero(shape, 0.0, 0.0)), world.put(loose(&Shape::rect(40.0, 40.0), [60.0, -20.0])));
        world.edit(body).walk([1.0, 0.0]).unwrap();
        wait(&mut world, 3.0);
        assert_at(world.get(load).position(), [280.0, -20.0], 0.5);
        assert!(world.get(body).position().x < 251.0 && events(&mut world, EventKinds::HIT, 20).is_empty());
    });
}

#[test]
fn it_weighs_down_a_seesaw_and_stays_on_it() {
    for_each_hero(|mut world, shape| {
        world.put(ground().position([0.0, 80.0]));
        let plank = world.put(loose(&Shape::rect(240.0, 10.0), [0.0, 5.0]));
        world.join(JointDef::hinge(plank, [0.0, 5.0]));
        let body = world.put(hero(shape, 80.0, 0.0));
        wait(&mut world, 3.0);
        assert_near(world.get(plank).angle(), 0.168, 0.005);
        assert_near(world.get(plank).to_local(world.get(body).ground().unwrap().point).x, 78.0, 12.0);
        assert!(world.is_at_rest());
    });
}

#[test]
fn a_blast_throws_it_and_the_wind_moves_it() {
    for_each_hero(|mut world, shape| {
        world.put(ground());
        let body = world.put(hero(shape, 0.0, 0.0));
        wait(&mut world, 1.0);
        world.explode(Explosion::new([-40.0, 20.0], 200.0, 900.0), &Filter::default()).unwrap();
        let (start, thrown) = (world.get(body).position(), world.get(body).velocity());
        wait(&mut world, 0.5);
        assert_at(world.get(body).position(), start + thrown * 0.5 + v(0.0, 0.125 * G), 0.01);

        world.put(
            BodyDef::default().body_type(BodyType::Fixed).field(Field::default().acceleration([-300.0, 0.0])),
        );
        wait(&mut world, 3.0);
        assert_at(world.get(body).velocity(), [-30.0, 0.0], 0.1);
    });
}
