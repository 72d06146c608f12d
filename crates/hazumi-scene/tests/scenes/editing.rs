//! Changing a live scene, and reading it back.

use std::f64::consts::{FRAC_PI_2, PI};

use hazumi::{Bounds, Tuning};
use hazumi_scene::{Scene, Value, read_angle, read_mask, read_tuning};

use crate::{EVERYTHING, assert_near, body, load, run, value};

#[test]
fn an_empty_file_has_the_documented_defaults() {
    let spelt_out =
        "{ 'version': 1, 'gravity': [0, 720], 'stepRate': 60, 'stepping': 'exact', 'sleep': true }";
    assert_eq!(load(spelt_out).snapshot(), Scene::default().snapshot());
    let scene = load("{}");
    assert_eq!((scene.size(), scene.has_size()), ([400.0, 400.0].into(), false));
    assert_eq!(scene.background().rgba(), [0xee, 0xee, 0xee, 0xff]);
}

#[test]
fn angles_and_masks_take_their_usual_forms() {
    for (text, radians) in
        [("'90deg'", FRAC_PI_2), ("'-180 °'", -PI), ("'0.5turn'", PI), ("'2rad'", 2.0), ("2", 2.0)]
    {
        assert_eq!(read_angle(&value(text)), Ok(radians));
    }
    assert_eq!(read_mask(&value("-2")), Ok(!1));
    assert!(read_mask(&value("4294967296")).is_err());
}

#[test]
fn a_patch_changes_only_its_keys_and_null_restores_a_default() {
    let mut scene = Scene::default();
    let id =
        scene.add_body(&value("{ 'name': 'a', 'mass': 3, 'bounce': 0.5, 'fill': 'red', 'z': 1 }")).unwrap();
    scene.patch_body(id, &value("{ 'name': 'b', 'mass': null, 'z': null, 'position': [1, 2] }")).unwrap();
    assert_eq!(
        scene.body_value(id),
        Ok(value("{ 'name': 'b', 'position': [1, 2], 'bounce': 0.5, 'fill': 'red' }"))
    );
    assert_eq!((scene.find_body("a"), scene.find_body("b")), (None, Some(id)));
}

#[test]
fn a_refused_change_leaves_every_bit_as_it_was() {
    let mut scene = load(EVERYTHING);
    run(&mut scene, 20);
    let before = scene.snapshot();
    let (id, spring, joint) =
        (scene.body("crate").unwrap(), scene.spring("leash").unwrap(), scene.joint("shoulder").unwrap());
    let failures = [
        scene.add_body(&value("{ 'name': 'new', 'shape': { 'type': 'circle', 'radius': -1 } }")).map(drop),
        scene.add_body(&value("{ 'name': 'cat' }")).map(drop),
        scene.patch_body(id, &value("{ 'name': 'new', 'fill': 'red', 'position': [0, 0], 'mass': -1 }")),
        scene.patch_body(id, &value("{ 'position': [0, 0], 'name': 'cat' }")),
        scene.patch_body(id, &value("7")),
        scene.add_spring(&value("{ 'a': 'cat', 'b': [0, 0], 'name': 'leash' }")).map(drop),
        scene.patch_spring(spring, &value("{ 'name': 'new', 'frequency': 3, 'length': -1 }")),
        scene.patch_spring(spring, &value("{ 'a': null }")),
        scene.add_joint(&value("{ 'type': 'rod', 'a': 'cat', 'b': 'dog' }")).map(drop),
        scene.patch_joint(joint, &value("{ 'stroke': 'red', 'motor': { 'speed': 2, 'maxForce': -1 } }")),
        scene.patch_settings(&value("{ 'title': 'new', 'size': [9, 9], 'stepRate': 0 }")),
        scene.patch_settings(&value(
            "{ 'gravity': [0, 1], 'controls': [{ 'on': 'press', 'body': 'x', 'spin': 1 }] }",
        )),
        scene.patch_settings(&value("{ 'walls': true, 'stepping': 'classic' }")),
        scene.patch_settings(&value("{ 'bodies': [] }")),
        scene.set_pointer([f64::NAN, 0.0]),
        scene.set_finger(1, Some([f64::NAN, 0.0].into())),
    ];
    assert_eq!(failures.iter().position(Result::is_ok), None);
    assert!(scene.snapshot() == before);
}

#[test]
fn a_change_of_look_wakes_nothing() {
    let mut scene = load(
        "{ 'walls': true, 'bodies': [{ 'position': [99, 390], 'shape': { 'type': 'circle', 'radius': 10 } }] }",
    );
    run(&mut scene, 200);
    let (id, hash) = (scene.body("#0").unwrap(), scene.world().state_hash());
    scene.patch_body(id, &value("{ 'fill': 'red', 'name': 'ball', 'data': [1] }")).unwrap();
    scene.patch_settings(&value("{ 'background': 'black' }")).unwrap();
    assert!(scene.is_at_rest());
    assert_eq!((scene.world().state_hash(), scene.paint(id).fill), (hash, [255, 0, 0, 255]));
}

