//! The gap between two pieces, and the direction across it.
//!
//! Hulls use the separating-axis test (SAT), so for sharp corners that face each other the gap is a lower bound. It is
//! zero exactly when the pieces touch. Round corners get their true distance from the nearest points of two edges, as in
//! Box2D's `b2CollidePolygons`. The *owner* is the piece that gives the normal: Box2D's reference shape.

use super::piece::{ArcForm, Corner, Form, Hull, MOST_CORNERS, Placed};
use crate::Vec2;
use crate::base::math::{Both, clamp, max, min, place_of_greatest};
use crate::base::tolerance::{self, ROUNDING};

/// Any direction will part two coincident centres; this one is as good as another.
const ANY_WAY: Vec2 = Vec2::new(0.0, -1.0);
/// The second hull's face must beat the first's by this many px, or parallel faces would take turns.
pub(super) const FACE_BIAS: f64 = 1e-4;
/// Taken from the score of a face that overlaps by more than a seam, in px, so that any other face beats it.
const DEEP_PENALTY: f64 = 1e9;
/// A score below this has had that penalty.
const LEAST_FLUSH_SCORE: f64 = -DEEP_PENALTY / 10.0;

/// What the owner presents to the other piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    Face(u8),
    /// A corner, tip or circle, at this point of the owner's core.
    Corner(Vec2),
    /// The side of an arc that faces its centre.
    Inside,
    Outside,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// From the first piece towards the second.
    pub normal: Vec2,
    /// Negative in an overlap.
    pub gap: f64,
    /// Whether the feature is the second piece's.
    pub flipped: bool,
    pub feature: Feature,
    /// How fast the normal turns as the other piece slides along, in rad/px; negative inside an arc.
    pub curvature: f64,
}

impl Separation {
    /// Between two circles whose radii add up to `reach`.
    #[inline]
    pub fn of_circles(first: Vec2, second: Vec2, reach: f64) -> Self {
        corner(first, second, reach)
    }
}

/// Filters out ghost collisions, from how a body is sliding over geometry. Where two faces are nearly flush, this picks the one that it rides on
/// rather than the edge that it would catch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GhostFilter {
    /// The second piece's travel in one step, relative to the first.
    pub travel: Vec2,
    /// The normal that has been carrying the load; failing that, the one that would.
    pub normal: Vec2,
    /// Whether it has been.
    pub held: bool,
    /// The highest step that counts as flush.
    pub seam: f64,
    /// For each piece, how much deeper than that the other may lie in one of its faces. For geometry it is how far the body has
    /// already sunk into the face before; without it, the end of each short line in a curve would be a wall.
    pub sunk: [f64; 2],
    /// Two hulls that are farther apart than this, in px, are measured without it.
    pub range: f64,
}

impl GhostFilter {
    /// The same filter, seen from a piece with this rotation; `flip` if that is the second piece.
    fn seen_from(self, rotation: Vec2, flip: bool) -> Self {
        let rotation = if flip { -rotation } else { rotation };
        Self { travel: self.travel.unturn(rotation), normal: self.normal.unturn(rotation), ..self }
    }

    /// Higher for a face that stays clear, or that agrees with the support.
    fn score(self, side: usize, normal: Vec2, gap: f64) -> f64 {
        if gap < -self.seam - self.sunk[side] {
            return gap - DEEP_PENALTY;
        }
        gap + min(self.travel.dot(normal), 0.0) + (self.seam + tolerance::TOUCH) * self.normal.dot(normal)
    }

    /// Whether a circle that meets a corner is only riding onto the face beside it.
    fn rides_onto(self, face_normal: Vec2, face_gap: f64, corner_normal: Vec2) -> bool {
        self.held && face_gap > -self.seam && self.travel.dot(corner_normal) < self.travel.dot(face_normal)
    }
}

/// The pieces must [meet](super::Piece::meets).
pub(crate) fn separation(a: Placed, b: Placed) -> Separation {
    filtered_separation(&[a, b], &|| None)
}

/// A ghost filter, if there is one. A circle seldom needs it, so it is made on demand.
type LazyFilter<'a> = &'a dyn Fn() -> Option<GhostFilter>;

