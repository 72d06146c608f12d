//! Waking what an edit concerns.

use crate::World;
use crate::base::tolerance::NEAR;
use crate::model::body::Flags;
use crate::model::changes::Edit;

impl World {
    /// Makes an edit to a body known to the stages and to queries, and wakes what the body lands on.
    pub(super) fn arrive(&mut self, body: u32, edit: Edit) {
        self.model.bodies.invalidate(body, edit);
        self.pipeline.broad_phase.place(&mut self.model.bodies, body);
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
        let bodies = &self.model.bodies;
        let (state, collider) = (bodies.state(body), bodies.collider(body));
        // What rests on a dynamic body sleeps in its island.
        if bodies.sleeper_count == 0 || state.is(Flags::DYNAMIC) || !state.is(Flags::SOLID) {
            return;
        }
        let (mut near, bounds) = (Vec::new(), collider.rough_bounds(state.frame()).grow(NEAR));
        self.pipeline.broad_phase.visit_movable(bounds, &mut |other, _| {
            let sleeper = bodies.state(other);
            if sleeper.is_asleep()
                && bodies.collider(other).bounds(sleeper.frame()).overlaps(bounds)
                && collider.is_within(state.frame(), bodies.collider(other), sleeper.frame(), NEAR)
            {
                near.push(other);
            }
        });
        // The order of waking shows in events, and the broad phase's order depends on its history.
        near.sort_unstable();
        for other in near {
            if self.model.bodies.state(other).is_asleep() {
                self.model.bodies.wake(other);
            }
        }
    }
}
