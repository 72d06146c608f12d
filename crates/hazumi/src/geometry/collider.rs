//! All of one body's pieces.

use super::cast::BoxCast;
use super::cut::Cutter;
use super::piece::{Form, Frame, Piece, Placed};
use super::separation::separation;
use super::tile_grid::TileGrid;
use super::tree::Tree;
use crate::base::math::{max, min};
use crate::base::tolerance;
use crate::{Bounds, Part, Result, Vec2};
use std::f64::consts::TAU;
use std::sync::Arc;

/// A box's half size is kept in 32 bits only below this, in px, so that rounding stays far below the tolerances.
const LARGEST_HALF_SIZE: f64 = 2e3;
/// A point on the edges of several pieces is inside them if all points this far from it are, in px…
const INTERIOR_RADIUS: f64 = 1e-5;
/// …judged by this many, which miss only a notch narrower than 12°.
const INTERIOR_SAMPLES: u32 = 31;

pub(super) const UPRIGHT: Frame = Frame { centre: Vec2::ZERO, rotation: Vec2::new(1.0, 0.0) };

#[derive(Clone, Debug, Default)]
pub(crate) enum Collider {
    #[default]
    Empty,
    One(Piece),
    /// Shared, so that a copy of a world does not copy its level.
    Many(Arc<Compound>),
    Tiles(Box<TileGrid>),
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
            let first = pieces.len();
            Cutter::cut(&mut pieces, part, index, origin, dynamic)
                .map_err(|error| error.within(&format!("parts[{index}]")))?;
            let up = if part.one_way {
                Vec2::new(0.0, -part.scale.y.signum()).rotate(part.angle)
            } else {
                Vec2::ZERO
            };
            for piece in &mut pieces[first..] {
                (piece.is_sensor, piece.up) = (part.sensor, [up.x as f32, up.y as f32]);
            }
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

