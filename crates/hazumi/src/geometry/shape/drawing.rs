//! What a renderer needs to draw a shape as the engine reads it.

use super::{outline, path};
use crate::base::math::max;
use crate::{Part, Result, Shape, Stroke, Vec2};

impl Part {
    /// The convex pieces that a solid path fills, or a polygon with holes or rounding; none for any other shape.
    /// They are in the shape's own frame, before its scale and its rounding.
    pub fn filled_pieces(&self) -> Result<Vec<Vec<Vec2>>> {
        let mut pieces = match self.shape {
            Shape::Polygon { ref points, ref holes, rounding } if rounding > 0.0 || !holes.is_empty() => {
                outline::polygon_pieces(points, holes, self.scale)?
            }
            Shape::Path { ref data, solid: true, fill_rule, tolerance } => {
                outline::path_pieces(&path::rings(data, self.scale, tolerance)?, fill_rule)?
            }
            _ => Vec::new(),
        };
        let undo = Vec2::new(1.0 / self.scale.x, 1.0 / self.scale.y);
        for piece in &mut pieces {
            piece.iter_mut().for_each(|point| *point = point.stretch(undo));
        }
        Ok(pieces)
    }

    /// The lines and arcs of a path; none for any other shape. They are in the shape's own frame, before its scale,
    /// and fine enough to be scaled.
    pub fn strokes(&self) -> Result<Vec<Stroke>> {
        let Shape::Path { ref data, tolerance, .. } = self.shape else { return Ok(Vec::new()) };
        let zoom = max(self.scale.x.abs(), self.scale.y.abs());
        path::strokes(data, Vec2::new(1.0, 1.0), Some(tolerance.unwrap_or(path::STROKE_TOLERANCE) / zoom))
    }
}
