//! The contents of a version 2 snapshot, which is the one written: those of version 1, with newer records for bodies and
//! joints, and then the ignored pairs. Each definition is taken apart in full, so a field that is added to one won't
//! compile until a version has a place for it.

mod body;
mod link;
mod shape;

use super::rebuild::Contents;
use super::v1::read_lists;
use super::v1::types::*;
use super::wire::{Reader, Stored};
use crate::{Result, Settings, Stepping, World};
use body::BodyV2;
use link::{JointV2, store_spring};

pub(super) fn read_contents(reader: &mut Reader) -> Result<Contents> {
    let contents = read_lists(reader, BodyV2::upgrade, JointV2::upgrade)?;
    Ok(Contents { ignored: reader.take(), ..contents })
}

impl World {
    pub(super) fn put_contents(&self, out: &mut Vec<u8>) {
        let (bodies, links, (epoch_steps, epoch_time)) = (&self.model.bodies, &self.model.links, self.epoch);
        let settings = store_settings(self.model.settings);
        HeadV1 { settings, steps: self.steps, epoch_steps, epoch_time, pointer: links.pointer }.put(out);
        bodies.slots.put(out);
        self.bodies().for_each(|body| BodyV2::store(body).put(out));
        links.springs.slots.put(out);
        self.springs().for_each(|(_, def)| store_spring(def).put(out));
        links.joints.slots.put(out);
        self.joints().for_each(|(_, def)| JointV2::store(def).put(out));
        bodies.ignored.put(out);
    }
}

fn store_settings(Settings { gravity, step_rate, stepping, sleep, top_speed, view }: Settings) -> SettingsV1 {
    let stepping = match stepping {
        Stepping::Exact => SteppingV1::Exact,
        Stepping::Classic => SteppingV1::Classic,
    };
    SettingsV1 { gravity, step_rate, stepping, sleep, top_speed, view }
}