    /// Of a tile map, those of its kinds.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        match self {
            Self::Empty => &[],
            Self::One(piece) => std::slice::from_ref(piece),
            Self::Many(compound) => &compound.pieces,
            Self::Tiles(grid) => grid.pieces(),
        }
    }

    /// A piece by the number that a query gives it, if there is one.
    #[inline]
    pub fn get(&self, piece: u32) -> Option<&Piece> {
        if let Self::Tiles(grid) = self { grid.piece(piece) } else { self.pieces().get(piece as usize) }
    }

    #[inline]
    pub fn piece(&self, piece: u32) -> &Piece {
        self.get(piece).expect("a query gave this piece")
    }

    /// Where a piece's coordinates start, in the body's frame: a tile's centre, or else zero.
    #[inline]
    pub fn origin_of(&self, piece: u32) -> Vec2 {
        if let Self::Tiles(grid) = self { grid.centre_of(grid.cell_of(piece)) } else { Vec2::ZERO }
    }

    /// A piece of the body that is at `frame`.
    #[inline]
    pub fn placed(&self, piece: u32, mut frame: Frame) -> Placed<'_> {
        if let Self::Tiles(_) = self {
            frame.centre = frame.to_world(self.origin_of(piece));
        }
        Placed { piece: self.piece(piece), frame }
    }

    /// See [`TileGrid::is_sealed`]. The normal is in the world.
    #[inline]
    pub fn is_sealed(&self, piece: u32, frame: Frame, normal: Vec2) -> bool {
        matches!(self, Self::Tiles(grid) if grid.is_sealed(piece, normal.unturn(frame.rotation)))
    }

    /// The box round all its pieces, in the body's frame, if it has many.
    fn local_bounds(&self) -> Option<Bounds> {
        match self {
            Self::Many(compound) => Some(compound.bounds),
            Self::Tiles(grid) => Some(grid.bounds()),
            _ => None,
        }
    }

    /// Whether it is one circle round the centre of mass, so that its angle changes nothing.
    pub fn is_round(&self) -> bool {
        matches!(self, Self::One(Piece { form: Form::Point(Vec2::ZERO), up: [0.0, 0.0], .. }))
    }

    /// Half its width and height, if it is one sharp, upright box round the centre of mass.
    pub fn half_size(&self) -> Option<Vec2> {
        let Self::One(Piece { form: Form::Hull(hull), radius: 0.0, up: [0.0, 0.0], .. }) = self else {
            return None;
        };
        let [first, second, third, fourth] = hull.corners() else { return None };
        let half = third.point;
        let is_box = [first.point, second.point, fourth.point]
            == [-half, Vec2::new(half.x, -half.y), Vec2::new(-half.x, half.y)];
        (is_box && min(half.x, half.y) > 0.0 && max(half.x, half.y) < LARGEST_HALF_SIZE).then_some(half)
    }

    /// The greatest distance from the centre of mass.
    pub fn reach(&self) -> f64 {
        if let Self::Tiles(grid) = self {
            let Bounds { min, max: far } = grid.bounds();
            return Vec2::new(max(-min.x, far.x), max(-min.y, far.y)).length();
        }
        self.pieces().iter().fold(0.0, |far, piece| max(far, piece.reach(Vec2::ZERO)))
    }

    /// Half the least width of its thinnest solid piece, or of any if it has none.
    pub fn thickness(&self) -> f64 {
        solid_or_all(self.pieces()).fold(f64::INFINITY, |least, piece| min(least, piece.thickness()))
    }

    /// The exact box.
    pub fn bounds(&self, frame: Frame) -> Bounds {
        if let Self::Tiles(_) = self {
            return self.rough_bounds(frame);
        }
        let boxes = self.pieces().iter().map(|piece| piece.bounds(frame));
        boxes.reduce(Bounds::union).unwrap_or(Bounds::at(frame.centre))
    }

    /// The same, but a plane that is upright or level ends at its surface, so that walls are near only what is near them.
    pub fn bounds_with_walls(&self, frame: Frame) -> Bounds {
        let mut bounds = self.bounds(frame);
        if let Self::One(Piece { form: Form::Hull(hull), .. }) = self
            && let [plane] = hull.corners()
        {
            let (point, normal) = (frame.to_world(plane.point), plane.normal.turn(frame.rotation));
            // Rounding tilts it a little, which adds up towards the farthest coordinates.
            let tilt = 4.0 * crate::base::limits::COORDINATE * min(normal.x.abs(), normal.y.abs());
            if normal.x.abs() > normal.y.abs() {
                *(if normal.x > 0.0 { &mut bounds.max.x } else { &mut bounds.min.x }) =
                    point.x + tilt / normal.x;
            } else {
                *(if normal.y > 0.0 { &mut bounds.max.y } else { &mut bounds.min.y }) =
                    point.y + tilt / normal.y;
            }
        }
        bounds
    }

    /// A box that holds the body, found without visiting each piece.
    pub fn rough_bounds(&self, frame: Frame) -> Bounds {
        match self.local_bounds() {
            Some(bounds) => bounds.mapped(|point| frame.to_world(point)),
            None => self.bounds(frame),
        }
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
            Self::Tiles(grid) => grid.query(bounds, &mut visit),
        }
    }

    /// Visits the pieces that a sliding box may meet within `limit` px, near ones mostly first. `cast` gives that box
    /// in the body's frame, and `visit` the limit from then on.
    pub fn cast(&self, cast: impl FnOnce() -> BoxCast, limit: f64, visit: &mut dyn FnMut(u32) -> f64) {
        match self {
            Self::Empty => {}
            Self::One(_) => _ = visit(0),
            Self::Many(compound) => compound.tree.cast(&cast(), limit, visit),
            Self::Tiles(grid) => grid.cast(&cast(), limit, visit),
        }
    }

    /// Visits the pieces that meet another and may be within `margin` px of it, in no set order.
    pub fn visit_near<'a>(
        &'a self,
        frame: Frame,
        other: Placed,
        margin: f64,
        visit: &mut dyn FnMut(u32, Placed<'a>),
    ) {
        let mut offer = |index: u32| {
            let own = self.placed(index, frame);
            if own.piece.meets(other.piece) {
                visit(index, own);
            }
        };
        if let Self::One(_) = self {
            return offer(0);
        }
        let bounds = other.piece.bounds(other.frame.within(frame));
        self.query(bounds.grow(margin + tolerance::CULL_MARGIN), offer);
    }

    /// Whether the gap from a piece that `counts` to another collider is at most `gap` px anywhere. `other` should have the
    /// fewer pieces, and can't be a tile map.
    pub fn is_within(
        &self,
        frame: Frame,
        other: &Self,
        other_frame: Frame,
        gap: f64,
        counts: &dyn Fn(u32) -> bool,
    ) -> bool {
        other.pieces().iter().any(|piece| {
            let (theirs, mut is_within) = (Placed { piece, frame: other_frame }, false);
            self.visit_near(frame, theirs, max(gap, 0.0), &mut |index, own| {
                is_within = is_within || (counts(index) && separation(own, theirs).gap <= gap);
            });
            is_within
        })
    }

    /// Whether a point in the body's frame is inside it, and not just on its surface. A cut between pieces is inside.
    pub fn contains(&self, point: Vec2, includes: &dyn Fn(u32) -> bool) -> bool {
        // How many pieces hold a point within their surfaces, and how many have it on them.
        let count = |point: Vec2| {
            let piece = Piece::new(Form::Point(point), 0.0, 0);
            let (probe, mut counts) = (Placed { piece: &piece, frame: UPRIGHT }, [0; 2]);
            self.visit_near(UPRIGHT, probe, 0.0, &mut |index, own| {
                if !includes(index) {
                    return;
                }
                let gap = separation(own, probe).gap;
                counts[usize::from(gap >= -tolerance::ROUNDING)] += u32::from(gap <= tolerance::ROUNDING);
            });
            counts
        };
        let [within, on] = count(point);
        let around = |sample| Vec2::from_angle(TAU * f64::from(sample) / f64::from(INTERIOR_SAMPLES));
        let is_covered = |sample| count(point + around(sample) * INTERIOR_RADIUS) != [0; 2];
        within > 0 || (on > 1 && (0..INTERIOR_SAMPLES).all(is_covered))
    }
}

/// The pieces that give a body its mass and thickness: the solid ones, or all if it has none.
pub(crate) fn solid_or_all(pieces: &[Piece]) -> impl Iterator<Item = &Piece> {
    let has_solid = pieces.iter().any(|piece| !piece.is_sensor);
    pieces.iter().filter(move |piece| piece.is_sensor != has_solid)
}
