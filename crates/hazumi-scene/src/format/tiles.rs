//! Tile maps: their rows, and kinds of your own.

use hazumi::{Material, Part, Shape, Tiles, Vec2};

use super::field::{Parse, each};
use super::record::repeated_key;
use super::shape::{read_part, write_part};
use crate::problem::within;
use crate::{Problem, Result, Value};

/// Reads the keys that only a tile map has. `material` is what its kinds inherit.
pub(super) fn read_tiles(shape: &Value, material: Material) -> Result<Shape> {
    let given = |key| shape.given(key).unwrap_or(&Value::Null);
    let (size, rows) =
        (within("size", Vec2::parse(given("size")))?, within("rows", Vec::<String>::parse(given("rows")))?);
    // A cell's size is checked first, since a kind with no shape of its own takes it.
    Tiles::new(size, &[] as &[String], Vec::new())?;
    let kinds = within("kinds", read_kinds(given("kinds"), size, material))?;
    Ok(Shape::tiles(Tiles::new(size, &rows, kinds)?))
}

fn read_kinds(kinds: &Value, size: Vec2, material: Material) -> Result<Vec<(char, Vec<Part>)>> {
    if !matches!(kinds, Value::Object(_) | Value::Null) {
        return Err(Problem::expected(r#"an object such as { "I": { "friction": 0 } }"#, kinds));
    }
    let (mut read, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for (text, kind) in kinds.entries() {
        let key = text.parse().map_err(|_| Problem::new("must be one character").about_key(text))?;
        if !seen.insert(text.as_str()) {
            return Err(repeated_key(text));
        }
        let mut parts = Vec::new();
        let mut add =
            |shape: &Value| read_kind_shape(shape, key, size, material).map(|part| parts.push(part));
        within(text, if kind.as_array().is_some() { each(kind, &mut add) } else { add(kind) })?;
        read.push((key, parts));
    }
    Ok(read)
}

/// A shape with no `type` has the outline of the built-in kind that it replaces, or else fills the cell.
fn read_kind_shape(shape: &Value, key: char, size: Vec2, material: Material) -> Result<Part> {
    if !matches!(shape, Value::Object(_)) || shape.given("type").is_some() {
        return read_part(shape, material);
    }
    let outline = Tiles::built_in(key, size).pop().unwrap_or_else(|| Shape::rect(size.x, size.y).into());
    let mut whole = write_part(outline, material);
    shape
        .entries()
        .iter()
        .filter(|(key, _)| key != "type")
        .for_each(|(key, value)| whole.set(key, value.clone()));
    read_part(&whole, material)
}

pub(super) fn write_tiles(tiles: &Tiles, material: Material, shape: &mut Value) {
    shape.set("size", tiles.size().into());
    shape.set("rows", tiles.rows().write());
    let write = |(key, parts): &(char, Vec<Part>)| {
        let mut shapes: Vec<Value> = parts.iter().map(|part| write_part(part.clone(), material)).collect();
        (key.to_string(), if shapes.len() == 1 { shapes.remove(0) } else { shapes.into() })
    };
    let kinds: Vec<_> = tiles.own_kinds().map(write).collect();
    if !kinds.is_empty() {
        shape.set("kinds", Value::Object(kinds));
    }
}