/// The same as [`separation`], without ghost collisions.
pub(crate) fn filtered_separation(placed @ [a, b]: &[Placed; 2], ghost_filter: LazyFilter) -> Separation {
    match (&a.piece.form, &b.piece.form) {
        (Form::Hull(first), Form::Hull(second)) => {
            let ghost_filter = ghost_filter();
            if first.is_line()
                && second.is_line()
                && ghost_filter.is_none()
                && let Some(apart) = capsules(placed, [first, second])
            {
                return apart;
            }
            hulls(placed, [first, second], &ghost_filter)
        }
        (_, Form::Point(point)) => {
            to_circle(*a, b.frame.to_world(*point), b.piece.radius, false, ghost_filter)
        }
        (Form::Point(point), _) => {
            to_circle(*b, a.frame.to_world(*point), a.piece.radius, true, ghost_filter)
        }
        _ => corner(Vec2::ZERO, ANY_WAY, f64::NEG_INFINITY),
    }
}

fn to_circle(
    owner: Placed,
    centre: Vec2,
    radius: f64,
    flipped: bool,
    ghost_filter: LazyFilter,
) -> Separation {
    let (centre, radius) = (owner.frame.to_local(centre), radius + owner.piece.radius);
    let side_or_tip = |side: Separation, tip: Separation| {
        let rides = |filter: GhostFilter| {
            filter.seen_from(owner.frame.rotation, flipped).rides_onto(side.normal, side.gap, tip.normal)
        };
        if tip.gap < tolerance::NEAR && ghost_filter().is_some_and(rides) { side } else { tip }
    };
    let local = match &owner.piece.form {
        Form::Point(point) => corner(*point, centre, radius),
        Form::Hull(hull) => hull_to_circle(hull, centre, radius, &side_or_tip),
        Form::Arc(arc) => arc_to_circle(arc, centre, radius, &side_or_tip),
    };
    in_world(local, owner, flipped)
}

fn in_world(local: Separation, owner: Placed, flipped: bool) -> Separation {
    let normal = local.normal.turn(owner.frame.rotation);
    Separation { normal: if flipped { -normal } else { normal }, flipped, ..local }
}

fn corner(point: Vec2, centre: Vec2, radius: f64) -> Separation {
    let (normal, distance) = (centre - point).split_or(ANY_WAY);
    let curvature = 1.0 / (distance + ROUNDING);
    Separation { normal, gap: distance - radius, flipped: false, feature: Feature::Corner(point), curvature }
}

fn face(hull: &Hull, index: usize, gap: f64) -> Separation {
    let normal = hull.corners()[index].normal;
    Separation { normal, gap, flipped: false, feature: Feature::Face(index as u8), curvature: 0.0 }
}

/// `choose` decides between a face and the corner at its end, when the circle is past that.
fn hull_to_circle(
    hull: &Hull,
    centre: Vec2,
    radius: f64,
    choose: &impl Fn(Separation, Separation) -> Separation,
) -> Separation {
    let (index, height) =
        place_of_greatest(hull.corners().iter().map(|corner| (centre - corner.point).dot(corner.normal)));
    let flat = face(hull, index, height - radius);
    if height <= 0.0 || hull.is_plane() {
        return flat;
    }
    let [from, to] = hull.edge(index);
    let along = flat.normal.perp();
    let tip = match ((centre - from).dot(along) < 0.0, (centre - to).dot(along) > 0.0) {
        (true, _) => corner(from, centre, radius),
        (_, true) => corner(to, centre, radius),
        _ => return flat,
    };
    if from == to { tip } else { choose(flat, tip) }
}

fn arc_to_circle(
    arc: &ArcForm,
    centre: Vec2,
    radius: f64,
    choose: &impl Fn(Separation, Separation) -> Separation,
) -> Separation {
    let (outward, distance) = (centre - arc.centre).split_or(arc.ends[0]);
    let (normal, feature, sign) = if distance < arc.radius {
        (-outward, Feature::Inside, -1.0)
    } else {
        (outward, Feature::Outside, 1.0)
    };
    let gap = (distance - arc.radius).abs() - radius;
    let side = Separation { normal, gap, flipped: false, feature, curvature: sign / (distance + ROUNDING) };
    if arc.spans(outward) {
        return side;
    }
    choose(side, corner(arc.centre + arc.nearer_end(outward) * arc.radius, centre, radius))
}

/// The best separating axis among one hull's faces, against another hull.
struct SeparatingAxis {
    face: usize,
    gap: f64,
    score: f64,
}

