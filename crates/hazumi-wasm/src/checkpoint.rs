//! Checkpoints.

use hazumi_scene::SceneCheckpoint;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::key::Key;

#[wasm_bindgen]
#[derive(Default)]
pub struct Saved(SceneCheckpoint);

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = newSaved)]
    pub fn new_saved() -> Saved {
        Saved::default()
    }

    pub fn save(&mut self, into: &mut Saved) {
        self.scene.checkpoint_into(&mut into.0);
    }

    /// The bodies that it has added, removed or changed.
    pub fn rewind(&mut self, saved: &Saved) -> Vec<f64> {
        self.scene.rewind(&saved.0).into_iter().map(Key::key).collect()
    }
}
