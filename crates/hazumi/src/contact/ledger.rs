//! Replaces the last step's contacts with this one's. In a very large world that is done in place, a part at a time,
//! since a second list would be an eighth of all its memory.

use super::Contact;
use crate::arena::{append, make_room};

/// How many contacts come before those of a pair. It searches from the start, since the far end is not in the cache.
pub(super) fn count_before(contacts: &[Contact], pair: [u32; 2]) -> usize {
    let is_before = |contact: &Contact| contact.key.bodies < pair;
    let mut end = 1;
    while contacts.get(end - 1).is_some_and(is_before) {
        end *= 2;
    }
    end / 2 + contacts[end / 2..contacts.len().min(end - 1)].partition_point(is_before)
}

/// This step's contacts, in order.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// How many have taken the places of old ones.
    filed: usize,
    /// Those that come after them.
    waiting: Vec<Contact>,
}

impl Ledger {
    pub fn reserve(&mut self, contacts: usize) {
        reserve!(contacts; self.waiting);
    }

    pub fn clear(&mut self) {
        self.filed = 0;
        self.waiting.clear();
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.filed + self.waiting.len()
    }

    #[inline(always)]
    pub fn push(&mut self, contact: Contact) {
        make_room(&mut self.waiting);
        self.waiting.push(contact);
    }

    /// Splits a list into the places that are done with, and the old contacts from the pair `next` on.
    pub fn split<'a>(
        &mut self,
        list: &'a mut Vec<Contact>,
        next: [u32; 2],
    ) -> (&'a mut [Contact], &'a [Contact]) {
        let mut done = self.filed + count_before(&list[self.filed..], next);
        if done == list.len() {
            self.append_to(list);
            done = list.len();
        }
        let (done, unread) = list.split_at_mut(done);
        (done, unread)
    }

    /// Moves contacts to places that are done with.
    pub fn file(&mut self, done: &mut [Contact]) {
        let count = self.waiting.len().min(done.len() - self.filed);
        // The rest must be moved up, which for a few at a time would take quadratic time.
        if 2 * count >= self.waiting.len() {
            done[self.filed..][..count].copy_from_slice(&self.waiting[..count]);
            self.waiting.drain(..count);
            self.filed += count;
        }
    }

    /// Adds some contacts, straight to places that are done with if there is room.
    #[cfg(feature = "threads")]
    pub fn take_all(&mut self, contacts: &mut Vec<Contact>, done: &mut [Contact]) {
        self.file(done);
        match done[self.filed..].get_mut(..contacts.len()).filter(|_| self.waiting.is_empty()) {
            Some(places) => {
                places.copy_from_slice(contacts);
                self.filed += contacts.drain(..).len();
            }
            None => append(&mut self.waiting, contacts),
        }
    }

    fn append_to(&mut self, list: &mut Vec<Contact>) {
        list.truncate(self.filed);
        append(list, &mut self.waiting);
        self.filed = list.len();
    }

    /// Leaves only this step's contacts in the list.
    #[inline]
    pub fn finish(&mut self, list: &mut Vec<Contact>) {
        if self.filed == 0 || cfg!(target_family = "wasm") {
            std::mem::swap(list, &mut self.waiting);
        } else {
            self.append_to(list);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contact::Key;
    use proptest::prelude::*;

    fn contact(pair: u32, gap: f32) -> Contact {
        Contact { key: Key { bodies: [0, pair], pieces: [0; 2] }, gap, ..Contact::default() }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn writes_over_no_contact_before_it_is_read(
            counts in prop::collection::vec((0..4_usize, 0..4_usize), 0..60),
            part in 1..9_usize,
        ) {
            let pairs: Vec<_> = (0..).zip(counts).collect();
            let old = pairs.iter().flat_map(|&(pair, (old, _))| vec![contact(pair, 0.0); old]);
            let (mut list, mut ledger, mut expected) = (old.collect(), Ledger::default(), Vec::new());
            for pairs in pairs.chunks(part) {
                let (done, unread) = ledger.split(&mut list, [0, pairs[0].0]);
                ledger.file(done);
                for &(pair, (old, new)) in pairs {
                    let kept = unread.iter().filter(|each| (each.key.bodies[1], each.gap) == (pair, 0.0));
                    prop_assert_eq!(kept.count(), old);
                    (0..new).for_each(|_| ledger.push(contact(pair, 1.0)));
                    expected.extend(vec![(pair, 1.0); new]);
                }
            }
            prop_assert_eq!(ledger.len(), expected.len());
            ledger.finish(&mut list);
            prop_assert_eq!(Vec::from_iter(list.iter().map(|each| (each.key.bodies[1], each.gap))), expected);
        }
    }
}
