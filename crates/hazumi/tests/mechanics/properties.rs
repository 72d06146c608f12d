//! What holds in any scene.

use crate::kit::*;

pub const FENCE: f64 = 300.0;

fn any_shape(random: &mut Random) -> BodyDef {
    let size = random.between(2.0, 14.0);
    let mut length = || random.between(0.1, 1.0) * size;
    let (a, b, c) = (length(), length(), length());
    match random.between(0.0, 10.0) as u32 {
        0 => BodyDef::dynamic(Shape::rect(2.0 * a, 2.0 * b)),
        1 => BodyDef::dynamic(Shape::rounded_rect(2.0 * size, 2.0 * a, 0.5 * a)),
        2 => BodyDef::dynamic(Shape::capsule([-a, 0.0], [b, 0.0], 0.5 * c)),
        3 => BodyDef::dynamic(Shape::polygon([[-size, -a], [b, 0.0], [-size, c], [-0.5 * size, 0.0]])),
        4 => BodyDef::dynamic(Shape::rect(2.0 * size, a))
            .part(Part::new(Shape::circle(0.5 * b)).position([size, 0.0])),
        5 => BodyDef::dynamic(Shape::line([-size, 0.0], [a, b])),
        _ => BodyDef::dynamic(Shape::circle(size)),
    }
}

/// Joins two bodies by something whose stored energy can be counted from outside.
fn link(world: &mut World, random: &mut Random, a: BodyId, b: BodyId) {
    use JointKind::{Hinge, Rod, Rope, Slider, Weld};
    let distance = world.get(a).position().distance(world.get(b).position());
    let springy = tuning(random.between(0.3, 5.0), random.pick(&[0.0, 0.1, 1.0]));
    let spring = SpringDef::new(a, b, springy).length(distance);
    // A suspension's stiffness depends on its load. So it is either locked, and stores nothing, or too limp to
    // matter, with a plain spring beside it.
    let (joint, spring) = match random.below(10) {
        0 => (None, Some(spring.length(distance * random.between(0.7, 1.3)))),
        1 => (None, Some(spring.length(0.0).anchor_a(random.vector(0.0, 5.0)))),
        2 => (Some(JointDef::wheel(a, b).spring(springy).limits([0.0, 0.0])), None),
        3 => (Some(JointDef::wheel(a, b).spring(tuning(0.001, 0.0)).limits([-8.0, 8.0])), Some(spring)),
        4 => (Some(JointDef::rope(a, b).length(distance * random.between(1.0, 2.0))), None),
        _ => (Some(JointDef::new(random.pick(&[Rod, Rope, Hinge, Weld, Slider]), a, b)), None),
    };
    if let Some(joint) = joint {
        world.join(joint);
    }
    if let Some(spring) = spring {
        world.add_spring(spring).unwrap();
    }
}

/// A closed fence of one of four kinds, with obstacles and movers in it.
pub fn any_scene(random: &mut Random, fastest: f64, driven: bool) -> (World, Vec<BodyId>) {
    let settings = Settings::default().gravity(random.vector(0.0, 1500.0)).sleep(random.chance(0.5));
    let mut world =
        World::new(settings.step_rate([30.0, 60.0, 60.0, 144.0][random.between(0.0, 4.0) as usize])).unwrap();
    let liveliest = if driven { 1.5 } else { 1.0 };
    let surface = |def: BodyDef, random: &mut Random| {
        let bounce = if random.chance(0.4) { 0.0 } else { random.between(0.0, liveliest) };
        def.bounce(bounce).friction(if random.chance(0.3) { 0.0 } else { random.between(0.0, 1.0) })
    };
    let corners: Vec<_> =
        (0..7).map(|index| Vec2::from_angle(TAU * f64::from(index) / 7.0) * FENCE).collect();
    let fence = match random.between(0.0, 4.0) as u32 {
        0 => vec![BodyDef::fixed(Shape::ring(FENCE))],
        1 => vec![BodyDef::fixed(Shape::closed_chain(corners))],
        2 if driven => vec![BodyDef::kinematic(Shape::closed_chain(corners)).spin(random.between(-3.0, 3.0))],
        _ => (0..7).map(|index| line(corners[index], corners[(index + 1) % 7])).collect(),
    };
    for def in fence {
        world.put(surface(def, random));
    }
    let mut ids: Vec<BodyId> = Vec::new();
    for cell in 0..49 {
        let place = v(f64::from(cell % 7) - 3.0, f64::from(cell / 7) - 3.0) * 55.0;
        let def = surface(any_shape(random), random).position(place).angle(random.between(0.0, TAU));
        if random.chance(0.08) {
            let ledge = BodyDef::fixed(Shape::one_way_line([-25.0, 0.0], [25.0, 0.0]));
            world.put(surface(ledge, random).position(place).angle(def.angle));
        } else if random.chance(0.15) {
            let def = if random.chance(0.3) { def.part(Shape::arc(20.0, 0.0, 3.0)) } else { def };
            let turns = driven && random.chance(0.5) && place.length() < 120.0;
            world.put(if turns {
                def.body_type(BodyType::Kinematic).spin(random.between(-30.0, 30.0))
            } else {
                def.body_type(BodyType::Fixed)
            });
        } else if random.chance(0.7) {
            let velocity = random.vector(1.0, 1.0) * libm::pow(fastest, random.between(0.3, 1.0));
            let def = if random.chance(0.2) {
                def.drag(random.between(0.0, 5.0)).spin_drag(random.between(0.0, 5.0))
            } else {
                def
            };
            let id = world.put(
                def.velocity(velocity)
                    .spin(random.between(-30.0, 30.0))
                    .density(libm::pow(10.0, random.between(-1.0, 1.0))),
            );
            if let Some(&other) = ids.last().filter(|_| random.chance(0.3)) {
                link(&mut world, random, id, other);
            }
            ids.push(id);
        }
    }
    (world, ids)
}

