//! The state of each built-in scene after some steps is pinned, so that no result changes unnoticed on any machine.
//!
//! A change that is meant to alter results runs this test with `HAZUMI_REPIN=1`, and says why in its commit.

use hazumi_scene::builtin;

const PINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/pinned-hashes.txt");
const STEPS: u32 = 300;

#[test]
fn every_built_in_scene_reaches_its_pinned_state() {
    let line = |name: &&str| {
        let mut scene = builtin::source(name).unwrap().load().unwrap();
        crate::run(&mut scene, STEPS);
        format!("{name} {STEPS} {:016x}\n", scene.world().state_hash())
    };
    let found: String = builtin::NAMES.iter().map(line).collect();
    if std::env::var_os("HAZUMI_REPIN").is_some() {
        std::fs::write(PINS, &found).unwrap();
    }
    assert_eq!(found, std::fs::read_to_string(PINS).unwrap());
}
