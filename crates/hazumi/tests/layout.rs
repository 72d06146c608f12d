//! The engine's imports point one way: towards `base`, and from a stage of the step only to those before it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 6] = ["base", "motion", "geometry", "model", "step", "world"];
const STAGES: [&str; 11] = [
    "context",
    "trajectory",
    "broad_phase",
    "narrow_phase",
    "solver",
    "continuous",
    "sensors",
    "energy_clamp",
    "reports",
    "sleep",
    "classic",
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The code of each file in a module, without comments and unit tests.
fn files(module: &Path) -> Vec<(PathBuf, String)> {
    let file = module.with_extension("rs");
    let mut found = Vec::new();
    if let Ok(text) = std::fs::read_to_string(&file) {
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        found.push((file, code.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join(" ")));
    }
    let entries = std::fs::read_dir(module).into_iter().flatten();
    let mut children: Vec<_> = entries.map(|entry| entry.unwrap().path().with_extension("")).collect();
    children.sort();
    children.dedup();
    found.extend(children.iter().filter(|child| !child.ends_with("tests")).flat_map(|child| files(child)));
    found
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The names that follow `prefix`, alone or in braces.
fn named<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).flat_map(|rest| {
        let list = rest.strip_prefix('{').and_then(|rest| rest.split('}').next());
        words(list.unwrap_or(rest)).take(if list.is_some() { usize::MAX } else { 1 })
    })
}

#[test]
fn a_layer_imports_only_those_below_it() {
    // The crate's root gives public names a second path.
    let root = &files(&source().join("lib"))[0].1;
    let mut layer_of: BTreeMap<&str, usize> = LAYERS.into_iter().zip(0..).collect();
    for export in root.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let layer = layer_of[words(export).next().unwrap()];
        layer_of.extend(words(export).skip(1).map(|name| (name, layer)));
    }
    for (layer, name) in LAYERS.into_iter().enumerate() {
        let files = files(&source().join(name));
        assert!(!files.is_empty(), "{name} is empty");
        for (path, code) in files {
            for used in named(&code, "crate::") {
                assert!(layer_of.get(used).is_some_and(|&other| other <= layer), "{path:?} uses {used}");
            }
        }
    }
    assert_eq!(std::fs::read_dir(source()).unwrap().count(), LAYERS.len() + 1);
}

#[test]
fn a_stage_imports_only_those_before_it_and_never_the_whole_model() {
    for (index, stage) in STAGES.into_iter().enumerate() {
        let files = files(&source().join("step").join(stage));
        assert!(!files.is_empty(), "{stage} is empty");
        for (path, code) in files {
            let mut used = named(&code, "step::").chain(named(&code, "super::"));
            assert_eq!(used.find(|used| STAGES[index + 1..].contains(used)), None, "{path:?}");
            assert_eq!(words(&code).find(|word| ["Model", "Pipeline"].contains(word)), None, "{path:?}");
        }
    }
}

#[test]
fn no_two_types_share_a_name() {
    let mut homes = BTreeMap::new();
    for (path, code) in files(&source()) {
        let words: Vec<_> = words(&code).collect();
        for pair in words.windows(2).filter(|pair| ["struct", "enum", "trait"].contains(&pair[0])) {
            if pair[1].starts_with(char::is_uppercase) {
                assert_eq!(homes.insert(pair[1].to_owned(), path.clone()), None, "{} in {path:?}", pair[1]);
            }
        }
    }
    assert!(homes.contains_key("World"));
}
