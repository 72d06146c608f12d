//! Events come once and in order, and handles go stale safely.

use hazumi::{BodyDef, Bounds, Error, Event, EventKinds, Hit, JointDef, Settings, Shape, Vec2, World};

fn world(gravity: f64, kinds: EventKinds) -> World {
    let mut world = World::new(Settings::default().gravity([0.0, gravity])).unwrap();
    world.listen(kinds);
    world
}

fn ball(at: [f64; 2], velocity: [f64; 2]) -> BodyDef {
    BodyDef::dynamic(Shape::circle(10.0)).position(at).velocity(velocity).mass(2.0).friction(0.0)
}

fn run(world: &mut World, steps: u32) -> Vec<Event> {
    let step = |_| {
        world.step();
        world.events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

#[test]
fn a_hit_gives_its_time_point_normal_speed_and_impulse() {
    let mut world = world(0.0, EventKinds::HIT);
    let mover = world.add(ball([0.0, 0.0], [600.0, 0.0]).bounce(0.5)).unwrap();
    let wall = world.add(BodyDef::fixed(Shape::line([35.0, -50.0], [35.0, 50.0]))).unwrap();
    let [Event::Hit(Hit { a, b, time, point, normal, speed, impulse, .. })] = run(&mut world, 10)[..] else {
        panic!()
    };
    assert_eq!((a, b), (mover, wall));
    assert!(point.distance(Vec2::new(35.0, 0.0)) + normal.distance(Vec2::new(1.0, 0.0)) < 1e-6);
    assert!((time - 5.0 / 600.0).abs() + (speed - 600.0).abs() + (impulse - 1800.0).abs() < 1e-6);
}

#[test]
fn two_fruits_that_hit_a_third_at_once_make_one_merge() {
    let mut world = world(0.0, EventKinds::CONTACT);
    for x in [-50.0, 0.0, 50.0] {
        world.add(ball([x, 0.0], [-2.0 * x, 0.0]).tag("cherry")).unwrap();
    }
    let mut merges = 0;
    for _ in 0..120 {
        let events = run(&mut world, 1);
        for event in &events {
            let (Event::ContactBegin { a, b, .. } | Event::ContactEnd { a, b, .. }) = *event else {
                panic!("{event:?}")
            };
            assert!(world.contains(a) && world.contains(b), "{event:?} names a removed body");
        }
        for event in events {
            let Event::ContactBegin { a, b, .. } = event else { continue };
            let (Ok(first), Ok(second)) = (world.body(a), world.body(b)) else { continue };
            if first.has_tag("cherry") && second.has_tag("cherry") {
                let middle = first.position().lerp(second.position(), 0.5);
                [a, b].into_iter().for_each(|fruit| world.remove(fruit).unwrap());
                world.add(BodyDef::dynamic(Shape::circle(14.0)).position(middle)).unwrap();
                merges += 1;
            }
        }
    }
    assert_eq!((merges, world.body_count()), (1, 2));
}

#[test]
fn bodies_created_touching_begin_once() {
    for (gravity, distance) in [(0.0, 20.0), (0.0, 17.0), (720.0, 20.0)] {
        let mut world = world(gravity, EventKinds::CONTACT);
        world.add(BodyDef::fixed(Shape::rect(20.0, 20.0))).unwrap();
        world.add(ball([0.0, -distance], [0.0, 0.0])).unwrap();
        let begins =
            run(&mut world, 120).iter().filter(|event| matches!(event, Event::ContactBegin { .. })).count();
        assert_eq!(begins, 1, "gravity {gravity}, distance {distance}");
    }
}

#[test]
fn a_stale_handle_is_an_error_even_when_its_slot_is_reused() {
    let mut world = world(720.0, EventKinds::ALL);
    let old = world.add(ball([0.0, 0.0], [0.0, 0.0])).unwrap();
    world.remove(old).unwrap();
    let new = world.add(ball([0.0, 0.0], [0.0, 0.0])).unwrap();
    assert_eq!(old.index(), new.index());
    assert_eq!(
        [world.body(old).err(), world.body_mut(old).err(), world.remove(old).err()],
        [const { Some(Error::UnknownBody) }; 3]
    );
    run(&mut world, 60);
    assert!((world.body(new).unwrap().position().y - 360.0).abs() < 1e-9);
}

#[test]
fn a_brick_that_vanishes_is_struck_once() {
    let mut world = world(0.0, EventKinds::HIT | EventKinds::VANISHED);
    let brick = world.add(BodyDef::fixed(Shape::rect(20.0, 80.0)).vanish_on_hit(true)).unwrap();
    let [first, second] =
        [[-22.0, -20.0], [-25.0, 20.0]].map(|at| world.add(ball(at, [600.0, 0.0]).bounce(1.0)).unwrap());
    assert!(
        matches!(run(&mut world, 9)[..], [Event::Hit(_), Event::Vanished { body, position, .. }] if body == brick && position == Vec2::ZERO)
    );
    assert_eq!([first, second].map(|id| world.body(id).unwrap().velocity().x.round()), [-600.0, 600.0]);
}

#[test]
fn sleeping_waking_breaking_and_leaving_each_come_once() {
    let mut world = world(720.0, EventKinds::SLEEP | EventKinds::JOINT_BROKEN | EventKinds::LEFT_VIEW);
    world.set_settings(world.settings().view(Bounds::new([-99.0, -99.0], [99.0, 99.0]))).unwrap();
    let shelf = world.add(BodyDef::fixed(Shape::line([-20.0, 10.0], [20.0, 10.0]))).unwrap();
    let weight = world.add(ball([0.0, 0.0], [0.0, 0.0])).unwrap();
    world.add_joint(JointDef::rope(weight, [0.0, -10.0]).length(30.0).break_force(100.0)).unwrap();
    assert!(matches!(run(&mut world, 120)[..], [Event::Sleep { .. }]));
    world.remove(shelf).unwrap();
    let events = run(&mut world, 120);
    assert!(
        matches!(events[..], [Event::Wake { .. }, Event::JointBroken { .. }, Event::LeftView { .. }]),
        "{events:?}"
    );
}
