//! Parts and shapes, as version 2 stores them.

use crate::world::snapshot::v1::types::*;
use crate::world::snapshot::wire::{Reader, Stored, damaged, stored};
use crate::{Combine, FillRule, Material, Part, Result, Shape, Tiles, Vec2};

stored! {
    struct PartV2 {
        shape: ShapeV2,
        position: Vec2,
        angle: f64,
        scale: Vec2,
        material: Option<MaterialV1>,
        name: Option<String>,
        sensor: bool,
        layers: Option<u32>,
        mask: Option<u32>,
        one_way: bool,
    }
    struct KindV2 { key: u32, parts: Vec<PartV2> }
}

stored! {
    enum ShapeV2 {
        0 => Unknown,
        1 => Older { shape: ShapeV1 },
        2 => Tiles { size: Vec2, rows: Vec<String>, kinds: Vec<KindV2> },
        3 => Polygon { points: Vec<Vec2>, holes: Vec<Vec<Vec2>>, rounding: f64 },
        4 => Path { data: String, solid: bool, non_zero: bool, tolerance: Option<f64> };
        else Unknown
    }
}

pub(super) fn store_parts(parts: Vec<Part>) -> Vec<PartV2> {
    let store = |Part { shape, position, angle, scale, material, name, sensor, layers, mask, one_way }| {
        let (shape, material) = (store_shape(shape), material.map(store_material));
        PartV2 { shape, position, angle, scale, material, name, sensor, layers, mask, one_way }
    };
    parts.into_iter().map(store).collect()
}

pub(super) fn upgrade_parts(parts: Vec<PartV2>) -> Result<Vec<Part>> {
    let upgrade =
        |PartV2 { shape, position, angle, scale, material, name, sensor, layers, mask, one_way }| {
            let (shape, material) = (upgrade_shape(shape)?, material.map(MaterialV1::upgrade));
            Ok(Part { shape, position, angle, scale, material, name, sensor, layers, mask, one_way })
        };
    parts.into_iter().map(upgrade).collect()
}

fn store_shape(shape: Shape) -> ShapeV2 {
    let shape = match shape {
        Shape::Circle { radius } => ShapeV1::Circle { radius },
        Shape::Line { from, to, one_way } => ShapeV1::Line { from, to, one_way },
        Shape::Plane => ShapeV1::Plane,
        Shape::Box { size, rounding } => ShapeV1::Box { size, rounding },
        Shape::Capsule { from, to, radius } => ShapeV1::Capsule { from, to, radius },
        Shape::Polygon { points, holes, rounding } => return ShapeV2::Polygon { points, holes, rounding },
        Shape::Chain { points, closed, one_way } => ShapeV1::Chain { points, closed, one_way },
        Shape::Arc { radius, start, end } => ShapeV1::Arc { radius, start, end },
        Shape::Path { data, solid, fill_rule, tolerance } => {
            return ShapeV2::Path { data, solid, non_zero: fill_rule == FillRule::NonZero, tolerance };
        }
        Shape::Tiles { tiles } => {
            let kinds = tiles.own_kinds().cloned();
            let kinds =
                kinds.map(|(key, parts)| KindV2 { key: key.into(), parts: store_parts(parts) }).collect();
            return ShapeV2::Tiles { size: tiles.size(), rows: tiles.rows(), kinds };
        }
    };
    ShapeV2::Older { shape }
}

fn upgrade_shape(shape: ShapeV2) -> Result<Shape> {
    match shape {
        ShapeV2::Unknown => Err(damaged()),
        ShapeV2::Older { shape } => Ok(shape.upgrade()),
        ShapeV2::Polygon { points, holes, rounding } => Ok(Shape::Polygon { points, holes, rounding }),
        ShapeV2::Path { data, solid, non_zero, tolerance } => {
            let fill_rule = if non_zero { FillRule::NonZero } else { FillRule::EvenOdd };
            Ok(Shape::Path { data, solid, fill_rule, tolerance })
        }
        ShapeV2::Tiles { size, rows, kinds } => {
            let kind =
                |KindV2 { key, parts }| Ok((char::from_u32(key).ok_or_else(damaged)?, upgrade_parts(parts)?));
            Tiles::new(size, &rows, kinds.into_iter().map(kind).collect::<Result<_>>()?).map(Shape::tiles)
        }
    }
}

pub(super) fn store_material(material: Material) -> MaterialV1 {
    let Material { density, bounce, friction, rolling_resistance, surface_speed, bounce_rule, friction_rule } =
        material;
    let [bounce_rule, friction_rule] = [bounce_rule, friction_rule].map(|rule| match rule {
        Combine::Default => CombineV1::Default,
        Combine::Average => CombineV1::Average,
        Combine::Max => CombineV1::Max,
        Combine::Multiply => CombineV1::Multiply,
        Combine::Min => CombineV1::Min,
    });
    MaterialV1 { density, bounce, friction, rolling_resistance, surface_speed, bounce_rule, friction_rule }
}
