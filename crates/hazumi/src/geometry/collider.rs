//! All of one body's pieces.

use super::cut::Cutter;
use super::piece::{Form, Frame, Piece};
use super::tree::Tree;
use crate::base::math::{max, min};
use crate::base::tolerance;
use crate::{Bounds, Part, Result, Vec2};
use std::sync::Arc;

const UPRIGHT: Frame = Frame { centre: Vec2::ZERO, rotation: Vec2::new(1.0, 0.0) };

#[derive(Clone, Debug, Default)]
pub(crate) enum Collider {
    #[default]
    Empty,
    One(Piece),
    /// Shared, so that a copy of a world does not copy its level.
    Many(Arc<Compound>),
}

#[derive(Debug)]
pub(crate) struct Compound {
    pieces: Vec<Piece>,
    /// The box round each piece, in the body's frame.
    boxes: Vec<Bounds>,
    tree: Tree,
    bounds: Bounds,
}

impl Collider {
    /// Cuts checked parts into pieces, with coordinates that start at `origin` in the body's frame.
    pub fn cut(parts: &[Part], origin: Vec2, dynamic: bool) -> Result<Vec<Piece>> {
        let mut pieces = Vec::with_capacity(parts.len());
        for (index, part) in (0..).zip(parts) {
            Cutter::cut(&mut pieces, part, index, origin, dynamic)
                .map_err(|error| error.within(&format!("parts[{index}]")))?;
        }
        Ok(pieces)
    }

    pub fn new(mut pieces: Vec<Piece>) -> Self {
        if pieces.len() < 2 {
            return pieces.pop().map_or(Self::Empty, Self::One);
        }
        let boxes: Vec<Bounds> = pieces.iter().map(|piece| piece.bounds(UPRIGHT)).collect();
        let bounds = boxes.iter().copied().fold(boxes[0], Bounds::union);
        let tree = Tree::new((0..).zip(boxes.iter().copied()).collect());
        Self::Many(Arc::new(Compound { pieces, boxes, tree, bounds }))
    }

    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        match self {
            Self::Empty => &[],
            Self::One(piece) => std::slice::from_ref(piece),
            Self::Many(compound) => &compound.pieces,
        }
    }

    /// Whether it is one circle round the centre of mass, so that its angle changes nothing.
    pub fn is_round(&self) -> bool {
        matches!(self, Self::One(Piece { form: Form::Point(Vec2::ZERO), .. }))
    }

    /// Half its width and height, if it is one sharp, upright box round the centre of mass.
    pub fn half_size(&self) -> Option<Vec2> {
        let Self::One(Piece { form: Form::Hull(hull), radius: 0.0, .. }) = self else { return None };
        let [first, second, third, fourth] = hull.corners() else { return None };
        let half = third.point;
        let is_box = [first.point, second.point, fourth.point]
            == [-half, Vec2::new(half.x, -half.y), Vec2::new(-half.x, half.y)];
        // The size is kept in 32 bits, whose rounding must stay far below the tolerances.
        (is_box && min(half.x, half.y) > 0.0 && max(half.x, half.y) < 2e3).then_some(half)
    }

    /// The greatest distance from the centre of mass.
    pub fn reach(&self) -> f64 {
        self.pieces().iter().fold(0.0, |far, piece| max(far, piece.reach(Vec2::ZERO)))
    }

    /// Half the least width of its thinnest piece.
    pub fn thickness(&self) -> f64 {
        self.pieces().iter().fold(f64::INFINITY, |least, piece| min(least, piece.thickness()))
    }

    /// How deep the body may be pressed into geometry and still come out on the side it went in.
    pub fn sink_limit(&self) -> f64 {
        min(tolerance::SINK, 0.25 * self.thickness())
    }

    /// The exact box.
    pub fn bounds(&self, frame: Frame) -> Bounds {
        let boxes = self.pieces().iter().map(|piece| piece.bounds(frame));
        boxes.reduce(Bounds::union).unwrap_or(Bounds::at(frame.centre))
    }

    /// A box that holds the body, found without visiting each piece.
    pub fn rough_bounds(&self, frame: Frame) -> Bounds {
        let Self::Many(compound) = self else { return self.bounds(frame) };
        let Bounds { min, max } = compound.bounds;
        let at = |x, y| Bounds::at(frame.to_world(Vec2::new(x, y)));
        at(min.x, min.y).union(at(max.x, min.y)).union(at(max.x, max.y)).union(at(min.x, max.y))
    }

    /// A circle round one piece, in the body's frame. `reach` is the whole body's.
    pub fn circle_round(&self, piece: usize, reach: f64) -> (Vec2, f64) {
        let Self::Many(compound) = self else { return (Vec2::ZERO, reach) };
        let Bounds { min, max } = compound.boxes[piece];
        (min.lerp(max, 0.5), 0.5 * min.distance(max))
    }

    /// Visits the pieces that may overlap a box in the body's frame, in no set order.
    pub fn query(&self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        match self {
            Self::Empty => {}
            Self::One(_) => visit(0),
            Self::Many(compound) => compound.tree.query(bounds, visit),
        }
    }
}
