//! An id as one JavaScript number, which holds 53 bits: 22 for the slot, and 31 for its generation.
//!
//! The generation of a live id is odd, so its lowest bit needs no room.

use hazumi::{BodyId, JointId, SpringId};

const INDEX_BITS: u32 = 22;
const _: () = assert!(hazumi::limits::BODIES <= 1 << INDEX_BITS);

pub trait Key: Copy {
    fn key(self) -> f64;
    fn from_key(key: f64) -> Self;
}

macro_rules! key {
    ($($id:ty),*) => {$(
        impl Key for $id {
            fn key(self) -> f64 {
                (self.to_bits() >> 33 << INDEX_BITS | u64::from(self.index())) as f64
            }

            fn from_key(key: f64) -> Self {
                let key = key as u64;
                Self::from_bits(key >> INDEX_BITS << 33 | 1 << 32 | key & ((1 << INDEX_BITS) - 1))
            }
        }
    )*};
}

key!(BodyId, SpringId, JointId);

#[cfg(test)]
mod tests {
    use hazumi::{BodyDef, World};

    use super::*;

    #[test]
    fn the_ids_of_a_reused_slot_survive_the_trip() {
        let mut world = World::default();
        for _ in 0..5 {
            let id = world.add(BodyDef::default()).unwrap();
            assert_eq!(BodyId::from_key(id.key()), id);
            world.remove(id).unwrap();
        }
    }

    #[test]
    fn the_largest_id_survives_the_trip() {
        let id = BodyId::from_bits(u64::from(u32::MAX) << 32 | (hazumi::limits::BODIES as u64 - 1));
        assert_eq!(BodyId::from_key(id.key()), id);
    }
}
