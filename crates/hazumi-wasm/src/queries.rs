//! Overlaps, casts and contacts. A query's arguments cross as one object.

use hazumi::{Bounds, CastHit, Filter, Part, Pose, Vec2};
use hazumi_scene::codec::decode;
use hazumi_scene::{Problem, Value, read_angle, read_mask, read_point, read_shape};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::error::Result;
use crate::gameplay::touch_numbers;
use crate::key::Key;

/// Reads one argument, unless it was left out, and names it in an error.
pub fn optional<T>(
    arguments: &Value,
    key: &str,
    read: fn(&Value) -> hazumi_scene::Result<T>,
) -> hazumi_scene::Result<Option<T>> {
    let value = arguments.get(key).filter(|value| !matches!(value, Value::Null));
    value.map(read).transpose().map_err(|problem| problem.at_key(key))
}

pub fn point(arguments: &Value, key: &str) -> hazumi_scene::Result<Vec2> {
    read_point(arguments.get(key).unwrap_or(&Value::Null)).map_err(|problem| problem.at_key(key))
}

pub fn flag(value: &Value) -> hazumi_scene::Result<bool> {
    value.as_bool().ok_or_else(|| Problem::new("must be true or false"))
}

pub fn filter(arguments: &Value) -> Result<Filter> {
    let mut filter = Filter::default();
    filter.mask = optional(arguments, "mask", read_mask)?.unwrap_or(filter.mask);
    filter.tag = optional(arguments, "tag", |tag| {
        tag.as_str().map(str::to_owned).ok_or_else(|| Problem::new("must be a string"))
    })?;
    filter.sensors = optional(arguments, "sensors", flag)?.unwrap_or(filter.sensors);
    filter.exclude = optional(arguments, "exclude", |exclude| match exclude {
        Value::Body(id) => Ok(*id),
        _ => Err(Problem::new("must be a body")),
    })?;
    Ok(filter)
}

/// The shape, and its frame at `position`.
fn placed_shape(arguments: &Value, position: Vec2) -> Result<(Part, Pose)> {
    let part = read_shape(arguments.get("shape").unwrap_or(&Value::Null)).map_err(|it| it.at_key("shape"))?;
    let frame = Pose::new(position, optional(arguments, "angle", read_angle)?.unwrap_or(0.0));
    Ok((part, frame))
}

fn cast_numbers(hit: CastHit) -> Vec<f64> {
    touch_numbers(hit.body, [hit.point, hit.normal], hit.distance, [hit.part; 2])
}

#[wasm_bindgen]
impl Core {
    /// The bodies at a point `at`, in a box from `min` to `max`, or under a `shape`.
    pub fn overlap(&self, arguments: &[u8]) -> Result<Vec<f64>> {
        let (world, arguments) = (self.scene.world(), &decode(arguments)?);
        let filter = &filter(arguments)?;
        let bodies = if arguments.get("shape").is_some() {
            let position = optional(arguments, "position", read_point)?.unwrap_or(Vec2::ZERO);
            let (shape, pose) = placed_shape(arguments, position)?;
            world.query_shape(shape, pose, filter)
        } else if arguments.get("min").is_some() {
            world.query_box(Bounds::new(point(arguments, "min")?, point(arguments, "max")?), filter)
        } else {
            world.query_point(point(arguments, "at")?, filter)
        }?;
        Ok(bodies.into_iter().map(Key::key).collect())
    }

    /// The first body met by a ray, or by a `shape`, on its way `from` one point `to` another.
    pub fn cast(&self, arguments: &[u8]) -> Result<Option<Vec<f64>>> {
        let (world, arguments) = (self.scene.world(), &decode(arguments)?);
        let (from, to, filter) = (point(arguments, "from")?, point(arguments, "to")?, &filter(arguments)?);
        let hit = if arguments.get("shape").is_some() {
            let (shape, pose) = placed_shape(arguments, from)?;
            world.cast_shape(shape, pose, to, filter)
        } else {
            world.cast_ray(from, to, filter)
        }?;
        Ok(hit.map(cast_numbers))
    }

    /// Six numbers each: the two bodies, the point and the normal.
    pub fn contacts(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        for contact in self.scene.world().contacts() {
            let (point, normal) = (contact.point, contact.normal);
            numbers.extend([contact.a.key(), contact.b.key(), point.x, point.y, normal.x, normal.y]);
        }
        numbers
    }
}
