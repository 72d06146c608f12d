//! In a very large world, contacts wait to be seated until their band's turn comes.

use super::Levers;
use super::tray::{Roles, Slot, Tray};
use crate::arena::make_room;
use crate::contact::Contact;
use crate::math::Both;

#[derive(Debug, Default)]
pub(super) struct Queue {
    pub is_open: bool,
    /// Each contact's bodies; or, if one is fixed, the other twice.
    pub ends: Vec<[u32; 2]>,
    levers: Vec<Levers>,
}

impl Queue {
    pub fn reset(&mut self, is_open: bool) {
        self.is_open = is_open;
        self.ends.clear();
        self.levers.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, [a, b]: [u32; 2], roles: Roles) {
        make_room(&mut self.ends);
        self.ends.push([if roles.moves(0) { a } else { b }, if roles.moves(1) { b } else { a }]);
    }

    /// Returns the index of its levers.
    #[inline(never)]
    pub fn add_hull(&mut self, bodies: [u32; 2], roles: Roles, levers: &Levers) -> u32 {
        self.add(bodies, roles);
        make_room(&mut self.levers);
        self.levers.push(*levers);
        self.levers.len() as u32 - 1
    }

    pub fn has_hulls(&self) -> bool {
        !self.levers.is_empty()
    }

    /// Seats a waiting contact in a tray whose rows start at `first_row`, and have these `bodies`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn seat(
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
