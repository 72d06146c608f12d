//! Fields, filters, characters, tile maps and checkpoints, against mechanics. One binary, so that it links once.

mod bodies;
mod characters;
mod checkpoints;
mod contacts;
mod fields;
mod filters;
#[allow(dead_code, unused_imports, reason = "the tests of mechanics use the rest")]
#[path = "../mechanics/kit.rs"]
mod kit;
mod platforms;
mod tiles;

use kit::*;

const RATES: [f64; 4] = [20.0, 60.0, 144.0, 500.0];

/// The events of some steps.
fn events(world: &mut World, kinds: EventKinds, steps: u32) -> Vec<Event> {
    world.listen(kinds);
    let step = |_| {
        world.step();
        world.events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

fn map(rows: &[&str]) -> BodyDef {
    BodyDef::fixed(Shape::tiles(Tiles::new([32.0, 32.0], rows, Vec::new()).unwrap()))
}

/// A box, a capsule and a ball, each with its soles 16 px below its position.
fn figures() -> [Shape; 3] {
    [Shape::rect(20.0, 32.0), Shape::capsule([0.0, -6.0], [0.0, 6.0], 10.0), Shape::circle(16.0)]
}

/// A character with its soles at a point.
fn hero(shape: &Shape, x: f64, y: f64) -> BodyDef {
    loose(shape, [x, y - 16.0]).character(Character::default())
}

/// Runs a test for each figure at each step rate, and names those that fail.
#[track_caller]
fn for_each_hero(test: impl Fn(World, &Shape)) {
    let fails = |(rate, shape): &(f64, Shape)| {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test(game(G, *rate), shape))).is_err()
    };
    let failed: Vec<_> =
        RATES.into_iter().flat_map(|rate| figures().map(|shape| (rate, shape))).filter(fails).collect();
    assert!(failed.is_empty(), "{failed:?}");
}

fn wait(world: &mut World, seconds: f64) {
    world.run(world.steps_in(seconds));
}
