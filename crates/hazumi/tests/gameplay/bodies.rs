use crate::*;

#[test]
fn a_body_that_is_switched_off_keeps_its_state_and_its_links_idle() {
    let mut world = game(G, 60.0);
    let hook = world.put(ball([0.0, 0.0], 5.0).velocity([30.0, 0.0]).gravity_scale(0.0));
    let weight = world.put(ball([0.0, 50.0], 5.0));
    let rod = world.join(JointDef::rod(weight, hook));
    world.add_spring(SpringDef::new(weight, hook, tuning(2.0, 1.0)).length(50.0)).unwrap();
    world.edit(hook).set_enabled(false).unwrap();
    wait(&mut world, 0.5);
    let mut world = World::restore(&world.snapshot()).unwrap();
    wait(&mut world, 0.5);
    assert_at(world.get(weight).position(), [0.0, 410.0], 1e-9);
    assert_eq!((world.get(hook).position(), world.get(hook).velocity()), (Vec2::ZERO, v(30.0, 0.0)));
    assert!(world.query_point([0.0, 0.0], &Filter::default().sensors(true)).unwrap().is_empty());

    world.edit(weight).set_position([0.0, 50.0]).unwrap();
    world.edit(hook).set_enabled(true).unwrap();
    wait(&mut world, 1.0);
    assert_near(gap(&world, rod), 50.0, 0.05);
    world.edit(hook).set_enabled(false).unwrap();
    assert_eq!(world.joint_state(rod).unwrap().force, Vec2::ZERO);
    world.remove(weight).unwrap();
    assert_eq!(world.joints().count() + world.springs().count(), 0);
}

#[test]
fn a_tower_that_starts_asleep_stands_until_it_is_disturbed_and_wakes_as_one() {
    let mut world = game(G, 60.0);
    let tower: Vec<_> =
        lattice([0.0, 0.0], [20.0, -20.0], 3, 4).map(|place| world.put(block(place, 20.0, 20.0))).collect();
    let apart = world.put(block([200.0, 0.0], 20.0, 20.0));
    tower.iter().chain([&apart]).for_each(|&body| world.edit(body).sleep().unwrap());
    wait(&mut world, 1.0);
    assert!(world.is_at_rest() && world.get(tower[0]).position() == Vec2::ZERO);
    world.remove(tower[0]).unwrap();
    wait(&mut world, 1.0);
    assert!(
        tower[1..].iter().all(|&body| world.get(body).position().y > 290.0) && world.get(apart).is_asleep()
    );
}

#[test]
fn a_low_centre_of_mass_rights_a_ball() {
    let mut world = game(G, 60.0);
    world.put(ground());
    let doll = world.put(
        loose(&Shape::circle(20.0), [0.0, -20.0])
            .centre_of_mass([0.0, 10.0])
            .angle(2.0)
            .spin_drag(8.0)
            .friction(1.0),
    );
    wait(&mut world, 15.0);
    assert_near(world.get(doll).angle(), 0.0, 0.01);
    assert_near(world.get(doll).centre_of_mass().y, -10.0, 0.06);
}

#[test]
fn a_body_wraps_round_the_view_and_a_prediction_shows_it() {
    for rate in RATES {
        let mut world =
            World::new(game(0.0, rate).settings().view(Bounds::new([0.0, 0.0], [400.0, 300.0]))).unwrap();
        let body = world.put(ball([200.0, 150.0], 10.0).velocity([420.0, -320.0]).wraps(true));
        let foreseen = world.predict(body, &PredictDef::default()).unwrap();
        wait(&mut world, 3.0);
        assert_at(world.get(body).position(), [200.0, 150.0], 1e-6);
        assert_eq!(foreseen.path.last(), Some(&world.get(body).position()));
    }
}

#[test]
fn the_top_of_a_throw_is_not_still_and_a_slow_roll_is() {
    let mut world = game(G, 60.0);
    world.put(floor());
    world.put(ball([0.0, -5.0], 5.0).velocity([100.0, 0.0]).drag(2.0).tag("shot"));
    let thrown = world.put(ball([-50.0, -5.0], 5.0).velocity([0.0, -2.0 * G]));
    wait(&mut world, 1.0);
    assert!(!world.is_still(Some("shot"), 5.0).unwrap());
    wait(&mut world, 1.0);
    assert!(world.get(thrown).velocity().length() < 1e-6 && world.is_still(Some("shot"), 5.0).unwrap());
    assert!(!world.is_still(None, 5.0).unwrap());
    wait(&mut world, 2.4);
    assert!(world.is_still(None, 5.0).unwrap());
}

#[test]
fn an_idle_joint_changes_nothing() {
    let swing = |has_idle_joint: bool| {
        let mut world = game(G, 60.0);
        let [bob, spare] = [100.0, 200.0].map(|x| world.put(ball([x, 0.0], 5.0)));
        world.join(JointDef::hinge(bob, v(0.0, 0.0)));
        world.edit(spare).set_enabled(false).unwrap();
        if has_idle_joint {
            world.join(JointDef::hinge(bob, spare));
            world.join(JointDef::hinge(spare, v(300.0, 0.0)));
        }
        wait(&mut world, 1.0);
        world.get(bob).position()
    };
    assert_eq!(swing(true), swing(false));
}
