//! Keys that only some kinds of joint take.

use hazumi_scene::check;

use crate::{load, refusal, value};

fn file(keys: &str) -> String {
    format!("{{ 'bodies': [{{ 'angle': 1 }}], 'joints': [{{ 'a': '#0', 'b': [9, 9], {keys} }}] }}")
}

#[test]
fn the_error_names_the_kind_and_those_that_take_the_key() {
    assert_eq!(
        refusal(&file("'type': 'hinge', 'length': 5")).to_string(),
        r#"joints[0].length does not apply to a joint of type "hinge". It is for "rod" or "rope"."#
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
