//! Generational slots, and the ids that name them.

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

    pub fn claim(&mut self) -> Key {
        let index = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            self.generations.len() as u32 - 1
        });
        self.bump(index);
        self.key(index)
    }

    pub fn release(&mut self, index: u32) {
        self.bump(index);
        self.free.push(index);
    }

    fn bump(&mut self, index: u32) {
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
    }

    pub fn key(&self, index: u32) -> Key {
        Key { index, generation: self.generations[index as usize] }
    }

    pub fn holds(&self, key: Key) -> bool {
        key.generation % 2 == 1 && self.generations.get(key.index as usize) == Some(&key.generation)
    }

    /// The slots in use, in order.
    pub fn live(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.generations).filter(|(_, generation)| *generation % 2 == 1).map(|(index, _)| index)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub index: u32,
    pub generation: u32,
}

/// Stores `value` in a slot that has just been claimed.
pub(crate) fn put<T>(values: &mut Vec<T>, index: u32, value: T) {
    match values.get_mut(index as usize) {
        Some(slot) => *slot = value,
        None => {
            make_room(values);
            values.push(value);
        }
    }
}

macro_rules! id {
    ($name:ident, $noun:literal) => {
        #[doc = concat!("Names a ", $noun, ". Once that is removed, the id is refused, even if its slot is reused.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Key);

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
                Self(Key { index: bits as u32, generation: (bits >> 32) as u32 })
            }
        }
    };
}

id!(BodyId, "body");
id!(SpringId, "spring");
id!(JointId, "joint");

/// Makes room for one more item.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>) {
    make_room_for(list, list.len() + 1);
}

/// Makes room for so many items in all. WebAssembly has to copy a list to grow it, and keeps to doubling.
#[inline]
pub(crate) fn make_room_for<T>(list: &mut Vec<T>, count: usize) {
    if count > list.capacity() && !cfg!(target_family = "wasm") {
        grow(list, count);
    }
}

/// A list doubles while it is small. Doubling the large ones would waste hundreds of megabytes.
#[cold]
#[inline(never)]
fn grow<T>(list: &mut Vec<T>, count: usize) {
    const SMALL_BYTES: usize = 1 << 20;
    let spare = count.max(4).min(SMALL_BYTES / size_of::<T>()).max(count / 64);
    list.reserve_exact(count + spare - list.len());
}

/// Moves one list's items to the end of another.
#[inline]
pub(crate) fn append<T>(list: &mut Vec<T>, more: &mut Vec<T>) {
    make_room_for(list, list.len() + more.len());
    list.append(more);
}
