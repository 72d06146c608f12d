//! A restored world goes on with the same bits, ids and events; and no bytes can do harm.

use hazumi::{
    BodyDef, BodyId, Bounds, Combine, End, EventKinds, Filter, JointDef, JointKind, Material, Motor, Part,
    Pose, Settings, Shape, SpringDef, Stepping, Tuning, Vec2, World,
};

const FIXTURE: &[u8] = include_bytes!("fixtures/version-1.snapshot");

/// Every shape, joint and option, with things that pile up, sleep, vanish, break and leave.
fn zoo() -> World {
    let mut world =
        World::new(Settings::default().view(Bounds::new([-900.0, -900.0], [900.0, 900.0]))).unwrap();
    let mut add = |def: BodyDef| world.add(def).unwrap();
    let ball = |x: f64, y: f64| BodyDef::dynamic(Shape::circle(8.0)).position([x, y]);
    let belt = Material::default().surface_speed(30.0).bounce_rule(Combine::Min).friction_rule(Combine::Max);
    add(BodyDef::fixed(Shape::plane()).position([0.0, 300.0]).tag("地面").user_data(u64::MAX));
    let paddle = add(BodyDef::kinematic(Shape::capsule([-30.0, 0.0], [30.0, 0.0], 4.0))
        .position([-200.0, 200.0])
        .spin(2.0));
    add(BodyDef::fixed(Shape::chain([[0.0, 100.0], [0.0, 300.0], [70.0, 300.0], [70.0, 100.0]])));
    add(BodyDef::fixed(Part::new(Shape::one_way_line([0.0, 0.0], [90.0, 0.0])).material(belt))
        .position([100.0, 150.0]));
    add(BodyDef::fixed(Shape::arc(60.0, 0.0, 3.1)).position([300.0, 100.0]));
    add(BodyDef::fixed(Shape::path("M400 0C420 120 500 120 560 100")));
    add(BodyDef::fixed(Shape::rect(900.0, 20.0)).position([0.0, 280.0]).sensor(true));
    add(BodyDef::fixed(Shape::rect(30.0, 10.0)).position([-100.0, 100.0]).vanish_on_hit(true));
    for index in 0..20 {
        add(ball(
            12.0 + f64::from(index % 3) * 20.0 + 0.1 * f64::from(index),
            250.0 - 18.0 * f64::from(index),
        )
        .bounce(0.3));
    }
    for level in 0..3 {
        add(BodyDef::dynamic(Shape::rect(20.0, 20.0)).position([-400.0, 290.0 - 20.0 * f64::from(level)]));
    }
    let arrow = Shape::polygon([[0.0, 0.0], [60.0, 24.0], [0.0, 48.0], [10.0, 24.0]]);
    add(BodyDef::dynamic(arrow).part(Shape::rounded_rect(20.0, 10.0, 2.0)).position([-230.0, 0.0]).spin(3.0));
    for (x, y) in [(-100.0, 0.0), (120.0, 100.0), (255.0, 90.0), (430.0, 0.0)] {
        add(ball(x, y).bounce(0.5).rolling_resistance(0.02).drag(0.1).spin_drag(0.2));
    }
    add(ball(800.0, 0.0)
        .velocity([400.0, 0.0])
        .gravity_scale(0.0)
        .max_speed(300.0)
        .mass(3.0)
        .layers(2)
        .mask(6));
    let cat = add(BodyDef::default().fixed_rotation(true));

    world.add_spring(SpringDef::new(cat, End::Pointer, Tuning::default())).unwrap();
    use JointKind::*;
    for (index, kind) in (0..).zip([Rod, Rope, Hinge, Slider, Weld, Wheel, AngularSpring, Grab]) {
        let x = -800.0 + 45.0 * f64::from(index);
        let [a, b] =
            [ball(x, -50.0).velocity([20.0, 0.0]), ball(x + 5.0, -80.0)].map(|def| world.add(def).unwrap());
        let mut def = JointDef::new(kind, a, b).anchor_a([1.0, 2.0]);
        if matches!(kind, Hinge | Slider | Wheel) {
            def = def.limits([-1.0, 2.0]).motor(Motor::new(1.0, 1e4)).spring(Tuning::default());
        }
        world.add_joint(def).unwrap();
        world.add_joint(JointDef::rod(b, [x, -150.0]).break_force(1e5 * f64::from(index + 1))).unwrap();
        world
            .add_spring(
                SpringDef::new(a, if index == 0 { paddle } else { b }, Tuning::default()).length(30.0),
            )
            .unwrap();
    }
    world.listen(EventKinds::ALL);
    world
}

