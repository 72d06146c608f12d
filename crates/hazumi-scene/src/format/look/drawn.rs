//! A body as a renderer in another language needs it.

use hazumi::{BodyDef, Part, Shape, Stroke, Tiles, Vec2};

use super::Look;
use crate::Value;
use crate::format::field::Parse;
use crate::format::record::Record;
use crate::format::shape::write_part;

/// A line's two ends and 0, or an arc's centre, angles and radius.
fn write_stroke(stroke: Stroke) -> Value {
    let numbers = match stroke {
        Stroke::Line { from, to, .. } => vec![from.x, from.y, to.x, to.y, 0.0],
        Stroke::Arc { centre, radius, start, end, .. } => vec![centre.x, centre.y, start, end, radius],
        _ => Vec::new(),
    };
    numbers.write()
}

fn write_shapes(parts: Vec<Part>) -> Value {
    let mut shapes = Vec::new();
    for part in parts {
        let material = part.material.unwrap_or_default();
        let (pieces, mut strokes) = (part.filled_pieces().unwrap_or_default(), Vec::new());
        for stroke in part.strokes().unwrap_or_default() {
            strokes.push(write_stroke(stroke));
        }
        let mut shape = write_part(part, material);
        shape.set("pieces", pieces.write());
        shape.set("strokes", Value::Array(strokes));
        shapes.push(shape);
    }
    shapes.into()
}

impl Look {
    /// The look's keys with the body's `shapes` and `field`, as in a scene file. Each shape also has its
    /// `pieces` and `strokes`, from [`Part::filled_pieces`] and [`Part::strokes`].
    ///
    /// A tile map's cells are left out, so the size doesn't grow with the map. Its shape is a box the size of a
    /// cell, and it has `counts`, of columns and rows, and `kinds`. A kind is a list: its character, the shapes to
    /// draw, whether they fill the cell, and its own fill, if any, as 0xRRGGBBAA.
    pub fn drawn_value(&self, mut def: BodyDef) -> Value {
        let mut value = self.clone().write_keys();
        if let [part] = &mut def.parts[..]
            && let Shape::Tiles { tiles, .. } = &part.shape
        {
            let [columns, rows] = tiles.counts();
            value.set("counts", Vec2::new(columns.into(), rows.into()).into());
            value.set("kinds", self.drawn_kinds(tiles));
            part.shape = Shape::rect(tiles.size().x, tiles.size().y);
        }
        if let Some(field) = def.field {
            value.set("field", field.write_keys());
        }
        // All of a sensor is drawn, so `sensor` is left only on the shapes that aren't.
        def.parts.iter_mut().for_each(|part| part.sensor &= !def.sensor);
        value.set("shapes", write_shapes(def.parts));
        value
    }

    fn drawn_kinds(&self, tiles: &Tiles) -> Value {
        let mut kinds = Vec::new();
        for kind in tiles.kinds() {
            let drawing = self.tile_drawing(tiles, kind);
            let fill = drawing.look.and_then(|look| look.fill.as_ref());
            let fill = fill.map_or(Value::Null, |fill| f64::from(u32::from_be_bytes(fill.rgba())).into());
            let key = Value::String(kind.0.to_string());
            kinds.push(vec![key, write_shapes(drawing.parts), drawing.is_full.into(), fill].into());
        }
        Value::Array(kinds)
    }
}
