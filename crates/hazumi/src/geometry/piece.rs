//! The simple forms that every shape is cut into. Their coordinates start from the body's centre of mass.

use crate::base::math::{max, min, place_of_greatest};
use crate::base::recent::Recent;
use crate::base::tolerance::PARALLEL;
use crate::{Bounds, Vec2};
use std::f64::consts::PI;
use std::sync::Arc;

/// The most vertices in one hull.
pub(crate) const MOST_CORNERS: usize = 8;
/// Stands for the extent of a plane, in px: beyond every coordinate, yet finite when squared.
pub(crate) const ENDLESS: f64 = 1e18;
/// An angle within this many radians of a right one differs from it only by rounding.
const SQUARE: f64 = 1e-14;

/// A rigid transform: a body's centre of mass, and its angle as a unit vector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub centre: Vec2,
    pub rotation: Vec2,
}

impl Frame {
    #[inline]
    pub fn to_world(self, point: Vec2) -> Vec2 {
        self.centre + point.turn(self.rotation)
    }

    #[inline]
    pub fn to_local(self, point: Vec2) -> Vec2 {
        (point - self.centre).unturn(self.rotation)
    }

    /// This frame, as seen from `other`.
    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self { centre: other.to_local(self.centre), rotation: self.rotation.unturn(other.rotation) }
    }
}

/// A convex outline, clockwise on screen. Face `i` runs from corner `i` to the next.
///
/// A line is a box with no height, so its tips are faces of no length. A plane has one face.
#[derive(Clone, Debug)]
pub(crate) struct Hull {
    corners: Arc<[Corner]>,
    /// Solid only on face 0.
    pub one_way: bool,
    /// Stands in for a stretch of arc against everything but circles.
    pub facet: bool,
    /// Boxes, capsules and lines are.
    is_rectangle: bool,
    /// Capsules are too.
    is_line: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub point: Vec2,
    /// Out of the face that starts here.
    pub normal: Vec2,
}

/// A hull with square corners.
#[derive(Clone, Copy)]
pub(crate) struct Rectangle {
    pub middle: Vec2,
    /// The normal of its first face. That of the second is the `perp`.
    pub axis: Vec2,
    /// How far those two faces are from the middle.
    pub half: Vec2,
}

impl Hull {
    fn new(corners: Arc<[Corner]>) -> Self {
        let is_square = |side: usize| {
            let skew = corners[side].normal.perp() - corners[side + 1].normal;
            skew.x.abs() + skew.y.abs() < SQUARE
        };
        let is_rectangle = corners.len() == 4 && (0..3).all(is_square);
        Self { corners, one_way: false, facet: false, is_rectangle, is_line: false }
    }

    pub fn polygon(points: &[Vec2]) -> Self {
        let corner = |(index, &point): (usize, &Vec2)| {
            let along = (points[(index + 1) % points.len()] - point).split_or(Vec2::new(1.0, 0.0)).0;
            Corner { point, normal: -along.perp() }
        };
        Self::new(points.iter().enumerate().map(corner).collect())
    }

    /// A box with this corner at its top left.
    pub fn upright(corner: Vec2, Vec2 { x, y }: Vec2) -> Self {
        let faces = [
            ([0.0, 0.0], [0.0, -1.0]),
            ([x, 0.0], [1.0, 0.0]),
            ([x, y], [0.0, 1.0]),
            ([0.0, y], [-1.0, 0.0]),
        ];
        Self::new(
            faces
                .map(|(point, normal)| Corner { point: corner + Vec2::from(point), normal: normal.into() })
                .into(),
        )
    }

    pub fn line(from: Vec2, to: Vec2) -> Self {
        let along = (to - from).split_or(Vec2::new(1.0, 0.0)).0;
        let faces = [(from, -along.perp()), (to, along), (to, along.perp()), (from, -along)];
        Self { is_line: true, ..Self::new(faces.map(|(point, normal)| Corner { point, normal }).into()) }
    }

    pub fn plane(point: Vec2, normal: Vec2) -> Self {
        Self::new([Corner { point, normal }].into())
    }

