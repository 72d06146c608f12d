//! Each built-in scene does what its description says.

use hazumi::{BodyType, Bounds, Event, EventKinds};
use hazumi_scene::{Input, Scene, builtin};

use crate::{assert_near, body, run, value};

fn open(name: &str) -> Scene {
    builtin::source(name).unwrap().load().unwrap()
}

fn rows(name: &str) -> Vec<Vec<f64>> {
    let path = format!("{}/tests/data/classic/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.lines().skip(1).map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

fn movers(scene: &Scene) -> impl Iterator<Item = hazumi::Body<'_>> {
    scene.world().bodies().filter(|body| body.body_type() == BodyType::Dynamic)
}

#[test]
fn every_scene_has_words_and_no_warnings() {
    for name in builtin::NAMES {
        assert_eq!(builtin::source(name).unwrap().check(), Ok(Vec::new()), "{name}");
        let scene = open(name);
        assert!(!scene.title().is_empty() && !scene.description().is_empty() && scene.has_size(), "{name}");
    }
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes")).unwrap();
    assert_eq!(files.count(), builtin::NAMES.len());
    assert_eq!(builtin::suggest("plinco"), Some("plinko"));
}

#[test]
fn classic_stepping_follows_the_tutorial_traces() {
    for (name, mover) in
        [("slope", "ball"), ("ledge", "ball"), ("ramps", "ball"), ("spring", "cat"), ("follow", "cat")]
    {
        let mut scene =
            builtin::source(name).unwrap().load_with(&value("{ 'stepping': 'classic' }")).unwrap();
        let (trace, inputs) = (rows(name), rows(&format!("{name}.input")));
        assert!(trace.len() > 300);
        for row in trace {
            let error = body(&scene, mover).position().distance([row[1], row[2]].into());
            assert!(error <= 1e-6, "{name} is {error} px off at step {}", row[0]);
            if let Some(input) = inputs.iter().find(|input| input[0] == row[0]) {
                scene.set_input(&Input::new([input[1], input[2]], input[3] == 1.0, Vec::new())).unwrap();
            }
            scene.step();
        }
    }
}

#[test]
fn the_ramps_ball_touches_each_line_in_order_and_leaves_at_the_bottom_left() {
    let mut scene = open("ramps");
    scene.listen(EventKinds::HIT);
    let (ball, view) = (scene.body("ball").unwrap(), Bounds::new([0.0, 0.0], [400.0, 400.0]));
    let mut touched = Vec::new();
    while body(&scene, "ball").bounds().overlaps(view) && scene.world().time() < 10.0 {
        scene.step();
        for event in scene.world().events() {
            if let Event::Hit(hit) = event {
                touched.push(scene.label(if hit.a == ball { hit.b } else { hit.a }));
            }
        }
    }
    let first = |name: &str| touched.iter().position(|other| other == name).expect(name);
    assert!(["ramp1", "ramp2", "ramp3", "ramp4"].map(first).is_sorted(), "{touched:?}");
    assert!(touched[first("ramp2")..].contains(&"ramp1".into()), "it rattles in the gap: {touched:?}");
    let end = body(&scene, "ball").position();
    assert!(end.x < 200.0 && end.y > 300.0, "{end:?}");
    assert!((5.0..6.0).contains(&scene.world().time()), "{}", scene.world().time());
}

#[test]
fn the_slope_is_endless_and_the_ledge_is_not() {
    let height = |name: &str| {
        let mut scene = open(name);
        run(&mut scene, 300);
        -body(&scene, name).to_local(body(&scene, "ball").position()).y
    };
    assert!((height("slope") - 30.0).abs() < 0.1);
    assert!(height("ledge") < -500.0);
}

#[test]
fn the_cats_settle_where_their_springs_put_them() {
    let sag = 2000.0 / hazumi::Tuning::from_per_frame(0.005, 0.985, 60.0).unwrap().stiffness(1.0);
    for (name, rest) in [("spring", [200.0, 200.0]), ("follow", [120.0, 90.0]), ("yoyo", [120.0, 90.0 + sag])]
    {
        let mut scene = open(name);
        scene.set_pointer([120.0, 90.0]).unwrap();
        run(&mut scene, 1500);
        assert_near(body(&scene, "cat").position(), rest, 0.1);
    }
}

#[test]
fn the_cradle_passes_its_swing_to_the_last_ball() {
    let mut scene = open("cradle");
    let mut highest = f64::INFINITY;
    for _ in 0..130 {
        scene.step();
        highest = highest.min(body(&scene, "ball5").position().y);
        assert_near(body(&scene, "ball3").position(), [300.0, 290.0], 1.0);
    }
    assert!((highest - 246.0).abs() < 1.0, "{highest}");
}

#[test]
fn the_bridge_carries_its_load() {
    let mut scene = open("bridge");
    run(&mut scene, 360);
    assert!(movers(&scene).all(|body| body.position().y < 300.0));
}

#[test]
fn the_drum_keeps_its_load_in_and_lifts_it() {
    let mut scene = open("drum");
    run(&mut scene, 400);
    assert!(movers(&scene).all(|body| body.position().distance([240.0, 240.0].into()) < 205.0));
    assert!(movers(&scene).any(|body| body.position().y < 240.0));
}

#[test]
fn marbles_run_the_whole_track_and_turn_the_mill() {
    let mut scene = open("marbles");
    let mut exits = Vec::new();
    for _ in 0..900 {
        let before: Vec<_> = movers(&scene).map(|body| (body.id(), body.position().x)).collect();
        scene.step();
        exits.extend(before.iter().filter(|(id, _)| scene.removed().contains(id)).map(|(_, x)| *x));
    }
    assert!(exits.len() >= 10 && exits.iter().all(|x| *x > 300.0), "{exits:?}");
    assert!(body(&scene, "mill").angle().abs() > 1.0);
}

#[test]
fn the_car_waits_then_drives_over_the_hill_and_back() {
    let mut scene = open("car");
    run(&mut scene, 120);
    assert!((body(&scene, "car").position().x - 100.0).abs() < 5.0);
    scene.set_key("ArrowRight", true);
    run(&mut scene, 200);
    let car = body(&scene, "car");
    assert!(car.position().x > 550.0 && car.angle().abs() < 0.6, "{car:?}");
    scene.set_key("ArrowRight", false);
    scene.set_key("ArrowLeft", true);
    run(&mut scene, 300);
    assert!(body(&scene, "car").position().x < 200.0);
}

#[test]
fn plinko_is_twenty_lines_and_never_jams() {
    assert!(builtin::source("plinko").unwrap().text().lines().count() <= 20);
    let mut scene = open("plinko");
    let mut fallen = 0;
    for _ in 0..1200 {
        scene.step();
        fallen += scene.removed().len();
    }
    assert!(fallen > 45, "only {fallen} of 80 came through");
}

#[test]
fn the_pile_comes_to_rest_inside_its_walls() {
    let mut scene = open("pile");
    while !scene.is_at_rest() && scene.world().time() < 20.0 {
        scene.step();
    }
    assert!(scene.is_at_rest());
    let inside = Bounds::new([5.0, 200.0], [595.0, 495.0]);
    assert_eq!(movers(&scene).filter(|body| inside.contains(body.position())).count(), 1001);
}
