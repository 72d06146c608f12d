//! A checkpoint, like a snapshot, must hold all that decides what happens next.

use crate::*;

fn level(random: &mut Random) -> World {
    let mut world = game(G, 60.0);
    world.listen(EventKinds::ALL);
    world.put(map(&["#        #", "#  --    #", "#       /#", "##########"]).position([0.0, 100.0]));
    world.put(
        BodyDef::fixed(Shape::rect(80.0, 60.0))
            .position([100.0, 170.0])
            .sensor(true)
            .field(Field::default().density(2.0).drag(3.0)),
    );
    lattice([400.0, 0.0], [10.0, 10.0], 12, 12)
        .for_each(|place| _ = world.put(BodyDef::fixed(Shape::circle(3.0)).position(place)));
    world.put(hero(&figures()[random.below(3)], 200.0, 190.0));
    (0..12).for_each(|_| edit(&mut world, random));
    world
}

/// One of the things that a game does between steps. Some fail, which must change nothing.
fn edit(world: &mut World, random: &mut Random) {
    let ids: Vec<_> = world.bodies().map(Body::id).filter(|id| id.index() < 6 || id.index() > 143).collect();
    let ([a, b], place) =
        ([(); 2].map(|()| random.pick(&ids)), v(random.between(50.0, 270.0), random.between(60.0, 170.0)));
    let def = loose(&assorted(random.below(4)), place);
    _ = match random.below(16) {
        0..=2 => world.add(def.bounce(0.3)).map(drop),
        3 => {
            world.add(def.body_type(BodyType::Fixed).sensor(random.chance(0.5)).break_impulse(9e3)).map(drop)
        }
        4 if a.index() > 1 => world.remove(a),
        5 if a.index() > 1 => world.edit(a).set_position(place),
        6 => world.edit(a).apply_force([9e4, -9e4]),
        7 => world.edit(a).set_enabled(random.chance(0.7)),
        8 => world.edit(a).sleep(),
        9 => world.edit(a).ignore(b, Some(0.2)),
        10 => world.edit(ids[0]).set_tile(1 + random.below(8) as u32, 2, random.pick(&[' ', '#', '-'])),
        11 => world.add_joint(JointDef::rope(a, b).break_force(1e6)).map(drop),
        12 => world.add_spring(SpringDef::new(a, place, tuning(1.0, 1.0))).map(drop),
        _ => {
            let Some(body) = world.bodies().find(|body| body.def().character.is_some()).map(Body::id) else {
                return;
            };
            world.edit(body).walk([random.between(-1.0, 1.0), 0.0]).and_then(|()| world.edit(body).jump())
        }
    };
}

/// Plays on, and gives all that could be seen of it.
fn play(world: &mut World, seed: u64, steps: u32) -> (u64, Vec<Event>) {
    let (mut random, mut seen) = (Random(seed), Vec::new());
    for _ in 0..steps {
        world.step();
        seen.extend(world.events());
        if random.chance(0.15) {
            edit(world, &mut random);
        }
    }
    (world.state_hash(), seen)
}

#[test]
fn going_back_to_any_checkpoint_in_any_order_gives_the_same_future() {
    seeded(12, |random| {
        let (mut world, mut other) = (level(random), World::default());
        other.listen(EventKinds::ALL);
        let mut saved: Vec<(Checkpoint, World)> = Vec::new();
        for round in 0..16 {
            play(&mut world, random.below(1000) as u64, random.below(90) as u32);
            let mut checkpoint = if saved.len() > 4 { saved.remove(0).0 } else { Checkpoint::default() };
            let copy = world.clone();
            world.checkpoint_into(&mut checkpoint);
            saved.push((checkpoint, copy));
            play(&mut world, round, 10);

            let (checkpoint, copy) = &saved[random.below(saved.len())];
            let expected = play(&mut copy.clone(), round, 40);
            let mut restored = World::restore(&copy.snapshot()).unwrap();
            restored.listen(EventKinds::ALL);
            assert!(play(&mut restored, round, 40) == expected, "a snapshot, in round {round}");
            for world in [&mut world, &mut other] {
                world.rewind(checkpoint);
                assert!(
                    world.snapshot() == copy.snapshot() && play(world, round, 40) == expected,
                    "round {round}"
                );
            }
        }
    });
}

#[test]
fn a_rewind_names_what_it_has_changed_and_no_more() {
    let mut world = game(G, 60.0);
    let [_, moved, removed] =
        [0.0, 100.0, 200.0].map(|x| world.put(BodyDef::fixed(Shape::circle(5.0)).position([x, 0.0])));
    world.put(block([50.0, 0.0], 5.0, 5.0));
    let checkpoint = world.checkpoint();
    world.run(5);
    world.edit(moved).set_angle(1.0).unwrap();
    let added = world.put(ball([0.0, 50.0], 5.0));
    world.remove(removed).unwrap();
    assert_eq!(world.rewind(&checkpoint), [added, moved, removed]);
    assert_eq!(world.query_point([200.0, 0.0], &Filter::default()).unwrap(), [removed]);
    assert!(!world.contains(added) && world.rewind(&checkpoint).is_empty());
}

#[test]
fn a_character_ignores_what_is_hinged_to_it_from_the_first_step_after_a_restore() {
    let mut world = game(G, 60.0);
    world.put(ground());
    let body = world.put(hero(&figures()[0], 0.0, 0.0));
    let shield = world.put(block([12.0, -16.0], 8.0, 20.0));
    world.join(JointDef::hinge(shield, body));
    assert!(world.contacts_of(body).unwrap().iter().all(|contact| contact.other != shield));
    world.edit(body).walk([1.0, 0.0]).unwrap();
    wait(&mut world, 0.05);
    let mut restored = World::restore(&world.snapshot()).unwrap();
    assert_eq!(restored.contacts_of(body), world.contacts_of(body));
    [&mut world, &mut restored].into_iter().for_each(|world| wait(world, 0.2));
    assert_eq!(restored.state_hash(), world.state_hash());
}
