//! Rag dolls hold together when they land.

use crate::kit::*;

/// Ten capsules on nine limited hinges, with the hips at `pose`.
fn add_doll(world: &mut World, pose: Pose, velocity: Vec2, trunk_density: f64) {
    let mut limb = |root: [f64; 2], length: f64, radius: f64, parent: Option<(BodyId, [f64; 2])>| {
        let shape = Shape::capsule([0.0, 0.5 * radius.copysign(length)], [0.0, length], radius);
        let def = loose(&shape, pose.to_world(root)).angle(pose.angle).velocity(velocity).friction(0.5);
        let id = world.put(def.density(if parent.is_none() { trunk_density } else { 1.0 }));
        if let Some((parent, limits)) = parent {
            world.join(JointDef::hinge(id, parent).limits(limits));
        }
        id
    };
    let trunk = limb([0.0, 0.0], -28.0, 7.0, None);
    limb([0.0, -38.0], -6.0, 6.0, Some((trunk, [-0.6, 0.6])));
    for side in [-1.0, 1.0] {
        let arm = limb([11.0 * side, -28.0], 14.0, 3.0, Some((trunk, [-2.5, 2.5])));
        limb([11.0 * side, -12.0], 13.0, 2.5, Some((arm, [-2.0, 0.1])));
        let thigh = limb([4.5 * side, 4.0], 19.0, 4.0, Some((trunk, [-1.2, 1.2])));
        limb([4.5 * side, 26.0], 19.0, 3.5, Some((thigh, [-0.1, 2.0])));
    }
}

fn drop_dolls(step_rate: f64, scenery: &[BodyDef], count: u32, speed: f64, trunk_density: f64) {
    seeded(4, |random| {
        let mut world = game(G, step_rate);
        for def in scenery {
            world.put(def.clone());
        }
        for place in lattice([0.0, -300.0], [0.0, -120.0], 1, count) {
            let velocity = v(random.between(-100.0, 100.0), speed);
            add_doll(&mut world, Pose::new(place, random.between(-1.5, 1.5)), velocity, trunk_density);
        }
        let widest = world.worst(world.steps_in(3.0), widest_gap);
        assert!(widest <= 1.0, "{widest} px");
    });
}

#[test]
fn hinges_stay_shut_when_a_doll_lands() {
    drop_dolls(60.0, &[ground()], 1, 0.0, 1.0);
}

#[test]
fn hinges_stay_shut_when_a_doll_with_a_heavy_trunk_is_thrown_down() {
    drop_dolls(60.0, &[ground()], 1, 1200.0, 10.0);
}

#[test]
fn hinges_stay_shut_when_dolls_land_on_each_other_at_30_steps_a_second() {
    drop_dolls(30.0, &[ground()], 4, 0.0, 1.0);
}

#[test]
fn hinges_stay_shut_when_a_doll_tumbles_down_stairs() {
    let stair = |index| {
        BodyDef::fixed(Shape::rect(30.0, 200.0)).position(v(30.0, 25.0) * f64::from(index) + v(0.0, 100.0))
    };
    drop_dolls(60.0, &(-7..30).map(stair).collect::<Vec<_>>(), 1, 0.0, 1.0);
}

#[test]
fn a_doll_falls_asleep_on_tiles() {
    seeded(14, |random| {
        let mut world = game(G, 60.0);
        for place in lattice([-624.0, 16.0], [32.0, 0.0], 60, 1) {
            world.put(BodyDef::fixed(Shape::rect(32.0, 32.0)).position(place));
        }
        let velocity = v(random.between(0.0, 300.0), 100.0);
        add_doll(&mut world, Pose::new([0.0, -200.0], random.between(-1.5, 1.5)), velocity, 1.0);
        world.run(720);
        assert!(world.is_at_rest());
    });
}
