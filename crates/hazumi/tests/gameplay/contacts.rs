use crate::*;

#[test]
fn a_stacks_contacts_bear_its_weight_asleep_or_not() {
    let mut world = game(G, 60.0);
    let base = world.put(ground());
    let [lower, upper] = [-10.0, -30.0].map(|y| world.put(loose(&Shape::rect(20.0, 20.0), [0.0, y])));
    for seconds in [0.3, 3.0] {
        wait(&mut world, seconds);
        assert_eq!(world.is_at_rest(), seconds > 1.0);
        let [under, over] = world.contacts_of(lower).unwrap()[..] else { panic!() };
        assert_eq!((under.other, over.other), (base, upper));
        assert_at(under.normal * under.force, [0.0, -800.0 * G], 8.0 * G);
        assert_at(over.normal * over.force, [0.0, 400.0 * G], 4.0 * G);
        assert_at(under.point, [0.0, 0.0], 0.3);
        assert_at(world.contacts_of(base).unwrap()[0].normal, [0.0, 1.0], 1e-6);
    }
}

#[test]
fn events_name_the_shapes_that_met() {
    let mut world = game(G, 60.0);
    world.put(
        BodyDef::fixed(Shape::line([-90.0, 0.0], [-50.0, 0.0])).part(Shape::line([-50.0, 0.0], [50.0, 0.0])),
    );
    world.put(
        ball([0.0, -50.0], 3.0)
            .part(Part::new(Shape::circle(5.0)).position([0.0, 20.0]))
            .fixed_rotation(true),
    );
    let all = events(&mut world, EventKinds::HIT | EventKinds::CONTACT, 30);
    let [Event::Hit(hit), Event::ContactBegin { parts, normal, .. }] = all[..] else { panic!("{all:?}") };
    assert_eq!((hit.parts.map(|part| part.index), parts, normal), ([1, 1], hit.parts, v(0.0, -1.0)));
}

fn glass(position: [f64; 2], strength: f64) -> BodyDef {
    BodyDef::fixed(Shape::rect(4.0, 100.0)).position(position).friction(0.0).break_impulse(strength)
}

#[test]
fn a_stone_goes_through_glass_and_loses_only_what_that_bears() {
    for stone in [ball([0.0, 0.0], 5.0), block([0.0, 0.0], 10.0, 10.0)] {
        for rate in RATES {
            let mut world = game(0.0, rate);
            let stone = world.put(stone.clone().mass(10.0).velocity([1000.0, 0.0]));
            let panes = [100.0, 110.0, 120.0].map(|x| world.put(glass([x, 0.0], 4000.0)));
            let count = world.steps_in(0.5);
            let all = events(&mut world, EventKinds::HIT | EventKinds::VANISHED, count);
            let impulses: Vec<f64> = all
                .iter()
                .filter_map(
                    |event| if let Event::Hit(hit) = event { Some(hit.impulse.round()) } else { None },
                )
                .collect();
            assert_eq!((impulses, all.len()), (vec![4000.0, 4000.0, 2000.0], 5));
            assert_eq!(panes.map(|pane| world.contains(pane)), [false, false, true]);
            assert_at(world.get(stone).position(), [113.0, 0.0], 0.06);
        }
    }
}

#[test]
fn glass_in_a_tower_bears_its_load_and_breaks_under_a_blow() {
    let mut world = game(G, 60.0);
    world.put(ground());
    let pane = |place| loose(&Shape::rect(20.0, 20.0), place).break_impulse(60_000.0);
    let tower: Vec<_> =
        lattice([0.0, -10.0], [20.0, -20.0], 5, 5).map(|place| world.put(pane(place))).collect();
    wait(&mut world, 1.0);
    assert_eq!(world.body_count(), 26);
    let stone = world.put(ball([-50.0, -30.0], 8.0).mass(2000.0).velocity([900.0, 0.0]));
    wait(&mut world, 0.3);
    assert!(!world.contains(tower[5]) && world.get(stone).position().x > 120.0);
}
