//! Events that compare the end of a step with what was last reported: contacts, and leaving the view.

use crate::model::body::{Bodies, Flags};
use crate::model::contact::{ContactCache, ContactKey};
use crate::model::event::Events;
use crate::{BodyId, Bounds, Event, EventKinds, Settings};

#[derive(Debug, Default)]
pub(super) struct Reports {
    touching: Vec<[BodyId; 2]>,
}

impl Reports {
    /// `struck` has the pairs that hit each other in the step.
    pub fn report_touches(
        &mut self,
        bodies: &Bodies,
        contacts: &ContactCache,
        struck: &[ContactKey],
        events: &mut Events,
    ) {
        if !events.wants(EventKinds::CONTACT) {
            return events.touching.clear();
        }
        let mut now = std::mem::take(&mut self.touching);
        now.clear();
        now.extend(struck.iter().map(|key| key.bodies.map(|body| bodies.id(body))));
        let resting = contacts.current.iter().chain(&contacts.dormant).filter(|contact| contact.touching);
        now.extend(resting.map(|contact| contact.key.bodies.map(|body| bodies.id(body))));
        now.sort_unstable();
        now.dedup();
        for [a, b] in only_in(&events.touching, &now) {
            if bodies.slots.holds(a.0) && bodies.slots.holds(b.0) {
                events.fresh.push(Event::ContactEnd { a, b });
            }
        }
        events.fresh.extend(only_in(&now, &events.touching).map(|[a, b]| Event::ContactBegin { a, b }));
        self.touching = std::mem::replace(&mut events.touching, now);
    }
}

/// The pairs of one ordered list that are not in another.
fn only_in<'a>(list: &'a [[BodyId; 2]], mut other: &'a [[BodyId; 2]]) -> impl Iterator<Item = [BodyId; 2]> {
    list.iter().copied().filter(move |pair| {
        while other.first().is_some_and(|first| first < pair) {
            other = &other[1..];
        }
        other.first() != Some(pair)
    })
}

pub(super) fn report_leavers(settings: &Settings, bodies: &mut Bodies, events: &mut Events) {
    let Some(view) = settings.view.filter(|_| events.wants(EventKinds::LEFT_VIEW)) else {
        return;
    };
    for index in 0..bodies.awake.len() {
        let body = bodies.awake[index];
        let state = bodies.state(body);
        let inside = view.contains(state.centre)
            || (view.overlaps(Bounds::at(state.centre).grow(state.reach))
                && view.overlaps(bodies.collider(body).bounds(state.frame())));
        if !inside && !state.is(Flags::OUT_OF_VIEW) {
            events.fresh.push(Event::LeftView { body: bodies.id(body) });
        }
        bodies.state_mut(body).flags.set(Flags::OUT_OF_VIEW, !inside);
    }
}
