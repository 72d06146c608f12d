//! `predict` and `aim`. `future.ts` reads the numbers.

use hazumi::{AimDef, PredictDef, Vec2};
use hazumi_scene::codec::decode;
use hazumi_scene::{Problem, Value, read_angle, read_point};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::error::Result;
use crate::key::Key;
use crate::queries::{flag, optional, point};

pub fn number(value: &Value) -> hazumi_scene::Result<f64> {
    value.as_f64().ok_or_else(|| Problem::new("must be a number"))
}

pub fn count(value: &Value) -> hazumi_scene::Result<u32> {
    let whole = value.as_f64().filter(|number| f64::from(*number as u32) == *number);
    whole.map(|number| number as u32).ok_or_else(|| Problem::new("must be a whole number, 0 or more"))
}

fn range(value: &Value) -> hazumi_scene::Result<[Vec2; 2]> {
    Ok([point(value, "from")?, point(value, "to")?])
}

#[wasm_bindgen]
impl Core {
    /// The lengths of the three lists, then the path, the hits and the sensors.
    pub fn predict(&self, key: f64, options: &[u8]) -> Result<Vec<f64>> {
        let options = &decode(options)?;
        let mut def = PredictDef::default();
        def.seconds = optional(options, "seconds", number)?.unwrap_or(def.seconds);
        def.position = optional(options, "position", read_point)?;
        def.velocity = optional(options, "velocity", read_point)?;
        def.spin = optional(options, "spin", read_angle)?;
        def.jump = optional(options, "jump", flag)?.unwrap_or(def.jump);
        def.max_hits = optional(options, "maxHits", count)?;
        let future = self.scene.world().predict(Key::from_key(key), &def)?;

        let mut numbers =
            [future.path.len(), future.hits.len(), future.sensors.len()].map(|n| n as f64).to_vec();
        for point in &future.path {
            numbers.extend([point.x, point.y]);
        }
        for hit in &future.hits {
            numbers.extend([hit.other.key(), hit.time, hit.position.x, hit.position.y]);
            numbers.extend([hit.point.x, hit.point.y, hit.normal.x, hit.normal.y]);
            numbers.push(hit.speed);
        }
        for entry in &future.sensors {
            numbers.extend([entry.sensor.key(), entry.time]);
        }
        Ok(numbers)
    }

    /// The launch's position, velocity and time.
    pub fn aim(&self, key: f64, target: f64, options: &[u8]) -> Result<Option<Vec<f64>>> {
        let options = &decode(options)?;
        let mut def = AimDef::new(Key::from_key(target));
        def.position = optional(options, "position", range)?;
        def.velocity = optional(options, "velocity", range)?;
        def.seconds = optional(options, "seconds", number)?.unwrap_or(def.seconds);
        def.tries = optional(options, "tries", count)?.unwrap_or(def.tries);
        def.on_entry = optional(options, "onEntry", flag)?.unwrap_or(def.on_entry);
        let launch = self.scene.world().aim(Key::from_key(key), &def)?;
        Ok(launch.map(|it| vec![it.position.x, it.position.y, it.velocity.x, it.velocity.y, it.time]))
    }
}
