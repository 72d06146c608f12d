//! Reads the contents of a version 1 snapshot: a head, then the bodies, springs and joints. Each of those three is
//! its slots, and then an item for each slot in use.

pub(super) mod types;
mod upgrade;

use super::rebuild::{Contents, ListedBody, Listing};
use super::wire::{Reader, Stored};
use crate::base::arena::Slots;
use crate::{JointDef, Result};
use types::{BodyV1, HeadV1, JointV1, SpringV1};

pub(super) fn read_contents(reader: &mut Reader) -> Result<Contents> {
    read_lists(reader, |body: BodyV1| Ok(body.upgrade()), JointV1::upgrade)
}

/// Reads contents of this layout, whatever the records of bodies and joints.
pub(super) fn read_lists<B: Stored, J: Stored>(
    reader: &mut Reader,
    body: fn(B) -> Result<ListedBody>,
    joint: fn(J) -> Result<JointDef>,
) -> Result<Contents> {
    let HeadV1 { settings, steps, epoch_steps, epoch_time, pointer } = reader.take();
    Ok(Contents {
        settings: settings.upgrade(),
        steps,
        epoch: (epoch_steps, epoch_time),
        pointer,
        bodies: read_listing(reader, body)?,
        springs: read_listing(reader, SpringV1::upgrade)?,
        joints: read_listing(reader, joint)?,
        ignored: Vec::new(),
    })
}

fn read_listing<S: Stored, T>(reader: &mut Reader, upgrade: impl Fn(S) -> Result<T>) -> Result<Listing<T>> {
    let slots: Slots = reader.take();
    let read = |_| {
        let item = reader.take();
        reader.check()?;
        upgrade(item)
    };
    Ok(Listing { items: slots.live().map(read).collect::<Result<_>>()?, slots })
}
