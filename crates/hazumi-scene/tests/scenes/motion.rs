//! Patches of motion alone, which take a short cut.

use crate::{load, run, value};

const SCENE: &str = "{ 'bodies': [
    { 'name': 'free', 'position': [1, 2], 'velocity': [3, 4], 'spin': 5, 'shape': { 'type': 'box', 'size': [9, 4], 'position': [7, 0] } },
    { 'name': 'fixed', 'type': 'fixed' }] }";

#[test]
fn the_short_cut_gives_what_a_whole_patch_does() {
    for keys in ["'velocity': [9, 8]", "'angle': '90deg'", "'position': [5, 5], 'spin': null, 'angle': 1"] {
        let [short, whole] = ["", ", 'drag': 0"].map(|more| {
            let mut scene = load(SCENE);
            scene.patch_body(scene.body("free").unwrap(), &value(&format!("{{ {keys}{more} }}"))).unwrap();
            run(&mut scene, 3);
            scene.to_value()
        });
        assert_eq!(short, whole, "{keys}");
    }
}

#[test]
fn one_bad_key_changes_nothing() {
    let mut scene = load(SCENE);
    let before = scene.snapshot();
    for (name, patch) in [
        ("free", "{ 'velocity': [1, 1], 'position': [1e13, 0] }"),
        ("free", "{ 'position': [5, 5], 'spin': 1e9 }"),
        ("fixed", "{ 'position': [5, 5], 'velocity': [0, 0], 'spin': 1 }"),
    ] {
        assert!(scene.patch_body(scene.body(name).unwrap(), &value(patch)).is_err(), "{patch}");
    }
    assert_eq!(scene.snapshot(), before);
}
