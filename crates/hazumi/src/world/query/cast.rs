//! Finds the first hit of a ray or shape: through the broad phase, then each body's tree, then piece against piece.

use super::{CastHit, Filter, Probe};
use crate::base::check;
use crate::geometry::Placed;
use crate::geometry::cast::{BoxCast, CastContact, SeamVerdict, cast, slides_past};
use crate::model::body::Flags;
use crate::{Result, Vec2, World};

struct CastSearch<'a> {
    world: &'a World,
    filter: &'a Filter,
    direction: Vec2,
    is_ray: bool,
    /// The distance to the first hit so far, or to the end.
    limit: f64,
    /// That hit, with its body's slot and piece. The lowest of those wins a tie, whatever the order of the search.
    first: Option<(CastHit, [u32; 2])>,
}

impl World {
    pub(super) fn first_hit(
        &self,
        probe: &Probe,
        to: Vec2,
        filter: &Filter,
        is_ray: bool,
    ) -> Result<Option<CastHit>> {
        check::point("to", to)?;
        let (direction, limit) = (to - probe.frame.centre).split_or(Vec2::ZERO);
        let mut search = CastSearch { world: self, filter, direction, is_ray, limit, first: None };
        let sweep = BoxCast::new(probe.collider.rough_bounds(probe.frame), direction);
        self.pipeline.broad_phase.cast(&sweep, limit, &mut |body| {
            if filter.sees(&self.model.bodies, body) {
                for piece in probe.collider.pieces() {
                    search.try_body(Placed { piece, frame: probe.frame }, body);
                }
            }
            search.limit
        });
        Ok(search.first.map(|(hit, _)| hit))
    }
}

impl CastSearch<'_> {
    fn try_body(&mut self, mover: Placed, body: u32) {
        let bodies = &self.world.model.bodies;
        let (state, collider, direction) = (bodies.state(body), bodies.collider(body), self.direction);
        let frame = state.frame();
        let may_start_inside = self.is_ray && mover.frame.centre.distance(frame.centre) <= state.reach;
        if may_start_inside && collider.contains(frame.to_local(mover.frame.centre)) {
            return;
        }
        let sweep =
            || BoxCast::new(mover.piece.bounds(mover.frame.within(frame)), direction.unturn(frame.rotation));
        collider.cast(sweep, self.limit, &mut |piece| {
            self.try_piece(mover, bodies.placed(body, piece, frame), [body, piece]);
            self.limit
        });
    }

    fn try_piece(&mut self, mover: Placed, still: Placed, key @ [body, _]: [u32; 2]) {
        let bodies = &self.world.model.bodies;
        let is_solid = bodies.state(body).is(Flags::SOLID);
        if !mover.piece.meets(still.piece)
            || (is_solid && !self.is_ray && slides_past(mover, still, self.direction))
        {
            return;
        }
        let Some(hit) = cast(mover, still, self.direction) else { return };
        let wins_tie = self.first.is_none_or(|(_, first)| key < first);
        if hit.distance > self.limit || (hit.distance == self.limit && !wins_tie) {
            return;
        }
        let contact = CastContact::new(mover, still, self.direction, hit);
        let verdict =
            if is_solid && contact.may_be_ghost() { self.judge(&contact, key) } else { SeamVerdict::Real };
        let normal = match verdict {
            SeamVerdict::Real => hit.normal,
            SeamVerdict::Ghost => return,
            SeamVerdict::Redirected(normal) => normal,
        };
        self.limit = hit.distance;
        self.first =
            Some((CastHit { body: bodies.id(body), point: hit.point, normal, distance: hit.distance }, key));
    }

    /// Asks each solid piece round a hit on the piece `struck`. Any of them can show it to be a ghost.
    fn judge(&self, contact: &CastContact, struck: [u32; 2]) -> SeamVerdict {
        let (bodies, mover) = (&self.world.model.bodies, contact.mover);
        let area = mover.piece.bounds(mover.frame).grow(CastContact::RANGE);
        let (mut verdict, mut judged_by) = (SeamVerdict::Real, [u32::MAX; 2]);
        self.world.pipeline.broad_phase.visit(area, &mut |body, _| {
            let state = bodies.state(body);
            if !state.is(Flags::SOLID) || !self.filter.sees(bodies, body) {
                return;
            }
            bodies.collider(body).visit_near(state.frame(), mover, CastContact::RANGE, |piece, neighbour| {
                let key = [body, piece];
                // Fat AABBs depend on history, so an exact box decides what counts as near.
                if key == struck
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
            });
        });
        verdict
    }
}
