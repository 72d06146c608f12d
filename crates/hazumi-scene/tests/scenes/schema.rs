//! The JSON Schema says what the validator does.

use std::collections::BTreeSet;

use hazumi_scene::{KEYS, SCHEMA, Scene, Value, builtin};

use crate::mutation::{change_nth, count_values, odd_values};
use crate::{EVERYTHING, value};

fn schema_check() -> impl Fn(&Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:scene", serde_json::from_str(SCHEMA).unwrap()).unwrap();
    let index = compiler.compile("urn:scene", &mut schemas).unwrap();
    move |file| {
        schemas.validate(&serde_json::from_str(&file.to_json()).unwrap(), index).map_err(|e| format!("{e:#}"))
    }
}

fn entries(value: &Value) -> &[(String, Value)] {
    if let Value::Object(entries) = value { entries } else { &[] }
}

/// The `properties` of the scene, and of each kind of object in it.
fn tables(schema: &Value) -> impl Iterator<Item = &[(String, Value)]> {
    let objects =
        entries(schema.get("definitions").unwrap()).iter().map(|(_, object)| object).chain([schema]);
    objects
        .filter(|object| object.get("additionalProperties").is_some())
        .map(|o| entries(o.get("properties").unwrap()))
}

#[test]
fn valid_scenes_and_their_saved_forms_pass() {
    let check = schema_check();
    let files = builtin::NAMES.iter().map(|name| builtin::source(name).unwrap().value().unwrap());
    files.for_each(|file| check(&file).unwrap());
    check(&value(EVERYTHING)).unwrap();
    check(&Scene::from_value(&value(EVERYTHING)).unwrap().to_value()).unwrap();
}

