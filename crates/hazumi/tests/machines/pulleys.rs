//! Pulleys.

use crate::kit::*;

const OVER: [[f64; 2]; 2] = [[-100.0, -500.0], [100.0, -500.0]];

fn atwood(world: &mut World, masses: [f64; 2], ratio: f64) -> (BodyId, BodyId, JointId) {
    let [a, b] = [0, 1].map(|end| world.put(block([OVER[end][0], 0.0], 20.0, 20.0).mass(masses[end])));
    (a, b, world.join(JointDef::pulley(a, b, OVER).ratio(ratio)))
}

fn stretch(world: &World, pulley: JointId) -> f64 {
    world.joint_state(pulley).unwrap().distance - world.joint(pulley).unwrap().length.unwrap()
}

#[test]
fn atwoods_machine_has_the_acceleration_and_tension_of_the_textbook() {
    seeded(12, |random| {
        let (first, second) = (random.between(1.0, 900.0), random.between(1.0, 900.0));
        let (mut world, ratio) = (game(G, random.pick(&[30.0, 60.0, 144.0])), random.pick(&[1.0, 2.0, 0.4]));
        let (a, b, pulley) = atwood(&mut world, [first, second], ratio);
        world.run(world.steps_in(0.5));
        let sinking = G * (second - ratio * first) / (second + ratio * ratio * first);
        assert_at(world.get(b).position(), [100.0, 0.125 * sinking], 0.01);
        assert_at(world.get(a).velocity(), [0.0, -0.5 * ratio * sinking], 0.02);
        let tension = first * (G + ratio * sinking);
        assert_at(world.joint_state(pulley).unwrap().force, [0.0, -tension], 1e-3 * tension);
    });
}

#[test]
fn weights_that_balance_by_the_ratio_sleep() {
    let mut world = game(G, 60.0);
    let (a, ..) = atwood(&mut world, [100.0, 300.0], 3.0);
    world.run(120);
    assert!(world.is_at_rest());
    assert_at(world.get(a).position(), [-100.0, 0.0], 0.01);
}

#[test]
fn a_swinging_atwood_machine_keeps_its_energy_and_its_length() {
    let mut world = world(G);
    let a = world.put(ball([50.0, -500.0], 5.0).mass(1.0));
    let b = world.put(ball([100.0, 0.0], 5.0).mass(1.4));
    let pulley = world.join(JointDef::pulley(a, b, OVER));
    let energy = world.energy();
    assert!(world.worst(1200, |world| stretch(world, pulley).abs()) < 0.02);
    assert_near(world.energy(), energy, 0.005 * G * 150.0);
}

#[test]
fn the_rope_goes_slack_when_the_heavy_weight_lands_and_jerks_it_up_again() {
    let mut world = game(G, 60.0);
    world.put(line([50.0, 110.0], [150.0, 110.0]));
    let (a, b, pulley) = atwood(&mut world, [100.0, 300.0], 1.0);
    // It falls 100 px at half of gravity, so the light one flies on for 50 px.
    assert_near(world.worst(67, |world| -world.get(a).position().y), 150.0, 0.1);
    assert_near(stretch(&world, pulley), -50.0, 0.5);
    // The jerk shares the momentum, and leaves a quarter of the speed.
    assert_near(world.worst(45, |world| 100.0 - world.get(b).position().y), 100.0 / 16.0, 0.1);
    assert!(world.worst(300, |world| stretch(world, pulley)) < 0.05);
    assert!(world.is_at_rest());
}

#[test]
fn a_hit_on_one_weight_meets_the_mass_of_both() {
    let mut world = world(0.0);
    let (a, b, _) = atwood(&mut world, [100.0, 400.0], 2.0);
    let stone = world.put(ball([-100.0, -23.0], 10.0).mass(50.0).velocity([0.0, 400.0]).bounce(1.0));
    world.step();
    // At half the speed, b counts for a quarter of its mass.
    assert_at(world.get(stone).velocity(), [0.0, -240.0], 0.01);
    assert_at(world.get(a).velocity(), [0.0, 160.0], 0.01);
    assert_at(world.get(b).velocity(), [0.0, -80.0], 0.01);
}

#[test]
fn a_weight_that_is_hauled_to_its_point_jams_there() {
    for (heavy, ratio) in [(150.0, 1.0), (900.0, 1.0), (900.0, 3.0), (1e5, 0.5)] {
        for sideways in [0.0, 20.0] {
            let mut world = game(G, 60.0);
            let (a, _, pulley) = atwood(&mut world, [100.0, heavy], ratio);
            world.edit(a).set_velocity([sideways, 0.0]).unwrap();
            let energy = world.energy();
            assert!(world.worst(600, World::energy) < energy + heavy * G);
            assert!(stretch(&world, pulley) < 0.05);
            // With a swing it may miss the point, and then goes round it.
            if sideways == 0.0 {
                assert_at(world.get(a).position(), OVER[0], 2.05);
                assert!(world.is_at_rest());
            }
        }
    }
}

#[test]
fn a_fixed_wheel_at_its_point_stops_a_weight() {
    let mut world = game(G, 60.0);
    world.put(BodyDef::fixed(Shape::circle(15.0)).position(OVER[0]));
    let (a, b, _) = atwood(&mut world, [100.0, 300.0], 1.0);
    world.run(300);
    assert_at(world.get(a).position(), [-100.0, -475.0], 0.2);
    assert_at(world.get(b).position(), [100.0, 475.0], 0.2);
    assert!(world.is_at_rest());
}

#[test]
fn tumbling_weights_on_a_pulley_gain_no_energy_and_take_no_rope() {
    seeded(10, |random| {
        let mut world = world(G);
        world.put(room(600.0, 400.0).friction(0.4));
        let [a, b] = [150.0, 450.0].map(|x| {
            let def = loose(&assorted(random.below(4)), [x, random.between(200.0, 350.0)]);
            world.put(def.velocity(random.vector(0.0, 600.0)).bounce(random.between(0.0, 0.8)))
        });
        let def = JointDef::pulley(a, b, [[200.0, -50.0], [400.0, -50.0]]).ratio(random.between(0.5, 2.0));
        let pulley = world.join(def.anchor_a(random.vector(0.0, 6.0)).anchor_b(random.vector(0.0, 6.0)));
        let (energy, weight) = (world.energy(), G * (world.get(a).mass() + world.get(b).mass()));
        let worst = world.worst(240, |world| {
            assert!(world.energy() < energy + weight);
            stretch(world, pulley)
        });
        assert!(worst < 0.5, "{worst}");
    });
}
