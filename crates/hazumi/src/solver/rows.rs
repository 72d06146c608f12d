//! The solver's own compact copy of the bodies that carry loads. Row 0 stands for all that is fixed.

use super::Row;
use super::aligned::AlignedRows;
use super::lanes::{Lanes, load};
use super::sheet::{Sheet, Sheets};
use crate::body::{Bodies, Flags};
use crate::crew::Crew;
use fearless_simd::{Simd, dispatch};
use std::ops::Range;

/// The body of a row that stands for all that is fixed, or that only makes their number even.
pub(super) const NOBODY: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Rows {
    /// Velocity and spin.
    pub velocity: AlignedRows,
    /// How far it has moved and turned in this step.
    pub shift: AlignedRows,
    /// The change in velocity over the last substep, from all but joints. Applying it again is the warm start, at
    /// the cost of one addition for each body rather than a pass over the contacts.
    kick: AlignedRows,
    /// The velocity before the pass in hand.
    mark: AlignedRows,
    /// Inverse mass, inverse inertia and radius.
    traits: AlignedRows,
    pub(super) bodies: Vec<u32>,
    /// For each body slot, its row or 0.
    pub(super) row_of: Vec<u32>,
}

/// A run of rows, from the row `start`.
pub(super) struct Run<'a> {
    pub start: usize,
    pub velocity: &'a mut [Row],
    pub shift: &'a mut [Row],
    pub kick: &'a mut [Row],
    pub mark: &'a mut [Row],
    pub traits: &'a mut [Row],
}

/// What is done to every row between the passes over the constraints.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// Starts a substep: takes the last corrections into the kick, and applies half of it.
    Open,
    /// Moves the bodies for this long, and applies the other half of the kick.
    Advance(f32),
    /// Takes the springs' corrections into the kick. Each was half of a change.
    Absorb,
    /// `Absorb`, `Open` and `Advance` in one pass, for when there are no constraints to solve between them.
    Leap(f32),
}

impl Rows {
    pub(super) fn reserve(&mut self, rows: usize) {
        self.lists().into_iter().for_each(|list| list.reserve(rows));
        reserve!(rows; self.bodies);
    }

    fn lists(&mut self) -> [&mut AlignedRows; 5] {
        [&mut self.velocity, &mut self.shift, &mut self.kick, &mut self.mark, &mut self.traits]
    }

    /// Drops all but the first `kept` rows.
    pub(super) fn truncate(&mut self, kept: usize, slots: usize) {
        self.row_of.resize(self.row_of.len().max(slots), 0);
        self.bodies.resize(self.bodies.len().max(1), NOBODY);
        // Clearing every slot is quicker than picking out many.
        if kept == 1 && 16 * self.bodies.len() > self.row_of.len() {
            self.bodies.truncate(1);
            self.row_of.fill(0);
        }
        self.bodies
            .drain(kept..)
            .filter(|&body| body != NOBODY)
            .for_each(|body| self.row_of[body as usize] = 0);
    }

    /// A body's row, which is made if need be.
    #[inline]
    pub fn row(&mut self, bodies: &Bodies, body: u32) -> u32 {
        if bodies.state(body).is(Flags::AWAKE) { self.awake_row(body) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn awake_row(&mut self, body: u32) -> u32 {
        let row = &mut self.row_of[body as usize];
        let known = *row;
        if known != 0 {
            return known;
        }
        let fresh = self.bodies.len() as u32;
        *row = fresh;
        self.bodies.push(body);
        fresh
    }

    /// Makes room for all rows, or one more.
    pub(super) fn lay_out(&mut self) {
        let count = self.bodies.len().next_multiple_of(2);
        self.lists().into_iter().for_each(|list| list.lay_out(count));
    }

    /// All the rows, and their bodies.
    #[inline]
    pub(super) fn whole(&mut self) -> (Run<'_>, &[u32]) {
        let Self { velocity, shift, kick, mark, traits, bodies, .. } = self;
        (Run { start: 0, velocity, shift, kick, mark, traits }, bodies)
    }

    pub(super) fn sheets(&mut self) -> Sheets<'_> {
        let count = self.bodies.len();
        self.whole().0.into_sheets(count)
    }

    pub(super) fn apply(&mut self, crew: &Crew, change: Move) {
        self.whole().0.share(crew, |run| run.apply(crew, change));
    }

    /// Sets a row's velocity by means that keep their own warm start, so that the kick must not take it in.
    #[inline]
    pub fn set_velocity(&mut self, row: u32, velocity: Row) {
        (self.velocity[row as usize], self.mark[row as usize]) = (velocity, velocity);
    }
}

impl<'a> Run<'a> {
    /// Some of its rows, by their numbers among all rows.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn part(&mut self, rows: Range<usize>) -> Run<'_> {
        let within = rows.start - self.start..rows.end - self.start;
        Run {
            start: rows.start,
            velocity: &mut self.velocity[within.clone()],
            shift: &mut self.shift[within.clone()],
            kick: &mut self.kick[within.clone()],
            mark: &mut self.mark[within.clone()],
            traits: &mut self.traits[within],
        }
    }