#[test]
fn a_shape_follows_its_body_in_the_material_keys_that_it_leaves_out() {
    let mut scene = load(
        "{ 'bodies': [{ 'bounce': 0.5, 'shape': { 'type': 'circle', 'radius': 1, 'friction': 0.9 } }] }",
    );
    scene.patch_body(scene.body("#0").unwrap(), &value("{ 'bounce': 0.7, 'friction': 0 }")).unwrap();
    let material = body(&scene, "#0").parts()[0].material.unwrap();
    assert_eq!((material.bounce, material.friction), (0.7, 0.9));
}

#[test]
fn a_removed_body_frees_its_name_and_takes_its_links() {
    let mut scene = load(EVERYTHING);
    let cat = scene.body("cat").unwrap();
    scene.remove_body(cat).unwrap();
    assert!(
        scene.spring("leash").is_err() && scene.body_value(cat).is_err() && scene.remove_body(cat).is_err()
    );
    let new = scene.add_body(&value("{ 'name': 'cat' }")).unwrap();
    let to = |id| {
        Value::Object(vec![
            ("a".into(), Value::Body(id)),
            ("b".into(), "pointer".into()),
            ("name".into(), "leash".into()),
        ])
    };
    assert_eq!(scene.add_spring(&to(cat)).unwrap_err().field(), "a");
    scene.add_spring(&to(new)).unwrap();
    assert_eq!((scene.name(cat), scene.name(new)), (None, Some("cat")));
    // 20 bodies, 5 pegs and 2 walls came before it.
    assert_eq!(scene.find_body("#27"), Some(new));
}

#[test]
fn a_spring_keeps_its_description_and_can_change_to_another() {
    let mut scene = load(
        "{ 'bodies': [{}], 'springs': [{ 'name': 's', 'a': '#0', 'b': [0, 0], 'stiffness': 170, 'damping': 26 }] }",
    );
    let id = scene.spring("s").unwrap();
    let ratio = Tuning::from_stiffness(200.0, 26.0, 1.0).unwrap().damping_ratio();
    for (patch, expected) in [
        ("{ 'stiffness': 200 }", Tuning::from_stiffness(200.0, 26.0, 1.0)),
        ("{ 'frequency': 3 }", Tuning::from_frequency(3.0, ratio)),
        ("{ 'frequency': null, 'bounce': 0.25 }", Tuning::from_duration(0.5, 0.25)),
        ("{ 'perFrame': { 'spring': 0.1 }, 'bounce': null }", Tuning::from_per_frame(0.1, 1.0, 60.0)),
        ("{ 'perFrame': { 'friction': 0.9 } }", Tuning::from_per_frame(0.1, 0.9, 60.0)),
    ] {
        scene.patch_spring(id, &value(patch)).unwrap();
        assert_eq!(Ok(scene.world().spring(id).unwrap().tuning), expected, "{patch}");
    }
    let constants = value("{ 'spring': 0.1, 'friction': 0.9, 'frameRate': 60 }");
    assert_eq!(scene.spring_value(id).unwrap().get("perFrame"), Some(&constants));
    assert_eq!(read_tuning(&value("{}")), Ok(Tuning::default()));
}

#[test]
fn a_patch_of_a_motor_keeps_its_other_key() {
    let mut scene = load(EVERYTHING);
    let id = scene.joint("shoulder").unwrap();
    scene.patch_joint(id, &value("{ 'motor': { 'speed': '180deg' }, 'limits': null }")).unwrap();
    let def = scene.world().joint(id).unwrap();
    assert_eq!((def.motor.map(|motor| (motor.speed, motor.max_force)), def.limits), (Some((PI, 1e6)), None));
}

#[test]
fn walls_hold_on_every_side_and_follow_the_size() {
    let mut scene = load(
        "{ 'walls': true, 'size': [300, 200],
        'bodies': [{ 'position': [100, 100], 'shape': { 'type': 'circle', 'radius': 10 } }] }",
    );
    for (patch, corner) in [
        ("{ 'gravity': [900, 900] }", [290.0, 190.0]),
        ("{ 'gravity': [-900, -900] }", [10.0, 10.0]),
        ("{ 'gravity': [900, 900], 'size': [500, 400] }", [490.0, 390.0]),
    ] {
        scene.patch_settings(&value(patch)).unwrap();
        run(&mut scene, 240);
        assert_near(body(&scene, "#0").position(), corner, 0.2);
    }
    assert_eq!(body(&scene, "#4").tags(), ["wall", "bottom"]);
    assert_eq!(scene.paint(scene.body("#4").unwrap()).line[3], 0);
    scene.patch_settings(&value("{ 'walls': ['left'] }")).unwrap();
    assert_eq!(scene.world().body_count(), 2);
}

#[test]
fn looks_have_their_defaults() {
    let scene = load(EVERYTHING);
    let id = |name| scene.body(name).unwrap();
    assert_eq!(scene.paint(id("level")).line, [0, 0, 0, 255]);
    assert_eq!(scene.paint(id("crate")).fill[3], 0, "an image stands in for the fill");
    assert_eq!(scene.image_bounds(id("crate")), Some(Bounds::new([-15.0, -10.0], [15.0, 10.0])));
    assert_eq!(scene.image_bounds(id("cat")), Some(Bounds::new([-20.0, -20.0], [20.0, 20.0])));
    let drawn: Vec<bool> = scene.world().joints().map(|(id, _)| scene.joint_paint(id).is_some()).collect();
    assert_eq!(drawn, [false, true, true, false, false, false, false, false, false, true]);
}
