//! What is beyond a limit is refused by name. Within the limits, the worst scenes still end each step.

use hazumi::limits as engine;
use hazumi_scene::{Scene, Value, limits};

use crate::{body, load, refusal, run, value};

/// Each case is a scene with `@` for a number, the greatest that it takes, and the field blamed for twice that.
#[test]
fn numbers_are_taken_up_to_their_limits() {
    let cases = [
        ("{ 'stepRate': @ }", engine::STEP_RATE, "stepRate"),
        ("{ 'gravity': [0, @] }", engine::ACCELERATION, "gravity"),
        ("{ 'topSpeed': @ }", engine::SPEED, "topSpeed"),
        ("{ 'size': [@, 1] }", limits::VIEW_SIZE, "size"),
        ("{ 'bodies': [{ 'position': [@, 0] }] }", engine::COORDINATE, "bodies[0].position"),
        ("{ 'bodies': [{ 'velocity': [@, 0] }] }", engine::SPEED, "bodies[0].velocity"),
        ("{ 'bodies': [{ 'trail': @ }] }", limits::TRAIL, "bodies[0].trail"),
        (
            "{ 'bodies': [{ 'shape': { 'type': 'circle', 'radius': @ } }] }",
            engine::LARGEST_SIZE,
            "bodies[0].shape.radius",
        ),
        ("{ 'emitters': [{ 'body': {}, 'rate': @ }] }", limits::EMITTER_RATE, "emitters[0].rate"),
    ];
    for (frame, limit, field) in cases {
        let mut scene = load(&frame.replace('@', &limit.to_string()));
        run(&mut scene, 2);
        assert_finite(&scene);
        let problem = refusal(&frame.replace('@', &(2.0 * limit).to_string()));
        assert!(problem.field().starts_with(field) && problem.reason().contains("at most"), "{problem}");
    }
}

/// Each case is a scene with `@` for a piece, the piece, how often it may come, and the field blamed for one more.
#[test]
fn lists_and_text_are_taken_up_to_their_limits() {
    let cases = [
        ("{ 'bodies': [{ 'name': '@' }] }", "n", limits::NAME, "bodies[0].name"),
        ("{ 'bodies': [{ 'tags': ['@'] }] }", "n", limits::NAME, "bodies[0].tags[0]"),
        ("{ 'emitters': [@] }", "{ 'body': {} },", limits::RULES, "emitters"),
        ("{ 'grids': [@] }", "{ 'body': {}, 'spacing': [1, 1] },", limits::RULES, "grids"),
        (
            "{ 'bodies': [{ 'type': 'fixed', 'shape': { 'type': 'chain', 'points': [[9, 9], @] } }] }",
            "[0, 0],",
            engine::POINTS - 1,
            "bodies[0].shape.points",
        ),
    ];
    for (frame, piece, limit, field) in cases {
        load(&frame.replace('@', &piece.repeat(limit)));
        let problem = refusal(&frame.replace('@', &piece.repeat(limit + 1)));
        assert!(problem.field() == field && problem.reason().contains("at most"), "{problem}");
    }
    let titled =
        |length| Scene::from_value(&Value::Object(vec![("title".into(), (*"n".repeat(length)).into())]));
    assert_eq!(titled(limits::TEXT).unwrap().title().len(), limits::TEXT);
    assert_eq!(titled(limits::TEXT + 1).unwrap_err().field(), "title");
}

#[test]
fn bodies_are_counted_before_any_is_made() {
    const { assert!(engine::BODIES >= 1_000_000) };
    let half = format!("{{ 'body': {{}}, 'spacing': [1, 1], 'rows': {} }}", engine::BODIES / 2 + 1);
    let problem = refusal(&format!("{{ 'grids': [{half}, {half}] }}"));
    assert!(problem.field() == "grids[1]" && problem.reason().contains("the limit is 4000000"), "{problem}");
}