    /// Gives up its rows before `end`.
    pub fn take_before(&mut self, end: usize) -> Self {
        let count = (end - self.start).min(self.velocity.len());
        let lists = [&mut self.velocity, &mut self.shift, &mut self.kick, &mut self.mark, &mut self.traits];
        let [velocity, shift, kick, mark, traits] =
            lists.map(|list| list.split_off_mut(..count).unwrap_or_default());
        self.start += count;
        Self { start: self.start - count, velocity, shift, kick, mark, traits }
    }

    /// Calls `work` on parts of it, of even lengths.
    #[inline(always)]
    pub fn share(self, crew: &Crew, work: impl Fn(Run) + Sync) {
        #[cfg(feature = "threads")]
        if let Some(size) = crew.part_size(self.velocity.len(), 4096).map(|size| size.next_multiple_of(2)) {
            let mut rest = self;
            let next = move || (!rest.velocity.is_empty()).then(|| rest.take_before(rest.start + size));
            return crew.run(std::iter::from_fn(next), work);
        }
        let _ = crew;
        work(self);
    }

    /// For batches that may name its first `count` rows.
    #[inline]
    pub fn into_sheets(self, count: usize) -> Sheets<'a> {
        Sheets {
            velocity: Sheet::new(self.velocity, count),
            shift: Sheet::new(self.shift, count),
            kick: Sheet::new(self.kick, count),
            traits: Sheet::new(self.traits, count),
        }
    }

    #[inline(never)]
    pub fn apply(self, crew: &Crew, change: Move) {
        dispatch!(crew.simd.0, simd => self.apply_in_pairs(simd, change));
    }

    /// The number of rows must be even.
    #[inline(always)]
    fn apply_in_pairs<S: Simd>(self, simd: S, change: Move) {
        let [velocity, shift, kick, mark] =
            [pairs(self.velocity), pairs(self.shift), pairs(self.kick), pairs(self.mark)];
        let rows = velocity.iter_mut().zip(mark).zip(kick);
        match change {
            Move::Open => {
                for ((velocity, mark), kick) in rows {
                    let total = load(simd, kick) + (load(simd, velocity) - load(simd, mark));
                    let kicked = *(load(simd, velocity) + total * 0.5);
                    (*velocity, *mark, *kick) = (kicked, kicked, *total);
                }
            }
            Move::Advance(substep) => {
                for (((velocity, mark), kick), shift) in rows.zip(shift) {
                    let (moving, old_kick) = (load(simd, velocity), load(simd, kick));
                    *shift = *(load(simd, shift) + moving * substep);
                    *kick = *(old_kick + (moving - load(simd, mark)));
                    let kicked = *(moving + old_kick * 0.5);
                    (*velocity, *mark) = (kicked, kicked);
                }
            }
            Move::Absorb => {
                for ((velocity, mark), kick) in rows {
                    *kick = *(load(simd, kick) + (load(simd, velocity) - load(simd, mark)) * 2.0);
                    *mark = *velocity;
                }
            }
            Move::Leap(substep) => {
                for (((velocity, mark), kick), shift) in rows.zip(shift) {
                    let total = load(simd, kick) + (load(simd, velocity) - load(simd, mark)) * 2.0;
                    let moving = load(simd, velocity) + total * 0.5;
                    *shift = *(load(simd, shift) + moving * substep);
                    let kicked = *(moving + total * 0.5);
                    (*velocity, *mark, *kick) = (kicked, kicked, *total);
                }
            }
        }
    }
}

#[inline(always)]
fn pairs(rows: &mut [Row]) -> &mut [Lanes] {
    rows.as_flattened_mut().as_chunks_mut().0
}
