//! Shapes, their place on a body, and their materials.

use std::f64::consts::TAU;

use hazumi::{Combine, FillRule, Material, Part, Shape, Vec2, limits};

use super::field::{choose, one_of, words};
use super::record::{Record, Slot::*, Slots, require};
use super::tiles::{read_tiles, write_tiles};
use crate::problem::within;
use crate::{Problem, Result, Value};

words!(Combine { Default: "default", Average: "average", Max: "max", Multiply: "multiply", Min: "min" });
words!(FillRule { EvenOdd: "evenodd", NonZero: "nonzero" });

const TYPES: [&str; 10] =
    ["circle", "line", "plane", "box", "capsule", "polygon", "chain", "arc", "path", "tiles"];

const TILES: usize = 9;

/// For each of [`TYPES`], its name in a message and the keys that it needs.
const NEEDS: [(&str, &[&str]); 10] = [
    ("a circle", &["radius"]),
    ("a line", &["from", "to"]),
    ("a plane", &[]),
    ("a box", &["size"]),
    ("a capsule", &["from", "to", "radius"]),
    ("a polygon", &["points"]),
    ("a chain", &["points"]),
    ("an arc", &["radius"]),
    ("a path", &["data"]),
    ("a tile map", &["size", "rows"]),
];

pub(super) fn material_slots(material: &mut Material) -> [(&'static str, super::record::Slot<'_>); 7] {
    [
        ("density", Plain(&mut material.density)),
        ("bounce", Plain(&mut material.bounce)),
        ("friction", Plain(&mut material.friction)),
        ("rollingResistance", Plain(&mut material.rolling_resistance)),
        ("surfaceSpeed", Plain(&mut material.surface_speed)),
        ("bounceRule", Plain(&mut material.bounce_rule)),
        ("frictionRule", Plain(&mut material.friction_rule)),
    ]
}

/// Reads one shape, with its `position` and `angle`. The engine checks its ranges when it is used.
pub fn read_shape(value: &Value) -> Result<Part> {
    read_part(value, Material::default())
}

