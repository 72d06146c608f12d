//! Calls that follow joints: a swipe across them, and a teleport with them.

use hazumi::Pose;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::error::Result;
use crate::key::Key;

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = queryJoints)]
    pub fn query_joints(&self, from_x: f64, from_y: f64, to_x: f64, to_y: f64) -> Result<Vec<f64>> {
        let joints = self.scene.world().query_joints([from_x, from_y], [to_x, to_y])?;
        Ok(joints.into_iter().map(Key::key).collect())
    }

    /// Returns the bodies that have moved.
    pub fn teleport(&mut self, key: f64, x: f64, y: f64, angle: f64) -> Result<Vec<f64>> {
        let moved =
            self.scene.world_mut().body_mut(Key::from_key(key))?.teleport(Pose::new([x, y], angle))?;
        Ok(moved.into_iter().map(Key::key).collect())
    }
}