/// What a game might do between steps. Returns the id of any body that it adds.
fn play(world: &mut World) -> Option<BodyId> {
    let step = world.steps();
    let ids: Vec<BodyId> = world.bodies().map(|body| body.id()).collect();
    let mut some = world.body_mut(ids[8 + step as usize % 19]).unwrap();
    match step % 90 {
        10 => some.apply_force([9e4, -9e4]).unwrap(),
        20 => some.set_position([30.0, 0.0]).unwrap(),
        25 => some.set_material(Material::default().friction(0.6)).unwrap(),
        30 | 31 => world.remove(ids[9 + step as usize % 7]).unwrap(),
        40 => world.set_pointer([step as f64, 5.0]).unwrap(),
        50 => world.body_mut(ids[1]).unwrap().move_to(Pose::new([-200.0, 190.0], 1.0)).unwrap(),
        60 | 70 => return world.add(BodyDef::dynamic(Shape::circle(6.0)).position([33.0, 50.0])).ok(),
        _ => {}
    }
    if step == 200 {
        world.set_settings(world.settings().step_rate(50.0)).unwrap();
    }
    if step == 250 {
        world.remove(world.query_point([-400.0, 290.0], &Filter::default()).unwrap()[0]).unwrap();
    }
    None
}

fn run(world: &mut World, steps: u32) {
    for _ in 0..steps {
        play(world);
        world.step();
    }
}

#[test]
fn restoring_at_every_step_changes_nothing() {
    let (mut original, mut copy) = (zoo(), zoo());
    let (mut events, mut slept) = (0, false);
    for step in 0..500 {
        assert_eq!(play(&mut original), play(&mut copy));
        let bytes = copy.snapshot();
        if step % 2 == 0 {
            copy.restore_in_place(&bytes).unwrap();
        } else {
            copy = World::restore(&bytes).unwrap();
            copy.listen(EventKinds::ALL);
        }
        assert!(copy.snapshot() == bytes && original.snapshot() == bytes, "step {step}");
        assert_eq!(copy.contacts(), original.contacts());
        original.step();
        copy.step();
        assert_eq!(copy.events(), original.events(), "step {step}");
        for (a, b) in original.bodies().zip(copy.bodies()) {
            assert_eq!(
                (a.id(), a.def(), a.interpolated_pose(0.5)),
                (b.id(), b.def(), b.interpolated_pose(0.5)),
                "step {step}"
            );
        }
        events += original.events().len();
        slept |= original.bodies().any(|body| body.is_asleep());
    }
    assert!(slept && events > 200 && original.time() == copy.time());
}

#[test]
fn rolling_back_replays_the_same_future() {
    let mut world = zoo();
    run(&mut world, 25);
    let bytes = world.snapshot();
    run(&mut world, 100);
    let future = world.snapshot();
    world.restore_in_place(&bytes).unwrap();
    run(&mut world, 100);
    assert!(world.snapshot() == future);
}