/// A shape's material is its body's, but for the keys that it gives.
pub(super) fn read_part(value: &Value, inherited: Material) -> Result<Part> {
    if !matches!(value, Value::Object(_)) {
        return Err(Problem::expected(r#"an object such as { "type": "circle", "radius": 10 }"#, value));
    }
    let Some(word) = value.given("type") else {
        return Err(Problem::new("is missing").with_fix(format!("Give {}.", one_of(&TYPES))).at_key("type"));
    };
    let kind = within("type", choose(word, &TYPES))?;
    let mut spec = ShapeSpec::new(kind, inherited);
    spec.read_keys(value)?;
    require(value, NEEDS[kind].1)?;
    if value.given("start").is_some() || value.given("end").is_some() {
        require(value, &["start", "end"])?;
    }
    if kind == TILES {
        spec.part.shape = read_tiles(value, spec.material)?;
    }
    spec.part.material = Some(spec.material).filter(|own| *own != inherited);
    Ok(spec.part)
}

pub(super) fn write_part(part: Part, inherited: Material) -> Value {
    let kind = match part.shape {
        Shape::Circle { .. } => 0,
        Shape::Line { .. } => 1,
        Shape::Plane { .. } => 2,
        Shape::Box { .. } => 3,
        Shape::Capsule { .. } => 4,
        Shape::Polygon { .. } => 5,
        Shape::Chain { .. } => 6,
        Shape::Arc { .. } => 7,
        Shape::Tiles { .. } => TILES,
        _ => 8,
    };
    let ends = if let Shape::Arc { start, end, .. } = part.shape { Some((start, end)) } else { None };
    let material = part.material.unwrap_or(inherited);
    let tiles = if let Shape::Tiles { tiles, .. } = &part.shape { Some(tiles.clone()) } else { None };
    let mut value = ShapeSpec { kind, material, part, inherited }.write_keys();
    if let Some(tiles) = tiles {
        write_tiles(&tiles, material, &mut value);
    }
    if let Some((start, end)) = ends.filter(|ends| *ends != (0.0, TAU)) {
        value.set("start", start.into());
        value.set("end", end.into());
    }
    if let Value::Object(entries) = &mut value {
        entries.insert(0, ("type".into(), TYPES[kind].into()));
    }
    value
}

struct ShapeSpec {
    /// An index into [`TYPES`].
    kind: usize,
    part: Part,
    material: Material,
    inherited: Material,
}

impl ShapeSpec {
    fn new(kind: usize, inherited: Material) -> Self {
        // NaN equals nothing, so a key that is needed never counts as being at its default.
        let (size, point) = (f64::NAN, Vec2::new(f64::NAN, f64::NAN));
        let shape = match kind {
            0 => Shape::circle(size),
            1 => Shape::line(point, point),
            2 => Shape::plane(),
            3 => Shape::rect(size, size),
            4 => Shape::capsule(point, point, size),
            5 => Shape::polygon([point]),
            6 => Shape::chain([point]),
            7 => Shape::arc(size, 0.0, TAU),
            _ => Shape::path(""),
        };
        Self { kind, part: Part::from(shape), material: inherited, inherited }
    }
}

impl Record for ShapeSpec {
    fn what(&self) -> &'static str {
        NEEDS[self.kind].0
    }

    fn slots(&mut self) -> Slots<'_> {
        let mut slots: Slots<'_> = Vec::with_capacity(20);
        let mut add = |key, slot| slots.push((key, slot));
        add("type", Later);
        add("name", Plain(&mut self.part.name));
        let has_side = matches!(self.part.shape, Shape::Line { .. } | Shape::Chain { .. });
        match &mut self.part.shape {
            _ if self.kind == TILES => ["size", "rows", "kinds"].into_iter().for_each(|key| add(key, Later)),
            Shape::Circle { radius, .. } => add("radius", Plain(radius)),
            Shape::Line { from, to, one_way, .. } => {
                add("from", Plain(from));
                add("to", Plain(to));
                add("oneWay", Plain(one_way));
            }
            Shape::Box { size, rounding, .. } => {
                add("size", Plain(size));
                add("rounding", Plain(rounding));
            }
            Shape::Capsule { from, to, radius, .. } => {
                add("from", Plain(from));
                add("to", Plain(to));
                add("radius", Plain(radius));
            }
            Shape::Polygon { points, holes, rounding, .. } => {
                add("points", Plain(points));
                add("holes", Plain(holes));
                add("rounding", Plain(rounding));
            }
            Shape::Chain { points, closed, one_way, .. } => {
                add("points", Plain(points));
                add("closed", Plain(closed));
                add("oneWay", Plain(one_way));
            }
            Shape::Arc { radius, start, end, .. } => {
                add("radius", Plain(radius));
                add("start", Angle(start, limits::ANGLE));
                add("end", Angle(end, limits::ANGLE));
            }
            Shape::Path { data, solid, fill_rule, tolerance, .. } => {
                add("data", Plain(data));
                add("solid", Plain(solid));
                add("fillRule", Plain(fill_rule));
                add("tolerance", Plain(tolerance));
            }
            _ => {}
        }
        add("position", Plain(&mut self.part.position));
        add("angle", Angle(&mut self.part.angle, limits::ANGLE));
        add("scale", Pair(&mut self.part.scale));
        add("sensor", Plain(&mut self.part.sensor));
        add("layers", Plain(&mut self.part.layers));
        add("mask", Plain(&mut self.part.mask));
        if !has_side {
            add("oneWay", Plain(&mut self.part.one_way));
        }
        slots.extend(material_slots(&mut self.material));
        slots
    }

    fn blank(&self) -> Self {
        Self::new(self.kind, self.inherited)
    }
}
