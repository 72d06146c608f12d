//! Runs every built-in scene natively, for the test that WebAssembly gives the same bits.
//!
//! `native_snapshots FOLDER STEPS` writes `NAME.half` and `NAME.end`, snapshots after half the steps and
//! after all of them, and `NAME.hash`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use hazumi::Vec2;
use hazumi_scene::builtin;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("give a folder")?);
    let steps: u32 = arguments.next().ok_or("give a number of steps")?.parse()?;
    for name in builtin::NAMES {
        let mut scene = builtin::source(name).ok_or("a listed scene is missing")?.load()?;
        for step in 0..steps {
            if step == steps / 2 {
                fs::write(folder.join(format!("{name}.half")), scene.snapshot())?;
            }
            // The same input as in `snapshots.test.ts`.
            scene.set_pointer(Vec2::new(f64::from(50 + step), f64::from(300 - step % 100)))?;
            scene.set_down(step % 60 >= 40);
            scene.step();
        }
        fs::write(folder.join(format!("{name}.end")), scene.snapshot())?;
        fs::write(folder.join(format!("{name}.hash")), format!("{:016x}", scene.world().state_hash()))?;
    }
    Ok(())
}
