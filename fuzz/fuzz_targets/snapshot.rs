//! Any bytes give an error, or a world or scene that steps. Checksums are repaired first, or no mutation
//! would get past them; `examples/seeds.rs` checks that the repair still fits the formats.

#![no_main]

mod seal;

use hazumi::World;
use hazumi_scene::Scene;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    seal::seal(&mut bytes);
    if let Ok(mut world) = World::restore(&bytes) {
        (0..3).for_each(|_| world.step());
        World::restore(&world.snapshot()).expect("a restored world can be saved again");
    }
    if let Ok(mut scene) = Scene::restore(&bytes) {
        (0..3).for_each(|_| scene.step());
        Scene::restore(&scene.snapshot()).expect("a restored scene can be saved again");
    }
});
