//! Scene files and snapshots of a live scene.

use hazumi_scene::{Scene, Source, builtin};

use crate::{EVERYTHING, assert_near, body, load, run, value};

/// Mid-drag, with a key held, an emitter between bodies and a gap among the ids.
fn busy() -> Scene {
    let mut scene = load(EVERYTHING);
    scene.remove_body(scene.body("level").unwrap()).unwrap();
    scene.set_down(true);
    scene.set_key("KeyA", true);
    run(&mut scene, 100);
    assert!(scene.is_dragging());
    scene
}

#[test]
fn a_saved_scene_loads_and_saves_again_the_same() {
    let scenes = builtin::NAMES.iter().map(|name| builtin::source(name).unwrap().load().unwrap());
    for mut scene in scenes.chain([busy()]) {
        run(&mut scene, 5);
        let saved = scene.to_value().to_json();
        assert_eq!(load(&saved).to_value().to_json(), saved);
    }
}

#[test]
fn a_scene_saved_before_its_first_step_runs_to_the_same_bits() {
    let mut original = load(EVERYTHING);
    let mut copy = Scene::from_value(&original.to_value()).unwrap();
    run(&mut original, 200);
    run(&mut copy, 200);
    assert_eq!(copy.to_value(), original.to_value());
}

#[test]
fn saving_renumbers_the_unnamed_ends_of_links() {
    let mut scene =
        load("{ 'bodies': [{}, { 'mass': 2 }, { 'mass': 3 }], 'springs': [{ 'a': '#2', 'b': '#1' }] }");
    scene.remove_body(scene.body("#0").unwrap()).unwrap();
    scene.add_body(&value("{ 'mass': 4 }")).unwrap();
    let expected = "{ 'version': 2, 'bodies': [{ 'mass': 2 }, { 'mass': 3 }, { 'mass': 4 }],
        'springs': [{ 'a': '#1', 'b': '#0', 'frequency': 2, 'dampingRatio': 0.5 }] }";
    assert_eq!(scene.to_value(), value(expected));
}

#[test]
fn a_restored_scene_carries_on_with_the_same_bits_and_ids() {
    let mut original = busy();
    original.set_key("Space", true);
    let mut copy = Scene::restore(&original.snapshot()).unwrap();
    for step in 0..200 {
        let ids = [&mut original, &mut copy].map(|scene| {
            scene.step();
            scene.set_down(step < 50);
            (step % 60 == 0).then(|| scene.add_body(&value("{ 'position': [9, 9] }")).unwrap())
        });
        assert_eq!((ids[0], original.added(), original.removed()), (ids[1], copy.added(), copy.removed()));
        assert!(original.snapshot() == copy.snapshot(), "step {step}");
    }
    assert_eq!(copy.to_value(), original.to_value());
}

#[test]
fn bad_bytes_get_a_clear_error() {
    let bytes = load("{ 'bodies': [{ 'name': 'a' }] }").snapshot();
    let message = |bytes: &[u8]| Scene::restore(bytes).unwrap_err().to_string();
    for length in 0..bytes.len() {
        assert!(message(&bytes[..length]).contains("cut short"));
    }
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 0x10;
        let expected = match index {
            0..8 => "not a snapshot",
            8..12 => "Update Hazumi",
            12..20 => "the snapshot is",
            _ => "damaged",
        };
        assert!(message(&changed).contains(expected), "byte {index}");
    }
    assert!(message(&[&bytes[..], &[0]].concat()).contains("damaged"));
}

#[test]
fn the_version_1_scene_opens() {
    let text = include_str!("../data/version-1.json");
    assert_eq!(Source::new(text).check(), Ok(Vec::new()));
    let scene = load(text);
    assert_eq!(
        (scene.world().body_count(), scene.world().springs().count(), scene.world().joints().count()),
        (20, 4, 8)
    );
    // Seeded spreads are part of the format.
    assert_near(body(&scene, "peg-4").position(), [719.341431580532, 340.460606815201], 1e-9);
}

/// The fixture is a snapshot of [`busy`] by the first release. Never make it again.
#[test]
fn the_version_1_snapshot_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-1.snapshot");

    let mut scene = Scene::restore(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!((scene.title(), scene.world().steps(), scene.is_dragging()), ("Version 1", 100, true));
    let ball = scene.body("ボール").unwrap();
    assert_eq!(scene.data(ball).and_then(|data| data.get("lives")), Some(&value("3")));
    assert_eq!((scene.paint(ball).fill, scene.look(ball).trail), ([255, 0, 0, 128], 0.5));
    assert!(scene.spring_value(scene.spring("leash").unwrap()).unwrap().get("perFrame").is_some());
    assert_eq!(scene.input().keys, ["KeyA"]);

    scene.set_key("KeyA", false);
    let emitted: usize = (0..120)
        .map(|_| {
            scene.step();
            scene.added().len()
        })
        .sum();
    assert_eq!(emitted, 8);
    assert_eq!(scene.world().joint(scene.joint("shoulder").unwrap()).unwrap().motor.unwrap().speed, 0.0);
}

/// The fixture is a snapshot of [`busy`] by the first release of version 2. Never make it again.
#[test]
fn the_version_2_scene_and_snapshot_open() {
    assert_eq!(Source::new(EVERYTHING).check(), Ok(Vec::new()));
    let (mut scene, fresh) =
        (Scene::restore(include_bytes!("../data/version-2.snapshot")).unwrap(), load(EVERYTHING));
    assert_eq!(
        (scene.title(), scene.world().steps(), scene.own_data()),
        ("Version 2", 100, fresh.own_data())
    );
    for name in ["map", "hero", "pool", "frame", "leaf", "spare"] {
        let [saved, given] = [&scene, &fresh].map(|scene| {
            let still = body(scene, name).def().position([0.0; 2]).angle(0.0).velocity([0.0; 2]).spin(0.0);
            (still, scene.look(scene.body(name).unwrap()).clone())
        });
        assert_eq!(saved, given);
    }
    assert_eq!(scene.world().ignored_pairs().count(), 1);
    assert!(body(&scene, "leaf").is_asleep() && scene.world().joints().any(|(_, joint)| joint.ratio == -2.0));
    run(&mut scene, 60);
}
