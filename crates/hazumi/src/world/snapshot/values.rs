//! The stored forms that every version shares: values that are complete as they are, and can gain no field.

use super::wire::{Reader, Stored, record};
use crate::base::arena::{SlotKey, Slots};
use crate::base::limits;
use crate::{BodyId, Bounds, PartRef, Pose, Vec2};

record!(Vec2 { x, y });
record!(Bounds { min, max });
record!(Pose { position, angle });
record!(PartRef { index, cell });

impl Stored for BodyId {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        [self.0.index, self.0.generation].put(out);
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        Self(SlotKey { index: reader.take(), generation: reader.take() })
    }
}

impl Stored for Slots {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        self.generations.put(out);
        self.free.put(out);
    }

    /// Each slot must be either in use or listed once as free.
    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        let slots = Self { generations: reader.take(), free: reader.take() };
        let mut is_placed: Vec<bool> =
            slots.generations.iter().map(|generation| generation % 2 == 1).collect();
        let mut place =
            |&slot: &u32| is_placed.get_mut(slot as usize).is_some_and(|flag| !std::mem::replace(flag, true));
        let is_sound = slots.free.iter().all(&mut place)
            && !is_placed.contains(&false)
            && is_placed.len() <= limits::BODIES;
        reader.require(is_sound);
        if is_sound { slots } else { Self::default() }
    }
}
