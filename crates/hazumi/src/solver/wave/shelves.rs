//! Lets both wings write to their own contacts, which may lie anywhere in one list.

use crate::cache;
use crate::contact::Contact;
use std::sync::{Mutex, PoisonError};

/// With more, threads would wait for each other less, but take more locks.
const SHELVES: usize = if cfg!(feature = "threads") { 8 } else { 1 };

/// The list, in equal parts that are locked one at a time.
pub(super) struct Shelves<'a> {
    size: usize,
    shelves: [Shelf<'a>; SHELVES],
}

/// Each has cache lines of its own.
#[cfg_attr(feature = "threads", repr(align(128)))]
struct Shelf<'a>(Mutex<&'a mut [Contact]>);

impl<'a> Shelves<'a> {
    pub fn new(mut contacts: &'a mut [Contact]) -> Self {
        let size = contacts.len() / SHELVES + 1;
        let mut take = || contacts.split_off_mut(..size.min(contacts.len())).unwrap_or_default();
        Self { size, shelves: std::array::from_fn(|_| Shelf(Mutex::new(take()))) }
    }

    /// Calls `work` on each of some contacts, in order. `prepare` may be shown one a little earlier.
    #[inline(always)]
    pub fn visit(&self, mut indices: &[u32], prepare: impl Fn(&Contact), mut work: impl FnMut(&mut Contact)) {
        while let Some(&first) = indices.first() {
            let number = first as usize / self.size;
            let shelf = &mut **self.shelves[number].0.lock().unwrap_or_else(PoisonError::into_inner);
            let start = number * self.size;
            while let [index, rest @ ..] = indices
                && (*index as usize - start) < shelf.len()
            {
                if let Some(&coming) = rest.get(cache::AHEAD).filter(|_| cache::CAN_FETCH) {
                    cache::fetch_lines(shelf, coming as usize - start, 2);
                    shelf.get(rest[cache::AHEAD / 2] as usize - start).inspect(|soon| prepare(soon));
                }
                work(&mut shelf[*index as usize - start]);
                indices = rest;
            }
        }
    }
}