#[test]
fn empty_and_classic_worlds_restore() {
    let mut world = World::new(Settings::default().stepping(Stepping::Classic)).unwrap();
    World::restore(&world.snapshot()).unwrap().step();
    world.add(BodyDef::fixed(Shape::plane()).position([0.0, 50.0])).unwrap();
    world.add(BodyDef::dynamic(Shape::circle(5.0)).bounce(0.7)).unwrap();
    let mut copy = world.clone();
    for _ in 0..60 {
        copy = World::restore(&copy.snapshot()).unwrap();
        copy.step();
        world.step();
    }
    assert!(copy.snapshot() == world.snapshot());
}

#[test]
fn the_hash_sees_the_last_bit_but_not_listeners() {
    let (mut heard, mut unheard) = (zoo(), zoo());
    unheard.listen(EventKinds::NONE);
    run(&mut heard, 120);
    run(&mut unheard, 120);
    assert_eq!(heard.state_hash(), unheard.state_hash());
    let ball = heard.bodies().nth(12).unwrap();
    let (id, spin) = (ball.id(), ball.spin());
    heard.body_mut(id).unwrap().set_spin(spin.next_up()).unwrap();
    assert_ne!(heard.state_hash(), unheard.state_hash());
}

#[test]
fn bad_bytes_are_refused_and_change_nothing() {
    let mut world = zoo();
    let good = world.snapshot();
    let mut refusal = |bytes: &[u8]| world.restore_in_place(bytes).unwrap_err().to_string();
    assert_eq!(refusal(b"{\"version\": 1}"), "snapshot is not a snapshot of a Hazumi world");
    assert!(refusal(&[b"HZMW\x03", &good[5..]].concat()).contains("version 3, which needs a newer Hazumi"));
    for at in 5..good.len() {
        let mut flipped = good.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(refusal(&good[..at]).contains("cut short") && refusal(&flipped).contains("damaged"));
    }
    assert!(world.snapshot() == good);
}

fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 8);
    let sum = bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325_u64, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    bytes.extend(sum.to_le_bytes());
    bytes
}

#[test]
fn damage_behind_a_good_checksum_gives_an_error_or_a_working_world() {
    let mut world = zoo();
    run(&mut world, 100);
    let (good, mut seed, mut opened) = (world.snapshot(), 1_u64, 0);
    let rounds = std::env::var("HAZUMI_FUZZ_ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let mut bytes = good.clone();
        bytes[(seed >> 40) as usize % good.len()] ^=
            (seed >> 32) as u8 & 0x7f | (u8::from(seed >> 61 == 0) << 7);
        if let Ok(mut world) = World::restore(&resealed(bytes)) {
            world.listen(EventKinds::ALL);
            world.contacts();
            (0..2).for_each(|_| world.step());
            assert!(world.bodies().all(|body| body.position().length().is_finite()), "seed {seed}");
            World::restore(&world.snapshot()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            opened += 1;
        }
    }
    assert!(opened > rounds / 10 && opened < rounds);
}

/// The fixture is the zoo after 100 steps. It must never be written again.
#[test]
fn a_version_1_snapshot_still_opens() {
    let (mut world, made) = (World::restore(FIXTURE).unwrap(), zoo());
    assert_eq!(
        (world.steps(), world.settings(), world.pointer()),
        (100, made.settings(), Vec2::new(40.0, 5.0))
    );
    assert_eq!((world.body_count(), world.springs().count()), (made.body_count() - 1, 9));
    let standing = |def: BodyDef| def.position(Vec2::ZERO).angle(0.0).velocity(Vec2::ZERO).spin(0.0);
    for old in made.bodies().filter(|body| !(7..28).contains(&body.id().index())) {
        assert_eq!(standing(world.body(old.id()).unwrap().def()), standing(old.def()));
    }
    assert!(world.springs().eq(made.springs()) && world.joints().count() >= 8);
    assert!(world.joints().all(|(id, def)| made.joint(id) == Ok(def)));
    let top_box = made.bodies().nth(30).unwrap().id();
    for _ in 0..60 {
        assert!(world.body(top_box).unwrap().position().distance(Vec2::new(-405.14, 250.0)) < 0.5);
        world.step();
    }
}
