//! Examines pairs on several threads. One clerk still takes the findings in order, which fixes the colouring.

use super::{Clerk, PAIRS_IN_A_PART};
use crate::body::Flags;
use crate::contact::Contact;
use crate::contact::examine::{Desk, Examiner, Form, Sink};
use crate::crew::Crew;
use crate::neighbours::Near;
use crate::solver::{Ride, Touch};

/// What each thread examines in a round.
const PARTS_IN_A_TURN: usize = 4;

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
        crate::arena::make_room_for(clerk.swept, clerk.swept.len() + self.swept.len());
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

enum Job<'a, 'b> {
    Examine(&'a [[u32; 2]], &'a mut Notes),
    /// With the places of old contacts that are done with.
    File(&'a mut Clerk<'b>, &'a mut [Notes], &'a mut [Contact]),
}

/// In each round, the clerk takes the findings of the round before while the other threads make new ones.
pub(super) fn share_out(
    crew: &Crew,
    examiner: Examiner,
    pairs: &[[u32; 2]],
    old: &mut Vec<Contact>,
    parts: &mut Vec<Notes>,
    clerk: &mut Clerk,
) {
    let width = PARTS_IN_A_TURN * crew.threads();
    parts.resize_with(2 * width, Notes::default);
    let (mut making, mut made) = parts.split_at_mut(width);
    // A last, empty round takes the last findings.
    for round in pairs.chunks(width * PAIRS_IN_A_PART).chain([&[][..]]) {
        let (done, unread) = clerk.contacts.split(old, round.first().copied().unwrap_or([u32::MAX; 2]));
        let fresh =
            round.chunks(PAIRS_IN_A_PART).zip(&mut *making).map(|(pairs, notes)| Job::Examine(pairs, notes));
        crew.run([Job::File(clerk, made, done)].into_iter().chain(fresh), |job| match job {
            Job::Examine(pairs, notes) => {
                let mut desk = std::mem::take(&mut notes.desk);
                examiner.after(unread).examine(pairs, &mut desk, notes);
                notes.desk = desk;
            }
            Job::File(clerk, made, done) => {
                for notes in made {
                    notes.hand_to(clerk);
                    clerk.contacts.file(done);
                }
            }
        });
        std::mem::swap(&mut making, &mut made);
    }
}
