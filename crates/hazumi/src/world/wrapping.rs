//! Bodies that leave the view at one side and come back at the other.

use crate::model::body::{Flags, Link};
use crate::{BodyMut, Bounds, Event, EventKinds, Pose, Vec2, World};

impl World {
    pub(super) fn wrap_leavers(&mut self) {
        let Some(view) = self.model.settings.view.filter(|_| self.model.bodies.wrapper_count > 0) else {
            return;
        };
        for index in 0..self.model.bodies.awake.len() {
            let body = self.model.bodies.awake[index];
            let state = self.model.bodies.state(body);
            if state.is(Flags::WRAPS) && !view.contains(state.centre) {
                self.wrap(body, view);
            }
        }
    }

    /// Moves a body and all that is joined to it, once all of that is beyond an edge and going farther.
    #[inline(never)]
    fn wrap(&mut self, body: u32, view: Bounds) {
        let (bodies, group) = (&self.model.bodies, self.joined_bodies(body));
        let boxes = group.iter().map(|&member| bodies.collider(member).bounds(bodies.state(member).frame()));
        let (Some(bounds), velocity) = (boxes.reduce(Bounds::union), bodies.state(body).velocity) else {
            return;
        };
        let span = view.max - view.min + (bounds.max - bounds.min);
        let across = |axis: fn(Vec2) -> f64| {
            let has_left = [
                axis(velocity) < 0.0 && axis(bounds.max) < axis(view.min),
                axis(velocity) > 0.0 && axis(bounds.min) > axis(view.max),
            ];
            axis(span) * (f64::from(has_left[0]) - f64::from(has_left[1]))
        };
        let shift = Vec2::new(across(|point| point.x), across(|point| point.y));
        let is_moored = |&member: &u32| {
            let leads_out = |&link: &Link| {
                let links = &self.model.links;
                let is_pulley = matches!(link, Link::Joint(joint) if links.joints.get(joint).over.is_some());
                is_pulley || links.other_end(link, member).is_none_or(|end| !group.contains(&end))
            };
            bodies.info(member).extras().links.iter().any(leads_out)
        };
        if shift == Vec2::ZERO || group.iter().any(is_moored) {
            return;
        }
        for index in group {
            let Pose { position, angle } = self.model.bodies.pose(index);
            let gait = self.model.bodies.gait_mut(index).copied();
            if (BodyMut { world: self, index }).set_pose(Pose::new(position + shift, angle)).is_ok() {
                // A character goes on as it was going.
                self.model.bodies.gait_mut(index).zip(gait).into_iter().for_each(|(own, gait)| *own = gait);
                self.model
                    .events
                    .report(EventKinds::WRAPPED, Event::Wrapped { body: self.model.bodies.id(index) });
            }
        }
    }
}
