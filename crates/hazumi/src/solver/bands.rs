//! Cuts a very large world into bands, so that every contact lies within one band or between it and the next.
//!
//! The bands form two wings, each numbered from an end of the world to its middle. The contacts between the wings are
//! the seam, which counts as one more band with no rows of its own.

mod lot;

use super::rows::{NOBODY, Rows};
use crate::World;
use crate::math::{Both, min};
use crate::tolerance::NEAR;
use lot::{Lot, Ruler};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// With fewer awake bodies, all of the solver's memory stays in the caches anyway.
pub(super) const FEWEST_BODIES: usize = 20_000;
/// A band has at least this many rows. Fewer leave many lanes unused; with more, the bands in use outgrow the L2 cache.
const ROWS_IN_A_BAND: u32 = 128;
/// With more, rounding to 32 bits could put a body past the last.
const MOST_STRIPS: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Bands {
    /// Where each band's rows start, and the last one's end. A band's first row stands for all that is fixed.
    first_rows: Vec<u32>,
    /// The first band of the second wing.
    middle: usize,
    /// One for each thread.
    lots: Vec<Lot>,
    /// For each body slot that has contacts, a mark and then its strip.
    homes: Vec<AtomicU32>,
    /// For each strip, its band.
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

    pub fn wings(&self) -> [Range<usize>; 2] {
        [0..self.middle, self.middle..self.len()]
    }

    pub fn seam(&self) -> usize {
        self.len()
    }

    /// The rows of some bands, which need not all exist.
    #[inline]
    pub fn rows(&self, bands: Range<usize>) -> Range<usize> {
        let [start, end] =
            [bands.start, bands.end].both(|band| self.first_rows[band.min(self.len())] as usize);
        start..end
    }

    /// A run of rows that has all that a band's contacts touch.
    pub fn reach(&self, band: usize) -> Range<usize> {
        let first = if band == self.seam() { self.middle - 1 } else { band };
        self.rows(first..band + if band + 1 == self.middle { 1 } else { 2 })
    }

    /// The indices of the contacts within a band, and between it and the next, in a list for each lot.
    #[inline]
    pub fn contacts(&self, band: usize) -> impl Iterator<Item = &[u32]> {
        self.lots.iter().map(move |lot| lot.contacts(band))
    }

    /// Gives rows, in order of band, to the bodies of some contacts, and lists each band's contacts. `ends` has the
    /// contacts' bodies.
    #[inline(never)]
    pub fn cut(&mut self, rows: &mut Rows, ends: &[[u32; 2]], world: &World) {
        let (crew, awake, neighbours) = (&world.crew, &world.bodies.awake, &world.neighbours);
        let count = crew.threads();
        self.lots.resize_with(count, Lot::default);
        self.homes.clear();
        self.homes.resize_with(world.bodies.states.len(), AtomicU32::default);
        let homes = self.homes.as_slice();
        let share = |items: usize, index: usize| {
            items.min(index * items.div_ceil(count))..items.min((index + 1) * items.div_ceil(count))
        };
        crew.run(0..count, |index| {
            let bodies = ends[share(ends.len(), index)].as_flattened();
            bodies.iter().for_each(|&body| homes[body as usize].store(1, Relaxed));
        });
        crew.run(self.lots.iter_mut().enumerate(), |(index, lot)| {
            lot.gather(&awake[share(awake.len(), index)], homes, neighbours);
        });
        let ruler = self.ruler();
        crew.run(self.lots.iter_mut(), |lot| lot.count_strips(ruler, homes, neighbours));
        let split = self.join_strips(ruler.strips) as u32;

        let (homes, strips, bands) = (self.homes.as_slice(), self.strips.as_slice(), self.len());
        let seam = self.seam() as u32;
        let band_of = |ends: &[u32; 2]| {
            let [a, b] = ends.both(|body| homes[body as usize].load(Relaxed));
            let (low, high) = (a.min(b), a.max(b));
            if high < split {
                strips[low as usize]
            } else if low >= split {
                strips[high as usize]
            } else {
                seam
            }
        };
        crew.run(self.lots.iter_mut().enumerate(), |(index, lot)| {
            let share = share(ends.len(), index);
            lot.sort_contacts(share.start as u32, ends[share].iter().map(band_of), bands + 1);
        });

        refill(&mut rows.bodies, self.rows(0..bands).end, NOBODY);
        let (free_rows, bodies) = (self.free_rows.as_mut_slice(), rows.bodies.as_mut_slice());
        let row_of = rows.row_of.as_mut_slice();
        for lot in &self.lots {
            for &body in &lot.members {
                let next = &mut free_rows[strips[homes[body as usize].load(Relaxed) as usize] as usize];
                let row = std::mem::replace(next, *next + 1);
                (bodies[row as usize], row_of[body as usize]) = (body, row);
            }
        }
    }

    /// Makes strips wider than any box, so that boxes that overlap have their corners at most one strip apart.
    fn ruler(&self) -> Ruler {
        let (mut spread, mut members) = (lot::Spread::EMPTY, 0);
        for lot in &self.lots {
            (spread, members) = (spread.union(&lot.spread), members + lot.members.len());
        }
        let (extent, widest) = (spread.bounds.size(), spread.widest);
        let axis = usize::from(extent[1] * widest[0] > extent[0] * widest[1]);
        // The extra width covers rounding, and contacts that are not quite touching.
        let count = min(extent[axis] / (1.01 * widest[axis] + NEAR as f32), members.min(MOST_STRIPS) as f32);
        Ruler {
            axis,
            origin: spread.bounds.min[axis].into(),
            per_px: (count / extent[axis]).into(),
            strips: count as usize + 2,
        }
    }

    /// Returns the first strip past the seam.
    fn join_strips(&mut self, strips: usize) -> usize {
        refill(&mut self.first_rows, 1, 0);
        refill(&mut self.strips, strips, 0);
        self.free_rows.clear();
        // Whichever wing has fewer members takes the next strip from its end.
        let size = |strip: usize| self.lots.iter().map(|lot| lot.strip_sizes[strip]).sum::<u32>();
        let (mut free, mut members) = (1..strips - 1, [size(0), size(strips - 1)]);
        while !free.is_empty() {
            let wing = usize::from(members[1] < members[0]);
            members[wing] += if wing == 0 { free.next() } else { free.next_back() }.map_or(0, size);
        }
        let (mut start, mut end, split) = (0, 1, free.start);
        for place in 0..strips {
            let strip = if place < split { place } else { strips - 1 - (place - split) };
            if place == split {
                self.middle = self.free_rows.len();
            }
            self.strips[strip] = self.free_rows.len() as u32;
            end += size(strip);
            if end - start > ROWS_IN_A_BAND || place + 1 == split || place + 1 == strips {
                self.free_rows.push(start + 1);
                start = end.next_multiple_of(2);
                end = start + 1;
                self.first_rows.push(start);
            }
        }
        split
    }
}
