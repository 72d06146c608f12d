//! Contact begin and end events: the difference between what touches now and what touched before.

use crate::{BodyId, Event, EventKinds, World};

impl World {
    pub(crate) fn report_touches(&mut self) {
        if !self.events.wants(EventKinds::CONTACT) {
            return self.touching.clear();
        }
        let mut now = std::mem::take(&mut self.scratch.touching);
        now.clear();
        now.append(&mut self.scratch.struck);
        let resting =
            self.contacts.current.iter().chain(&self.contacts.dormant).filter(|contact| contact.touching);
        now.extend(resting.map(|contact| contact.key.bodies.map(|body| self.bodies.id(body))));
        crate::sort::ascending(&mut now);
        now.dedup();
        for [a, b] in only_in(&self.touching, &now) {
            if self.contains(a) && self.contains(b) {
                self.events.fresh.push(Event::ContactEnd { a, b });
            }
        }
        self.events.fresh.extend(only_in(&now, &self.touching).map(|[a, b]| Event::ContactBegin { a, b }));
        self.scratch.touching = std::mem::replace(&mut self.touching, now);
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
