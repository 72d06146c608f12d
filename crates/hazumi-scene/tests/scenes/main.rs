//! The scene format and the live scene, through the public API. One binary, so that it links once.

mod bad_values;
mod builtin;
mod editing;
mod gameplay;
mod input;
mod joint_keys;
mod limits;
mod motion;
mod mutation;
mod pinned;
mod repeats;
mod saving;
mod schema;
mod text;

use hazumi::{Body, Vec2};
use hazumi_scene::{Problem, Scene, Source, Value};

/// Uses every key of the format.
const EVERYTHING: &str = include_str!("../data/version-2.json");

/// Tests write `'` for `"`, which the reader accepts too.
fn value(text: &str) -> Value {
    Source::new(text).value().unwrap_or_else(|problem| panic!("{problem}"))
}

fn load(text: &str) -> Scene {
    Source::new(text).load().unwrap_or_else(|problem| panic!("{problem}"))
}

fn refusal(text: &str) -> Problem {
    Source::new(text).load().expect_err(text)
}

fn run(scene: &mut Scene, steps: u32) {
    (0..steps).for_each(|_| scene.step());
}

fn body<'a>(scene: &'a Scene, name: &str) -> Body<'a> {
    scene.world().body(scene.body(name).unwrap()).unwrap()
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f64; 2], tolerance: f64) {
    assert!(found.distance(expected.into()) <= tolerance, "{found:?} is not {expected:?}");
}
