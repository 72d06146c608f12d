//! Goes through the neighbours, and hands each pair to the solver, the sweep, or both.

use super::Contact;
use super::examine::{Desk, Examiner, Form, Sink};
use super::ledger::Ledger;
use crate::body::{Bodies, Flags};
use crate::neighbours::Near;
use crate::reserve::Room;
use crate::solver::{Ride, Solver, Touch};
use crate::{EventKinds, World};

/// With this many pairs, contacts are replaced in place.
const VERY_MANY_PAIRS: usize = 60_000;
/// Few enough for their findings to stay in the cache until they are filed.
const PAIRS_IN_A_PART: usize = 2048;

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    desk: Desk,
    ledger: Ledger,
    sleepers: Vec<u32>,
    pairs_with_sleepers: Vec<[u32; 2]>,
    #[cfg(feature = "threads")]
    seats: Vec<Seat>,
}

impl Scratch {
    pub fn reserve(&mut self, room: Room) {
        self.desk.reserve();
        self.ledger.reserve(room.contacts());
    }
}

/// Takes what is found, in order of key.
struct Clerk<'a> {
    bodies: &'a Bodies,
    solver: &'a mut Solver,
    contacts: &'a mut Ledger,
    last: &'a mut [u32],
    swept: &'a mut Vec<Near>,
    sleepers: &'a mut Vec<u32>,
}

impl Sink for Clerk<'_> {
    #[inline(always)]
    fn contact(&mut self, mut contact: Contact, flags: [Flags; 2], form: &Form) {
        let (index, body) = (self.contacts.len() as u32, contact.key.bodies[0]);
        contact.slot = match *form {
            Form::Ball { friction } => self.solver.add_ball(&contact, flags, friction),
            Form::Hull(ref levers) => self.solver.add_hull(&contact, flags, levers),
        };
        self.file(index, body, contact);
    }

    fn ride(&mut self, contact: Contact, ride: Ride) {
        let index = self.contacts.len() as u32;
        self.solver.add_ride(Ride { contact: index, ..ride });
        self.file(index, contact.key.bodies[0], contact);
    }

    fn touch(&mut self, touch: Touch) {
        self.solver.touches.push(Touch { contact: self.contacts.len() as u32, ..touch });
    }

    #[inline(always)]
    fn sweep(&mut self, near: Near) {
        crate::arena::make_room(self.swept);
        self.swept.push(near);
    }

    fn wake(&mut self, pair: [u32; 2]) {
        self.sleepers.push(pair[usize::from(!self.bodies.state(pair[0]).is_asleep())]);
    }
}

impl Clerk<'_> {
    fn replace_in_place(
        &mut self,
        examiner: Examiner,
        pairs: &[[u32; 2]],
        old: &mut Vec<Contact>,
        desk: &mut Desk,
    ) {
        for pairs in pairs.chunks(PAIRS_IN_A_PART) {
            let (done, unread) = self.contacts.split(old, pairs[0]);
            self.contacts.file(done);
            examiner.after(unread).examine(pairs, desk, self);
        }
    }

    #[inline(always)]
    fn file(&mut self, index: u32, body: u32, contact: Contact) {
        self.last[body as usize] = index;
        self.contacts.push(contact);
    }
}

impl World {
    /// Fills the solver, and lists the pairs to sweep. Returns false if it woke something, and must be run again.
    #[inline(never)]
    pub(crate) fn find_contacts(
        &mut self,
        solver: &mut Solver,
        swept: &mut Vec<Near>,
        duration: f64,
    ) -> bool {
        self.clear_solver(solver);
        let (contacts, scratch) = (&mut self.contacts, &mut self.scratch.finding);
        scratch.ledger.clear();
        contacts.last.resize(self.bodies.states.len(), 0);
        scratch.sleepers.clear();
        swept.clear();
        let examiner = Examiner {
            bodies: &self.bodies,
            neighbours: &self.neighbours,
            previous: &[],
            simd: self.crew.simd,
            duration,
            substeps: self.settings.substeps().into(),
            wants_hits: self.events.wants(EventKinds::HIT),
        };
        let mut clerk = Clerk {
            bodies: &self.bodies,
            solver,
            contacts: &mut scratch.ledger,
            last: &mut contacts.last,
            swept,
            sleepers: &mut scratch.sleepers,
        };
        let (pairs, old) = (self.neighbours.pairs(), &mut contacts.current);
        let is_shared = self.crew.threads() > 1 && pairs.len() >= 2 * PAIRS_IN_A_PART;
        let in_place = is_shared || (pairs.len() >= VERY_MANY_PAIRS && !cfg!(target_family = "wasm"));
        if in_place {
            // Contacts that have been replaced could not be read again, so whatever wakes must be found first.
            self.neighbours.list_pairs_with_sleepers(&self.bodies, &mut scratch.pairs_with_sleepers);
        }
        let first = if in_place { &scratch.pairs_with_sleepers } else { pairs };
        examiner.after(old).examine(first, &mut scratch.desk, &mut clerk);
        if in_place && clerk.sleepers.is_empty() {
            clerk.swept.clear();
            if is_shared {
                #[cfg(feature = "threads")]
                share_out(&self.crew, examiner, pairs, old, &mut scratch.seats, &mut clerk);
            } else {
                clerk.replace_in_place(examiner, pairs, old, &mut scratch.desk);
            }
        }
        if scratch.sleepers.is_empty() {
            scratch.ledger.finish(old);
            return true;
        }
        for index in 0..scratch.sleepers.len() {
            self.wake(self.scratch.finding.sleepers[index]);
        }
        false
    }
}

#[cfg(feature = "threads")]
use shared::{Seat, share_out};

#[cfg(feature = "threads")]
mod shared;
