//! Takes a very large world through all the solver's passes in one sweep over its bands, from both ends to the middle.
//!
//! A pass may work on a band as soon as the pass before has finished the next one. So each pass follows one band behind
//! the last, and only the bands between the first pass and the last need be in the caches, or have batches at all. The
//! result is that of taking each pass over all bands in order, with the seam just before the two bands that it joins.
//!
//! The two wings share nothing until they reach the seam. Passing bands between two cores instead gains nothing at all if
//! the cores are on different dies.

mod shelves;

use super::Solver;
use super::bands::Bands;
use super::palette::Pass;
use super::queue::Queue;
use super::rows::{Move, Run};
use super::store::Loads;
use super::tray::{Softnesses, Tray, softnesses};
use crate::math::Both;
use crate::{World, cache};
use shelves::Shelves;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The trays of the bands that are under way, used in turn. No two threads ever want the same one.
#[derive(Debug, Default)]
pub(super) struct Wave {
    trays: Vec<Mutex<Tray>>,
}

/// What every stage reads. Stage 0 fills a band's rows, and each later one is a pass over its contacts.
struct Course<'a> {
    world: &'a World,
    bands: &'a Bands,
    queue: &'a Queue,
    contacts: Shelves<'a>,
    trays: &'a [Mutex<Tray>],
    /// The most bands of one wing that have trays at once.
    under_way: usize,
    bodies: &'a [u32],
    row_of: &'a [u32],
    loads: &'a [Loads],
    softness: Softnesses,
    duration: f64,
    substep: f32,
    stages: usize,
}

impl World {
    #[inline(never)]
    pub(super) fn solve_in_bands(&mut self, solver: &mut Solver, duration: f64) -> bool {
        let Solver { rows, queue, bands, wave, loads, .. } = solver;
        let substeps = self.settings.substeps();
        let (substep, stages) = (duration / f64::from(substeps), 2 + 2 * substeps as usize);
        #[cfg(feature = "threads")]
        let relay = relay::Relay::new(&self.crew, bands.len(), stages);
        let under_way = stages;
        #[cfg(feature = "threads")]
        let under_way = relay.map_or(under_way, relay::Relay::bands_under_way);
        let under_way = under_way.min(bands.len());
        wave.trays.resize_with(wave.trays.len().max(2 * under_way + 1), Mutex::default);

        rows.lay_out();
        let mut contacts = std::mem::take(&mut self.contacts.current);
        let row_of = std::mem::take(&mut rows.row_of);
        let (mut run, bodies) = rows.whole();
        let course = Course {
            world: self,
            bands,
            queue,
            contacts: Shelves::new(&mut contacts),
            trays: &wave.trays,
            under_way,
            bodies,
            row_of: &row_of,
            loads,
            softness: softnesses(substep),
            duration,
            substep: substep as f32,
            stages,
        };
        course.on_both_wings(&mut run, &|wing, rows| {
            #[cfg(feature = "threads")]
            if let Some(relay) = relay {
                return relay.run(&course, wing, rows);
            }
            wing.clone().for_each(|front| course.round(wing, front, rows));
        });
        course.close_seam(&mut run);
        (self.contacts.current, rows.row_of) = (contacts, row_of);
        queue.has_hulls()
    }
}

/// The band so far behind `front`, if the wing has one.
#[inline]
fn behind(wing: &Range<usize>, front: usize, distance: usize) -> Option<usize> {
    front.checked_sub(distance).filter(|band| wing.contains(band))
}

impl Course<'_> {
    fn on_both_wings(&self, rows: &mut Run, work: &(dyn Fn(&Range<usize>, &mut Run) + Sync)) {
        let wings = self.bands.wings();
        let mut rest = rows.part(self.bands.rows(0..self.bands.len()));
        let jobs = wings.iter().map(|wing| (wing, rest.take_before(self.bands.rows(wing.clone()).end)));
        self.world.crew.run(jobs, |(wing, mut rows)| work(wing, &mut rows));
    }

    /// Takes the later stages on to the middle, once stage 0 is there.
    fn close_seam(&self, rows: &mut Run) {
        let seam = self.bands.seam();
        self.load(seam);
        for stage in 1..self.stages + 1 {
            if stage < self.stages {
                self.take_pass(seam, stage, rows);
            }
            self.on_both_wings(rows, &|wing, rows| self.round(wing, wing.end - 1 + stage, rows));
        }
        self.unload(seam);
    }

    /// Moves a wing on by one band, so that stage 0 is at `front`.
    #[inline(never)]
    fn round(&self, wing: &Range<usize>, front: usize, rows: &mut Run) {
        self.change_trays(wing, front, self.stages);
        self.advance(wing, front, 0..self.stages, rows);
    }

    /// Unloads the band that has finished, so far behind, and loads the one that is about to start.
    fn change_trays(&self, wing: &Range<usize>, front: usize, distance: usize) {
        behind(wing, front, distance).inspect(|&band| self.unload(band));
        behind(wing, front, 0).inspect(|&band| self.load(band));
    }

    #[inline]
    fn tray(&self, band: usize) -> MutexGuard<'_, Tray> {
        let wing = usize::from(self.bands.wings()[1].contains(&band));
        let index = if band == self.bands.seam() { 0 } else { 1 + 2 * (band % self.under_way) + wing };
        self.trays[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Seats a band's contacts.
    #[inline(never)]
    fn load(&self, band: usize) {
        let (tray, rows) = (&mut *self.tray(band), self.bands.reach(band));
        let (first_row, bodies) = (rows.start as u32, &self.bodies[rows]);
        tray.clear();
        for indices in self.bands.contacts(band) {
            self.contacts.visit(
                indices,
                |soon| _ = soon.key.bodies.both(|body| cache::fetch(self.row_of, body as usize)),
                |contact| self.queue.seat(contact, tray, self.row_of, first_row, bodies),
            );
        }
    }

    /// Gives them their results.
    #[inline(never)]
    fn unload(&self, band: usize) {
        let tray = &*self.tray(band);
        for indices in self.bands.contacts(band) {
            self.contacts.visit(indices, |_| {}, |contact| tray.hand_back(contact, self.loads));
        }
    }

    /// Has each of some stages do its band, when stage 0 is at `front`.
    #[inline(never)]
    fn advance(&self, wing: &Range<usize>, front: usize, stages: Range<usize>, rows: &mut Run) {
        for stage in stages {
            let Some(band) = behind(wing, front, stage) else { continue };
            let own = self.bands.rows(band..band + 1);
            if stage == 0 {
                self.world.fill_rows(rows.part(own), self.bodies, self.duration);
                continue;
            }
            self.take_pass(band, stage, rows);
            if stage + 1 < self.stages {
                let change = if stage % 2 == 0 { Move::Advance(self.substep) } else { Move::Open };
                rows.part(own).apply(&self.world.crew, change);
            }
        }
    }

    #[inline(never)]
    fn take_pass(&self, band: usize, stage: usize, rows: &mut Run) {
        let pass = match stage {
            1 => Pass::Prepare,
            _ if stage.is_multiple_of(2) => Pass::Solve,
            _ => Pass::Relax,
        };
        let reached = self.bands.reach(band);
        let sheets = rows.part(reached.clone()).into_sheets(reached.len());
        self.tray(band).run(&self.world.crew, &sheets, pass, &self.softness);
    }
}

#[cfg(feature = "threads")]
mod relay;

#[cfg(test)]
mod tests;
