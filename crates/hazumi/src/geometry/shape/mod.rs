//! Shapes as users describe them.

mod drawing;
mod material;
pub(crate) mod outline;
mod part;
pub(crate) mod path;
mod tiles;

pub use material::{Combine, Material};
pub use part::{Part, PartRef};
pub use path::{FillRule, Stroke};
pub use tiles::Tiles;

use crate::base::check;
use crate::base::limits;
use crate::{Error, Result, Vec2};
use std::f64::consts::TAU;

/// A shape, in its body's frame.
///
/// Lines, chains, arcs and thin paths have no thickness, and are solid on both sides and at their tips. On a dynamic
/// body they are wire 1 px thick, which gives them mass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Shape {
    /// A uniform disc round the origin.
    #[non_exhaustive]
    Circle { radius: f64 },
    /// A straight line. With `one_way` it is solid only from above when it runs left to right.
    #[non_exhaustive]
    Line { from: Vec2, to: Vec2, one_way: bool },
    /// Everything below the x axis, without end. Not for dynamic bodies.
    #[non_exhaustive]
    Plane,
    /// A centred box. Corners are rounded within its `size`; a `rounding` too large for it makes a pill.
    #[non_exhaustive]
    Box { size: Vec2, rounding: f64 },
    /// Everything within `radius` of a line.
    #[non_exhaustive]
    Capsule { from: Vec2, to: Vec2, radius: f64 },
    /// A solid outline, convex or concave, in either winding, less its `holes`, grown outwards by `rounding`. If it
    /// crosses itself, all that it winds round is filled.
    #[non_exhaustive]
    Polygon { points: Vec<Vec2>, holes: Vec<Vec<Vec2>>, rounding: f64 },
    /// Lines from point to point.
    #[non_exhaustive]
    Chain { points: Vec<Vec2>, closed: bool, one_way: bool },
    /// Part of a circle round the origin, clockwise on screen from the angle `start` to `end`.
    #[non_exhaustive]
    Arc { radius: f64, start: f64, end: f64 },
    /// The strokes of SVG path data or, if `solid`, what they fill. Curves are followed to within `tolerance` px, after
    /// scaling: by default 0.04, or 0.1 if solid.
    #[non_exhaustive]
    Path { data: String, solid: bool, fill_rule: FillRule, tolerance: Option<f64> },
    /// A tile map. It must be the only shape of a fixed or kinematic body.
    #[non_exhaustive]
    Tiles { tiles: Tiles },
}

