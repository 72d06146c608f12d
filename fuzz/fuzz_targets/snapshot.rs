//! Any bytes give an error, or a world or scene that steps. Checksums are repaired first, or no mutation
//! would get past them; `examples/seeds.rs` checks that the repair still fits the formats.

#![no_main]

mod seal;

use hazumi::{EventKinds, World};
use hazumi_scene::Scene;

fn check(world: &World) {
    world.contacts();
    for body in world.bodies() {
        let (pose, velocity) = (body.interpolated_pose(0.5), body.velocity());
        let numbers = [pose.position.x, pose.position.y, pose.angle, velocity.x, velocity.y, body.spin()];
        assert!(numbers.iter().all(|number| number.is_finite()), "{numbers:?}");
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    seal::seal(&mut bytes);
    if let Ok(mut world) = World::restore(&bytes) {
        world.listen(EventKinds::ALL);
        (0..3).for_each(|_| world.step());
        check(&world);
        let mut world = World::restore(&world.snapshot()).expect("a restored world can be saved again");
        for id in world.bodies().map(|body| body.id()).step_by(2).collect::<Vec<_>>() {
            world.remove(id).expect("a listed body can be removed");
        }
        world.step();
    }
    if let Ok(mut scene) = Scene::restore(&bytes) {
        (0..3).for_each(|_| scene.step());
        check(scene.world());
        scene.to_value();
        Scene::restore(&scene.snapshot()).expect("a restored scene can be saved again");
    }
});
