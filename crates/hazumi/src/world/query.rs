//! Questions about where things are, between steps.

mod cast;

pub(super) use cast::Sight;

use crate::base::builder::setters;
use crate::base::check;
use crate::base::math::max;
use crate::base::tolerance::{CULL_MARGIN, ROUNDING};
use crate::geometry::{Collider, Form, Frame, Hull, Piece};
use crate::model::body::{Bodies, Flags};
use crate::{BodyId, Bounds, Error, Part, PartRef, Pose, Result, Shape, Vec2, World};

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

    /// Whether it may see some piece of a body. The default reads nothing of its definition, which is seldom in the cache.
    pub(super) fn sees(&self, bodies: &Bodies, body: u32) -> bool {
        let state = bodies.state(body);
        (self.sensors || state.is(Flags::SOLID))
            && self.exclude.is_none_or(|id| id != bodies.id(body))
            && (self.mask == u32::MAX
                || state.is(Flags::MIXED)
                || bodies.info(body).def.layers & self.mask != 0)
            && self.tag.as_ref().is_none_or(|tag| bodies.info(body).def.tags.contains(tag))
    }

    pub(super) fn sees_piece(&self, bodies: &Bodies, body: u32, piece: u32) -> bool {
        !bodies.state(body).is(Flags::MIXED)
            || ((self.sensors || !bodies.is_sensor(body, piece))
                && (self.mask == u32::MAX || bodies.layers(body, piece).own & self.mask != 0))
    }
}

/// The first thing in the way of a cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What was hit.
    pub body: BodyId,
    /// Which of its shapes.
    pub part: PartRef,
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
        Self::new(Collider::One(Piece::new(form, 0.0, 0)), Pose::new(position, 0.0))
    }

    fn of_part(part: Part, pose: Pose) -> Result<Self> {
        check::point("position", pose.position)?;
        check::angle("angle", pose.angle)?;
        part.check()?;
        // Cutting the commonest probes in the general way would take as long as the query.
        if let Part { position, angle: 0.0, scale: Vec2 { x: 1.0, y: 1.0 }, one_way: false, .. } = part {
            let of = |form, radius| Ok(Self::new(Collider::One(Piece::new(form, radius, 0)), pose));
            match part.shape {
                Shape::Circle { radius } => return of(Form::Point(position), radius),
                Shape::Box { size, rounding: 0.0 } => {
                    return of(Form::Hull(Hull::upright(position - size * 0.5, size)), 0.0);
                }
                _ => {}
            }
        }
        let pieces = Collider::cut(&[part], Vec2::ZERO, false).map_err(|error| match error {
            Error::Invalid { field, reason } => {
                Error::invalid(field.strip_prefix("parts[0].").unwrap_or(&field), reason)
            }
            other => other,
        })?;
        Ok(Self::new(Collider::new(pieces), pose))
    }
}

impl World {
    /// The bodies that cover a point, in order of index.
    pub fn query_point(&self, point: impl Into<Vec2>, filter: &Filter) -> Result<Vec<BodyId>> {
        let point = point.into();
        check::point("point", point)?;
        Ok(self.overlapping(&Probe::of_form(Form::Point(Vec2::ZERO), point), None, filter))
    }

    /// The bodies whose shapes overlap or touch an upright box, in order of index. Any two opposite corners
    /// will do for the box, as when one is dragged out.
    pub fn query_box(&self, bounds: Bounds, filter: &Filter) -> Result<Vec<BodyId>> {
        check::point("min", bounds.min)?;
        check::point("max", bounds.max)?;
        let area @ Bounds { min, max: far } = Bounds::at(bounds.min).union(Bounds::at(bounds.max));
        let size = Vec2::new(max(far.x - min.x, ROUNDING), max(far.y - min.y, ROUNDING));
        Ok(self.overlapping(
            &Probe::of_form(Form::Hull(Hull::upright(Vec2::ZERO, size)), min),
            Some(area),
            filter,
        ))
    }

    /// The bodies that overlap or touch a shape at a pose, in order of index. A [`Part`] can place and scale the shape.
    pub fn query_shape(&self, shape: impl Into<Part>, pose: Pose, filter: &Filter) -> Result<Vec<BodyId>> {
        Ok(self.overlapping(&Probe::of_part(shape.into(), pose)?, None, filter))
    }

    /// The first body on the line from one point to another. A body that the ray starts inside is ignored, and
    /// so is a one-way line met from its open side. A ray that skims flush tiles does not meet the seams between them.
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: &Filter,
    ) -> Result<Option<CastHit>> {
        let from = from.into();
        check::point("from", from)?;
        self.cast_probe(&Probe::of_form(Form::Point(Vec2::ZERO), from), to.into(), filter)
    }

    /// The first body that a shape would touch if it slid, without turning, from a pose to a position. What it
    /// overlaps at the start is hit at distance 0, unless it is moving away from that or along it.
    ///
    /// Like a body, it passes over seams and steps of less than 0.1 px, and is not stopped by a one-way line that it
    /// is partly through.
    pub fn cast_shape(
        &self,
        shape: impl Into<Part>,
        from: Pose,
        to: impl Into<Vec2>,
        filter: &Filter,
    ) -> Result<Option<CastHit>> {
        self.cast_probe(&Probe::of_part(shape.into(), from)?, to.into(), filter)
    }

    fn cast_probe(&self, probe: &Probe, to: Vec2, filter: &Filter) -> Result<Option<CastHit>> {
        check::point("to", to)?;
        let bodies = &self.model.bodies;
        let sight = Sight {
            body: &|body| filter.sees(bodies, body),
            piece: &|_, [body, piece], _| filter.sees_piece(bodies, body, piece),
        };
        Ok(self.first_hit(&probe.collider, probe.frame, to - probe.frame.centre, sight).map(|(hit, _)| hit))
    }

    /// `area` is a box that the probe fills, if it does: what lies within that needs no exact test.
    fn overlapping(&self, probe: &Probe, area: Option<Bounds>, filter: &Filter) -> Vec<BodyId> {
        let (bodies, mut found) = (&self.model.bodies, Vec::new());
        let bounds = probe.collider.rough_bounds(probe.frame).grow(CULL_MARGIN);
        self.pipeline.broad_phase.visit(bounds, &mut |body, aabb| {
            let Bounds { min, max } = aabb.bounds();
            let (collider, frame) = (bodies.collider(body), bodies.state(body).frame());
            if filter.sees(bodies, body)
                && ((area.is_some_and(|area| area.contains(min) && area.contains(max))
                    && !bodies.state(body).is(Flags::MIXED | Flags::TILED))
                    || collider.is_within(frame, &probe.collider, probe.frame, 0.0, &|piece| {
                        filter.sees_piece(bodies, body, piece)
                    }))
            {
                found.push(bodies.id(body));
            }
        });
        crate::base::sort::by(&mut found, BodyId::cmp);
        found
    }
}
