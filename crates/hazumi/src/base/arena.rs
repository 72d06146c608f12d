//! Generational slots, and the ids that name them.

use super::error::{Error, Result};
use super::limits;

/// Which slots are in use. A slot's generation is odd while it is, so a stale id never matches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    pub generations: Vec<u32>,
    /// Reused from the end. The order decides future ids, so a snapshot keeps it.
    pub free: Vec<u32>,
}

impl Slots {
    pub fn len(&self) -> usize {
        self.generations.len() - self.free.len()
    }

    #[inline(never)]
    pub fn claim(&mut self) -> SlotKey {
        let index = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            self.generations.len() as u32 - 1
        });
        self.bump(index);
        self.key(index)
    }

    #[inline(never)]
    pub fn release(&mut self, index: u32) {
        self.bump(index);
        self.free.push(index);
    }

    fn bump(&mut self, index: u32) {
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
    }

    pub fn key(&self, index: u32) -> SlotKey {
        SlotKey { index, generation: self.generations[index as usize] }
    }

    pub fn holds(&self, key: SlotKey) -> bool {
        key.generation % 2 == 1 && self.generations.get(key.index as usize) == Some(&key.generation)
    }

    /// The slots in use, in order.
    pub fn live(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.generations).filter(|(_, generation)| *generation % 2 == 1).map(|(index, _)| index)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SlotKey {
    pub index: u32,
    pub generation: u32,
}

/// Stores `value` in a slot that has just been claimed.
pub(crate) fn put<T>(values: &mut Vec<T>, index: u32, value: T) {
    match values.get_mut(index as usize) {
        Some(slot) => *slot = value,
        None => {
            values.push(value);
        }
    }
}

macro_rules! id {
    ($name:ident, $noun:literal) => {
        #[doc = concat!("Names a ", $noun, ". Once that is removed, the id is refused, even if its slot is reused.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) SlotKey);

        impl $name {
            #[doc = concat!("A small number that no other live ", $noun, " has, for indexing your own arrays.")]
            pub fn index(self) -> u32 {
                self.0.index
            }

            /// The id as one number, for storing or sending.
            pub fn to_bits(self) -> u64 {
                u64::from(self.0.generation) << 32 | u64::from(self.0.index)
            }

            /// Undoes [`Self::to_bits`].
            pub fn from_bits(bits: u64) -> Self {
                Self(SlotKey { index: bits as u32, generation: (bits >> 32) as u32 })
            }
        }
    };
}

id!(BodyId, "body");
id!(SpringId, "spring");
id!(JointId, "joint");

/// Values in generational slots.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    pub slots: Slots,
    /// A free slot keeps its last value, which nothing reads.
    pub values: Vec<T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { slots: Slots::default(), values: Vec::new() }
    }
}

impl<T> Table<T> {
    pub fn insert(&mut self, value: T, what: &str) -> Result<SlotKey> {
        check_room(&self.slots, what)?;
        let key = self.slots.claim();
        put(&mut self.values, key.index, value);
        Ok(key)
    }

    pub fn remove(&mut self, index: u32) {
        self.slots.release(index);
    }

    pub fn find(&self, key: SlotKey) -> Option<&T> {
        self.slots.holds(key).then(|| self.get(key.index))
    }

    #[inline]
    pub fn get(&self, index: u32) -> &T {
        &self.values[index as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        &mut self.values[index as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = (SlotKey, &T)> {
        self.slots.live().map(|index| (self.slots.key(index), self.get(index)))
    }
}

#[inline(never)]
pub(crate) fn check_room(slots: &Slots, what: &str) -> Result<()> {
    if slots.len() >= limits::BODIES {
        return Err(Error::invalid(what, format!("must be at most {} in number", limits::BODIES)));
    }
    Ok(())
}
