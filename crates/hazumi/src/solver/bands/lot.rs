//! One thread's share of the cutting: a run of the awake bodies, and a run of the contacts. How they are shared out
//! changes no band.

use super::refill;
use crate::arena::{make_room, make_room_for};
use crate::math::{Both, max};
use crate::neighbours::{Aabb, Neighbours, keep};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The box round some boxes, and the greatest width and height among them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spread {
    pub bounds: Aabb,
    pub widest: [f32; 2],
}

impl Spread {
    pub const EMPTY: Self =
        Self { bounds: Aabb { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] }, widest: [0.0; 2] };

    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        let widest = [0, 1].both(|axis| max(self.widest[axis], other.widest[axis]));
        Self { bounds: self.bounds.union(&other.bounds), widest }
    }
}

/// Marks an axis off in strips.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    pub axis: usize,
    pub origin: f64,
    pub per_px: f64,
    pub strips: usize,
}

#[derive(Debug, Default)]
pub(super) struct Lot {
    /// Its bodies that have contacts, in order.
    pub members: Vec<u32>,
    /// Of their tight boxes. Only those are read, since the bands decide the order of solving.
    pub spread: Spread,
    /// How many of them each strip has.
    pub strip_sizes: Vec<u32>,
    /// Its contacts' indices, a band at a time.
    contacts: Vec<u32>,
    /// Where each band's part of them starts, and the last one's end.
    starts: Vec<u32>,
    /// The band and first index of each run of contacts in one band. Runs are long if bodies were added in order of place.
    runs: Vec<[u32; 2]>,
}

impl Lot {
    #[inline]
    pub fn contacts(&self, band: usize) -> &[u32] {
        &self.contacts[self.starts[band] as usize..self.starts[band + 1] as usize]
    }

    /// Takes those of some bodies that are marked.
    pub fn gather(&mut self, bodies: &[u32], marks: &[AtomicU32], neighbours: &Neighbours) {
        self.members.clear();
        self.members.extend_from_slice(bodies);
        let count = keep(&mut self.members, |body| marks[body as usize].load(Relaxed) != 0);
        self.members.truncate(count);
        self.spread = self.members.iter().fold(Spread::EMPTY, |spread, &body| {
            let bounds = *neighbours.tight_box(body);
            spread.union(&Spread { bounds, widest: bounds.size() })
        });
    }

    /// Files each member by the corner of its box.
    pub fn count_strips(&mut self, ruler: Ruler, homes: &[AtomicU32], neighbours: &Neighbours) {
        for &body in &self.members {
            let corner = f64::from(neighbours.tight_box(body).min[ruler.axis]);
            homes[body as usize].store(((corner - ruler.origin) * ruler.per_px) as u32, Relaxed);
        }
        // In one loop, each box would wait for the count before it.
        refill(&mut self.strip_sizes, ruler.strips, 0);
        let sizes = self.strip_sizes.as_mut_slice();
        self.members.iter().for_each(|&body| sizes[homes[body as usize].load(Relaxed) as usize] += 1);
    }

    /// Sorts the contacts from the index `first` on by band, given each one's band in turn.
    #[inline]
    pub fn sort_contacts(&mut self, first: u32, their_bands: impl Iterator<Item = u32>, bands: usize) {
        self.runs.clear();
        let (mut end, mut last) = (first, u32::MAX);
        for band in their_bands {
            if band != std::mem::replace(&mut last, band) {
                make_room(&mut self.runs);
                self.runs.push([band, end]);
            }
            end += 1;
        }
        self.runs.push([last, end]);
        let runs = || self.runs.windows(2).map(|pair| (pair[0][0] as usize, pair[0][1]..pair[1][1]));
        refill(&mut self.starts, bands + 2, 0);
        runs().for_each(|(band, indices)| self.starts[band + 2] += indices.end - indices.start);
        crate::sort::accumulate(&mut self.starts);
        make_room_for(&mut self.contacts, (end - first) as usize);
        self.contacts.resize((end - first) as usize, 0);
        for (band, indices) in runs() {
            let next = &mut self.starts[band + 1];
            let start = std::mem::replace(next, *next + indices.end - indices.start);
            self.contacts[start as usize..].iter_mut().zip(indices).for_each(|(place, index)| *place = index);
        }
    }
}
