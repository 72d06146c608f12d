//! Runs every built-in scene natively, for the test that WebAssembly gives the same bits.
//!
//! `native_snapshots FOLDER STEPS` writes `NAME.half` and `NAME.end`, snapshots after half the steps and
//! after all of them, and `NAME.hash`. Given a `NAME` as well, it runs only the snapshot `NAME.start`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use hazumi::Vec2;
use hazumi_scene::{Scene, builtin};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("give a folder")?);
    let steps: u32 = arguments.next().ok_or("give a number of steps")?.parse()?;
    let given = arguments.next();
    for name in given.as_deref().map_or(builtin::NAMES.to_vec(), |name| vec![name]) {
        let mut scene = match builtin::source(name) {
            Some(source) => source.load()?,
            None => Scene::restore(&fs::read(folder.join(format!("{name}.start")))?)?,
        };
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
