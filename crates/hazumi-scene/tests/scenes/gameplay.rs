//! What a scene adds to fields, characters and checkpoints.

use hazumi_scene::{Scene, SceneCheckpoint};

use crate::{EVERYTHING, assert_near, body, load, refusal, run, value};

#[test]
fn held_keys_add_up_and_a_character_stops_when_the_last_is_let_go() {
    let mut scene = load(
        "{ 'walls': true, 'bodies': [{ 'name': 'a', 'position': [200, 390], 'shape': { 'type': 'circle', 'radius': 10 }, 'character': {} }],
           'controls': [{ 'on': 'keyHeld', 'key': 'KeyA', 'body': 'a', 'walk': -1 }, { 'on': 'keyHeld', 'key': 'KeyD', 'body': 'a', 'walk': 0.5 },
                        { 'on': 'keyDown', 'key': 'Space', 'body': 'a', 'jump': true }, { 'on': 'keyUp', 'key': 'Space', 'body': 'a', 'jump': false }] }",
    );
    for (key, is_down, speed) in
        [("KeyD", true, 100.0), ("KeyA", true, -100.0), ("KeyD", false, -200.0), ("KeyA", false, 0.0)]
    {
        scene.set_key(key, is_down);
        run(&mut scene, 10);
        assert_near(body(&scene, "a").velocity(), [speed, 0.0], 0.01);
    }
    scene.set_key("Space", true);
    scene.set_key("Space", false);
    run(&mut scene, 2);
    assert!((-170.0..-140.0).contains(&body(&scene, "a").velocity().y));
}

#[test]
fn a_body_starts_asleep_whatever_follows_it_and_is_saved_so() {
    let scene = load(
        "{ 'walls': true, 'bodies': [{ 'name': 'a', 'asleep': true, 'position': [10, 100], 'shape': { 'type': 'circle', 'radius': 10 } }],
           'springs': [{ 'a': 'a', 'b': [200, 0] }] }",
    );
    let mut scene = Scene::from_value(&scene.to_value()).unwrap();
    run(&mut scene, 10);
    assert_near(body(&scene, "a").position(), [10.0, 100.0], 0.0);
    scene.patch_body(scene.body("a").unwrap(), &value("{ 'asleep': false }")).unwrap();
    run(&mut scene, 10);
    assert!(body(&scene, "a").position().x > 20.0 && !scene.to_value().to_json().contains("asleep"));
}

#[test]
fn the_scenes_rule_for_wrapping_reaches_bodies_that_are_there() {
    let mut scene = load(
        "{ 'gravity': [0, 0], 'bodies': [{ 'name': 'a', 'position': [390, 9], 'velocity': [660, 0] }] }",
    );
    scene.patch_settings(&value("{ 'leaveView': 'wrap' }")).unwrap();
    scene.step();
    assert_near(body(&scene, "a").position(), [1.0, 9.0], 1e-9);
    assert_eq!(scene.moved(), [scene.body("a").unwrap()]);
}

#[test]
fn a_checkpoint_holds_names_looks_emitters_and_input() {
    let (mut scene, mut checkpoint) = (load(EVERYTHING), SceneCheckpoint::default());
    scene.set_key("KeyA", true);
    run(&mut scene, 20);
    scene.checkpoint_into(&mut checkpoint);
    let (mut copy, brick) = (scene.clone(), scene.body("brick").unwrap());
    run(&mut copy, 40);
    for _ in 0..2 {
        scene.patch_body(brick, &value("{ 'name': 'other', 'fill': 'red', 'data': 1 }")).unwrap();
        scene.set_key("KeyA", false);
        run(&mut scene, 30);
        assert!(scene.rewind(&checkpoint).contains(&brick));
        run(&mut scene, 40);
        assert!(scene.snapshot() == copy.snapshot());
    }
}

#[test]
fn a_bad_value_names_its_field() {
    let map = |keys: &str| format!("'type': 'fixed', 'shape': {{ 'type': 'tiles', 'size': [8, 8], {keys} }}");
    for (keys, field) in [
        ("'field': { 'drag': -1 }".into(), "field.drag"),
        ("'field': { 'wind': 1 }".into(), "field.wind"),
        ("'character': { 'maxSlope': 50 }".into(), "character.maxSlope"),
        ("'character': { 'airJumps': -1 }".into(), "character.airJumps"),
        ("'type': 'fixed', 'asleep': true".into(), "asleep"),
        (map("'rows': ['#?']"), "shape.rows"),
        (map("'rows': [], 'kinds': { 'ab': {} }"), "shape.kinds.ab"),
        (map("'rows': [], 'kinds': { 'a': { 'type': 'circle', 'radius': -1 } }"), "shape.kinds.a.radius"),
        (map("'rows': [], 'kinds': { 'a': { 'friction': -1 } }"), "shape.kinds.a.friction"),
    ] {
        let keys: String = keys;
        assert_eq!(refusal(&format!("{{ 'bodies': [{{ {keys} }}] }}")).field(), format!("bodies[0].{field}"));
    }
}
