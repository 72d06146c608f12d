//! Questions about where things are, between steps.

use crate::base::builder::setters;
use crate::base::check;
use crate::base::math::max;
use crate::geometry::cast::{CastPoint, cast, holds};
use crate::geometry::{Collider, Form, Frame, Hull, Piece, Placed, separation};
use crate::model::body::Flags;
use crate::{BodyId, Bounds, Error, Part, Pose, Result, Shape, Vec2, World};

/// Which bodies a query sees. The default sees all but sensors.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// Only bodies on one of these layers. The default, with every bit set, also sees bodies on no layer.
    pub mask: u32,
    /// Only bodies with this tag.
    pub tag: Option<String>,
    /// Whether sensors count too.
    pub sensors: bool,
    /// Not this body, such as the one that is looking.
    pub exclude: Option<BodyId>,
}

impl Default for Filter {
    fn default() -> Self {
        Self { mask: u32::MAX, tag: None, sensors: false, exclude: None }
    }
}

impl Filter {
    setters! { mask: u32, tag: String as Some, sensors: bool, exclude: BodyId as Some }
}

/// The first thing in the way of a cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What was hit.
    pub body: BodyId,
    /// Where it was touched.
    pub point: Vec2,
    /// The unit normal there, out of the body.
    pub normal: Vec2,
    /// How far the ray or shape travelled, in px.
    pub distance: f64,
}

/// The shape that a query asks about.
struct Probe {
    collider: Collider,
    frame: Frame,
}

impl Probe {
    fn new(collider: Collider, pose: Pose) -> Self {
        Self { collider, frame: Frame { centre: pose.position, rotation: Vec2::from_angle(pose.angle) } }
    }

    fn of_form(form: Form, position: Vec2) -> Self {
        Self::new(Collider::One(Piece { form, radius: 0.0, part: 0 }), Pose::new(position, 0.0))
    }

    fn of_shape(shape: &Shape, pose: Pose) -> Result<Self> {
        check::point("position", pose.position)?;
        check::angle("angle", pose.angle)?;
        let part = Part::new(shape.clone());
        part.check()?;
        let pieces = Collider::cut(&[part], Vec2::ZERO, false).map_err(|error| match error {
            Error::Invalid { field, reason } => {
                Error::invalid(field.strip_prefix("parts[0].").unwrap_or(&field), reason)
            }
            other => other,
        })?;
        Ok(Self::new(Collider::new(pieces), pose))
    }
}

/// Leaves room for rounding where boxes only just meet, in px.
const SLACK: f64 = 1e-3;

impl World {
    /// The bodies that cover a point, in order of index.
    pub fn query_point(&self, point: impl Into<Vec2>, filter: &Filter) -> Result<Vec<BodyId>> {
        let point = point.into();
        check::point("point", point)?;
        Ok(self.overlapping(&Probe::of_form(Form::Point(Vec2::ZERO), point), filter))
    }

    /// The bodies whose shapes overlap or touch an upright box, in order of index. Any two opposite corners
    /// will do for the box, as when one is dragged out.
    pub fn query_box(&self, bounds: Bounds, filter: &Filter) -> Result<Vec<BodyId>> {
        check::point("min", bounds.min)?;
        check::point("max", bounds.max)?;
        let Bounds { min, max: far } = Bounds::at(bounds.min).union(Bounds::at(bounds.max));
        // A face needs some length to have a direction.
        let size = Vec2::new(max(far.x - min.x, 1e-9), max(far.y - min.y, 1e-9));
        let corners = [Vec2::ZERO, Vec2::new(size.x, 0.0), size, Vec2::new(0.0, size.y)];
        Ok(self.overlapping(&Probe::of_form(Form::Hull(Hull::polygon(&corners)), min), filter))
    }

    /// The bodies that overlap or touch a shape at a pose, in order of index.
    pub fn query_shape(&self, shape: &Shape, pose: Pose, filter: &Filter) -> Result<Vec<BodyId>> {
        Ok(self.overlapping(&Probe::of_shape(shape, pose)?, filter))
    }

    /// The first body on the line from one point to another. A body that the ray starts inside is ignored, and
    /// so is a one-way line met from its open side.
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: &Filter,
    ) -> Result<Option<CastHit>> {
        let from = from.into();
        check::point("from", from)?;
        self.first_hit(&Probe::of_form(Form::Point(Vec2::ZERO), from), to.into(), filter, true)
    }

    /// The first body that a shape would touch if it slid, without turning, from a pose to a position. What it
    /// overlaps at the start is hit at distance 0, unless it is moving away from that or along it.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: Pose,
        to: impl Into<Vec2>,
        filter: &Filter,
    ) -> Result<Option<CastHit>> {
        self.first_hit(&Probe::of_shape(shape, from)?, to.into(), filter, false)
    }

    fn overlapping(&self, probe: &Probe, filter: &Filter) -> Vec<BodyId> {
        let mut found = Vec::new();
        self.visit_pieces(probe, Vec2::ZERO, filter, &mut |body, own, theirs| {
            if found.last() != Some(&body) && separation(theirs, own, None).gap <= 0.0 {
                found.push(body);
            }
        });
        found
    }

    fn first_hit(&self, probe: &Probe, to: Vec2, filter: &Filter, is_ray: bool) -> Result<Option<CastHit>> {
        check::point("to", to)?;
        let (direction, length) = (to - probe.frame.centre).split_or(Vec2::ZERO);
        let mut around = Vec::new();
        if is_ray {
            self.visit_pieces(probe, Vec2::ZERO, filter, &mut |body, own, theirs| {
                around.extend(holds(theirs, own).then_some(body));
            });
        }
        let mut first: Option<CastHit> = None;
        self.visit_pieces(probe, direction * length, filter, &mut |body, own, theirs| {
            if let Some(CastPoint { distance, point, normal }) = cast(own, theirs, direction)
                && first.map_or(distance <= length, |first| distance < first.distance)
                && !around.contains(&body)
            {
                first = Some(CastHit { body, point, normal, distance });
            }
        });
        Ok(first)
    }

    /// Visits each piece of the probe with each body's piece that it may meet within `travel`, body by body.
    fn visit_pieces(
        &self,
        probe: &Probe,
        travel: Vec2,
        filter: &Filter,
        visit: &mut dyn FnMut(BodyId, Placed, Placed),
    ) {
        let swept = |bounds: Bounds, travel: Vec2| {
            bounds.union(Bounds { min: bounds.min + travel, max: bounds.max + travel }).grow(SLACK)
        };
        for body in self
            .pipeline
            .broad_phase
            .near(swept(probe.collider.rough_bounds(probe.frame), travel), &self.model.bodies)
        {
            let (id, def, state) = (
                self.model.bodies.id(body),
                &self.model.bodies.info(body).def,
                self.model.bodies.state(body),
            );
            let is_seen = (filter.mask == u32::MAX || def.layers & filter.mask != 0)
                && (filter.sensors || !state.is(Flags::SENSOR))
                && filter.exclude != Some(id)
                && filter.tag.as_ref().is_none_or(|tag| def.tags.contains(tag));
            if !is_seen {
                continue;
            }
            for piece in probe.collider.pieces() {
                let area =
                    swept(piece.bounds(probe.frame.within(state.frame())), travel.unturn(state.rotation));
                self.model.bodies.collider(body).query(area, |index| {
                    let theirs = self.model.bodies.placed(body, index, state.frame());
                    if piece.meets(theirs.piece) {
                        visit(id, Placed { piece, frame: probe.frame }, theirs);
                    }
                });
            }
        }
    }
}