    /// Gives up its own corners for a recent copy of them. A level's equal tiles then take no memory for theirs, and
    /// reading them does not miss the cache.
    pub fn share(&mut self, recent: &mut Recent<[Corner]>) {
        let bits =
            |Corner { point, normal }: &Corner| [point.x, point.y, normal.x, normal.y].map(f64::to_bits);
        let is_same = |known: &[Corner]| known.iter().map(bits).eq(self.corners.iter().map(bits));
        self.corners = recent.find(is_same).unwrap_or_else(|| recent.add(self.corners.clone()));
    }

    #[inline]
    pub fn corners(&self) -> &[Corner] {
        &self.corners
    }

    /// Each corner's point, and a line's two ends only once.
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        let count = if self.is_line { 2 } else { self.corners.len() };
        self.corners.iter().take(count).map(|corner| corner.point)
    }

    #[inline]
    pub fn is_line(&self) -> bool {
        self.is_line
    }

    #[inline]
    pub fn is_plane(&self) -> bool {
        self.corners.len() == 1
    }

    #[inline]
    pub fn as_rectangle(&self) -> Option<Rectangle> {
        match self.corners() {
            [first, _, third, _] if self.is_rectangle => {
                let (middle, axis) = ((first.point + third.point) * 0.5, first.normal);
                let Vec2 { x, y } = (first.point - middle).unturn(axis);
                Some(Rectangle { middle, axis, half: Vec2::new(x, -y) })
            }
            _ => None,
        }
    }

    /// The incident edge: the one that holds the farthest point against `normal`, and lies flattest.
    #[inline]
    pub fn incident_edge(&self, normal: Vec2) -> [Vec2; 2] {
        if let [first, second, _, _] = self.corners()
            && self.is_rectangle
        {
            let (x, y) = (first.normal.dot(normal), second.normal.dot(normal));
            // A line's tips are faces of no length; its sides hold the same points and can lie flat.
            let is_end = (y.abs() > x.abs()) & !self.is_line;
            return self.edge(usize::from(is_end) + 2 * usize::from([x, y][usize::from(is_end)] > 0.0));
        }
        self.edge(place_of_greatest(self.corners().iter().map(|corner| -corner.normal.dot(normal))).0)
    }

    /// The two ends of a face.
    #[inline]
    pub fn edge(&self, face: usize) -> [Vec2; 2] {
        let next = if face + 1 == self.corners.len() { 0 } else { face + 1 };
        [self.corners[face].point, self.corners[next].point]
    }
}

/// Part of a circle, clockwise on screen from one unit vector to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArcForm {
    pub centre: Vec2,
    pub radius: f64,
    pub ends: [Vec2; 2],
    /// In radians; a full turn or more makes a ring.
    pub sweep: f64,
}

impl ArcForm {
    pub fn is_ring(&self) -> bool {
        self.sweep >= 2.0 * PI
    }

    /// Whether the arc has a point in this direction from its centre.
    pub fn spans(&self, direction: Vec2) -> bool {
        let (after_start, before_end) =
            (self.ends[0].cross(direction) >= 0.0, direction.cross(self.ends[1]) >= 0.0);
        if self.sweep > PI { self.is_ring() || after_start || before_end } else { after_start && before_end }
    }

    /// The end that is nearer to this direction from the centre.
    pub fn nearer_end(&self, direction: Vec2) -> Vec2 {
        self.ends[usize::from(self.ends[1].dot(direction) > self.ends[0].dot(direction))]
    }

    pub fn tips(&self) -> [Vec2; 2] {
        self.ends.map(|end| self.centre + end * self.radius)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Point(Vec2),
    Hull(Hull),
    /// Meets circles alone; its facets meet everything else.
    Arc(Box<ArcForm>),
}

/// What collides, like one of Box2D's shapes: everything within `radius` of a form, which is its core.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub form: Form,
    pub radius: f64,
    /// Which of the body's parts it was cut from.
    pub part: u32,
    pub is_sensor: bool,
    /// The direction from which alone it is solid, if its part is one-way; or zero.
    pub up: [f32; 2],
}

impl Piece {
    pub fn new(form: Form, radius: f64, part: u32) -> Self {
        Self { form, radius, part, is_sensor: false, up: [0.0; 2] }
    }

    /// A point at its frame's centre.
    pub fn point() -> Self {
        Self::new(Form::Point(Vec2::ZERO), 0.0, 0)
    }

