//! Goes through the neighbours, and hands each pair to the solver, the sweep, or both.

use super::Contact;
use super::examine::{Desk, Examiner, Form, Sink};
use crate::body::{Bodies, Flags};
use crate::neighbours::Near;
use crate::solver::{Ride, Solver, Touch};
use crate::{EventKinds, World, cache};

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    desk: Desk,
    sleepers: Vec<u32>,
    #[cfg(feature = "threads")]
    parts: Vec<Notes>,
}

/// Takes what is found, in order of key.
struct Clerk<'a> {
    bodies: &'a Bodies,
    solver: &'a mut Solver,
    contacts: &'a mut Vec<Contact>,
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
        self.swept.push(near);
    }

    fn wake(&mut self, pair: [u32; 2]) {
        self.sleepers.push(pair[usize::from(!self.bodies.state(pair[0]).is_asleep())]);
    }
}

impl Clerk<'_> {
    #[inline(always)]
    fn file(&mut self, index: u32, body: u32, contact: Contact) {
        self.last[body as usize] = index;
        crate::arena::make_room(self.contacts);
        self.contacts.push(contact);
        cache::fetch(self.contacts, index as usize + cache::AHEAD);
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
        std::mem::swap(&mut contacts.current, &mut contacts.previous);
        contacts.current.clear();
        contacts.last.resize(self.bodies.states.len(), 0);
        scratch.sleepers.clear();
        swept.clear();
        let examiner = Examiner {
            bodies: &self.bodies,
            neighbours: &self.neighbours,
            previous: &contacts.previous,
            simd: self.crew.simd,
            duration,
            substeps: self.settings.substeps().into(),
            wants_hits: self.events.wants(EventKinds::HIT),
        };
        let mut clerk = Clerk {
            bodies: &self.bodies,
            solver,
            contacts: &mut contacts.current,
            last: &mut contacts.last,
            swept,
            sleepers: &mut scratch.sleepers,
        };
        let pairs = self.neighbours.pairs();
        #[cfg(feature = "threads")]
        let pairs = share_out(&self.crew, examiner, pairs, &mut scratch.parts, &mut clerk);
        examiner.examine(pairs, &mut scratch.desk, &mut clerk);
        if scratch.sleepers.is_empty() {
            return true;
        }
        std::mem::swap(&mut contacts.current, &mut contacts.previous);
        for index in 0..scratch.sleepers.len() {
            self.wake(self.scratch.finding.sleepers[index]);
        }
        false
    }
}

#[cfg(feature = "threads")]
use shared::{Notes, share_out};

#[cfg(feature = "threads")]
mod shared;
