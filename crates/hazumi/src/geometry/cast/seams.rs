//! Ghost collisions in casts: hits on an edge that lies flush with the surface beside it, or inside a body.
//!
//! A resting body lies a little within its floor, so taken piece by piece it would strike the side of each next tile.
//! Box2D avoids that with the ghost vertices of a chain. Here the neighbours are whatever the cast is touching.

use super::{CastPoint, SQUARELY, resting_depth};
use crate::Vec2;
use crate::base::math::{max, min};
use crate::base::tolerance::{CULL_MARGIN, PARALLEL, SEAM, SINK, TOUCH, sink_limit};
use crate::geometry::piece::Corner;
use crate::geometry::{Feature, Form, Frame, Piece, Placed, separation};

/// What a cast rides on is judged this many px before a hit, where it is clear of the corner in question.
const RUN_UP: f64 = 2.0 * SEAM;
/// A hit keeps its own normal if that is within 60° of the surface's: the cosine of this.
const LEAST_AGREEMENT: f64 = 0.5;

/// Whether a piece slides along a face, its own or the other's, that it overlaps by less than a seam.
pub(crate) fn slides_past(mover: Placed, still: Placed, direction: Vec2) -> bool {
    let mut normals = face_normals(still).chain(face_normals(mover).map(|normal| -normal));
    normals.any(|normal| {
        direction.dot(normal).abs() <= PARALLEL && gap_along(still, mover, normal) > -seam(mover.piece)
    })
}

impl CastPoint {
    /// Whether it is so steep, and so far from any edge, that no surface beside it could carry the cast past.
    pub fn is_square(&self, direction: Vec2) -> bool {
        self.inset > SINK + TOUCH + SEAM && direction.dot(self.normal) < -SQUARELY[0]
    }
}

/// What a neighbouring piece shows about a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SeamVerdict {
    Real,
    /// A body would pass.
    Ghost,
    /// A body would hit, but on a surface with this normal.
    Redirected(Vec2),
}

/// Two pieces as a cast brings them together.
pub(crate) struct CastContact<'a> {
    /// Where it has got to.
    pub mover: Placed<'a>,
    still: Placed<'a>,
    direction: Vec2,
    hit: CastPoint,
}

impl<'a> CastContact<'a> {
    /// A neighbour matters only within this many px of the mover.
    pub const RANGE: f64 = RUN_UP + SEAM;

    /// `mover` is where the cast began.
    pub fn new(mover: Placed<'a>, still: Placed<'a>, direction: Vec2, hit: CastPoint) -> Self {
        Self { mover: shifted(mover, direction * hit.distance), still, direction, hit }
    }

    /// False if no neighbour could matter, as for a ray that meets the middle of a face.
    pub fn may_be_ghost(&self) -> bool {
        let (Form::Point(_), Form::Hull(hull)) = (&self.mover.piece.form, &self.still.piece.form) else {
            return true;
        };
        let (point, range) = (self.still.frame.to_local(self.hit.point), SINK + Self::RANGE);
        self.mover.piece.radius + self.still.piece.radius > 0.0
            || hull.corners().iter().any(|corner| (corner.point - point).length_squared() < range * range)
    }

    /// `is_sibling` if the neighbour is a piece of the body that was hit.
    pub fn judge(&self, neighbour: Placed, is_sibling: bool) -> SeamVerdict {
        let Self { mover, still, direction, hit } = *self;
        let apart = separation(neighbour, shifted(mover, direction * -RUN_UP));
        let (up, gap) = (apart.normal, apart.gap + RUN_UP * direction.dot(apart.normal));
        if gap > SEAM {
            return SeamVerdict::Real;
        }
        let step = max(max(seam(mover.piece), seam(neighbour.piece)), CULL_MARGIN);
        let is_flush = |up: Vec2, gap: f64| gap_along(still, mover, up) >= gap - step;
        if let Some(side) =
            neighbour.solid_side().filter(|side| side.dot(up) <= 0.0 || -gap > resting_depth(mover))
        {
            // What is passing through one stretch of a one-way line passes through the next.
            let goes_on = still.solid_side().is_some() && is_flush(side, gap_along(neighbour, mover, side));
            return if goes_on && gap < -resting_depth(mover) {
                SeamVerdict::Ghost
            } else {
                SeamVerdict::Real
            };
        }
        if gap < -(SINK + TOUCH) {
            // So deep, it is not riding on the neighbour but inside it.
            let is_buried = || covers(neighbour, hit.point + hit.normal * (hit.depth + CULL_MARGIN));
            let passes = || direction.dot(up) >= -PARALLEL && is_flush(up, gap);
            return if is_sibling && (is_buried() || passes()) {
                SeamVerdict::Ghost
            } else {
                SeamVerdict::Real
            };
        }
        if matches!(apart.feature, Feature::Corner(_)) {
            return SeamVerdict::Real;
        }
        if !is_flush(up, gap) {
            return self.climb(up, min(gap, 0.0) - step);
        }
        if direction.dot(up) >= -PARALLEL {
            SeamVerdict::Ghost
        } else if hit.depth > 0.0 || hit.normal.dot(up) < LEAST_AGREEMENT {
            SeamVerdict::Redirected(up)
        } else {
            SeamVerdict::Real
        }
    }

    /// At the foot of a ramp that rises from a surface facing `up`, a body meets the slope and not the tip.
    fn climb(&self, up: Vec2, least_gap: f64) -> SeamVerdict {
        let slopes = face_normals(self.still).filter(|&normal| {
            self.direction.dot(normal) < -PARALLEL
                && normal.dot(up) > self.hit.normal.dot(up) + PARALLEL
                && gap_along(self.still, self.mover, normal) >= least_gap
        });
        slopes
            .max_by(|a, b| a.dot(up).total_cmp(&b.dot(up)))
            .map_or(SeamVerdict::Real, SeamVerdict::Redirected)
    }
}

/// The highest step that a piece passes over, in px.
fn seam(piece: &Piece) -> f64 {
    min(SEAM, sink_limit(piece.thickness()))
}

fn shifted(placed: Placed, shift: Vec2) -> Placed {
    Placed { frame: Frame { centre: placed.frame.centre + shift, ..placed.frame }, ..placed }
}

fn covers(placed: Placed, point: Vec2) -> bool {
    let piece = Piece::point();
    let probe = Placed { piece: &piece, frame: Frame { centre: point, ..placed.frame } };
    separation(placed, probe).gap < 0.0
}

fn face_normals(placed: Placed) -> impl Iterator<Item = Vec2> {
    let corners: &[Corner] = match &placed.piece.form {
        Form::Hull(hull) => hull.corners(),
        _ => &[],
    };
    corners.iter().map(move |corner| corner.normal.turn(placed.frame.rotation))
}

/// How far all of `mover` lies beyond all of `still`, along a unit vector.
fn gap_along(still: Placed, mover: Placed, normal: Vec2) -> f64 {
    (mover.frame.centre - still.frame.centre).dot(normal) - still.support(normal) - mover.support(-normal)
}