/// For each of two hulls, the gap from each of its faces to the other.
#[inline(never)]
pub(super) fn face_gaps([a, b]: &[Placed; 2], hulls: [&Hull; 2]) -> [[f64; MOST_CORNERS]; 2] {
    let [Some(first), Some(second)] = hulls.both(Hull::as_rectangle) else {
        return [gaps_to((a, hulls[0]), (b, hulls[1])), gaps_to((b, hulls[1]), (a, hulls[0]))];
    };
    // Opposite faces share an axis, and all four axes share two cosines.
    let axes = [first.axis.turn(a.frame.rotation), second.axis.turn(b.frame.rotation)];
    let (cos, sin) = (axes[0].dot(axes[1]).abs(), axes[0].cross(axes[1]).abs());
    let offset = (b.frame.centre - a.frame.centre)
        + (second.middle.turn(b.frame.rotation) - first.middle.turn(a.frame.rotation));
    let radius = a.piece.radius + b.piece.radius;
    let gaps = |offset: Vec2, own: Vec2, other: Vec2| {
        let x = own.x + (cos * other.x + sin * other.y) + radius;
        let y = own.y + (sin * other.x + cos * other.y) + radius;
        let mut gaps = [f64::NEG_INFINITY; MOST_CORNERS];
        gaps[..4].copy_from_slice(&[offset.x - x, offset.y - y, -offset.x - x, -offset.y - y]);
        gaps
    };
    [
        gaps(offset.unturn(axes[0]), first.half, second.half),
        gaps(-offset.unturn(axes[1]), second.half, first.half),
    ]
}

/// The gap from each of one hull's faces to another hull.
#[inline(never)]
fn gaps_to(owner: (&Placed, &Hull), other: (&Placed, &Hull)) -> [f64; MOST_CORNERS] {
    let mut gaps = [f64::NEG_INFINITY; MOST_CORNERS];
    if other.1.is_plane() {
        return gaps;
    }
    let frame = other.0.frame.within(owner.0.frame);
    let radius = owner.0.piece.radius + other.0.piece.radius;
    // A fixed number of faces can be taken side by side, with no branch.
    let (faces, mut lowest) = (owner.1.corners(), [f64::INFINITY; MOST_CORNERS]);
    let (mut x, mut y) = ([0.0; MOST_CORNERS], [0.0; MOST_CORNERS]);
    for (index, face) in faces.iter().enumerate().take(MOST_CORNERS) {
        (x[index], y[index], gaps[index]) =
            (face.normal.x, face.normal.y, -face.point.dot(face.normal) - radius);
    }
    for corner in other.1.corners() {
        let point = frame.to_world(corner.point);
        for face in 0..MOST_CORNERS {
            lowest[face] = min(lowest[face], point.x * x[face] + point.y * y[face]);
        }
    }
    for (gap, lowest) in gaps.iter_mut().zip(lowest) {
        *gap += lowest;
    }
    gaps
}

#[inline(always)]
fn best_axis(hull: &Hull, gaps: &[f64; MOST_CORNERS], score: impl Fn(Vec2, f64) -> f64) -> SeparatingAxis {
    let best = |corners: &[Corner]| {
        place_of_greatest(corners.iter().zip(gaps).map(|(corner, &gap)| score(corner.normal, gap)))
    };
    // With the commonest count known, the loop is unrolled.
    let (face, score) =
        if let corners @ [_, _, _, _] = hull.corners() { best(corners) } else { best(hull.corners()) };
    SeparatingAxis { face, gap: gaps[face % MOST_CORNERS], score }
}

/// Two capsules, from the nearest points of their cores (Ericson, 2005); nothing if those cross.
#[inline(always)]
fn capsules([a, b]: &[Placed; 2], hulls: [&Hull; 2]) -> Option<Separation> {
    let (first, second, radius) =
        (hulls[0].as_rectangle()?, hulls[1].as_rectangle()?, a.piece.radius + b.piece.radius);
    let (axes, [own, theirs]) = (
        [first.axis.turn(a.frame.rotation), second.axis.turn(b.frame.rotation)],
        [first.half.y, second.half.y],
    );
    // Here the first core lies along the y axis, and the second along `way` from `middle`.
    let middle = (b.frame.centre - a.frame.centre)
        + (second.middle.turn(b.frame.rotation) - first.middle.turn(a.frame.rotation));
    let (middle, way) = (middle.unturn(axes[0]), axes[1].unturn(axes[0]).perp());
    let crossing = clamp(-middle.x / way.x, -theirs, theirs);
    let nearest = Vec2::new(0.0, clamp(middle.y + crossing * way.y, -own, own));
    let across = middle + way * clamp((nearest - middle).dot(way), -theirs, theirs) - nearest;
    let (normal, distance) = across.split_or(ANY_WAY);

    let heights = [middle.x, middle.cross(way)];
    let gaps = [heights[0].abs() - theirs * way.x.abs(), heights[1].abs() - own * way.x.abs()];
    if distance <= ROUNDING || radius == 0.0 {
        None
    } else if distance > max(gaps[0], gaps[1]) + ROUNDING {
        let (normal, curvature) = (normal.turn(axes[0]), 1.0 / (distance + ROUNDING));
        let feature = Feature::Corner(first.middle + nearest.turn(first.axis));
        Some(Separation { normal, gap: distance - radius, flipped: false, feature, curvature })
    } else {
        let side = usize::from(gaps[1] > gaps[0] + FACE_BIAS);
        let (normal, is_back) =
            (axes[side] * 1_f64.copysign(heights[side]), (heights[side] < 0.0) != (side == 1));
        let feature = Feature::Face(2 * u8::from(is_back));
        Some(Separation { normal, gap: gaps[side] - radius, flipped: side == 1, feature, curvature: 0.0 })
    }
}

