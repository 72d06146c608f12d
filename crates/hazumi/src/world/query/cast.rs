//! Finds the first hit of a ray or shape: through the broad phase, then each body's tree, then piece against piece.

use super::CastHit;
use crate::base::tolerance::{SINK, TOUCH};
use crate::geometry::cast::{BoxCast, CastContact, CastPoint, SeamVerdict, cast, slides_past};
use crate::geometry::{Collider, Frame, Placed};
use crate::model::body::Flags;
use crate::{Vec2, World};

/// What a cast can meet.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub body: &'a dyn Fn(u32) -> bool,
    /// Asked of the cast's own piece, a body's slot and piece, and the normal between them once that is known.
    pub piece: &'a dyn Fn(u32, [u32; 2], Option<Vec2>) -> bool,
}

struct CastSearch<'a> {
    world: &'a World,
    sight: Sight<'a>,
    /// The cast's piece in hand.
    own: u32,
    direction: Vec2,
    is_ray: bool,
    /// The distance to the first hit so far, or to the end.
    limit: f64,
    /// That hit, with its body's slot and piece. The lowest of those wins a tie, whatever the order of the search.
    first: Option<(CastHit, [u32; 2])>,
}

impl World {
    /// What a collider first meets as it slides by `shift`, with that body's slot and piece. A point is a ray.
    pub(crate) fn first_hit(
        &self,
        collider: &Collider,
        frame: Frame,
        shift: Vec2,
        sight: Sight,
    ) -> Option<(CastHit, [u32; 2])> {
        let (direction, limit) = shift.split_or(Vec2::ZERO);
        let is_ray = matches!(collider, Collider::One(piece) if piece.is_circle() && piece.radius == 0.0);
        let mut search = CastSearch { world: self, sight, own: 0, direction, is_ray, limit, first: None };
        let sweep = BoxCast::new(collider.rough_bounds(frame), direction);
        self.pipeline.broad_phase.cast(&sweep, limit, &mut |body| {
            if (sight.body)(body) {
                for (own, piece) in (0..).zip(collider.pieces()) {
                    search.own = own;
                    search.try_body(Placed { piece, frame }, body);
                }
            }
            search.limit
        });
        search.first
    }
}

impl CastSearch<'_> {
    fn try_body(&mut self, mover: Placed, body: u32) {
        let bodies = &self.world.model.bodies;
        let (state, collider, direction) = (bodies.state(body), bodies.collider(body), self.direction);
        let frame = state.frame();
        let may_start_inside = self.is_ray && mover.frame.centre.distance(frame.centre) <= state.reach;
        if may_start_inside
            && collider.contains(frame.to_local(mover.frame.centre), &|piece| {
                (self.sight.piece)(0, [body, piece], None)
            })
        {
            return;
        }
        let sweep =
            || BoxCast::new(mover.piece.bounds(mover.frame.within(frame)), direction.unturn(frame.rotation));
        collider.cast(sweep, self.limit, &mut |piece| {
            self.try_piece(mover, bodies.placed(body, piece, frame), [body, piece]);
            self.limit
        });
    }

    fn try_piece(&mut self, mover: Placed, still: Placed, key @ [body, piece]: [u32; 2]) {
        let bodies = &self.world.model.bodies;
        if !mover.piece.meets(still.piece) || !(self.sight.piece)(self.own, key, None) {
            return;
        }
        let Some(hit) = cast(mover, still, self.direction, self.limit) else { return };
        let wins_tie = self.first.is_none_or(|(_, first)| key < first);
        if hit.distance > self.limit || (hit.distance == self.limit && !wins_tie) {
            return;
        }
        // Even a square hit may be on a cut inside a body, or on the next stretch of a one-way line.
        let is_sure = hit.is_square(self.direction)
            && bodies.state(body).is(Flags::ONE_PIECE)
            && still.solid_side().is_none();
        let verdict = if is_sure { SeamVerdict::Real } else { self.examine([mover, still], hit, key) };
        let normal = match verdict {
            SeamVerdict::Real => hit.normal,
            SeamVerdict::Ghost => return,
            SeamVerdict::Redirected(normal) => normal,
        };
        if (self.sight.piece)(self.own, key, Some(normal)) {
            let (id, part) = (bodies.id(body), bodies.part_ref(body, piece));
            self.limit = hit.distance;
            self.first =
                Some((CastHit { body: id, part, point: hit.point, normal, distance: hit.distance }, key));
        }
    }

    /// Whether a body would make this hit too.
    fn examine(
        &self,
        [mover, still]: [Placed; 2],
        hit: CastPoint,
        key @ [body, piece]: [u32; 2],
    ) -> SeamVerdict {
        let bodies = &self.world.model.bodies;
        let is_solid = bodies.state(body).is(Flags::SOLID) && !still.piece.is_sensor;
        if (is_solid && !self.is_ray && slides_past(mover, still, self.direction))
            || (hit.depth < SINK + TOUCH && bodies.collider(body).is_sealed(piece, still.frame, hit.normal))
        {
            return SeamVerdict::Ghost;
        }
        let contact = CastContact::new(mover, still, self.direction, hit);
        if is_solid && contact.may_be_ghost() { self.judge(&contact, key) } else { SeamVerdict::Real }
    }

    /// Asks each solid piece round a hit on the piece `struck`. Any of them can show it to be a ghost.
    fn judge(&self, contact: &CastContact, struck: [u32; 2]) -> SeamVerdict {
        let (bodies, mover) = (&self.world.model.bodies, contact.mover);
        let area = mover.piece.bounds(mover.frame).grow(CastContact::RANGE);
        let (mut verdict, mut judged_by) = (SeamVerdict::Real, [u32::MAX; 2]);
        self.world.pipeline.broad_phase.visit(area, &mut |body, _| {
            let state = bodies.state(body);
            if !state.is(Flags::SOLID) || !(self.sight.body)(body) {
                return;
            }
            bodies.collider(body).visit_near(
                state.frame(),
                mover,
                CastContact::RANGE,
                &mut |piece, neighbour| {
                    let key = [body, piece];
                    // Fat AABBs depend on history, so an exact box decides what counts as near.
                    if key == struck
                        || neighbour.piece.is_sensor
                        || !(self.sight.piece)(self.own, key, None)
                        || verdict == SeamVerdict::Ghost
                        || !neighbour.piece.bounds(neighbour.frame).overlaps(area)
                    {
                        return;
                    }
                    match contact.judge(neighbour, body == struck[0]) {
                        SeamVerdict::Real => {}
                        SeamVerdict::Redirected(_) if key > judged_by => {}
                        other => (verdict, judged_by) = (other, key),
                    }
                },
            );
        });
        verdict
    }
}
