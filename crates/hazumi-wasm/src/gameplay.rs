//! What a body touches, explosions, characters and tiles. `touches.ts` reads the numbers.

use hazumi::{Explosion, PartRef, Surface, Vec2};
use hazumi_scene::codec::decode;
use hazumi_scene::{Problem, Value};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::error::Result;
use crate::future::{count, number};
use crate::key::Key;
use crate::queries::{filter, optional, point};

/// Two parts' indices, and then the column and row of whichever is a tile, or -1.
pub fn part_numbers([first, second]: [PartRef; 2]) -> [f64; 4] {
    let [column, row] = first.cell.or(second.cell).map_or([-1.0; 2], |cell| cell.map(f64::from));
    [first.index.into(), second.index.into(), column, row]
}

/// A body, a point, a normal, a distance or force, and [`part_numbers`].
pub fn touch_numbers(body: impl Key, [point, normal]: [Vec2; 2], size: f64, parts: [PartRef; 2]) -> Vec<f64> {
    let mut numbers = vec![body.key(), point.x, point.y, normal.x, normal.y, size];
    numbers.extend(part_numbers(parts));
    numbers
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = contactsOf)]
    pub fn contacts_of(&self, key: f64) -> Result<Vec<f64>> {
        let mut numbers = Vec::new();
        for it in self.scene.world().contacts_of(Key::from_key(key))? {
            numbers.extend(touch_numbers(
                it.other,
                [it.point, it.normal],
                it.force,
                [it.other_part, it.part],
            ));
        }
        Ok(numbers)
    }

    /// A character's ground, or its wall.
    pub fn surface(&self, key: f64, is_wall: bool) -> Result<Option<Vec<f64>>> {
        let body = self.body(key)?;
        let numbers = |it: Surface| touch_numbers(it.body, [it.point, it.normal], 0.0, [it.part; 2]);
        Ok(if is_wall { body.wall() } else { body.ground() }.map(numbers))
    }

    pub fn inside(&self, key: f64, part: Option<u32>) -> Result<Vec<f64>> {
        Ok(self.scene.world().inside(Key::from_key(key), part)?.into_iter().map(Key::key).collect())
    }

    pub fn ignore(&mut self, key: f64, other: f64, seconds: Option<f64>) -> Result<()> {
        Ok(self.scene.world_mut().body_mut(Key::from_key(key))?.ignore(Key::from_key(other), seconds)?)
    }

    /// Three numbers for each body that it pushes: that body, and the impulse.
    pub fn explode(&mut self, arguments: &[u8]) -> Result<Vec<f64>> {
        let arguments = &decode(arguments)?;
        let needed =
            |key| optional(arguments, key, number)?.ok_or_else(|| Problem::new("is missing").at_key(key));
        let blast = Explosion::new(point(arguments, "position")?, needed("radius")?, needed("speed")?);
        let pushed = self.scene.world_mut().explode(blast, &filter(arguments)?)?;
        Ok(pushed.into_iter().flat_map(|(body, impulse)| [body.key(), impulse.x, impulse.y]).collect())
    }

    #[wasm_bindgen(js_name = isStill)]
    pub fn is_still(&self, tag: Option<String>, speed: f64) -> Result<bool> {
        Ok(self.scene.world().is_still(tag.as_deref(), speed)?)
    }

    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&mut self, key: f64, column: f64, row: f64, kind: &str) -> Result<()> {
        let place = |key, place: f64| count(&Value::Number(place)).map_err(|problem| problem.at_key(key));
        let kind = kind.parse().map_err(|_| Problem::new("must be one character").at_key("kind"))?;
        let mut map = self.scene.world_mut().body_mut(Key::from_key(key))?;
        Ok(map.set_tile(place("column", column)?, place("row", row)?, kind)?)
    }

    pub fn tile(&self, key: f64, column: f64, row: f64) -> Result<Option<String>> {
        let [column, row] = [column, row].map(|place| count(&Value::Number(place)).unwrap_or(u32::MAX));
        Ok(self.body(key)?.tiles().and_then(|tiles| tiles.get(column, row)).map(String::from))
    }

    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(&self, key: f64, x: f64, y: f64) -> Result<Option<Vec<f64>>> {
        Ok(self.body(key)?.cell_at([x, y]).map(|cell| cell.map(f64::from).to_vec()))
    }
}
