//! Cuts a very large world into bands, so that every contact lies within one band or between it and the next.

use super::Levers;
use super::rows::{NOBODY, Rows};
use super::tray::{Slot, Tray};
use crate::arena::make_room;
use crate::contact::Contact;
use crate::math::{Both, max, min};
use crate::neighbours::Neighbours;
use std::ops::Range;

/// With fewer awake bodies, all of the solver's memory stays in the caches anyway.
pub(super) const FEWEST_BODIES: usize = 20_000;
/// A band has at least this many rows, which keeps the share of unused lanes small.
const ROWS_IN_A_BAND: u32 = 512;

/// What the contacts that wait for their bands have no room for.
#[derive(Debug, Default)]
pub(super) struct Queue {
    pub is_open: bool,
    /// Each contact's rows, as they were before the cut.
    ends: Vec<[u32; 2]>,
    levers: Vec<Levers>,
}

impl Queue {
    pub fn reset(&mut self, is_open: bool) {
        self.is_open = is_open;
        self.ends.clear();
        self.levers.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, rows: [u32; 2]) {
        make_room(&mut self.ends);
        self.ends.push(rows);
    }

    /// Returns the index of its levers.
    #[inline(never)]
    pub fn add_hull(&mut self, rows: [u32; 2], levers: &Levers) -> u32 {
        self.add(rows);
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

#[derive(Debug, Default)]
pub(super) struct Bands {
    /// Where each band's rows start, and the last one's end. A band's first row stands for all that is fixed.
    first_rows: Vec<u32>,
    /// The same for its part of `contacts`, with a spare item at the end.
    first_contacts: Vec<u32>,
    /// Every contact's index, a band at a time.
    contacts: Vec<u32>,
    /// For each row before the cut, its strip and then its band.
    homes: Vec<u32>,
    /// For each strip, its number of rows and then its band.
    strips: Vec<u32>,
    /// For each band, its next free row.
    free_rows: Vec<u32>,
    uncut_bodies: Vec<u32>,
}

/// Makes a list of so many equal items.
#[cfg_attr(target_family = "wasm", inline(never))]
fn refill(list: &mut Vec<u32>, count: usize, item: u32) {
    list.clear();
    list.resize(count, item);
}

impl Bands {
    pub fn len(&self) -> usize {
        self.first_rows.len() - 1
    }

    /// The rows of some bands, which need not all exist.
    #[inline]
    pub fn rows(&self, bands: Range<usize>) -> Range<usize> {
        let [start, end] =
            [bands.start, bands.end].both(|band| self.first_rows[band.min(self.len())] as usize);
        start..end
    }

    /// The contacts within a band, and between it and the next.
    #[inline]
    pub fn contacts(&self, band: usize) -> &[u32] {
        &self.contacts[self.first_contacts[band] as usize..self.first_contacts[band + 1] as usize]
    }

    /// Puts the rows in order of band, and lists each band's contacts.
    #[inline(never)]
    pub fn cut(&mut self, rows: &mut Rows, queue: &mut Queue, neighbours: &Neighbours) {
        std::mem::swap(&mut self.uncut_bodies, &mut rows.bodies);
        self.count_strips(neighbours);
        self.join_strips();
        refill(&mut rows.bodies, self.rows(0..self.len()).end, NOBODY);
        for (&body, home) in self.uncut_bodies.iter().zip(&mut self.homes).skip(1) {
            *home = self.strips[*home as usize];
            let row = &mut self.free_rows[*home as usize];
            (rows.bodies[*row as usize], rows.row_of[body as usize]) = (body, *row);
            *row += 1;
        }

        refill(&mut self.first_contacts, self.first_rows.len() + 1, 0);
        for ends in &mut queue.ends {
            ends[0] = self.homes[ends[0] as usize].min(self.homes[ends[1] as usize]);
            self.first_contacts[ends[0] as usize + 2] += 1;
        }
        crate::sort::accumulate(&mut self.first_contacts);
        refill(&mut self.contacts, queue.ends.len(), 0);
        for (index, &[band, _]) in (0..).zip(&queue.ends) {
            let next = &mut self.first_contacts[band as usize + 1];
            self.contacts[*next as usize] = index;
            *next += 1;
        }
    }

    /// Files each body by the corner of its box, in strips wider than any box. Boxes that overlap are then at most one
    /// strip apart. Only tight boxes are read, since the bands decide the order of solving.
    fn count_strips(&mut self, neighbours: &Neighbours) {
        let bodies = &self.uncut_bodies[1..];
        let (mut bounds, mut widest) = (*neighbours.tight_box(bodies[0]), [0.0; 2]);
        for aabb in bodies.iter().map(|&body| neighbours.tight_box(body)) {
            bounds = bounds.union(aabb);
            widest = [0, 1].both(|axis| max(widest[axis], aabb.size()[axis]));
        }
        let extent = bounds.size();
        let axis = usize::from(extent[1] * widest[0] > extent[0] * widest[1]);
        // The hundredth covers rounding.
        let count = min(extent[axis] / (1.01 * widest[axis]), bodies.len() as f32);
        let (origin, per_px) = (f64::from(bounds.min[axis]), f64::from(count / extent[axis]));
        refill(&mut self.strips, count as usize + 2, 0);
        // Row 0 comes after every band, so that a contact with geometry goes with its mover.
        refill(&mut self.homes, bodies.len() + 1, u32::MAX);
        for (&body, home) in bodies.iter().zip(&mut self.homes[1..]) {
            *home = ((f64::from(neighbours.tight_box(body).min[axis]) - origin) * per_px) as u32;
            self.strips[*home as usize] += 1;
        }
    }

    fn join_strips(&mut self) {
        refill(&mut self.first_rows, 1, 0);
        self.free_rows.clear();
        let (mut start, mut end, last) = (0, 1, self.strips.len() - 1);
        for (index, strip) in self.strips.iter_mut().enumerate() {
            end += std::mem::replace(strip, self.free_rows.len() as u32);
            if end - start > ROWS_IN_A_BAND || index == last {
                self.free_rows.push(start + 1);
                start = end.next_multiple_of(2);
                end = start + 1;
                self.first_rows.push(start);
            }
        }
    }
}
