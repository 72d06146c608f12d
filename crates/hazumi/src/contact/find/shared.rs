//! Examines pairs on several threads. One clerk still takes the findings in order, which fixes the colouring.

use super::{Clerk, PAIRS_IN_A_PART};
use crate::body::Flags;
use crate::contact::Contact;
use crate::contact::examine::{Desk, Examiner, Form, Sink};
use crate::crew::Crew;
use crate::neighbours::Near;
use crate::solver::{Queue, Ride, Touch};

/// What each thread examines in a round.
const PARTS_IN_A_TURN: usize = 8;

/// One part's findings. Contacts are numbered from the start of the part.
#[derive(Debug, Default)]
pub(super) struct Notes {
    contacts: Vec<Contact>,
    queue: Queue,
    rides: Vec<Ride>,
    touches: Vec<Touch>,
    swept: Vec<Near>,
    desk: Desk,
}

impl Sink for Notes {
    #[inline(always)]
    fn contact(&mut self, mut contact: Contact, flags: [Flags; 2], form: &Form) {
        contact.slot = match *form {
            Form::Ball { friction } => self.queue.add_ball(&contact, flags, friction),
            Form::Hull(ref levers) => self.queue.add_hull(&contact, flags, levers),
        };
        self.contacts.push(contact);
    }

    fn ride(&mut self, contact: Contact, ride: Ride) {
        self.rides.push(Ride { contact: self.contacts.len() as u32, ..ride });
        self.contacts.push(contact);
    }

    fn touch(&mut self, touch: Touch) {
        self.touches.push(Touch { contact: self.contacts.len() as u32, ..touch });
    }

    #[inline(always)]
    fn sweep(&mut self, near: Near) {
        self.swept.push(near);
    }

    fn wake(&mut self, _: [u32; 2]) {
        debug_assert!(false, "pairs are shared out only once none wakes a body");
    }
}

impl Notes {
    fn hand_to(&mut self, clerk: &mut Clerk, done: &mut [Contact]) {
        let (first, solver) = (clerk.contacts.len() as u32, &mut *clerk.solver);
        crate::arena::append(clerk.swept, &mut self.swept);
        self.rides.drain(..).for_each(|ride| solver.add_ride(Ride { contact: first + ride.contact, ..ride }));
        solver
            .touches
            .extend(self.touches.drain(..).map(|touch| Touch { contact: first + touch.contact, ..touch }));
        solver.take_over(&mut self.queue, &mut self.contacts);
        for (index, contact) in (first..).zip(&self.contacts) {
            clerk.last[contact.key.bodies[0] as usize] = index;
        }
        clerk.contacts.take_all(&mut self.contacts, done);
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
            Job::File(clerk, made, done) => made.iter_mut().for_each(|notes| notes.hand_to(clerk, done)),
        });
        std::mem::swap(&mut making, &mut made);
    }
}
