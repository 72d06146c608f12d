//! Fills `corpus/` with valid inputs to start from.

#[path = "../fuzz_targets/seal.rs"]
mod seal;

use std::error::Error;
use std::path::Path;
use std::{fs, io};

use hazumi_scene::builtin;

const PATHS: [&str; 3] = [
    "M0 0L80 10H120V60l-20 5h-9v9z",
    "M0,40C50 80 150 80 200 0S300-20 320 40Q340 80 360 40T400 40",
    "m10 10a30 20 15 1 0 40 5A9 9 0 011e2.5c1 2 3 4 5 6s1 2 3 4q1 2 3 4t5 6Z",
];
/// Longer inputs slow the fuzzer more than they teach it.
const LONGEST: usize = 20_000;

fn write(target: &str, name: &str, bytes: &[u8]) -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder)?;
    if bytes.len() <= LONGEST { fs::write(folder.join(name), bytes) } else { Ok(()) }
}

fn main() -> Result<(), Box<dyn Error>> {
    for (index, data) in PATHS.iter().enumerate() {
        write("path", &index.to_string(), data.as_bytes())?;
    }
    // Between them, these use every key, shape and joint.
    write("scene", "all", include_bytes!("../../crates/hazumi-scene/tests/data/version-1.json"))?;
    write(
        "snapshot",
        "all-scene",
        include_bytes!("../../crates/hazumi-scene/tests/data/version-1.snapshot"),
    )?;
    write("scene", "all-2", include_bytes!("../../crates/hazumi-scene/tests/data/version-2.json"))?;
    write("snapshot", "all-2", include_bytes!("../../crates/hazumi-scene/tests/data/version-2.snapshot"))?;
    write("snapshot", "all-world", include_bytes!("../../crates/hazumi/tests/fixtures/version-1.snapshot"))?;
    for name in builtin::NAMES {
        let source = builtin::source(name).ok_or("no such scene")?;
        write("scene", name, source.text().as_bytes())?;
        let mut scene = source.load()?;
        (0..60).for_each(|_| scene.step());
        for (kind, snapshot) in [("scene", scene.snapshot()), ("world", scene.world().snapshot())] {
            let mut sealed = snapshot.clone();
            seal::seal(&mut sealed);
            assert!(sealed == snapshot, "seal.rs no longer fits the {kind} snapshot's format");
            write("snapshot", &format!("{name}-{kind}"), &snapshot)?;
        }
    }
    Ok(())
}
