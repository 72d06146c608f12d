//! Grids, emitters and the rule for leaving the view.

use hazumi::Vec2;
use hazumi_scene::Scene;

use crate::{assert_near, body, load, run, value};

fn emitting(keys: &str) -> Scene {
    let body = "{ 'position': [200, 200], 'velocity': [0, -100] }";
    load(&format!("{{ 'gravity': [0, 0], 'emitters': [{{ 'body': {body}, {keys} }}] }}"))
}

fn velocities(scene: &Scene) -> Vec<Vec2> {
    scene.world().bodies().map(|body| body.velocity()).collect()
}

#[test]
fn a_staggered_grid_is_symmetric_named_and_coloured_in_turn() {
    let scene = load(
        "{ 'bodies': [{}], 'grids': [{ 'body': { 'name': 'peg', 'position': [10, 20] },
        'columns': 3, 'rows': 3, 'spacing': [40, 30], 'stagger': true, 'fills': ['red', 'blue'] }] }",
    );
    let places = [[10, 20], [50, 20], [90, 20], [30, 50], [70, 50], [10, 80], [50, 80], [90, 80]];
    assert_eq!(scene.world().body_count(), 1 + places.len());
    for (index, place) in places.into_iter().enumerate() {
        let peg = body(&scene, &format!("peg-{index}"));
        assert_near(peg.position(), place.map(f64::from), 0.0);
        assert_eq!(scene.look(peg.id()).fill.as_ref().unwrap().as_str(), ["red", "blue"][index % 2]);
    }
}

#[test]
fn an_emitter_keeps_its_rate_at_any_step_rate() {
    for (rate, step_rate) in [(10, 60), (7, 144), (250, 30)] {
        let mut scene = emitting(&format!("'rate': {rate}, 'cap': 10000"));
        scene.patch_settings(&value(&format!("{{ 'stepRate': {step_rate} }}"))).unwrap();
        // The first comes at once, and so another does at the start of the fourth second.
        run(&mut scene, 3 * step_rate + 1);
        assert_eq!(scene.world().body_count(), 3 * rate + 1);
    }
}

#[test]
fn an_emitter_waits_at_its_cap_or_recycles_and_stops_at_its_total() {
    let mut scene = emitting("'rate': 60, 'cap': 3, 'total': 4");
    run(&mut scene, 10);
    assert_eq!(scene.world().body_count(), 3);
    for left in [3, 2] {
        let oldest = (0..).find_map(|number| scene.find_body(&format!("#{number}"))).unwrap();
        scene.remove_body(oldest).unwrap();
        run(&mut scene, 10);
        assert_eq!(scene.world().body_count(), left);
    }

    let mut scene = emitting("'rate': 1e6, 'cap': 3, 'recycle': true");
    run(&mut scene, 3);
    let before = scene.added().to_vec();
    scene.step();
    assert_eq!((scene.removed(), scene.added().len(), scene.world().body_count()), (&before[..], 3, 3));
}

#[test]
fn spreads_fill_their_ranges_and_depend_only_on_the_seed() {
    let spray = |seed: u32| {
        let mut scene = emitting(&format!(
            "'rate': 6000, 'cap': 500, 'angleSpread': 1, 'speedSpread': 40, 'seed': {seed}"
        ));
        run(&mut scene, 10);
        velocities(&scene)
    };
    assert!(spray(1) == spray(1) && spray(1) != spray(2));
    let range = |measure: fn(Vec2) -> f64| {
        spray(1)
            .into_iter()
            .map(measure)
            .fold(Vec2::new(1e9, -1e9), |range, x| Vec2::new(range.x.min(x), range.y.max(x)))
    };
    assert_near(range(Vec2::length), [80.0, 120.0], 1.0);
    assert_near(range(|velocity| velocity.angle() + std::f64::consts::FRAC_PI_2), [-0.5, 0.5], 0.02);
}

#[test]
fn a_body_that_leaves_the_view_is_kept_removed_or_respawned() {
    let ball = |name: &str, x: u32, y: i32, rule: &str| {
        format!(
            "{{ 'name': '{name}', 'position': [{x}, {y}], 'velocity': [0, 600], {rule}
            'shape': {{ 'type': 'circle', 'radius': 5 }} }},"
        )
    };
    let bodies = [
        ball("kept", 50, 300, "'leaveView': 'keep',"),
        ball("removed", 100, 300, ""),
        ball("respawned", 150, 300, "'leaveView': 'respawn',"),
        ball("arriving", 200, -200, ""),
    ];
    let mut scene =
        load(&format!("{{ 'gravity': [0, 0], 'leaveView': 'remove', 'bodies': [{}] }}", bodies.concat()));
    let (removed, respawned) = (scene.body("removed").unwrap(), scene.body("respawned").unwrap());
    run(&mut scene, 11);
    assert_eq!((scene.removed(), scene.moved()), (&[removed][..], &[respawned][..]));
    assert_near(body(&scene, "respawned").position(), [150.0, 300.0], 0.0);
    run(&mut scene, 11);
    assert_eq!(scene.moved(), [respawned]);
    assert_near(body(&scene, "kept").position(), [50.0, 520.0], 1e-9);
    assert_near(body(&scene, "arriving").position(), [200.0, 20.0], 1e-9);
}

#[test]
fn a_body_whose_home_is_out_of_view_respawns_every_time() {
    let mut scene = load(
        "{ 'leaveView': 'respawn', 'bodies': [{ 'position': [9, -50], 'shape': { 'type': 'circle', 'radius': 5 } }] }",
    );
    let respawns = (0..300).filter(|_| {
        scene.step();
        !scene.moved().is_empty()
    });
    // A fall of 455 px takes 68 steps.
    assert_eq!(respawns.count(), 4);
}

#[test]
fn a_vanished_brick_is_reported_and_frees_its_name() {
    let mut scene = load("{ 'bodies': [
        { 'name': 'brick', 'type': 'fixed', 'position': [0, 20], 'vanishOnHit': true, 'shape': { 'type': 'box', 'size': [9, 9] } },
        { 'velocity': [0, 900], 'shape': { 'type': 'circle', 'radius': 5 } }] }");
    let brick = scene.body("brick").unwrap();
    scene.step();
    assert_eq!(scene.removed(), [brick]);
    scene.add_body(&value("{ 'name': 'brick' }")).unwrap();
}
