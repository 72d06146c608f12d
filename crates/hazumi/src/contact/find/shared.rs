//! Examines pairs on several threads. One clerk still takes the findings in order, which fixes the colouring.

use super::Clerk;
use crate::body::Flags;
use crate::contact::Contact;
use crate::contact::examine::{Desk, Examiner, Form, Sink};
use crate::crew::Crew;
use crate::neighbours::Near;
use crate::solver::{Ride, Touch};
use std::sync::Mutex;

/// Few enough for their findings to stay in the cache until the clerk reads them.
const PAIRS_IN_A_PART: usize = 2048;

#[derive(Debug)]
enum Finding {
    Contact(Contact, [Flags; 2], Form),
    Ride(Contact, Ride),
    Touch(Touch),
    Wake([u32; 2]),
}

/// One part's findings.
#[derive(Debug, Default)]
pub(super) struct Notes {
    findings: Vec<Finding>,
    swept: Vec<Near>,
    desk: Desk,
}

impl Sink for Notes {
    #[inline(always)]
    fn contact(&mut self, contact: Contact, flags: [Flags; 2], form: &Form) {
        self.findings.push(Finding::Contact(contact, flags, *form));
    }

    fn ride(&mut self, contact: Contact, ride: Ride) {
        self.findings.push(Finding::Ride(contact, ride));
    }

    fn touch(&mut self, touch: Touch) {
        self.findings.push(Finding::Touch(touch));
    }

    #[inline(always)]
    fn sweep(&mut self, near: Near) {
        self.swept.push(near);
    }

    fn wake(&mut self, pair: [u32; 2]) {
        self.findings.push(Finding::Wake(pair));
    }
}

impl Notes {
    fn hand_to(&mut self, clerk: &mut Clerk) {
        clerk.swept.append(&mut self.swept);
        for finding in self.findings.drain(..) {
            match finding {
                Finding::Contact(contact, flags, form) => clerk.contact(contact, flags, &form),
                Finding::Ride(contact, ride) => clerk.ride(contact, ride),
                Finding::Touch(touch) => clerk.touch(touch),
                Finding::Wake(pair) => clerk.wake(pair),
            }
        }
    }
}

/// Returns the pairs that are left for the caller: all or none.
pub(super) fn share_out<'a>(
    crew: &Crew,
    examiner: Examiner,
    pairs: &'a [[u32; 2]],
    parts: &mut Vec<Notes>,
    clerk: &mut Clerk,
) -> &'a [[u32; 2]] {
    let Some(size) = crew.part_size(pairs.len(), PAIRS_IN_A_PART) else { return pairs };
    // In each round, the clerk takes the findings of the round before while the other threads make new ones.
    let width = 2 * pairs.len().div_ceil(size);
    parts.resize_with(2 * width, Notes::default);
    let (mut making, mut made) = parts.split_at_mut(width);
    let clerk = Mutex::new(clerk);
    for round in pairs.chunks(width * PAIRS_IN_A_PART).chain([&[][..]]) {
        let fresh = round
            .chunks(PAIRS_IN_A_PART)
            .zip(making.chunks_mut(1))
            .map(|(pairs, notes)| (Some(pairs), notes));
        crew.run([(None, &mut *made)].into_iter().chain(fresh), |(pairs, notes)| match (pairs, notes) {
            (Some(pairs), [notes]) => {
                let mut desk = std::mem::take(&mut notes.desk);
                examiner.examine(pairs, &mut desk, notes);
                notes.desk = desk;
            }
            (_, all) => {
                if let Ok(mut clerk) = clerk.lock() {
                    all.iter_mut().for_each(|notes| notes.hand_to(&mut clerk));
                }
            }
        });
        std::mem::swap(&mut making, &mut made);
    }
    &[]
}
