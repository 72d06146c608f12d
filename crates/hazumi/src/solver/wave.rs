//! Takes a very large world through all the solver's passes in one sweep over its bands.
//!
//! A pass may work on a band as soon as the pass before has finished the next one. So each pass follows one band behind
//! the last, and only the bands between the first pass and the last need be in the caches, or have batches at all. The
//! result is that of taking each pass over all bands in order.

use super::Solver;
use super::bands::Bands;
use super::palette::Pass;
use super::queue::Queue;
use super::rows::{Move, Rows, Run};
use super::store::Loads;
use super::tray::{Softnesses, Tray, softnesses};
use crate::contact::Contact;
use crate::math::Both;
use crate::{World, cache};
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
    trays: &'a [Mutex<Tray>],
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
        wave.trays.resize_with(under_way.min(bands.len()).max(wave.trays.len()), Mutex::default);

        rows.lay_out(bands.most_rows_in(under_way + 1));
        let mut contacts = std::mem::take(&mut self.contacts.current);
        let (bodies, row_of) = (std::mem::take(&mut rows.bodies), std::mem::take(&mut rows.row_of));
        let course = Course {
            world: self,
            bands,
            queue,
            trays: &wave.trays,
            bodies: &bodies,
            row_of: &row_of,
            loads,
            softness: softnesses(substep),
            duration,
            substep: substep as f32,
            stages,
        };
        #[cfg(feature = "threads")]
        match relay {
            Some(relay) => relay.run(&course, rows, &mut contacts),
            None => course.run(rows, &mut contacts),
        }
        #[cfg(not(feature = "threads"))]
        course.run(rows, &mut contacts);
        (self.contacts.current, rows.bodies, rows.row_of) = (contacts, bodies, row_of);
        queue.has_hulls()
    }
}

impl Course<'_> {
    fn run(&self, rows: &mut Rows, contacts: &mut [Contact]) {
        for front in 0..self.bands.len() + self.stages {
            self.unload(front.wrapping_sub(self.stages), contacts);
            self.load(front, contacts);
            let under_way = self.bands.rows(front.saturating_sub(self.stages)..front + 1);
            self.advance(front, 0..self.stages, &mut rows.move_on_to(under_way));
        }
    }

    #[inline]
    fn tray(&self, band: usize) -> MutexGuard<'_, Tray> {
        self.trays[band % self.trays.len()].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Seats a band's contacts, if there is such a band.
    #[inline(never)]
    fn load(&self, band: usize, contacts: &mut [Contact]) {
        if band >= self.bands.len() {
            return;
        }
        let (tray, rows) = (&mut *self.tray(band), self.bands.rows(band..band + 2));
        let (first_row, bodies) = (rows.start as u32, &self.bodies[rows]);
        tray.clear();
        for indices in self.bands.contacts(band) {
            for (place, &index) in indices.iter().enumerate() {
                fetch_coming(contacts, indices, place);
                if let Some(&soon) = indices.get(place + cache::AHEAD / 2).filter(|_| cache::CAN_FETCH) {
                    contacts[soon as usize].key.bodies.both(|body| cache::fetch(self.row_of, body as usize));
                }
                self.queue.seat(&mut contacts[index as usize], tray, self.row_of, first_row, bodies);
            }
        }
    }

    /// Gives them their results.
    #[inline(never)]
    fn unload(&self, band: usize, contacts: &mut [Contact]) {
        if band >= self.bands.len() {
            return;
        }
        let tray = &*self.tray(band);
        for indices in self.bands.contacts(band) {
            for (place, &index) in indices.iter().enumerate() {
                fetch_coming(contacts, indices, place);
                tray.hand_back(&mut contacts[index as usize], self.loads);
            }
        }
    }

    /// Has each of some stages do its band, when stage 0 is at the band `front`.
    #[inline(never)]
    fn advance(&self, front: usize, stages: Range<usize>, rows: &mut Run) {
        let crew = &self.world.crew;
        for stage in stages {
            let band = front.wrapping_sub(stage);
            if band >= self.bands.len() {
                continue;
            }
            let (own, reached) = (self.bands.rows(band..band + 1), self.bands.rows(band..band + 2));
            if stage == 0 {
                self.world.fill_rows(rows.part(own), self.bodies, self.duration);
                continue;
            }
            let (pass, change) = match stage {
                1 => (Pass::Prepare, Move::Open),
                _ if stage % 2 == 0 => (Pass::Solve, Move::Advance(self.substep)),
                _ => (Pass::Relax, Move::Open),
            };
            let count = reached.len();
            self.tray(band).run(crew, &rows.part(reached).into_sheets(count), pass, &self.softness);
            if stage + 1 < self.stages {
                rows.part(own).apply(crew, change);
            }
        }
    }
}

#[inline(always)]
fn fetch_coming(contacts: &[Contact], indices: &[u32], place: usize) {
    if let Some(&coming) = indices.get(place + cache::AHEAD) {
        cache::fetch_lines(contacts, coming as usize, 2);
    }
}

#[cfg(feature = "threads")]
mod relay;

#[cfg(test)]
mod tests;
