//! Where loads and impacts meet in one step, no energy is made.

use crate::kit::*;
use crate::properties::{FENCE, any_scene};

/// The energy that it takes to lift every body by a pixel.
fn total_weight(world: &World) -> f64 {
    world.bodies().map(Body::mass).sum::<f64>() * world.settings().gravity.length()
}

/// Kinetic, gravitational and in springs, whose stiffness is the pair's reduced mass times ω².
fn total_energy(world: &World) -> f64 {
    let stored = |(id, def): (SpringId, &SpringDef)| {
        let End::Body(other) = def.b else { panic!("only springs between bodies are counted") };
        let mass = 1.0 / (1.0 / world.get(def.a).mass() + 1.0 / world.get(other).mass());
        let [from, to] = world.spring_ends(id, 1.0).unwrap();
        let speed = TAU * def.tuning.frequency() * (from.distance(to) - def.length);
        0.5 * mass * speed * speed
    };
    world.energy() + world.springs().map(stored).sum::<f64>()
}

#[test]
fn energy_does_not_grow_without_a_motor_or_bumper() {
    seeded(60, |random| {
        let (mut world, _) = any_scene(random, 1500.0, false);
        let weight = total_weight(&world);
        let mut lowest = total_energy(&world);
        // Undoing an overlap lifts a body a little.
        let allowance = weight + 0.002 * (world.energy() + weight * FENCE);
        for step in 0..300 {
            world.step();
            let energy = total_energy(&world);
            assert!(
                energy <= lowest + allowance,
                "step {step}: grew by {} allowances",
                (energy - lowest) / allowance
            );
            lowest = lowest.min(energy);
        }
    });
}

#[test]
fn a_skidding_box_that_rebounds_pays_for_friction_once() {
    seeded(8, |random| {
        let mut world = world(G);
        world.put(floor().friction(0.5));
        let wall = random.between(60.0, 80.0);
        world.put(line([wall, 0.0], [wall, -100.0]).bounce(1.0));
        let id = world.put(block([0.0, -5.0], 60.0, 10.0).velocity([400.0, 0.0]).friction(0.5));
        world.run(30);
        // It may miss some of the friction in the step of the hit.
        let excess = -world.get(id).velocity().x - (400.0 - 0.5 * G * 0.5);
        assert!((-0.01..0.5 * G / 60.0).contains(&excess), "{excess} px/s");
    });
}

#[test]
fn a_ball_in_flight_keeps_its_exact_bounce_off_a_body_that_it_lifts() {
    seeded(8, |random| {
        let mut world = world(G);
        world.put(floor());
        let heavy = world.put(ball([0.0, -50.0], 50.0).bounce(1.0));
        world.run(10);
        let start = [random.between(-60.0, -55.0), -20.0];
        let light = world.put(ball(start, 5.0).velocity([200.0, 0.0]).gravity_scale(0.0).bounce(1.0));
        let ratio = world.get(light).mass() / world.get(heavy).mass();
        world.run(6);
        let normal = v((55.0_f64 * 55.0 - 30.0 * 30.0).sqrt(), -30.0) / 55.0;
        let change = normal * (2.0 * 200.0 * normal.x / (1.0 + ratio));
        assert_at(world.get(light).velocity(), v(200.0, 0.0) - change, 0.5);
        assert_near(world.get(heavy).velocity().x, ratio * change.x, 0.02);
    });
}

#[test]
fn a_bounce_as_a_rope_snaps_taut_makes_no_energy() {
    seeded(40, |random| {
        let mut world = world(G);
        world.put(room(200.0, 400.0).bounce(1.0));
        let ends = [(60.0, 10.0), (120.0, 3.0)].map(|(x, radius)| {
            world.put(ball([x, 100.0], radius).bounce(1.0).velocity(random.vector(0.0, 600.0)))
        });
        world.add_joint(JointDef::new(JointKind::Rope, ends[0], ends[1])).unwrap();
        let weight = total_weight(&world);
        let mut last = world.energy();
        let lift = world
            .worst(300, |world| (world.energy() - std::mem::replace(&mut last, world.energy())) / weight);
        assert!(lift < 1.0, "{lift} px");
    });
}