fn hulls(placed: &[Placed; 2], hulls: [&Hull; 2], ghost_filter: &Option<GhostFilter>) -> Separation {
    let gaps = face_gaps(placed, hulls);
    let better = |[first, second]: [SeparatingAxis; 2]| {
        if second.score > first.score + FACE_BIAS { (1, second) } else { (0, first) }
    };
    let (mut side, mut axis) = better([0, 1].both(|side| best_axis(hulls[side], &gaps[side], |_, gap| gap)));
    let mut rides = false;
    let applies = |filter: &&GhostFilter| {
        (-tolerance::SEAM - filter.sunk[0] - filter.sunk[1]..filter.range).contains(&axis.gap)
    };
    if let Some(filter) = ghost_filter.as_ref().filter(applies) {
        let (other_side, other) = better([0, 1].both(
            #[inline(always)]
            |side| {
                let filter = filter.seen_from(placed[side].frame.rotation, side == 1);
                best_axis(hulls[side], &gaps[side], |normal, gap| filter.score(side, normal, gap))
            },
        ));
        if other.score > LEAST_FLUSH_SCORE {
            rides = filter.held;
            (side, axis) = (other_side, other);
        }
    }
    let (owner, other) = (placed[side], placed[1 - side]);
    let flat = face(hulls[side], axis.face, axis.gap);
    let radius = owner.piece.radius + other.piece.radius;
    if radius == 0.0 || axis.gap + radius <= ROUNDING || hulls[side].is_plane() {
        return in_world(flat, owner, side == 1);
    }
    // Round corners that face each other are farther apart than any face shows.
    let frame = other.frame.within(owner.frame);
    let facing =
        hulls[1 - side].incident_edge(flat.normal.unturn(frame.rotation)).both(|point| frame.to_world(point));
    let round = facing_corners(hulls[side].edge(axis.face), flat.normal, facing)
        .map(|[own, theirs]| corner(own, theirs, radius));
    let closer_than_face = |round: &Separation| round.gap <= flat.gap + ROUNDING;
    let seam = |round: &Separation| {
        let travel = ghost_filter.map_or(Vec2::ZERO, |ghost_filter| {
            ghost_filter.seen_from(owner.frame.rotation, side == 1).travel
        });
        rides && round.gap < tolerance::NEAR && travel.dot(round.normal) < travel.dot(flat.normal)
    };
    in_world(round.filter(|round| !closer_than_face(round) && !seam(round)).unwrap_or(flat), owner, side == 1)
}

/// The nearest points of a face with this normal and an edge above it, if each is an end of its own.
fn facing_corners([from, to]: [Vec2; 2], normal: Vec2, edge: [Vec2; 2]) -> Option<[Vec2; 2]> {
    // Mostly the lower end of the edge is over the face, and so is nearest. If not, the face's end on that side is.
    let (along, run) = (normal.perp(), edge[1] - edge[0]);
    let lower = edge[usize::from(run.dot(normal) < 0.0)];
    let (own, outward) = match ((lower - from).dot(along) <= 0.0, (lower - to).dot(along) >= 0.0) {
        (true, _) => (from, -along),
        (_, true) => (to, along),
        _ => return None,
    };
    let share = (own - edge[0]).dot(run);
    let theirs = edge[usize::from(share > 0.0)];
    ((share <= 0.0 || share >= run.length_squared()) && (theirs - own).dot(outward) >= 0.0)
        .then_some([own, theirs])
}