#[test]
fn nothing_leaves_a_closed_fence_and_all_stays_finite() {
    seeded(12, |random| {
        let (fastest, driven) = (libm::pow(10.0, random.between(2.0, 5.0)), random.chance(0.5));
        let (mut world, ids) = any_scene(random, fastest, driven);
        for step in 0..120 {
            world.step();
            for body in ids.iter().map(|&id| world.get(id)) {
                assert!(body.centre_of_mass().length() < FENCE, "step {step}: {body:?}");
                assert!((body.velocity().length() + body.spin() + body.angle()).is_finite());
            }
        }
    });
}

#[test]
fn a_clone_goes_on_with_the_same_bits_whatever_is_listened_to() {
    seeded(4, |random| {
        let (mut world, _) = any_scene(random, 3000.0, true);
        world.run(30);
        let mut copy = world.clone();
        copy.listen(EventKinds::ALL);
        world.run(60);
        copy.run(60);
        assert!(world.bodies().zip(copy.bodies()).all(|(a, b)| a.def() == b.def()));
    });
}

#[test]
fn extreme_but_valid_values_never_break_a_step() {
    seeded(30, |random| {
        let mut pick = |values: &[f64]| values[random.between(0.0, values.len() as f64) as usize];
        let settings =
            Settings::default().gravity([0.0, pick(&[0.0, G, 1e9])]).step_rate(pick(&[5.0, 60.0, 1e4]));
        let mut world = World::new(settings.top_speed(pick(&[1.0, 1e6, 1e8]))).unwrap();
        world.put(BodyDef::fixed(Shape::plane()).bounce(pick(&[0.0, 1e3])));
        let mut last = End::Pointer;
        for _ in 0..5 {
            let (size, place) =
                (pick(&[0.01, 10.0, 1e7]), [pick(&[0.0, 5.0, 1e12]), pick(&[0.0, -5.0, -1e12])]);
            let def = if pick(&[0.0, 1.0]) > 0.0 {
                ball(place, size)
            } else {
                block(place, size, pick(&[0.01, 1e7]))
            };
            let def = def
                .density(pick(&[1e-9, 1.0, 1e9]))
                .velocity([pick(&[0.0, 1e8]), 0.0])
                .spin(pick(&[0.0, 1e8]));
            let id = world.put(def.drag(pick(&[0.0, 1e6])).friction(pick(&[0.0, 1e3])));
            match pick(&[0.0, 1.0, 2.0, 3.0]) as u32 {
                0 => assert!(
                    world
                        .add_spring(SpringDef::new(id, last, tuning(pick(&[0.01, 1e3]), pick(&[0.0, 100.0]))))
                        .is_ok()
                ),
                1 => assert!(world.add_joint(JointDef::rod(id, last).length(pick(&[0.0, 1e9]))).is_ok()),
                2 => assert!(world.add_joint(JointDef::hinge(id, last).motor(Motor::new(1e8, 1e30))).is_ok()),
                _ => world.edit(id).apply_force([1e30, 0.0]).unwrap(),
            }
            last = id.into();
        }
        world.run(5);
        for body in world.bodies() {
            assert!(
                (body.position().length() + body.velocity().length() + body.angle() + body.spin())
                    .is_finite(),
                "{body:?}"
            );
        }
    });
}
