//! Seeded damage to a scene that uses every key: the readers answer, and never panic.

use hazumi_scene::{Scene, Source, Value};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::{EVERYTHING, load, run, value};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Values of every type, and at every edge.
pub fn odd_values() -> Vec<Value> {
    let text = "[null, true, false, 0, -1, 1, 0.5, 1e-300, 1e9, -1e300, 4294967296, '', 'x', 'pointer', '#0', 'cat',
        '7deg', 'red', 'fixed', 'weld', 'chain', [], [0], [0, 0], [1, -1], [1e12, 1e12], ['a', 'b'], [[0, 0], [0, 0]],
        {}, [{}], { 'type': 'plane' }, { 'speed': 1 }]";
    value(text).as_array().unwrap().to_vec()
}

/// Calls `change` on the value that comes `skip` after `root` in reading order. False if there are too few.
pub fn change_nth(root: &mut Value, skip: &mut usize, change: &mut dyn FnMut(&mut Value)) -> bool {
    if *skip == 0 {
        change(root);
        return true;
    }
    *skip -= 1;
    match root {
        Value::Array(items) => items.iter_mut().any(|item| change_nth(item, skip, change)),
        Value::Object(entries) => entries.iter_mut().any(|(_, item)| change_nth(item, skip, change)),
        _ => false,
    }
}

pub fn count_values(root: &Value) -> usize {
    let mut left = usize::MAX;
    change_nth(&mut root.clone(), &mut left, &mut |_| {});
    usize::MAX - left
}

/// Whatever is accepted must run, save and restore.
fn exercise(mut scene: Scene) {
    scene.set_down(true);
    scene.set_key("KeyA", true);
    run(&mut scene, 2);
    Scene::from_value(&scene.to_value())
        .unwrap_or_else(|problem| panic!("a saved scene is refused: {problem}"));
    assert!(Scene::restore(&scene.snapshot()).unwrap().snapshot() == scene.snapshot());
}

/// The same sum as the snapshot's own, so that damage gets past it to the reader behind.
fn reseal(bytes: &mut [u8]) {
    let (header, rest) = bytes.split_at_mut(28);
    let sum = rest.chunks(8).fold(rest.len() as u64, |sum, chunk| {
        let word = chunk.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte));
        (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    });
    header[20..].copy_from_slice(&sum.to_le_bytes());
}

#[test]
fn resealing_matches_the_real_checksum() {
    let mut bytes = load(EVERYTHING).snapshot();
    bytes[20..28].fill(0);
    reseal(&mut bytes);
    assert!(Scene::restore(&bytes).is_ok());
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn damaged_text(edits in prop::collection::vec((any::<Index>(), 0..4usize, r#"[\]\[{}",:\\/*'0-9eu.\-猫\x00\r]{0,3}"#), 1..3)) {
        let mut bytes = EVERYTHING.as_bytes().to_vec();
        for (at, cut, new) in edits {
            let at = at.index(bytes.len() - cut);
            bytes.splice(at..at + cut, new.bytes());
        }
        match Source::decode(bytes).and_then(|source| source.check()) {
            Ok(warnings) => prop_assert!(warnings.iter().all(|warning| warning.location().is_some())),
            Err(problem) => prop_assert!(problem.location().is_some() && !problem.to_string().contains(char::is_control)),
        }
    }

    #[test]
    fn odd_values_anywhere(at in any::<Index>(), new in prop::sample::select(odd_values())) {
        let mut file = value(EVERYTHING);
        let mut skip = at.index(count_values(&file));
        change_nth(&mut file, &mut skip, &mut |old| *old = new.clone());
        match Scene::from_value(&file) {
            Ok(scene) => exercise(scene),
            Err(problem) => prop_assert!(at.index(count_values(&file)) == 0 || !problem.field().is_empty(), "{problem}"),
        }
    }

    #[test]
    fn damaged_snapshots(at in any::<Index>(), new in any::<u8>()) {
        let mut bytes = load(EVERYTHING).snapshot();
        // The engine's own bytes come first, and have their own checksum and tests.
        let start = 28 + load(EVERYTHING).world().snapshot().len();
        let at = start + at.index(bytes.len() - start);
        bytes[at] = new;
        reseal(&mut bytes);
        match Scene::restore(&bytes) {
            Ok(mut scene) => {
                run(&mut scene, 2);
                prop_assert_eq!(scene.world().steps(), 2);
            }
            Err(problem) => prop_assert!(problem.to_string().contains("damaged"), "{problem}"),
        }
    }
}