#[test]
fn the_manual_has_every_key_and_its_examples_are_sound() {
    let read = |page| {
        std::fs::read_to_string(format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let manual = ["scenes", "gameplay", "platformer", "tiles"].map(read).concat();
    for (key, _) in tables(&value(SCHEMA)).flatten() {
        assert!(manual.contains(&format!("`{key}`")) || manual.contains(&format!("\"{key}\"")), "{key}");
    }
    let examples: Vec<&str> =
        manual.split("```json").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        assert_eq!(hazumi_scene::check(&value(example)), Ok(Vec::new()), "{example}");
    }
}

#[test]
fn both_have_the_same_keys_and_each_is_described() {
    let (schema, file) = (value(SCHEMA), value(EVERYTHING));
    // The validator lists an object's keys when it meets one that is like none of them.
    let of_validator = (0..count_values(&file)).filter_map(|mut skip| {
        let (mut file, mut is_object) = (file.clone(), false);
        change_nth(&mut file, &mut skip, &mut |object| {
            if let Value::Object(entries) = object {
                entries.push(("qqqqqqqq".into(), true.into()));
                is_object = true;
            }
        });
        let problem = is_object.then(|| Scene::from_value(&file).err())??;
        Some(problem.fix()?.split('"').skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>())
    });
    let of_schema = tables(&schema).map(|table| table.iter().map(|(key, _)| key.clone()).collect());
    assert_eq!(of_validator.collect::<BTreeSet<_>>(), of_schema.collect());

    for (key, property) in tables(&schema).flatten() {
        assert!(property.get("description").or(property.get("$ref")).is_some(), "{key}");
        if key == "key" {
            assert_eq!(
                property.get("enum"),
                Some(
                    &KEYS.iter().map(|key| Value::from(*key)).chain([Value::Null]).collect::<Vec<_>>().into()
                )
            );
        }
    }
}

#[test]
fn both_have_the_same_defaults() {
    let schema = value(SCHEMA);
    let definitions = schema.get("definitions").unwrap();
    for (definition, frame) in [
        (&schema, "{ @ }"),
        (definitions.get("body").unwrap(), "{ 'bodies': [{ @ }] }"),
        (definitions.get("emitter").unwrap(), "{ 'emitters': [{ 'body': {}, @ }] }"),
        (definitions.get("grid").unwrap(), "{ 'grids': [{ 'body': {}, 'spacing': [9, 9], @ }] }"),
        (
            definitions.get("joint").unwrap(),
            "{ 'bodies': [{}], 'joints': [{ 'type': 'hinge', 'a': '#0', 'b': [0, 0], @ }] }",
        ),
    ] {
        let saved = |keys: &str| crate::load(&frame.replace('@', keys)).to_value();
        for (key, property) in entries(definition.get("properties").unwrap()) {
            let shared = property.get("$ref").and_then(|_| definitions.get(key));
            // These two remember having been given, so they are saved even at their defaults.
            if let Some(default) =
                shared.unwrap_or(property).get("default").filter(|_| key != "size" && key != "lineWidth")
            {
                assert_eq!(saved(&format!("'{key}': {}", default.to_json())), saved(""), "{key}");
            }
        }
    }
}

#[test]
fn both_take_null_for_the_same_keys() {
    let (check, file) = (schema_check(), value(EVERYTHING));
    let mut taken = 0;
    for index in 0..count_values(&file) {
        let mut file = file.clone();
        change_nth(&mut file, &mut index.clone(), &mut |old| *old = Value::Null);
        match Scene::from_value(&file) {
            Ok(_) => taken += check(&file).map(|()| 1).unwrap(),
            Err(problem) => assert!(problem.reason() != "is missing" || check(&file).is_err(), "{problem}"),
        }
    }
    assert!(taken > 100, "{taken}");
}

#[test]
fn both_count_null_as_absent_where_keys_exclude_each_other() {
    let check = schema_check();
    for (list, item, is_valid) in [
        ("bodies", "'shape': null, 'shapes': []", true),
        ("bodies", "'shape': { 'type': 'circle', 'radius': 1 }, 'shapes': []", false),
        ("springs", "'a': 'x', 'b': [0, 0], 'frequency': null, 'duration': 1", true),
        ("springs", "'a': 'x', 'b': [0, 0], 'frequency': 1, 'duration': 1", false),
        ("controls", "'on': 'press', 'key': null, 'body': 'x', 'spin': 1, 'joint': null", true),
        ("controls", "'on': 'press', 'body': 'x', 'spin': null", false),
        ("controls", "'on': 'press', 'body': 'x', 'spin': 1, 'motorSpeed': 1", false),
    ] {
        let others = if list == "bodies" { "" } else { "'bodies': [{ 'name': 'x' }]," };
        let file = value(&format!("{{ {others} '{list}': [{{ {item} }}] }}"));
        assert_eq!([check(&file).is_ok(), Scene::from_value(&file).is_ok()], [is_valid; 2], "{item}");
    }
}

#[test]
fn editors_are_told_of_comments_commas_and_css_colours() {
    for key in ["allowComments", "allowTrailingCommas"] {
        assert_eq!(value(SCHEMA).get(key), Some(&true.into()));
    }
    for colour in ["oklch(63.7% 0.237 25.331)", "color(display-p3 1 0 0)", "red "] {
        schema_check()(&value(&format!("{{ 'background': '{colour}' }}"))).unwrap();
    }
}

/// The validator also knows of geometry and names, which a schema can't.
#[test]
fn both_refuse_the_same_mistakes_of_type_and_range() {
    let (check, file, odd) = (schema_check(), value(EVERYTHING), odd_values());
    let odd = &odd[1..];
    for index in 0..count_values(&file) {
        for new in [&odd[index % odd.len()], &odd[index * 7 % 11]] {
            let mut file = file.clone();
            change_nth(&mut file, &mut index.clone(), &mut |old| *old = new.clone());
            match (check(&file), Scene::from_value(&file)) {
                (Err(error), Ok(_)) => panic!("only the schema refuses {new:?}: {error}"),
                (Ok(()), Err(problem)) => {
                    let of_form = [
                        "must be a ",
                        "must be an ",
                        "must be true",
                        "must be \"",
                        "is not a key",
                        "is missing",
                    ];
                    let is_colour_name =
                        problem.reason().starts_with("must be a colour") && new.as_str().is_some();
                    let is_of_form = of_form.iter().any(|words| problem.reason().starts_with(words));
                    assert!(!is_of_form || is_colour_name, "only the validator refuses {new:?}: {problem}");
                }
                _ => {}
            }
        }
    }
}