/// Were any of these compared pair by pair, it would take billions of comparisons.
#[test]
fn long_lists_of_every_kind_load() {
    const COUNT: usize = 50_000;
    let each =
        |piece: &str| (0..COUNT).map(|index| piece.replace('@', &index.to_string())).collect::<String>();
    let hub = format!("{{ 'name': 'hub', 'data': {{ {} }}, 'tags': [{}] }}", each("'k@': 0,"), each("'t@',"));
    let scene = load(&format!(
        "{{ 'springs': [{}], 'joints': [{}], 'bodies': [{} {hub}] }}",
        each("{ 'a': 'b@', 'b': 'hub', 'name': 's@' },"),
        each("{ 'a': '#@', 'b': 'hub', 'type': 'weld' },"),
        each("{ 'name': 'b@', 'z': @ },"),
    ));
    let world = scene.world();
    assert_eq!([world.body_count() - 1, world.springs().count(), world.joints().count()], [COUNT; 3]);
}

#[track_caller]
fn assert_finite(scene: &Scene) {
    for body in scene.world().bodies() {
        let sum = body.position().length() + body.velocity().length() + body.angle() + body.spin();
        assert!(sum.is_finite(), "{:?}", body.def());
    }
}

const BALL: &str = "'name': 'ball', 'shape': { 'type': 'circle', 'radius': 10 }";

#[test]
fn a_ball_wedged_between_bumpers_stays_there_below_the_top_speed() {
    for gap in [-1.0, 0.0, 1e-6, 1.0] {
        let bumper = |side: f64| {
            let (x, shape) = (side * (10.0 + gap), "{ 'type': 'line', 'from': [0, -1e7], 'to': [0, 1e7] }");
            format!("{{ 'type': 'fixed', 'position': [{x}, 0], 'shape': {shape}, 'bounce': 5 }}")
        };
        let (left, right) = (bumper(-1.0), bumper(1.0));
        let mut scene =
            load(&format!("{{ 'bodies': [{left}, {right}, {{ {BALL}, 'velocity': [50, 0] }}] }}"));
        for _ in 0..300 {
            scene.step();
            let ball = body(&scene, "ball");
            assert!(ball.position().x.abs() < 2.0 && ball.velocity().length() < 1.001e6, "gap {gap}");
        }
    }
}

#[test]
fn a_ball_crushed_by_a_kinematic_wall_stays_inside_the_fixed_one() {
    for (speed, bounce) in [(30, 0), (300, 1), (30_000, 2)] {
        let mut scene = load(&format!(
            "{{ 'walls': true, 'bodies': [{{ {BALL}, 'position': [370, 390], 'bounce': {bounce} }},
                {{ 'type': 'kinematic', 'position': [300, 200], 'velocity': [{speed}, 0],
                   'shape': {{ 'type': 'box', 'size': [80, 900] }} }}] }}"
        ));
        for _ in 0..300 {
            scene.step();
            assert!(body(&scene, "ball").position().x < 391.0, "at {speed} px/s");
        }
        assert_finite(&scene);
    }
}

#[test]
fn ten_thousand_balls_made_at_one_point_stay_in_their_walls() {
    let mut scene = load("{ 'walls': true }");
    let ball = value("{ 'position': [200, 200], 'shape': { 'type': 'circle', 'radius': 1.5 } }");
    let balls: Vec<_> = (0..10_000).map(|_| scene.add_body(&ball).unwrap()).collect();
    run(&mut scene, 10);
    assert_finite(&scene);
    for id in balls {
        let at = scene.world().body(id).unwrap().position();
        assert!((0.0..400.0).contains(&at.x) && (0.0..400.0).contains(&at.y), "{at:?}");
    }
}

#[test]
fn a_ball_that_falls_for_an_hour_goes_on_at_the_top_speed() {
    let mut scene = load(&format!("{{ 'bodies': [{{ {BALL} }}] }}"));
    run(&mut scene, 3600 * 60);
    let ball = body(&scene, "ball");
    let expected = 3600.0 * 1e6 - 1e12 / (2.0 * 720.0);
    assert!((ball.velocity().y - 1e6).abs() < 20.0, "{:?}", ball.velocity());
    assert!((ball.position().y / expected - 1.0).abs() < 1e-4, "{:?}", ball.position());
}
