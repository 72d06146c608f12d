//! Waking what an edit concerns.

use crate::base::tolerance;
use crate::model::body::Flags;
use crate::model::changes::Edit;
use crate::{Bounds, World};

impl World {
    /// Makes a body that a caller has placed known to queries, and wakes what it lands on.
    pub(super) fn arrive(&mut self, body: u32, edit: Edit) {
        self.model.bodies.invalidate(body, edit);
        if !self.model.bodies.state(body).is(Flags::DYNAMIC) {
            self.disturb(body);
        }
    }

    /// Wakes a body and whatever is tied to it.
    pub(super) fn wake_with_links(&mut self, body: u32) {
        self.model.bodies.wake(body);
        for index in 0..self.model.bodies.info(body).extras().links.len() {
            let (a, b) = self.model.links.ends(self.model.bodies.info(body).extras().links[index]);
            [Some(a), b.body()].into_iter().flatten().for_each(|end| self.model.bodies.wake(end));
        }
    }

    /// Wakes all that a change to this body, where it is now, could concern.
    pub(super) fn disturb(&mut self, body: u32) {
        self.wake_with_links(body);
        let state = self.model.bodies.state(body);
        // What rests on a dynamic body sleeps in its group.
        if self.model.bodies.sleeper_count == 0 || state.is(Flags::DYNAMIC) || !state.is(Flags::SOLID) {
            return;
        }
        let bounds = self.model.bodies.collider(body).rough_bounds(state.frame()).grow(tolerance::NEAR);
        for other in self.pipeline.broad_phase.near(bounds, &self.model.bodies) {
            if self.model.bodies.state(other).is_asleep() && self.is_near(body, other) {
                self.model.bodies.wake(other);
            }
        }
    }

    fn is_near(&self, a: u32, b: u32) -> bool {
        let (first, second) = (self.model.bodies.state(a), self.model.bodies.state(b));
        let around = Bounds::at(first.frame().to_local(second.centre)).grow(second.reach + tolerance::NEAR);
        let mut near = false;
        self.model.bodies.collider(a).query(around, |piece| {
            let own = self.model.bodies.placed(a, piece, first.frame());
            near |= self.model.bodies.collider(b).pieces().iter().any(|piece| {
                let other = crate::geometry::Placed { piece, frame: second.frame() };
                own.piece.meets(piece) && crate::geometry::separation(own, other, None).gap < tolerance::NEAR
            });
        });
        near
    }
}
