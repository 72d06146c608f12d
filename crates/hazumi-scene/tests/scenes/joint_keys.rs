//! Keys that only some kinds of joint take.

use hazumi_scene::check;

use crate::{load, refusal, run, value};

fn file(keys: &str) -> String {
    format!("{{ 'bodies': [{{ 'angle': 1 }}], 'joints': [{{ 'a': '#0', 'b': [9, 9], {keys} }}] }}")
}

#[test]
fn the_error_names_the_kind_and_those_that_take_the_key() {
    assert_eq!(
        refusal(&file("'type': 'hinge', 'length': 5")).to_string(),
        r#"joints[0].length does not apply to a joint of type "hinge". It is for "rod", "rope" or "pulley"."#
    );
    assert!(refusal(&file("'type': 'weld', 'motor': {}")).reason().ends_with(r#"of type "weld""#));
}

#[test]
fn a_key_that_does_nothing_earns_a_warning_in_a_file() {
    for (keys, field) in [
        ("'type': 'hinge', 'axis': [0, 1]", "joints[0].axis"),
        ("'type': 'rope', 'target': 3", "joints[0].target"),
        ("'type': 'grab', 'restAngle': '9deg'", "joints[0].restAngle"),
    ] {
        let warnings = check(&value(&file(keys))).unwrap();
        assert_eq!(warnings.iter().map(|warning| warning.field()).collect::<Vec<_>>(), [field]);
        assert_eq!(check(&load(&file(keys)).to_value()), Ok(Vec::new()), "saving keeps {keys}");
    }
}

#[test]
fn a_live_scene_refuses_such_a_key() {
    let mut scene = load(&file("'type': 'rope', 'name': 'tie'"));
    let before = scene.snapshot();
    let added = scene.add_joint(&value("{ 'type': 'hinge', 'a': '#0', 'b': [0, 0], 'axis': [0, 1] }"));
    let patched = scene.patch_joint(scene.joint("tie").unwrap(), &value("{ 'target': 1 }"));
    assert_eq!([added.unwrap_err().field(), patched.unwrap_err().field()], ["axis", "target"]);
    assert_eq!(scene.snapshot(), before);
}

#[test]
fn a_pulley_needs_two_points() {
    for over in ["", ", 'over': [1, 2]", ", 'over': [[1, 2]]", ", 'over': [[1, 2], [3, 4], [5, 6]]"] {
        assert_eq!(refusal(&file(&format!("'type': 'pulley'{over}"))).field(), "joints[0].over");
    }
    assert_eq!(
        refusal(&file("'type': 'pulley', 'over': [[1, 2], [3, '4']]")).field(),
        "joints[0].over[1][1]"
    );
    assert_eq!(refusal(&file("'type': 'rope', 'ratio': 2")).field(), "joints[0].ratio");
}

#[test]
fn running_machines_are_saved_as_they_stand() {
    let mut scene = load(
        "{ 'bodies': [{ 'spin': 4 }, { 'position': [99, 0] }], 'joints': [
            { 'type': 'gear', 'a': '#0', 'b': '#1', 'ratio': -3 },
            { 'type': 'pulley', 'a': '#0', 'b': '#1', 'over': [[0, -90], [99, -90]], 'ratio': 2,
              'motor': { 'speed': -30 }, 'limits': [100, 400] }] }",
    );
    run(&mut scene, 30);
    let saved = hazumi_scene::Scene::from_value(&scene.to_value()).unwrap();
    let joints: Vec<_> = saved.world().joints().map(|(_, def)| *def).collect();
    assert_eq!((joints[0].ratio, joints[0].rest_angle), (-3.0, Some(0.0)));
    assert!((joints[1].length.unwrap() - 255.0).abs() < 0.1);
    assert_eq!(joints[1].over, scene.world().joints().nth(1).unwrap().1.over);
}
