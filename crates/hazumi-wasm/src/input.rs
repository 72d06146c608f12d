//! The pointer, further fingers, and keys.

use hazumi::Vec2;
use hazumi_scene::Value;
use hazumi_scene::codec::encode;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::error::Result;
use crate::key::Key;

#[wasm_bindgen]
impl Core {
    /// The pointer's position, whether it is down, and the keys held.
    pub fn input(&self) -> Vec<u8> {
        let input = self.scene.input();
        let keys = input.keys.iter().map(|key| key.as_str().into()).collect();
        encode(&Value::Array(vec![
            self.scene.world().pointer().into(),
            input.down.into(),
            Value::Array(keys),
        ]))
    }

    #[wasm_bindgen(js_name = setPointer)]
    pub fn set_pointer(&mut self, x: f64, y: f64, down: bool) -> Result<()> {
        self.scene.set_pointer(Vec2::new(x, y))?;
        self.scene.set_down(down);
        Ok(())
    }

    #[wasm_bindgen(js_name = setFinger)]
    pub fn set_finger(&mut self, finger: u32, x: f64, y: f64) -> Result<()> {
        Ok(self.scene.set_finger(finger, Some(Vec2::new(x, y)))?)
    }

    #[wasm_bindgen(js_name = liftFinger)]
    pub fn lift_finger(&mut self, finger: u32) -> Result<()> {
        Ok(self.scene.set_finger(finger, None)?)
    }

    #[wasm_bindgen(js_name = setKey)]
    pub fn set_key(&mut self, code: &str, held: bool) {
        self.scene.set_key(code, held);
    }

    #[wasm_bindgen(js_name = draggableAt)]
    pub fn draggable_at(&self, x: f64, y: f64) -> Option<f64> {
        self.scene.draggable_at(Vec2::new(x, y)).map(Key::key)
    }

    #[wasm_bindgen(js_name = usesKey)]
    pub fn uses_key(&self, code: &str) -> bool {
        self.scene.uses_key(code)
    }

    #[wasm_bindgen(getter = usesPointer)]
    pub fn uses_pointer(&self) -> bool {
        self.scene.uses_pointer()
    }
}
