//! Any text gives an error, or strokes that a ball can be swept against.

#![no_main]

use hazumi::{BodyDef, Shape, World};

libfuzzer_sys::fuzz_target!(|data: &str| {
    let mut world = World::default();
    if world.add(BodyDef::fixed(Shape::path(data))).is_err() {
        return;
    }
    Shape::path_strokes(data).expect("a path that collides can be drawn");
    let ball = world.add(BodyDef::dynamic(Shape::circle(5.0)).velocity([3000.0, 2000.0])).unwrap();
    (0..3).for_each(|_| world.step());
    assert!(world.body(ball).unwrap().position().length().is_finite());
});
