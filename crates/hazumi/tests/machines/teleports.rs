//! Teleporting a body with all that is joined to it.

use crate::kit::*;

/// A moving tree of bodies with links of every kind, some of them to points and to a fixed post.
fn contraption(random: &mut Random) -> (World, Vec<BodyId>) {
    let mut world = world(0.0);
    let post = world.put(BodyDef::fixed(Shape::circle(5.0)).position([30.0, 40.0]).angle(0.7).mask(0));
    let mut bodies: Vec<BodyId> = Vec::new();
    for index in 0..6 {
        let def = loose(&assorted(index), random.vector(50.0, 200.0)).angle(random.between(-3.0, 3.0));
        let a = world.put(def.velocity(random.vector(0.0, 30.0)).spin(random.between(-1.0, 1.0)).mask(0));
        let parent = bodies.get(random.below(index)).map(|&body| End::Body(body));
        let ground = random.pick(&[End::Body(post), End::Point(v(-20.0, 10.0))]);
        for b in parent.into_iter().chain(random.chance(0.3).then_some(ground)) {
            use JointKind::*;
            let kind = random.pick(&[Rod, Rope, Hinge, Slider, Weld, Wheel, AngularSpring]);
            match (random.below(6), b) {
                (0, End::Body(b)) => _ = world.join(JointDef::gear(b, a, -2.5)),
                (1, _) => _ = world.join(JointDef::pulley(a, b, [[0.0, -300.0], [90.0, -300.0]]).ratio(2.0)),
                (2, _) => {
                    _ = world.add_spring(SpringDef::new(a, b, tuning(0.5, 0.2)).anchor_b([3.0, 4.0])).unwrap()
                }
                _ => _ = world.join(JointDef::new(kind, a, b).anchor_a(random.vector(1.0, 8.0))),
            }
        }
        bodies.push(a);
    }
    (world, bodies)
}

#[test]
fn a_contraption_goes_on_as_it_would_have_where_it_was() {
    seeded(30, |random| {
        let (mut home, bodies) = contraption(random);
        home.run(10);
        let (mut away, leader) = (home.clone(), random.pick(&bodies));
        let (from, to) =
            (home.get(leader).pose(), Pose::new(random.vector(0.0, 5e3), random.between(-9.0, 9.0)));
        assert_eq!(away.edit(leader).teleport(to).unwrap(), bodies);
        assert_eq!(away.get(leader).pose(), to);
        for within in [1e-9, 0.05] {
            for (old, new) in bodies.iter().map(|&body| (home.get(body), away.get(body))) {
                assert_at(to.to_local(new.position()), from.to_local(old.position()), within);
                assert_at(
                    new.velocity().rotate(-to.angle),
                    old.velocity().rotate(-from.angle),
                    10.0 * within,
                );
                assert_near(new.angle() - to.angle, old.angle() - from.angle, within);
            }
            home.run(20);
            away.run(20);
        }
    });
}

#[test]
fn geometry_stays_and_so_does_what_else_hangs_from_it() {
    let mut world = game(G, 60.0);
    let beam = world.put(BodyDef::fixed(Shape::rect(300.0, 10.0)));
    let [left, right] = [-100.0, 100.0].map(|x| {
        let lamp = world.put(ball([x, 100.0], 10.0));
        world.join(JointDef::rope(lamp, beam).anchor_b([x, 0.0]));
        lamp
    });
    world.run(120);
    assert_eq!(world.edit(left).teleport(Pose::new([-40.0, 100.0], 0.0)).unwrap(), [left]);
    assert!(world.get(right).is_asleep() && world.get(beam).position() == Vec2::ZERO);
    world.run(60);
    assert_at(world.get(left).position(), [-40.0, 100.0], 0.01);

    world.edit(beam).teleport(Pose::new([0.0, -500.0], 0.0)).unwrap();
    world.run(60);
    assert_at(world.get(right).position(), [100.0, -400.0], 0.01);
}

#[test]
fn a_teleport_that_would_leave_the_world_changes_nothing() {
    let mut world = world(G);
    let [a, b] = [0.0, 100.0].map(|x| world.put(ball([x, 0.0], 5.0)));
    world.join(JointDef::rod(a, b));
    world.join(JointDef::rod(a, [-100.0, 0.0]));
    let before = world.snapshot();
    for x in [limits::COORDINATE, -limits::COORDINATE, f64::NAN] {
        assert!(world.edit(a).teleport(Pose::new([x, 0.0], 0.0)).is_err());
        assert_eq!(world.snapshot(), before);
    }
}

#[test]
fn bodies_that_are_switched_off_come_along_but_are_not_swiped() {
    let mut world = world(0.0);
    let [a, b] = [0.0, 100.0].map(|x| world.put(ball([x, 0.0], 5.0).enabled(false)));
    let rod = world.join(JointDef::rod(a, b));
    world.edit(a).teleport(Pose::new([300.0, 0.0], PI)).unwrap();
    assert_eq!(world.query_joints([250.0, -9.0], [250.0, 9.0]).unwrap(), []);
    for body in [a, b] {
        world.edit(body).set_enabled(true).unwrap();
    }
    world.run(10);
    assert_at(world.get(b).position(), [200.0, 0.0], 1e-3);
    assert_eq!(world.query_joints([250.0, -9.0], [250.0, 9.0]).unwrap(), [rod]);
}
