//! Cuts a very large world into bands, so that every contact lies within one band or between it and the next.

use super::rows::{NOBODY, Rows};
use crate::math::{Both, max, min};
use crate::neighbours::{Neighbours, keep};
use crate::tolerance::NEAR;
use std::ops::Range;

/// With fewer awake bodies, all of the solver's memory stays in the caches anyway.
pub(super) const FEWEST_BODIES: usize = 20_000;
/// A band has at least this many rows, which keeps the share of unused lanes small.
const ROWS_IN_A_BAND: u32 = 512;
/// With more, rounding to 32 bits could put a body past the last.
const MOST_STRIPS: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Bands {
    /// Where each band's rows start, and the last one's end. A band's first row stands for all that is fixed.
    first_rows: Vec<u32>,
    /// The same for its part of `contacts`.
    first_contacts: Vec<u32>,
    /// Every contact's index, a band at a time.
    contacts: Vec<u32>,
    /// The bodies that have contacts, in order.
    members: Vec<u32>,
    /// For each strip, its number of rows and then its band.
    strips: Vec<u32>,
    /// For each band, its next free row.
    free_rows: Vec<u32>,
}

/// Makes a list of so many equal items.
#[cfg_attr(target_family = "wasm", inline(never))]
fn refill(list: &mut Vec<u32>, count: usize, item: u32) {
    list.clear();
    crate::arena::make_room_for(list, count);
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

    /// The most rows that so many bands in a row have.
    pub fn most_rows_in(&self, count: usize) -> usize {
        (0..self.len()).map(|first| self.rows(first..first + count).len()).fold(0, usize::max)
    }

    /// The contacts within a band, and between it and the next.
    #[inline]
    pub fn contacts(&self, band: usize) -> &[u32] {
        &self.contacts[self.first_contacts[band] as usize..self.first_contacts[band + 1] as usize]
    }

    /// Gives rows, in order of band, to the bodies of some contacts, and lists each band's contacts. `ends` has the
    /// contacts' bodies, and is spoilt.
    #[inline(never)]
    pub fn cut(&mut self, rows: &mut Rows, ends: &mut [[u32; 2]], awake: &[u32], neighbours: &Neighbours) {
        // Until it has a row, this holds a mark for each member, then its strip, and then its band.
        let homes = rows.row_of.as_mut_slice();
        ends.as_flattened().iter().for_each(|&body| homes[body as usize] = 1);
        self.members.clear();
        self.members.extend_from_slice(awake);
        let count = keep(&mut self.members, |body| homes[body as usize] != 0);
        self.members.truncate(count);
        self.count_strips(homes, neighbours);
        self.join_strips();
        let (members, strips) = (self.members.as_slice(), self.strips.as_slice());
        members.iter().for_each(|&body| homes[body as usize] = strips[homes[body as usize] as usize]);

        refill(&mut self.first_contacts, self.first_rows.len(), 0);
        refill(&mut self.contacts, ends.len(), 0);
        let (starts, contacts) = (self.first_contacts.as_mut_slice(), self.contacts.as_mut_slice());
        for ends in &mut *ends {
            let band = homes[ends[0] as usize].min(homes[ends[1] as usize]);
            let count = &mut starts[band as usize + 1];
            *ends = [band, std::mem::replace(count, *count + 1)];
        }
        crate::sort::accumulate(starts);
        for (index, &[band, place]) in (0..).zip(&*ends) {
            contacts[(starts[band as usize] + place) as usize] = index;
        }

        refill(&mut rows.bodies, self.rows(0..self.len()).end, NOBODY);
        let (free_rows, bodies) = (self.free_rows.as_mut_slice(), rows.bodies.as_mut_slice());
        for &body in members {
            let next = &mut free_rows[homes[body as usize] as usize];
            let row = std::mem::replace(next, *next + 1);
            (bodies[row as usize], homes[body as usize]) = (body, row);
        }
    }

    /// Files each member by the corner of its box, in strips wider than any box. Boxes that overlap are then at most one
    /// strip apart. Only tight boxes are read, since the bands decide the order of solving.
    fn count_strips(&mut self, homes: &mut [u32], neighbours: &Neighbours) {
        let members = self.members.as_slice();
        let (mut bounds, mut widest) = (*neighbours.tight_box(members[0]), [0.0; 2]);
        for aabb in members.iter().map(|&body| neighbours.tight_box(body)) {
            bounds = bounds.union(aabb);
            widest = [0, 1].both(|axis| max(widest[axis], aabb.size()[axis]));
        }
        let extent = bounds.size();
        let axis = usize::from(extent[1] * widest[0] > extent[0] * widest[1]);
        // The extra width covers rounding, and contacts that are not quite touching.
        let count =
            min(extent[axis] / (1.01 * widest[axis] + NEAR as f32), members.len().min(MOST_STRIPS) as f32);
        let (origin, per_px) = (f64::from(bounds.min[axis]), f64::from(count / extent[axis]));
        refill(&mut self.strips, count as usize + 2, 0);
        let strips = self.strips.as_mut_slice();
        for &body in members {
            let strip = ((f64::from(neighbours.tight_box(body).min[axis]) - origin) * per_px) as u32;
            homes[body as usize] = strip;
            strips[strip as usize] += 1;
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
