//! Making, stepping, timing and saving a world.

use hazumi::Clock;
use hazumi_scene::codec::{decode, decode_scene, encode};
use hazumi_scene::{Scene, Value};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::error::Result;
use crate::memory::make_room;

impl Core {
    fn new(scene: Scene) -> Result<Self> {
        let clock = Clock::new(scene.world().settings().step_rate)?;
        Ok(Self { scene, clock, listening: 0 })
    }
}

#[wasm_bindgen]
impl Core {
    pub fn load(scene: &[u8]) -> Result<Self> {
        make_room(scene);
        Self::new(decode_scene(scene)?)
    }

    pub fn restore(snapshot: &[u8]) -> Result<Self> {
        make_room(snapshot);
        Self::new(Scene::restore(snapshot)?)
    }

    /// Each warning's message and field.
    pub fn check(scene: &[u8]) -> Result<Vec<u8>> {
        let warnings = hazumi_scene::check(&decode(scene)?)?;
        let pairs = warnings.iter().map(|it| vec![Value::String(it.to_string()), Value::String(it.field())]);
        Ok(encode(&Value::Array(pairs.map(Value::Array).collect())))
    }

    /// Takes another's scene, and keeps its own clock.
    pub fn replace(&mut self, other: Self) {
        self.scene = other.scene;
        self.listening = 0;
    }

    pub fn snapshot(&self) -> Vec<u8> {
        self.scene.snapshot()
    }

    #[wasm_bindgen(js_name = stateHash)]
    pub fn state_hash(&self, with_data: bool) -> u64 {
        if with_data { self.scene.state_hash_with_data() } else { self.scene.world().state_hash() }
    }

    pub fn data(&self) -> Vec<u8> {
        encode(self.scene.own_data().unwrap_or(&Value::Null))
    }

    #[wasm_bindgen(js_name = toScene)]
    pub fn to_scene(&self) -> Vec<u8> {
        encode(&self.scene.to_value())
    }

    pub fn settings(&self) -> Vec<u8> {
        encode(&self.scene.settings_value())
    }

    #[wasm_bindgen(js_name = patchSettings)]
    pub fn patch_settings(&mut self, changes: &[u8]) -> Result<()> {
        Ok(self.scene.patch_settings(&decode(changes)?)?)
    }

    pub fn gravity(&self) -> Vec<f64> {
        let gravity = self.scene.world().settings().gravity;
        vec![gravity.x, gravity.y]
    }

    pub fn size(&self) -> Option<Vec<f64>> {
        let size = self.scene.size();
        self.scene.has_size().then(|| vec![size.x, size.y])
    }

    /// Returns whether there is anything to `report`.
    pub fn step(&mut self) -> bool {
        self.scene.step();
        let scene = &self.scene;
        [scene.added(), scene.removed(), scene.moved()].iter().any(|bodies| !bodies.is_empty())
            || (self.listening != 0 && !scene.world().events().is_empty())
    }

    /// The steps that are due.
    pub fn advance(&mut self, seconds: f64) -> Result<u32> {
        if self.clock.step_rate() != self.step_rate() {
            self.clock.set_step_rate(self.step_rate())?;
        }
        Ok(self.clock.advance(seconds))
    }

    #[wasm_bindgen(getter)]
    pub fn blend(&self) -> f64 {
        self.clock.blend()
    }

    #[wasm_bindgen(getter)]
    pub fn paused(&self) -> bool {
        self.clock.is_paused()
    }

    #[wasm_bindgen(setter)]
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.set_paused(paused);
    }

    #[wasm_bindgen(getter = timeScale)]
    pub fn time_scale(&self) -> f64 {
        self.clock.time_scale()
    }

    #[wasm_bindgen(setter = timeScale)]
    pub fn set_time_scale(&mut self, time_scale: f64) -> Result<()> {
        Ok(self.clock.set_time_scale(time_scale)?)
    }

    #[wasm_bindgen(getter = stepRate)]
    pub fn step_rate(&self) -> f64 {
        self.scene.world().settings().step_rate
    }

    #[wasm_bindgen(getter)]
    pub fn steps(&self) -> f64 {
        self.scene.world().steps() as f64
    }

    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.scene.world().time()
    }

    #[wasm_bindgen(getter = isAtRest)]
    pub fn is_at_rest(&self) -> bool {
        self.scene.is_at_rest()
    }

    #[wasm_bindgen(getter = bodyCount)]
    pub fn body_count(&self) -> usize {
        self.scene.world().body_count()
    }
}
