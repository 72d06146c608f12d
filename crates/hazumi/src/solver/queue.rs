//! In a very large world, contacts wait to be seated until their band's turn comes.

use super::Levers;
use super::tray::{Roles, Slot, Tray};
use crate::arena::make_room;
use crate::body::Flags;
use crate::contact::Contact;
use crate::math::Both;

#[derive(Debug, Default)]
pub(crate) struct Queue {
    pub(super) is_open: bool,
    /// Each contact's bodies; or, if one is fixed, the other twice.
    pub(super) ends: Vec<[u32; 2]>,
    levers: Vec<Levers>,
}

impl Queue {
    pub fn reset(&mut self, is_open: bool) {
        self.is_open = is_open;
        self.ends.clear();
        self.levers.clear();
    }

    #[inline(always)]
    fn add(&mut self, [a, b]: [u32; 2], flags: [Flags; 2]) -> Roles {
        let roles = Roles::new(flags);
        make_room(&mut self.ends);
        self.ends.push([if roles.moves(0) { a } else { b }, if roles.moves(1) { b } else { a }]);
        roles
    }

    #[inline(always)]
    pub fn add_ball(&mut self, contact: &Contact, flags: [Flags; 2], friction: f32) -> Slot {
        Slot::WaitingBall(self.add(contact.key.bodies, flags), friction)
    }

    #[inline(never)]
    pub fn add_hull(&mut self, contact: &Contact, flags: [Flags; 2], levers: &Levers) -> Slot {
        make_room(&mut self.levers);
        self.levers.push(*levers);
        Slot::WaitingHull(self.add(contact.key.bodies, flags), self.levers.len() as u32 - 1)
    }

    pub fn has_hulls(&self) -> bool {
        !self.levers.is_empty()
    }

    /// Seats a waiting contact in a tray whose rows start at `first_row`, and have these `bodies`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn seat(
        &self,
        contact: &mut Contact,
        tray: &mut Tray,
        row_of: &[u32],
        first_row: u32,
        bodies: &[u32],
    ) {
        let rows = contact.key.bodies.both(|body| row_of[body as usize].saturating_sub(first_row));
        contact.slot = match contact.slot {
            Slot::WaitingBall(roles, friction) => tray.add_ball(contact, (rows, roles), bodies, friction),
            Slot::WaitingHull(roles, index) => {
                tray.add_hull(contact, (rows, roles), bodies, &self.levers[index as usize])
            }
            slot => slot,
        };
    }
}

#[cfg(feature = "threads")]
impl super::Solver {
    /// Takes contacts that wait in another queue, as if they had been added one by one, and empties that queue.
    pub(crate) fn take_over(&mut self, other: &mut Queue, contacts: &mut [Contact]) {
        if self.queue.is_open {
            let Queue { ends, levers, .. } = &mut self.queue;
            for contact in contacts.iter_mut().filter(|_| other.has_hulls()) {
                if let Slot::WaitingHull(_, index) = &mut contact.slot {
                    *index += levers.len() as u32;
                }
            }
            crate::arena::append(ends, &mut other.ends);
            return crate::arena::append(levers, &mut other.levers);
        }
        for contact in contacts {
            if let Slot::WaitingBall(roles, _) | Slot::WaitingHull(roles, _) = contact.slot {
                self.rows_of(contact.key.bodies, roles);
                other.seat(contact, &mut self.tray, &self.rows.row_of, 0, &self.rows.bodies);
            }
        }
        other.reset(false);
    }
}
