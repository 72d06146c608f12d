//! Controls, dragging and replay.

use hazumi_scene::Scene;

use crate::{EVERYTHING, assert_near, body, load, run, value};

fn controlled(controls: &str) -> Scene {
    load(&format!(
        "{{ 'gravity': [0, 0], 'bodies': [{{ 'name': 'dot', 'velocity': [60, 0] }}], 'controls': [{controls}] }}"
    ))
}

#[test]
fn a_press_fires_once_and_keeps_what_it_does_not_set() {
    let mut scene = controlled("{ 'on': 'press', 'body': 'dot', 'position': 'pointer' }");
    scene.set_pointer([100.0, 50.0]).unwrap();
    scene.set_down(true);
    scene.step();
    assert_eq!(scene.moved(), [scene.body("dot").unwrap()]);
    run(&mut scene, 9);
    assert_near(body(&scene, "dot").position(), [110.0, 50.0], 1e-9);
    assert!(scene.moved().is_empty() && scene.uses_pointer());
}

#[test]
fn a_tap_between_two_steps_is_not_lost() {
    let mut scene = controlled(
        "{ 'on': 'press', 'body': 'dot', 'spin': 1 }, { 'on': 'release', 'body': 'dot', 'spin': 2 },
         { 'on': 'keyDown', 'key': 'Space', 'body': 'dot', 'spin': 3 }, { 'on': 'keyUp', 'key': 'Space', 'body': 'dot', 'spin': 4 }",
    );
    let two_steps = |scene: &mut Scene| {
        [(); 2].map(|()| {
            scene.step();
            body(scene, "dot").spin()
        })
    };
    [true, false].into_iter().for_each(|down| scene.set_down(down));
    assert_eq!(two_steps(&mut scene), [1.0, 2.0]);
    [true, false].into_iter().for_each(|held| scene.set_key("Space", held));
    assert_eq!(two_steps(&mut scene), [3.0, 4.0]);
    assert!(scene.uses_key("Space") && !scene.uses_key("Enter"));
}

#[test]
fn a_key_that_is_still_held_wins_over_one_let_go() {
    let mut scene = controlled(
        "{ 'on': 'keyUp', 'key': 'KeyD', 'body': 'dot', 'velocity': [0, 0] },
         { 'on': 'keyHeld', 'key': 'KeyA', 'body': 'dot', 'velocity': [-5, 0] },
         { 'on': 'keyHeld', 'key': 'KeyD', 'body': 'dot', 'velocity': [5, 0] }",
    );
    for (key, held, speed) in [("KeyA", true, -5.0), ("KeyD", true, 5.0), ("KeyD", false, -5.0)] {
        scene.set_key(key, held);
        scene.step();
        assert_eq!(body(&scene, "dot").velocity().x, speed);
    }
}

#[test]
fn a_control_outlives_its_body() {
    let mut scene = controlled("{ 'on': 'keyHeld', 'key': 'Space', 'body': 'dot', 'spin': 1 }");
    scene.remove_body(scene.body("dot").unwrap()).unwrap();
    scene.set_key("Space", true);
    scene.step();
    assert_eq!(scene.to_value().get("controls"), None);
    scene.add_body(&value("{ 'name': 'dot' }")).unwrap();
    scene.step();
    assert_eq!(body(&scene, "dot").spin(), 1.0);
}

const CHUTE: &str = "{ 'gravity': [0, 0], 'draggable': true, 'bodies': [
    { 'name': 'ball', 'position': [400, 0], 'shape': { 'type': 'circle', 'radius': 30 } },
    { 'name': 'other', 'position': [400, 200], 'shape': { 'type': 'circle', 'radius': 30 } },
    { 'name': 'locked', 'position': [400, -200], 'shape': { 'type': 'circle', 'radius': 30 }, 'draggable': false },
    { 'type': 'fixed', 'position': [300, 0], 'shape': { 'type': 'box', 'size': [10, 1000] } },
    { 'type': 'fixed', 'position': [500, 0], 'shape': { 'type': 'box', 'size': [10, 1000] } }] }";

#[test]
fn dragging_cannot_pull_a_body_through_a_wall() {
    let mut scene = load(CHUTE);
    scene.set_pointer([400.0, 0.0]).unwrap();
    scene.set_down(true);
    scene.step();
    for (x, stop) in [(2000.0, 465.0), (-2000.0, 335.0)] {
        scene.set_pointer([x, 0.0]).unwrap();
        for _ in 0..60 {
            scene.step();
            assert!((334.5..465.5).contains(&body(&scene, "ball").position().x));
        }
        assert_near(body(&scene, "ball").position(), [stop, 0.0], 0.5);
    }
    assert!(scene.is_dragging() && scene.to_value().get("joints").is_none());
    scene.set_down(false);
    scene.step();
    assert!(!scene.is_dragging() && scene.world().joints().count() == 0);
}

#[test]
fn a_flick_grabs_what_it_landed_on() {
    let mut scene = load(CHUTE);
    scene.set_pointer([400.0, 0.0]).unwrap();
    scene.set_down(true);
    scene.set_pointer([400.0, 100.0]).unwrap();
    run(&mut scene, 90);
    assert_near(body(&scene, "ball").position(), [400.0, 100.0], 0.5);
}

#[test]
fn a_press_takes_the_top_draggable_body_under_it() {
    let mut scene = load(CHUTE);
    for missed in [[428.0, 28.0], [400.0, -200.0], [300.0, 0.0]] {
        assert_eq!(scene.draggable_at(missed), None, "{missed:?}");
    }
    assert_eq!(scene.draggable_at([432.0, 0.0]), scene.find_body("ball"));
    let cat = scene.add_body(&value("{ 'position': [400, 0], 'image': 'cat' }")).unwrap();
    assert_eq!(scene.draggable_at([400.0, 0.0]), Some(cat));
    scene.patch_body(cat, &value("{ 'z': -1 }")).unwrap();
    assert_eq!(scene.draggable_at([400.0, 0.0]), scene.find_body("ball"));
}

#[test]
fn two_fingers_drag_two_bodies_and_letting_go_throws() {
    let mut scene = load(CHUTE);
    for step in 0..=60 {
        let y = 2.0 * f64::from(step);
        scene.set_finger(7, Some([400.0, y].into())).unwrap();
        scene.set_finger(8, Some([400.0, 200.0 + 2.0 * y].into())).unwrap();
        scene.step();
    }
    [7, 8].into_iter().for_each(|finger| scene.set_finger(finger, None).unwrap());
    scene.step();
    assert_near(body(&scene, "ball").velocity(), [0.0, 120.0], 30.0);
    assert_near(body(&scene, "other").velocity(), [0.0, 240.0], 60.0);
    assert!(!scene.is_dragging());
}

#[test]
fn recorded_input_replays_to_the_same_bits() {
    let (mut live, mut replay) = (load(EVERYTHING), load(EVERYTHING));
    let mut drags = 0;
    for step in 0..300 {
        // Several events between two steps, as a real pointer gives.
        for part in 0..3 {
            let t = f64::from(3 * step + part);
            live.set_pointer([100.0 + t * 0.6, 100.0 + (t % 90.0)]).unwrap();
            live.set_down((3 * step + part) % 100 < 70 || step % 17 == 0 && part == 1);
            live.set_key("KeyA", step % 40 < 10 && part != 1);
        }
        live.step();
        replay.set_input(live.input()).unwrap();
        replay.step();
        assert_eq!(live.world().state_hash(), replay.world().state_hash(), "step {step}");
        drags += u32::from(live.is_dragging());
    }
    assert!(drags > 100);
}
