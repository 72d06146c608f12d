//! Waking what an edit concerns, putting bodies to sleep, and asking whether they are still.

use crate::base::check;
use crate::base::tolerance::{CALM_SPEED, NEAR};
use crate::model::body::Flags;
use crate::model::changes::Edit;
use crate::{Body, BodyMut, BodyType, Bounds, Error, Result, World};

/// A body has been calm for this many seconds before it is still, so that one at the top of a throw is not.
const SETTLING: f64 = 0.25;

impl World {
    /// Makes an edit to a body known to the stages and to queries, and wakes what the body lands on.
    pub(super) fn arrive(&mut self, body: u32, edit: Edit) {
        self.model.bodies.invalidate(body, edit);
        self.pipeline.broad_phase.place(&mut self.model.bodies, body);
        if self.model.bodies.state(body).is(Flags::DYNAMIC) {
            self.stir_field(body);
        } else {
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
        self.stir_field(body);
        // What rests on a dynamic body sleeps in its island.
        if !self.model.bodies.state(body).is(Flags::DYNAMIC) {
            self.sleepers_on(body).into_iter().for_each(|other| self.model.bodies.wake(other));
        }
    }

    /// The sleeping bodies that a solid one touches, in order.
    fn sleepers_on(&self, body: u32) -> Vec<u32> {
        let bodies = &self.model.bodies;
        let (state, collider) = (bodies.state(body), bodies.collider(body));
        if bodies.sleeper_count == 0 || !state.is(Flags::SOLID) {
            return Vec::new();
        }
        let mut near = self.neighbours(body);
        near.retain(|&other| {
            let (sleeper, theirs) = (bodies.state(other), bodies.collider(other));
            sleeper.is_asleep() && collider.is_within(state.frame(), theirs, sleeper.frame(), NEAR, &|_| true)
        });
        near
    }

    /// Wakes what lies in a body's field.
    fn stir_field(&mut self, body: u32) {
        let bodies = &self.model.bodies;
        if bodies.sleeper_count > 0
            && bodies.fields.binary_search(&body).is_ok()
            && let Some(source) = bodies.field_source(body, self.model.settings.duration())
        {
            self.wake_within(source.bounds);
        }
    }

    /// Wakes the sleeping bodies that reach into a box.
    pub(super) fn wake_within(&mut self, area: Bounds) {
        let (bodies, mut found) = (&self.model.bodies, Vec::new());
        self.pipeline.broad_phase.visit_movable(area, &mut |body, _| {
            let state = bodies.state(body);
            found.extend(
                (state.is_asleep() && bodies.collider(body).bounds(state.frame()).overlaps(area))
                    .then_some(body),
            );
        });
        // The order of waking shows in events, and the broad phase's order depends on its history.
        found.sort_unstable();
        found.into_iter().for_each(|body| self.model.bodies.wake(body));
    }

    /// Whether every body, or every one with a tag, is still enough for the next turn: asleep, or slower than `speed`
    /// px/s at its rim after a calm quarter of a second. `speed` is at most 20; 5 suits most games.
    pub fn is_still(&self, tag: Option<&str>, speed: f64) -> Result<bool> {
        check::range("speed", speed, 0.0, CALM_SPEED)?;
        let bodies = &self.model.bodies;
        let is_moving = |&body: &u32| {
            let state = bodies.state(body);
            let has_settled = f64::from(state.calm) >= SETTLING * self.model.settings.step_rate
                && state.velocity.length() + state.spin.abs() * state.reach <= speed;
            state.flags.has_all(Flags::DYNAMIC | Flags::AWAKE)
                && !has_settled
                && tag.is_none_or(|tag| Body { bodies, index: body }.has_tag(tag))
        };
        Ok(!bodies.awake.iter().chain(bodies.changes.placed.members()).any(is_moving))
    }
}

impl BodyMut<'_> {
    /// Stops a dynamic body where it is, with all that is joined to it, until something wakes it. It wakes together with
    /// the sleeping bodies that it touches.
    pub fn sleep(&mut self) -> Result<()> {
        if self.get().body_type() != BodyType::Dynamic {
            return Err(Error::invalid("body_type", "must be dynamic for the body to sleep"));
        }
        let (world, root) = (&mut *self.world, self.index);
        if !world.model.bodies.state(root).is(Flags::AWAKE) {
            return Ok(());
        }
        for body in world.joined_bodies(root) {
            let bodies = &mut world.model.bodies;
            if !bodies.state(body).is_asleep() {
                let id = bodies.id(body);
                bodies.woken.retain(|&other| other != id);
                bodies.put_to_sleep(body, body);
                world.pipeline.broad_phase.place(bodies, body);
            }
        }
        for body in world.joined_bodies(root) {
            for other in world.sleepers_on(body).into_iter().chain([root]).filter(|&other| other != body) {
                world.model.bodies.join_sleepers(body, other);
            }
        }
        Ok(())
    }
}
