//! Sleeping and waking.

use crate::kit::*;

/// The speed that a load gives in one substep, which is how long a contact takes to let go.
const ONE_SUBSTEP: f64 = G / 480.0;

fn sleeping_stack() -> (World, BodyId, Vec<BodyId>) {
    let mut world = World::default();
    let ground = world.put(floor().friction(0.5));
    let ids: Vec<_> = (0..5)
        .map(|row| world.put(block([0.0, -10.0 - 20.0 * f64::from(row)], 20.0, 20.0).friction(0.5)))
        .collect();
    world.run(120);
    assert!(world.is_at_rest() && ids.iter().all(|&id| world.get(id).is_asleep()));
    (world, ground, ids)
}

fn mean_fall(world: &World, ids: &[BodyId]) -> f64 {
    ids.iter().map(|&id| world.get(id).velocity().y).sum::<f64>() / ids.len() as f64
}

#[test]
fn a_stack_falls_at_once_when_its_support_goes() {
    let changes: [fn(&mut World, BodyId, BodyId); 5] = [
        |world, _, lowest| world.remove(lowest).unwrap(),
        |world, _, lowest| world.edit(lowest).set_position([500.0, -10.0]).unwrap(),
        |world, ground, _| world.remove(ground).unwrap(),
        |world, ground, _| world.edit(ground).set_position([0.0, 100.0]).unwrap(),
        |world, ground, _| {
            let def = world.get(ground).def().mask(0);
            world.edit(ground).set_def(def).unwrap();
        },
    ];
    for change in changes {
        let (mut world, ground, ids) = sleeping_stack();
        change(&mut world, ground, ids[0]);
        world.run(6);
        assert_near(mean_fall(&world, &ids[1..]), 0.1 * G, ONE_SUBSTEP);
    }
}

#[test]
fn a_stack_wakes_when_gravity_changes_or_its_platform_moves() {
    let (mut world, _, ids) = sleeping_stack();
    world.set_gravity([0.0, -G]).unwrap();
    world.run(6);
    assert_near(mean_fall(&world, &ids), -0.1 * G, ONE_SUBSTEP);

    let (mut world, ground, ids) = sleeping_stack();
    world.edit(ground).set_type(BodyType::Kinematic).unwrap();
    world.run(120);
    assert!(world.is_at_rest());
    world.edit(ground).set_velocity([0.0, 20.0]).unwrap();
    world.run(120);
    assert_near(world.get(ids[4]).position().y, -50.0, 0.2);
}

#[test]
fn a_hit_wakes_the_group_within_the_step_and_events_say_so_once() {
    let (mut world, _, ids) = sleeping_stack();
    world.listen(EventKinds::SLEEP);
    let bullet = world.put(ball([-50.0, -90.0], 2.0).velocity([6000.0, 0.0]).gravity_scale(0.0));
    world.step();
    assert_eq!(world.events().iter().filter(|event| matches!(event, Event::Wake { .. })).count(), 5);
    assert!(world.get(ids[4]).velocity().x > 100.0);
    world.remove(bullet).unwrap();
    let sleeps: usize = (0..600)
        .map(|_| {
            world.step();
            world
                .events()
                .iter()
                .filter(|event| matches!(event, Event::Sleep { body, .. } if *body == ids[0]))
                .count()
        })
        .sum();
    assert_eq!(sleeps, 1);
}

#[test]
fn a_slow_body_that_nothing_is_stopping_never_sleeps() {
    for (gravity, speed) in [(0.0, 1e-6), (0.0, 0.3), (G, 0.05), (G, 0.4)] {
        let mut world = World::new(Settings::default().gravity([0.0, gravity])).unwrap();
        world.put(floor());
        let id = world.put(ball([0.0, -10.0], 10.0).velocity([speed, 0.0]));
        world.run(1200);
        assert_near(world.get(id).position().x / speed, 20.0, 0.01);
    }
}

#[test]
fn a_gentle_pendulum_stays_awake_and_a_still_one_sleeps() {
    for (angle, sleeps) in [(0.002, false), (0.0, true)] {
        let mut world = World::default();
        let id = world.put(ball(v(0.0, 300.0).rotate(angle), 10.0));
        world.add_joint(JointDef::rod(id, [0.0, 0.0])).unwrap();
        world.run(1200);
        assert_eq!(world.get(id).is_asleep(), sleeps);
    }
}

#[test]
fn a_pile_of_balls_and_boxes_falls_asleep() {
    seeded(2, |random| {
        let mut world = World::default();
        world.put(room(200.0, 600.0).friction(0.5));
        for index in 0..150 {
            let place = [
                15.0 + 18.0 * f64::from(index % 10) + random.between(-1.0, 1.0),
                580.0 - 18.0 * f64::from(index / 10),
            ];
            let def = if index % 3 == 0 {
                block(place, 12.0, 9.0).angle(random.between(0.0, 3.0))
            } else {
                ball(place, random.between(5.0, 8.0))
            };
            world.put(def.friction(0.5).bounce(0.2).rolling_resistance(0.02));
        }
        world.run(900);
        assert!(world.is_at_rest());
    });
}

#[test]
fn a_body_made_inside_a_wall_comes_out_before_it_sleeps() {
    let mut world = World::new(Settings::default().gravity([0.0, G])).unwrap();
    world.put(block([0.0, 0.0], 200.0, 200.0).body_type(BodyType::Fixed));
    let buried = world.put(ball([0.0, -1.0], 20.0));
    world.run(240);
    assert_at(world.get(buried).position(), [0.0, -120.0], 0.05);
    assert!(world.get(buried).is_asleep());
}

#[test]
fn a_taut_bridge_that_touches_its_banks_falls_asleep() {
    for count in [6, 10, 20] {
        let (mut world, span) = (game(G, 60.0), 40.0 * f64::from(count));
        for x in [-300.0, span + 300.0] {
            world.put(BodyDef::fixed(Shape::rect(600.0, 40.0)).position([x, 20.0]));
        }
        let mut last = End::Point(v(0.0, 4.0));
        for place in lattice([20.0, 4.0], [40.0, 0.0], count, 1) {
            let id = world.put(loose(&Shape::rect(40.0, 8.0), place));
            world.join(JointDef::hinge(id, last).anchor_a([-20.0, 0.0]));
            last = id.into();
        }
        let End::Body(last) = last else { unreachable!() };
        world.join(JointDef::hinge(last, [span, 4.0]).anchor_a([20.0, 0.0]));
        world.run(600);
        assert!(
            world.is_at_rest(),
            "{count} planks: {} px/s",
            greatest(world.bodies().map(|body| body.velocity().length()))
        );
    }
}