    #[inline]
    pub fn is_circle(&self) -> bool {
        matches!(self.form, Form::Point(_))
    }

    /// Whether the two are tested against each other at all.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        match (&self.form, &other.form) {
            (Form::Hull(a), Form::Hull(b)) => !(a.is_plane() && b.is_plane()),
            (Form::Point(_), Form::Hull(hull)) | (Form::Hull(hull), Form::Point(_)) => !hull.facet,
            (Form::Point(_), _) | (_, Form::Point(_)) => true,
            _ => false,
        }
    }

    /// The exact box round the piece.
    pub fn bounds(&self, frame: Frame) -> Bounds {
        let at = |point| Bounds::at(frame.to_world(point));
        let core = match &self.form {
            Form::Point(point) => at(*point),
            Form::Hull(hull) if hull.is_plane() => Bounds::at(Vec2::ZERO).grow(ENDLESS),
            Form::Hull(hull) => {
                let (first, rest) = (hull.corners[0], &hull.corners[1..]);
                rest.iter().fold(at(first.point), |bounds, corner| bounds.union(at(corner.point)))
            }
            Form::Arc(arc) => {
                let [start, end] = arc.tips();
                let across = Vec2::new(1.0, 0.0).unturn(frame.rotation);
                [across, across.perp(), -across, -across.perp()]
                    .into_iter()
                    .filter(|&direction| arc.spans(direction))
                    .fold(at(start).union(at(end)), |bounds, way| {
                        bounds.union(at(arc.centre + way * arc.radius))
                    })
            }
        };
        core.grow(self.radius)
    }

    /// The greatest distance from `point` to any point of the piece, or a little more.
    pub fn reach(&self, from: Vec2) -> f64 {
        let core = match &self.form {
            Form::Point(point) => point.distance(from),
            Form::Hull(hull) if hull.is_plane() => ENDLESS,
            Form::Hull(hull) => {
                hull.corners.iter().fold(0.0, |far, corner| max(far, corner.point.distance(from)))
            }
            Form::Arc(arc) if arc.spans(arc.centre - from) => arc.centre.distance(from) + arc.radius,
            Form::Arc(arc) => arc.tips().iter().fold(0.0, |far, tip| max(far, tip.distance(from))),
        };
        core + self.radius
    }

    /// Half the piece's least width.
    #[inline(never)]
    pub fn thickness(&self) -> f64 {
        let Form::Hull(hull) = &self.form else { return self.radius };
        let width = |face: &Corner| {
            hull.corners
                .iter()
                .fold(0.0, |width, corner| max(width, (face.point - corner.point).dot(face.normal)))
        };
        self.radius + 0.5 * hull.corners.iter().map(width).fold(f64::INFINITY, min)
    }
}

/// A piece somewhere in the world.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub piece: &'a Piece,
    pub frame: Frame,
}

impl Placed<'_> {
    /// How far it reaches from its frame's centre, along a unit vector.
    pub fn support(self, direction: Vec2) -> f64 {
        let direction = direction.unturn(self.frame.rotation);
        let core = match &self.piece.form {
            Form::Point(point) => point.dot(direction),
            Form::Hull(hull) if hull.is_plane() && hull.corners[0].normal.distance(direction) > PARALLEL => {
                ENDLESS
            }
            Form::Hull(hull) => {
                hull.corners.iter().fold(-ENDLESS, |far, corner| max(far, corner.point.dot(direction)))
            }
            Form::Arc(arc) if arc.spans(direction) => arc.centre.dot(direction) + arc.radius,
            Form::Arc(arc) => (arc.centre + arc.nearer_end(direction) * arc.radius).dot(direction),
        };
        core + self.piece.radius
    }

    /// The direction from which alone a one-way piece is solid.
    pub fn solid_side(self) -> Option<Vec2> {
        match &self.piece.form {
            Form::Hull(hull) if hull.one_way => Some(hull.corners[0].normal.turn(self.frame.rotation)),
            _ if self.piece.up == [0.0; 2] => None,
            _ => Some(Vec2::new(self.piece.up[0].into(), self.piece.up[1].into()).turn(self.frame.rotation)),
        }
    }
}
