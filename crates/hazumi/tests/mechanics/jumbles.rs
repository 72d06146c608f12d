//! What goes wrong among fast, uneven, linked bodies, one cause at a time.

use crate::kit::*;

fn momentum(world: &World) -> Vec2 {
    movers(world).fold(Vec2::ZERO, |sum, body| sum + body.velocity() * body.mass())
}

/// Two darts in empty space, which a spring of no length pulls into each other.
fn sprung_pair(random: &mut Random, damping_ratio: f64, bounce: f64) -> (World, SpringId) {
    let mut world = game(0.0, 30.0);
    let [a, b] = [(-20.0, 1.0), (20.0, random.between(2.0, 20.0))].map(|(x, density)| {
        let dart = Shape::polygon([[-13.0, -9.0], [9.0, 0.0], [-13.0, 7.0], [-6.0, 0.0]]);
        let def = loose(&dart, [x, 0.0]).density(density).bounce(bounce).friction(0.0);
        world.put(def.angle(random.between(0.0, PI)).spin(random.between(-20.0, 20.0)))
    });
    let def = SpringDef::new(a, b, tuning(4.0, damping_ratio)).anchor_a(random.vector(1.0, 5.0));
    let spring = world.add_spring(def).unwrap();
    (world, spring)
}

/// A contact feels only its own body's mass, and the solver once let it have the last word.
#[test]
fn a_light_foot_on_a_long_leg_stays_on_when_it_lands() {
    seeded(12, |random| {
        let mut world = game(G, random.pick(&[30.0, 60.0]));
        world.put(ground());
        let trunk = world
            .put(loose(&Shape::circle(12.0), [0.0, -120.0]).density(5.0).spin(random.between(-2.0, 2.0)));
        let foot = world.put(loose(&Shape::rect(4.0, 2.0), [random.between(10.0, 90.0), -1.0]).density(0.3));
        world.join(JointDef::weld(trunk, foot));
        let widest = world.worst(world.steps_in(2.0), widest_gap);
        assert!(widest < 1.0, "{widest} px");
    });
}

/// The light end's path once had all of a step's pull from the start, and an impact then applied it again.
#[test]
fn a_pair_that_clatters_on_a_spring_does_not_propel_itself() {
    seeded(12, |random| {
        let (mut world, _) = sprung_pair(random, 0.0, 0.9);
        let (mass, drift) = (movers(&world).map(Body::mass).sum::<f64>(), v(300.0, 0.0));
        for body in world.bodies().map(Body::id).collect::<Vec<_>>() {
            world.edit(body).set_velocity(drift).unwrap();
        }
        let speed = world.worst(90, |world| drift.distance(momentum(world) / mass));
        assert!(speed < 1.0, "{speed} px/s");
    });
}

/// A path that began at its final velocity had all of a step's fall already, and an impact added the rest again.
#[test]
fn a_pair_that_a_spring_presses_together_falls_as_a_stone_does() {
    seeded(12, |random| {
        let (mut world, _) = sprung_pair(random, 0.05, 0.0);
        world.set_gravity([0.0, G]).unwrap();
        world.run(60);
        assert_at(momentum(&world) / movers(&world).map(Body::mass).sum::<f64>(), [0.0, 2.0 * G], 0.5);
    });
}

/// The solver follows a gap in a straight line, so turning bodies sank; parting them then stretched the spring.
#[test]
fn turning_bodies_that_a_spring_presses_together_gain_no_energy() {
    seeded(12, |random| {
        let (mut world, spring) = sprung_pair(random, 0.05, 0.0);
        let stiffness = 16.0 * TAU * TAU / movers(&world).map(|body| 1.0 / body.mass()).sum::<f64>();
        let mut lowest = f64::INFINITY;
        // As the stretch that would store it. A resting contact is parted only once it has sunk by 0.1 px.
        let gain = world.worst(90, |world| {
            let [from, to] = world.spring_ends(spring, 1.0).unwrap();
            let stretch = (2.0 * world.energy() / stiffness + (from - to).length_squared()).sqrt();
            lowest = lowest.min(stretch);
            stretch - lowest
        });
        assert!(gain < 0.15, "{gain} px");
    });
}

#[test]
fn two_balls_on_a_pile_do_not_sink_into_each_other_when_their_spring_snaps_them_shut() {
    seeded(8, |random| {
        let mut world = game(G, 30.0);
        world.put(ground());
        for side in [-1.0, 1.0] {
            world.put(line([101.0 * side, 0.0], [101.0 * side, -400.0]));
        }
        for place in lattice([-90.0, -10.0], [20.0, -20.0], 10, 5) {
            world.put(block(place, 20.0, 20.0).bounce(0.0));
        }
        let [a, b] = [-8.0, 8.0].map(|x| world.put(ball([x, -108.0], 8.0).bounce(0.0)));
        world.add_spring(SpringDef::new(a, b, tuning(4.5, 0.0)).length(0.0)).unwrap();
        for _ in 0..10 {
            world.run(10);
            let speed = random.between(100.0, 300.0);
            world.edit(a).set_velocity([-speed, 0.0]).unwrap();
            world.edit(b).set_velocity([speed, 0.0]).unwrap();
            let overlap =
                world.worst(4, |world| 16.0 - world.get(a).position().distance(world.get(b).position()));
            assert!(overlap < 1.0, "{overlap} px");
        }
    });
}
