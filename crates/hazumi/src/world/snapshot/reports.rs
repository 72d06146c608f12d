//! The part of a snapshot that says what events have reported, so that none comes twice, and which wakings have yet
//! to be.

use super::wire::{Reader, Stored};
use crate::model::body::Flags;
use crate::{BodyId, Result, World};

impl World {
    pub(super) fn put_reports(&self, out: &mut Vec<u8>) {
        let (bodies, events) = (&self.model.bodies, &self.model.events);
        events.touching.put(out);
        events.inside.put(out);
        let out_of_view = bodies.slots.live().filter(|&body| bodies.state(body).is(Flags::OUT_OF_VIEW));
        out_of_view.map(|body| bodies.id(body)).collect::<Vec<_>>().put(out);
        bodies.woken.put(out);
    }

    pub(super) fn take_reports(&mut self, reader: &mut Reader, _version: u64) -> Result<()> {
        for pairs in [&mut self.model.events.touching, &mut self.model.events.inside] {
            *pairs = reader.take();
            reader.require(pairs.is_sorted_by(|a, b| a < b));
        }
        for body in reader.take::<Vec<BodyId>>() {
            let slot = self.model.bodies.find(body)?;
            self.model.bodies.state_mut(slot).flags.set(Flags::OUT_OF_VIEW, true);
        }
        self.model.bodies.woken = reader.take();
        reader.finish()
    }
}
