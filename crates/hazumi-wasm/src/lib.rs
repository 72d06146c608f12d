//! The binding behind the npm package. It is private: `web/src` is its only caller, and the public API.
//!
//! Nothing here decides anything. Definitions cross as bytes (`hazumi_scene::codec`), results as arrays of numbers, and
//! ids as single numbers (`key`). JavaScript is never called back, so no handler can meet a world in mid-step.

#![allow(missing_docs, reason = "each export is documented by the TypeScript method that wraps it")]

mod body;
mod checkpoint;
mod drawing;
mod error;
mod future;
mod gameplay;
mod input;
mod items;
mod joints;
mod key;
mod memory;
mod queries;
mod report;
mod traps;
mod world;

use hazumi::Clock;
use hazumi_scene::Scene;
use wasm_bindgen::prelude::*;

/// A live scene and its clock.
#[wasm_bindgen]
pub struct Core {
    scene: Scene,
    clock: Clock,
    /// The events to report, a bit for each `report::Record`.
    listening: u32,
}
