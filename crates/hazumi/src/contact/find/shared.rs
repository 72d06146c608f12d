//! Examines pairs on several threads. Each takes its findings to the one clerk in order, which fixes the colouring.

use super::{Clerk, PAIRS_IN_A_PART};
use crate::body::Flags;
use crate::contact::Contact;
use crate::contact::examine::{Desk, Examiner, Form, Sink};
use crate::contact::ledger::count_before;
use crate::crew::{Crew, Turns};
use crate::neighbours::Near;
use crate::solver::{Queue, Ride, Touch};

/// One thread's working memory, which is small enough to stay in its own cache.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Seat {
    old: Vec<Contact>,
    desk: Desk,
    notes: Notes,
}

/// One part's findings. Contacts are numbered from the start of the part.
#[derive(Debug, Default)]
struct Notes {
    contacts: Vec<Contact>,
    queue: Queue,
    rides: Vec<Ride>,
    touches: Vec<Touch>,
    swept: Vec<Near>,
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

/// What the threads use in turn.
struct Counter<'a, 'b> {
    clerk: &'a mut Clerk<'b>,
    old: &'a mut Vec<Contact>,
    /// The pairs that no thread has taken yet.
    pairs: &'a [[u32; 2]],
}

impl<'a> Counter<'a, '_> {
    /// Takes a thread's findings, and gives it the next part, with a copy of that part's old contacts.
    fn serve(&mut self, seat: &mut Seat) -> Option<&'a [[u32; 2]]> {
        let next = |pairs: &[[u32; 2]]| pairs.first().copied().unwrap_or([u32::MAX; 2]);
        let (done, unread) = self.clerk.contacts.split(self.old, next(self.pairs));
        seat.notes.hand_to(self.clerk, done);
        let part = self.pairs.split_off(..PAIRS_IN_A_PART.min(self.pairs.len()))?;
        seat.old.clear();
        seat.old.extend_from_slice(&unread[..count_before(unread, next(self.pairs))]);
        (!part.is_empty()).then_some(part)
    }
}

pub(super) fn share_out(
    crew: &Crew,
    examiner: Examiner,
    pairs: &[[u32; 2]],
    old: &mut Vec<Contact>,
    seats: &mut Vec<Seat>,
    clerk: &mut Clerk,
) {
    seats.resize_with(crew.threads(), Seat::default);
    let counter = Turns::new(Counter { clerk, old, pairs });
    crew.run(seats.iter_mut(), |seat| {
        let mut ticket = None;
        while let Some(pairs) = counter.take(&mut ticket, |counter| counter.serve(seat)) {
            examiner.after(&seat.old).examine(pairs, &mut seat.desk, &mut seat.notes);
        }
    });
}
