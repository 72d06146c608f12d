//! A shape's place on its body, and what it has of its own.

use crate::base::builder::setters;
use crate::base::{check, limits};
use crate::{Error, Material, Result, Shape, Vec2};

/// The least and greatest size of a scale.
const SCALE: [f64; 2] = [1e-6, 1e6];

/// One of a body's shapes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The shape.
    pub shape: Shape,
    /// Where the shape's origin lies in the body's frame.
    pub position: Vec2,
    /// How far the shape is turned in the body's frame.
    pub angle: f64,
    /// Stretches the shape along its own axes, about its origin. Negative mirrors it.
    pub scale: Vec2,
    /// Without one, the part is made of the body's material.
    pub material: Option<Material>,
    /// A label of your own.
    pub name: Option<String>,
    /// Whether it only reports what passes through it. It then adds no mass to a solid body.
    pub sensor: bool,
    /// In place of the body's.
    pub layers: Option<u32>,
    /// In place of the body's.
    pub mask: Option<u32>,
    /// Whether it is solid only from above, in its own frame.
    pub one_way: bool,
}

impl Part {
    /// A shape at its body's origin, made of the body's material.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            position: Vec2::ZERO,
            angle: 0.0,
            scale: Vec2::new(1.0, 1.0),
            material: None,
            name: None,
            sensor: false,
            layers: None,
            mask: None,
            one_way: false,
        }
    }

    setters! {
        position: Vec2 as Into, angle: f64, scale: Vec2 as Into, material: Material as Some, name: String as Some,
        sensor: bool, layers: u32 as Option, mask: u32 as Option, one_way: bool,
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.shape.check().map_err(|error| error.within("shape"))?;
        check::vector("position", self.position, limits::LARGEST_SIZE)?;
        check::angle("angle", self.angle)?;
        check::vector("scale", self.scale, SCALE[1])?;
        if self.scale.x.abs() < SCALE[0] || self.scale.y.abs() < SCALE[0] {
            return Err(Error::invalid("scale", "must not be 0, nor within a millionth of it"));
        }
        self.material.as_ref().map_or(Ok(()), Material::check)
    }

    /// Whether it meets other things than its body does.
    pub(crate) fn has_filter(&self) -> bool {
        self.sensor || self.layers.is_some() || self.mask.is_some()
    }
}

impl From<Shape> for Part {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl From<&Shape> for Part {
    fn from(shape: &Shape) -> Self {
        Self::new(shape.clone())
    }
}

/// Which of a body's shapes was touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct PartRef {
    /// Its place in [`Body::parts`](crate::Body::parts).
    pub index: u32,
    /// The column and row, if it is a tile map.
    pub cell: Option<[u32; 2]>,
}
