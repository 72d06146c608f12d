//! Events that compare the end of a step with what was last reported: contacts, and leaving the view.

use super::continuous::Outcome;
use crate::model::body::{Bodies, Flags};
use crate::model::contact::{ContactCache, ContactKey};
use crate::model::event::{Events, Meeting};
use crate::{Bounds, Event, EventKinds, Settings, Vec2};

#[derive(Debug, Default)]
pub(super) struct Reports {
    /// Each touch of the step, with its normal: hits in time order, and then resting contacts.
    touches: Vec<(ContactKey, Vec2)>,
    /// For each of those, its pair's slots and its place.
    order: Vec<[u64; 2]>,
    meetings: Vec<Meeting>,
    begun: Vec<Event>,
}

impl Reports {
    #[inline(never)]
    pub fn report_touches(
        &mut self,
        bodies: &Bodies,
        contacts: &ContactCache,
        impacts: &Outcome,
        events: &mut Events,
    ) {
        if !events.wants(EventKinds::CONTACT) {
            return events.touching.clear();
        }
        let Self { touches, order, meetings, begun } = self;
        touches.clear();
        touches.extend(impacts.struck.iter().copied().zip(impacts.normals.iter().copied()));
        let resting = contacts.current.iter().chain(&*contacts.dormant).filter(|contact| contact.touching);
        touches.extend(
            resting
                .map(|contact| (contact.key, Vec2::new(contact.normal[0].into(), contact.normal[1].into()))),
        );
        order.clear();
        order.extend((0..).zip(&*touches).map(|(place, (key, _))| [(key.rank() >> 64) as u64, place]));
        crate::base::sort::by(order, Ord::cmp);
        order.dedup_by_key(|[pair, _]| *pair);

        let (mut known, fresh) = (events.touching.iter().peekable(), &mut events.fresh);
        let mut end = |&Meeting { pair: [a, b], parts, .. }: &Meeting| {
            if bodies.slots.holds(a.0) && bodies.slots.holds(b.0) {
                fresh.push(Event::ContactEnd { a, b, parts });
            }
        };
        meetings.clear();
        for (key, normal) in order.iter().map(|&[_, place]| touches[place as usize]) {
            let pair @ [a, b] = key.bodies.map(|body| bodies.id(body));
            while let Some(ended) = known.next_if(|old| old.pair < pair) {
                end(ended);
            }
            meetings.push(known.next_if(|old| old.pair == pair).copied().unwrap_or_else(|| {
                let parts = bodies.part_refs(key.bodies, key.pieces);
                begun.push(Event::ContactBegin { a, b, parts, normal });
                Meeting { pair, zone: None, parts }
            }));
        }
        known.for_each(end);
        events.fresh.append(begun);
        std::mem::swap(&mut events.touching, meetings);
    }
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
