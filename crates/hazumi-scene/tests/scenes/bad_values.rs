//! A bad value is an error that names its field, and a likely slip is a warning.

use hazumi_scene::{Scene, Source, Value, check, limits};

use crate::{refusal, value};

const BALL: &str = "{ 'name': 'ball', 'shape': { 'type': 'circle', 'radius': 5 } }";

/// Each case is the text that takes the place of `@`, the field, and a piece of the message.
#[track_caller]
fn assert_refused(frame: &str, cases: &[(&str, &str, &str)]) {
    for (piece, field, words) in cases {
        let text = frame.replace('@', piece).replace("BALL", BALL);
        let problem = refusal(&text);
        assert!(problem.field() == *field && problem.to_string().contains(words), "{piece}: {problem}");
        assert!(problem.location().is_some(), "{piece}");
        if let Ok(value) = Source::new(text).value() {
            let of_value = Scene::from_value(&value).unwrap_err();
            assert_eq!(of_value.to_string(), problem.to_string(), "text and values get the same words");
        }
    }
}

#[test]
fn at_the_top_level() {
    assert_refused(
        "{ @ }",
        &[
            ("'gravty': [0, 1]", "gravty", r#"Did you mean "gravity"?"#),
            ("'step_rate': 30", "step_rate", r#"Did you mean "stepRate"?"#),
            ("'stepRate': 0", "stepRate", "at least 1"),
            ("'stepRate': '60'", "stepRate", "Write 60, with no quotes"),
            ("'gravity': 720", "gravity", "a list of two numbers"),
            ("'gravity': { 'x': 0, 'y': 9 }", "gravity", "Write [0, 9]"),
            ("'gravity': [0, NaN]", "gravity[1]", "a finite number, not NaN"),
            ("'gravity': [1e999, 0]", "gravity[0]", "a finite number"),
            ("'size': [400, 0]", "size[1]", "at least 1"),
            ("'hologram': true, 'version': 3", "version", "Update Hazumi"),
            ("'version': 1.5", "version", "a whole number"),
            ("'sleep': true, 'sleep': false", "sleep", "given twice"),
            ("'bodies': [], 'bodies': []", "bodies", "given twice"),
            ("'bodies': {}", "bodies", "must be a list"),
            ("'stepping': 'clasic'", "stepping", r#"Did you mean "classic"?"#),
            ("'walls': ['left', 'left']", "walls[1]", "given twice"),
            ("'background': 'red\" onload=\"x'", "background", "must be a colour"),
            ("'background': 'ff0000'", "background", r##"Did you mean "#ff0000"?"##),
            ("'a\\u001b[2Jb': 1", "[\"a\u{fffd}[2Jb\"]", "not a key"),
        ],
    );
    assert!(refusal("[]").to_string().contains("an object that describes a scene"));
}

#[test]
fn in_a_body() {
    assert_refused(
        "{ 'bodies': [BALL, { @ }] }",
        &[
            ("'name': 'ball'", "bodies[1].name", "another body has that name"),
            ("'name': 'pointer'", "bodies[1].name", "reserved"),
            ("'name': '#0'", "bodies[1].name", "reserved"),
            ("'name': ''", "bodies[1].name", "empty"),
            ("'type': 'static'", "bodies[1].type", r#"Did you mean "fixed"?"#),
            ("'restitution': 1", "bodies[1].restitution", r#"Did you mean "bounce"?"#),
            ("'angle': '15'", "bodies[1].angle", "15deg"),
            ("'position': [1e13, 0]", "bodies[1].position", "at most"),
            ("'rollingResistance': -1", "bodies[1].rollingResistance", "at least 0"),
            ("'type': 'fixed', 'spin': 1", "bodies[1].spin", "kinematic"),
            ("'alpha': 2", "bodies[1].alpha", "at most 1"),
            ("'fill': 'gren'", "bodies[1].fill", r#"Did you mean "green"?"#),
            ("'layers': 1.5", "bodies[1].layers", "whole number"),
            ("'tags': ['a', 1]", "bodies[1].tags[1]", "a string"),
            ("'data': { 'a': [{ 'b': 1, 'b': 2 }] }", "bodies[1].data.a[0].b", "given twice"),
            ("'data': [NaN]", "bodies[1].data[0]", "finite"),
            ("'emitter': 0", "bodies[1].emitter", "no such emitter"),
            ("'shape': {}", "bodies[1].shape.type", "is missing"),
            ("'shape': []", "bodies[1].shape", r#"Did you mean "shapes"?"#),
            ("'shape': { 'type': 'rect' }", "bodies[1].shape.type", r#"Did you mean "box"?"#),
            ("'shape': { 'type': 'circle' }", "bodies[1].shape.radius", "is missing"),
            ("'shape': { 'type': 'circle', 'radius': null }", "bodies[1].shape.radius", "is missing"),
            (
                "'shape': { 'type': 'circle', 'radus': 1 }",
                "bodies[1].shape.radus",
                r#"Did you mean "radius"?"#,
            ),
            ("'shape': { 'type': 'circle', 'radius': -1 }", "bodies[1].shape.radius", "at least"),
            (
                "'shape': { 'type': 'circle', 'radius': 1, 'bounce': -1 }",
                "bodies[1].shape.bounce",
                "at least",
            ),
            (
                "'bounce': -1, 'shape': { 'type': 'circle', 'radius': 1, 'density': 2 }",
                "bodies[1].bounce",
                "at least",
            ),
            ("'shape': { 'type': 'arc', 'radius': 1, 'start': 1 }", "bodies[1].shape.end", "is missing"),
            ("'shape': { 'type': 'plane' }", "bodies[1].shape.type", "fixed or kinematic"),
            ("'shape': { 'type': 'path', 'data': 'M0 0 L' }", "bodies[1].shape.data", ""),
            (
                "'shape': { 'type': 'polygon', 'points': [[0, 0], [1, 1], [2, 2]] }",
                "bodies[1].shape.points",
                "area",
            ),
            ("'shapes': [{ 'type': 'box', 'size': [0, 1] }]", "bodies[1].shapes[0].size", "at least"),
            ("'shape': { 'type': 'plane' }, 'shapes': []", "bodies[1].shapes", "can't be given with"),
        ],
    );
}

#[test]
fn in_a_spring_or_joint() {
    assert_refused(
        "{ 'bodies': [BALL], 'springs': [{ @ }] }",
        &[
            ("'a': 'bal', 'b': [0, 0]", "springs[0].a", r#"Did you mean "ball"?"#),
            ("'a': 'ball', 'b': 'mouse'", "springs[0].b", r#"Did you mean "pointer"?"#),
            ("'a': 'pointer', 'b': 'ball'", "springs[0].a", "Only b"),
            ("'a': '#1', 'b': 'ball'", "springs[0].a", "no body"),
            ("'a': 'ball'", "springs[0].b", "is missing"),
            ("'a': 'ball', 'b': 'ball'", "springs[0].b", ""),
            ("'a': 'ball', 'b': [0, 0], 'length': -1", "springs[0].length", "at least"),
            ("'a': 'ball', 'b': [0, 0], 'dampingRatio': -1", "springs[0].dampingRatio", "at least"),
            (
                "'a': 'ball', 'b': [0, 0], 'frequency': 1, 'damping': 1",
                "springs[0].damping",
                "with \"frequency\"",
            ),
            ("'a': 'ball', 'b': [0, 0], 'perFrame': {}", "springs[0].perFrame.spring", "is missing"),
            (
                "'a': 'ball', 'b': [0, 0], 'perFrame': { 'spring': 9 }",
                "springs[0].perFrame.spring",
                "at most",
            ),
        ],
    );
    assert_refused(
        "{ 'bodies': [BALL], 'joints': [{ 'a': 'ball', 'b': [0, 50], @ }] }",
        &[
            ("'length': 5", "joints[0].type", "is missing"),
            ("'type': 'revolute'", "joints[0].type", r#"Did you mean "hinge"?"#),
            ("'type': 'hinge', 'limits': [1, 0]", "joints[0].limits", ""),
            ("'type': 'hinge', 'motor': { 'maxForce': -1 }", "joints[0].motor.maxForce", "at least"),
            ("'type': 'hinge', 'spring': { 'frequncy': 1 }", "joints[0].spring.frequncy", "frequency"),
        ],
    );
}

#[test]
fn in_a_control_grid_or_emitter() {
    let joints = "'joints': [{ 'name': 'pin', 'type': 'hinge', 'a': 'ball', 'b': [0, 0] }]";
    assert_refused(
        &format!("{{ 'bodies': [BALL], {joints}, 'controls': [{{ @ }}] }}"),
        &[
            ("'on': 'press', 'body': 'ball'", "controls[0]", "does nothing"),
            ("'on': 'press', 'spin': 1", "controls[0].body", "is missing"),
            ("'on': 'press', 'body': 'Ball', 'spin': 1", "controls[0].body", r#"Did you mean "ball"?"#),
            ("'on': 'press', 'key': 'Space', 'body': 'ball', 'spin': 1", "controls[0].key", "keyDown"),
            (
                "'on': 'keyDown', 'key': 'a', 'body': 'ball', 'spin': 1",
                "controls[0].key",
                r#"Did you mean "KeyA"?"#,
            ),
            (
                "'on': 'keyUp', 'key': 'left', 'body': 'ball', 'spin': 1",
                "controls[0].key",
                "mean \"ArrowLeft\"",
            ),
            ("'on': 'press', 'body': 'ball', 'velocity': [1e9, 0]", "controls[0].velocity[0]", "at most"),
            ("'on': 'press', 'joint': 'pin', 'motorSpeed': 1", "controls[0].joint", "has no motor"),
        ],
    );
    assert_refused(
        "{ @ }",
        &[
            ("'grids': [{ 'body': {}, 'spacing': [1, 1], 'rows': 0 }]", "grids[0].rows", "at least 1"),
            ("'grids': [{ 'body': { 'mass': 0 }, 'spacing': [1, 1] }]", "grids[0].body.mass", "at least"),
            (
                "'grids': [{ 'body': {}, 'spacing': [1, 1], 'rows': 1e6, 'columns': 1e6 }]",
                "grids[0]",
                "the limit",
            ),
            ("'emitters': [{ 'body': BALL }]", "emitters[0].body.name", "tags"),
            ("'emitters': [{ 'body': { 'drag': -1 } }]", "emitters[0].body.drag", "at least"),
            ("'emitters': [{ 'body': {}, 'angleSpread': 30 }]", "emitters[0].angleSpread", "at most"),
        ],
    );
}

#[test]
fn a_grid_name_leaves_room_for_its_numbers() {
    let name = "n".repeat(limits::NAME);
    let problem =
        refusal(&format!("{{ 'grids': [{{ 'body': {{ 'name': '{name}' }}, 'spacing': [1, 1] }}] }}"));
    assert_eq!(problem.field(), "grids[0].body.name");
}

#[test]
fn a_small_file_cannot_ask_for_endless_memory() {
    let heavy = format!("{{ 'data': [{}] }}", "0,".repeat(1000));
    for rule in [
        "'grids': [{ 'body': @, 'spacing': [1, 1], 'rows': 1e6 }]",
        "'emitters': [{ 'body': @, 'cap': 1e6 }]",
    ] {
        assert!(
            refusal(&format!("{{ {} }}", rule.replace('@', &heavy))).reason().contains("repeated bodies")
        );
    }
    let deep = (0..=limits::DATA_DEPTH).fold(Value::Null, |inner, _| Value::Array(vec![inner]));
    let problem = Scene::default().add_body(&Value::Object(vec![("data".into(), deep)])).unwrap_err();
    assert!(problem.reason().contains("nested"));
}

#[test]
fn a_scene_that_classic_stepping_cannot_run_says_so() {
    let problem =
        hazumi_scene::builtin::source("car").unwrap().load_with(&value("{ 'stepping': 'classic' }"));
    assert!(problem.unwrap_err().to_string().contains("classic"));
}

#[test]
fn likely_slips_are_warnings() {
    let text = "{ 'gravity': [0, 9.8], 'walls': true,
        'bodies': [
            { 'name': 'block', 'type': 'fixed', 'position': [100, 100], 'shape': { 'type': 'box', 'size': [80, 80] },
              'angle': 90 },
            { 'position': [100, 100], 'shape': { 'type': 'circle', 'radius': 5 }, 'bounce': 60, 'name': 'ball' },
            { 'position': [200, 395], 'shape': { 'type': 'box', 'size': [20, 20] }, 'data': { 'angle': 45 } },
            { 'position': [300, 390], 'shape': { 'type': 'circle', 'radius': 10 }, 'angle': 123.456 },
            { 'position': [100, 100], 'shape': { 'type': 'circle', 'radius': 5 }, 'mask': 2 },
            { 'fill': 'red', 'field': { 'flow': [9, 0] } }],
        'grids': [{ 'body': { 'position': [2, 200], 'shape': { 'type': 'circle', 'radius': 9 } },
            'rows': 3, 'spacing': [0, 20] }],
        'springs': [{ 'a': 'ball', 'b': [0, 0], 'duration': 300 }],
        'joints': [{ 'type': 'hinge', 'a': '#3', 'b': [300, 390], 'limits': [0, 45] },
            { 'type': 'slider', 'a': '#4', 'b': [100, 100], 'limits': [0, 45] }] }";
    let warnings = Source::new(text).check().unwrap();
    let expected = [
        ("gravity", "pixels"),
        ("bodies[0].angle", r#"write "90deg""#),
        ("bodies[1].bounce", "write 0.6"),
        ("bodies[5].shape", "touches nothing"),
        ("bodies[5].field.flow", "without drag"),
        ("springs[0].duration", "write 0.3"),
        ("joints[0].limits", r#"write "45deg""#),
        ("bodies[1].position", r#"inside "block""#),
        ("bodies[2].position", "inside the bottom wall"),
        ("grids[0].body.position", "inside the left wall"),
    ];
    assert_eq!(
        warnings.iter().map(|warning| warning.field()).collect::<Vec<_>>(),
        expected.map(|(field, _)| field)
    );
    for (warning, (_, words)) in warnings.iter().zip(expected) {
        assert!(warning.to_string().contains(words) && warning.location().is_some(), "{warning}");
    }
    assert_eq!(check(&value(text)).unwrap().len(), warnings.len());
}
