//! The part of a snapshot that says what events have reported, so that none comes twice, and which wakings have yet
//! to be.

use super::wire::{Reader, Stored, record};
use crate::model::body::Flags;
use crate::model::event::Meeting;
use crate::{BodyId, Result, World};

record!(Meeting { pair, zone, parts });

impl World {
    pub(super) fn put_reports(&self, out: &mut Vec<u8>) {
        let (bodies, events) = (&self.model.bodies, &self.model.events);
        events.touching.put(out);
        events.inside.put(out);
        let out_of_view = bodies.slots.live().filter(|&body| bodies.state(body).is(Flags::OUT_OF_VIEW));
        out_of_view.map(|body| bodies.id(body)).collect::<Vec<_>>().put(out);
        bodies.woken.put(out);
    }

    pub(super) fn take_reports(&mut self, reader: &mut Reader, version: u64) -> Result<()> {
        for meetings in [&mut self.model.events.touching, &mut self.model.events.inside] {
            // Version 1 named no shapes.
            let unnamed = |pair| Meeting { pair, zone: None, parts: Default::default() };
            *meetings = if version == 1 {
                reader.take::<Vec<_>>().into_iter().map(unnamed).collect()
            } else {
                reader.take()
            };
            reader.require(meetings.is_sorted_by(|a, b| (a.pair, a.zone) < (b.pair, b.zone)));
        }
        for body in reader.take::<Vec<BodyId>>() {
            let slot = self.model.bodies.find(body)?;
            self.model.bodies.state_mut(slot).flags.set(Flags::OUT_OF_VIEW, true);
        }
        self.model.bodies.woken = reader.take();
        reader.finish()
    }
}