fn collect(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<Vec2> {
    points.into_iter().map(Into::into).collect()
}

impl Shape {
    /// A disc.
    pub fn circle(radius: f64) -> Self {
        Self::Circle { radius }
    }

    /// A line that is solid on both sides.
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::Line { from: from.into(), to: to.into(), one_way: false }
    }

    /// A line that bodies pass through from below, when it runs left to right.
    pub fn one_way_line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::Line { from: from.into(), to: to.into(), one_way: true }
    }

    /// Endless ground. Place and tilt it with its body.
    pub fn plane() -> Self {
        Self::Plane
    }

    /// A box.
    pub fn rect(width: f64, height: f64) -> Self {
        Self::rounded_rect(width, height, 0.0)
    }

    /// A box with round corners.
    pub fn rounded_rect(width: f64, height: f64, rounding: f64) -> Self {
        Self::Box { size: Vec2::new(width, height), rounding }
    }

    /// A bar with round ends.
    pub fn capsule(from: impl Into<Vec2>, to: impl Into<Vec2>, radius: f64) -> Self {
        Self::Capsule { from: from.into(), to: to.into(), radius }
    }

    /// A solid outline.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::rounded_polygon(points, 0.0)
    }

    /// A solid outline, grown outwards by `rounding`.
    pub fn rounded_polygon(points: impl IntoIterator<Item = impl Into<Vec2>>, rounding: f64) -> Self {
        Self::Polygon { points: collect(points), holes: Vec::new(), rounding }
    }

    /// A solid outline, less the outlines in `holes`.
    pub fn polygon_with_holes(
        points: impl IntoIterator<Item = impl Into<Vec2>>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Vec2>>>,
    ) -> Self {
        Self::Polygon {
            points: collect(points),
            holes: holes.into_iter().map(collect).collect(),
            rounding: 0.0,
        }
    }

    /// Joined lines.
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::Chain { points: collect(points), closed: false, one_way: false }
    }

    /// Joined lines, with one more from the last point back to the first.
    pub fn closed_chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::Chain { points: collect(points), closed: true, one_way: false }
    }

    /// Joined one-way lines.
    pub fn one_way_chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::Chain { points: collect(points), closed: false, one_way: true }
    }

    /// An arc, clockwise on screen from `start` to `end`.
    pub fn arc(radius: f64, start: f64, end: f64) -> Self {
        Self::Arc { radius, start, end }
    }

    /// A hollow circle.
    pub fn ring(radius: f64) -> Self {
        Self::arc(radius, 0.0, TAU)
    }

    /// SVG path data, such as `"M0 0 C50 80 150 80 200 0"`.
    pub fn path(data: impl Into<String>) -> Self {
        Self::Path { data: data.into(), solid: false, fill_rule: FillRule::EvenOdd, tolerance: None }
    }

    /// What SVG path data fills, with straight edges that lie within `tolerance` px of its curves: 0.1 by default.
    pub fn solid_path(data: impl Into<String>, fill_rule: FillRule, tolerance: Option<f64>) -> Self {
        Self::Path { data: data.into(), solid: true, fill_rule, tolerance }
    }

    /// A tile map.
    pub fn tiles(tiles: Tiles) -> Self {
        Self::Tiles { tiles }
    }

    /// The lines and arcs that the engine makes of SVG path data, for drawing them.
    pub fn path_strokes(data: &str) -> Result<Vec<Stroke>> {
        path::strokes(data, Vec2::new(1.0, 1.0), None)
    }

    /// Checks the numbers. Outlines and path data are checked as they are cut into pieces.
    pub(crate) fn check(&self) -> Result<()> {
        let point = |field, point| check::vector(field, point, limits::LARGEST_SIZE);
        let points = |field: &str, points: &[Vec2]| {
            if points.len() > limits::POINTS {
                return Err(Error::invalid(field, format!("must be at most {} in number", limits::POINTS)));
            }
            points.iter().enumerate().try_for_each(|(index, &at)| {
                check::vector(field, at, limits::LARGEST_SIZE)
                    .or_else(|_| check::vector(&format!("{field}[{index}]"), at, limits::LARGEST_SIZE))
            })
        };
        match self {
            Self::Circle { radius } => check::size("radius", *radius),
            Self::Line { from, to, .. } => {
                point("from", *from)?;
                point("to", *to)?;
                if from.distance(*to) < SHORTEST_LINE {
                    return Err(Error::invalid("to", "must differ from the line's other end"));
                }
                Ok(())
            }
            Self::Path { tolerance: Some(tolerance), .. } => check::size("tolerance", *tolerance),
            Self::Plane | Self::Path { .. } | Self::Tiles { .. } => Ok(()),
            Self::Box { size, rounding } => {
                check::size("size", size.x)?;
                check::size("size", size.y)?;
                check::range("rounding", *rounding, 0.0, limits::LARGEST_SIZE)
            }
            Self::Capsule { from, to, radius } => {
                point("from", *from)?;
                point("to", *to)?;
                check::size("radius", *radius)
            }
            Self::Polygon { points: outline, holes, rounding } => {
                points("points", outline)?;
                for (index, hole) in holes.iter().enumerate() {
                    points(&format!("holes[{index}]"), hole)?;
                }
                check::range("rounding", *rounding, 0.0, limits::LARGEST_SIZE)
            }
            Self::Chain { points: chain, .. } => {
                points("points", chain)?;
                if !chain.windows(2).any(|pair| pair[0].distance(pair[1]) >= SHORTEST_LINE) {
                    return Err(Error::invalid("points", "must hold at least two different points"));
                }
                Ok(())
            }
            Self::Arc { radius, start, end } => {
                check::size("radius", *radius)?;
                check::angle("start", *start)?;
                check::angle("end", *end)?;
                if start == end {
                    return Err(Error::invalid("end", "must differ from the arc's start"));
                }
                Ok(())
            }
        }
    }
}

/// Points closer than this, in px, are one point.
pub(crate) const SHORTEST_LINE: f64 = 1e-6;

impl Vec2 {
    /// Each coordinate times the scale's.
    #[inline]
    pub(crate) fn stretch(self, scale: Self) -> Self {
        Self::new(self.x * scale.x, self.y * scale.y)
    }
}
