//! Classic stepping against traces recorded from the tutorials' own JavaScript.

use hazumi::{
    BodyDef, BodyId, End, Error, Event, EventKinds, Filter, JointDef, JointKind, Settings, Shape, SpringDef,
    Stepping, Tuning, Vec2, World,
};

fn classic(gravity: f64) -> World {
    World::new(Settings::default().stepping(Stepping::Classic).gravity([0.0, gravity])).unwrap()
}

fn rows(name: &str) -> Vec<Vec<f64>> {
    let path = format!("{}/tests/fixtures/classic/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

fn assert_traces(name: &str, mut world: World, mover: BodyId, mut input: impl FnMut(&mut World, f64)) {
    for row in rows(name) {
        let error = world.body(mover).unwrap().position().distance(Vec2::new(row[1], row[2]));
        assert!(error < 1e-6, "{name} is {error} px off at step {}", row[0]);
        input(&mut world, row[0]);
        world.step();
    }
}

fn ball_over(start: [f64; 2], lines: &[(Shape, [f64; 2], f64)]) -> (World, BodyId) {
    let mut world = classic(720.0);
    for (shape, position, degrees) in lines {
        world.add(BodyDef::fixed(shape.clone()).position(*position).angle(degrees.to_radians())).unwrap();
    }
    let ball = world.add(BodyDef::dynamic(Shape::circle(30.0)).position(start).bounce(0.6)).unwrap();
    (world, ball)
}

fn cat_on_spring(end: End) -> (World, BodyId) {
    let mut world = classic(0.0);
    let cat = world.add(BodyDef::default()).unwrap();
    world.add_spring(SpringDef::new(cat, end, Tuning::from_per_frame(0.03, 0.95, 60.0).unwrap())).unwrap();
    (world, cat)
}

#[test]
fn the_bouncing_demos_match() {
    let line = |length| Shape::line([0.0, 0.0], [length, 0.0]);
    let ramps =
        [([50.0, 100.0], 10.0), ([200.0, 150.0], -30.0), ([50.0, 200.0], 10.0), ([180.0, 280.0], -15.0)];
    for (name, (world, ball)) in [
        ("slope", ball_over([100.0, 100.0], &[(Shape::plane(), [50.0, 200.0], 15.0)])),
        ("ledge", ball_over([100.0, 100.0], &[(line(250.0), [50.0, 200.0], 10.0)])),
        ("ramps", ball_over([100.0, 0.0], &ramps.map(|(at, degrees)| (line(100.0), at, degrees)))),
    ] {
        assert_traces(name, world, ball, |_, _| {});
    }
}

#[test]
fn the_spring_demos_match() {
    let ((world, cat), presses) = (cat_on_spring([200.0, 200.0].into()), rows("spring.input"));
    assert_traces("spring", world, cat, |world, step| {
        if presses.iter().any(|row| row[0] == step && row[3] == 1.0) {
            world.body_mut(cat).unwrap().set_position(Vec2::ZERO).unwrap();
        }
    });
    let ((world, cat), moves) = (cat_on_spring(End::Pointer), rows("follow.input"));
    assert_traces("follow", world, cat, |world, step| {
        moves
            .iter()
            .filter(|row| row[0] == step)
            .for_each(|row| world.set_pointer([row[1], row[2]]).unwrap());
    });
}

#[test]
fn what_it_cannot_run_is_refused_when_added_or_switched_on() {
    let ball = || BodyDef::dynamic(Shape::circle(5.0));
    for (def, field) in [
        (BodyDef::dynamic(Shape::rect(9.0, 9.0)), "parts[0].shape"),
        (BodyDef::fixed(Shape::circle(9.0)), "parts[0].shape"),
        (BodyDef::kinematic(Shape::plane()), "body_type"),
        (BodyDef::fixed(Shape::plane()).sensor(true), "sensor"),
        (ball().layers(3), "mask"),
    ] {
        let mut world = classic(0.0);
        world.add(ball().mask(2)).unwrap();
        assert!(matches!(world.add(def.clone()), Err(Error::Invalid { field: named, .. }) if named == field));

        world.set_settings(Settings::default()).unwrap();
        world.add(def).unwrap();
        let error = world.set_settings(classic(0.0).settings()).unwrap_err().to_string();
        assert!(error.starts_with("stepping can't be classic") && error.contains(field), "{error}");
        assert_eq!(world.settings(), Settings::default());
    }
    let mut world = classic(0.0);
    let [a, b] = [ball(), ball().mask(0)].map(|def| world.add(def).unwrap());
    world.body_mut(a).unwrap().set_radius(6.0).unwrap();
    assert!(world.add_spring(SpringDef::new(a, b, Tuning::default())).is_err());
    assert!(world.add_joint(JointDef::new(JointKind::Rod, a, [0.0, 50.0])).is_err());
}

#[test]
fn hits_and_queries_work_and_exact_stepping_can_take_over() {
    let (mut world, ball) = ball_over([0.0, 0.0], &[(Shape::plane(), [0.0, 400.0], 0.0)]);
    world.listen(EventKinds::HIT);
    let mut hits = Vec::new();
    for step in 0..1200 {
        world.step();
        hits.extend(world.events().iter().filter(|event| matches!(event, Event::Hit(_))).map(|_| step));
        assert_eq!(
            world.query_point(world.body(ball).unwrap().position(), &Filter::default()).unwrap(),
            [ball]
        );
    }
    assert!(hits[0] == 60 && hits[hits.len() - 1] < 600, "{hits:?}");
    world.set_settings(Settings::default()).unwrap();
    (0..120).for_each(|_| world.step());
    assert!((world.body(ball).unwrap().position().y - 370.0).abs() < 0.1);
}
