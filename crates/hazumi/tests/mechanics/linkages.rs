//! Chains of frictionless hinges swing without making energy, and lose little.

use crate::kit::*;

/// Lets go of a lamp that hangs on links of mass 1, held out straight at about `angle` from the vertical.
fn swing_lamp(step_rate: f64, links: u32, lamp_mass: f64, angle: f64, seconds: f64) {
    seeded(2, |random| {
        let (mut world, mut last) = (game(G, step_rate), End::Point(Vec2::ZERO));
        let frame = Pose::new([0.0, 0.0], -angle * random.between(0.9, 1.1));
        for index in 0..=links {
            let (width, length, mass) =
                if index < links { (4.0, 16.0, 1.0) } else { (40.0, 60.0, lamp_mass) };
            let place = frame.to_world([0.0, 16.0 * f64::from(index) + 0.5 * length]);
            let id = world.put(block(place, width, length).angle(frame.angle).mass(mass).mask(0));
            world.join(JointDef::hinge(id, last).anchor_a([0.0, -0.5 * length]));
            last = id.into();
        }
        let drop = |body: Body| body.mass() * G * (body.position().length() - body.position().y);
        let (start, swing) = (world.energy(), world.bodies().map(drop).sum::<f64>());
        for _ in 0..world.steps_in(seconds) {
            world.step();
            let change = 100.0 * (world.energy() - start) / swing;
            assert!((-10.0..=1.0).contains(&change), "{change}% after {} s", world.time());
        }
    });
}

#[test]
fn a_lamp_on_four_links_keeps_its_energy_for_a_minute() {
    swing_lamp(60.0, 4, 1.0, 1.0, 60.0);
}

#[test]
fn a_lamp_on_two_links_keeps_its_energy_at_30_steps_a_second() {
    swing_lamp(30.0, 2, 3.0, 1.0, 60.0);
}

#[test]
fn a_lamp_on_ten_links_keeps_its_energy_at_144_steps_a_second() {
    swing_lamp(144.0, 10, 2.0, 0.7, 20.0);
}

#[test]
fn a_heavy_lamp_swung_hard_keeps_its_energy() {
    swing_lamp(60.0, 4, 20.0, 1.5, 20.0);
}

#[test]
fn a_wrecking_weight_of_a_hundred_links_keeps_its_energy() {
    swing_lamp(60.0, 8, 100.0, 1.0, 20.0);
}
