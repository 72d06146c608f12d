//! Stage 4: resting, rolling and stacked contacts, linked springs and joints, in substeps.
//!
//! Each substep is kick, solve, move, kick, relax. With half the kick on each side of the move, a body under a
//! steady load follows its parabola exactly. Friction is found once in a substep, in the relaxing pass.

mod aligned;
mod ball;
mod bands;
mod governor;
mod hull;
pub(crate) mod lanes;
mod links;
mod load;
mod palette;
mod queue;
mod rows;
mod sheet;
mod softness;
mod spring;
mod store;
mod tray;
mod wave;

pub(crate) use lanes::Row;
pub(crate) use load::{Grip, Levers, Ride};
pub(crate) use queue::Queue;
pub(crate) use rows::Rows;
pub(crate) use tray::Slot;

use crate::crew::Crew;
use crate::joint::Network;
use crate::reserve::Room;
use crate::{Vec2, World};
use bands::Bands;
use links::Weave;
use palette::Pass;
use rows::Move;
use tray::Tray;

/// A contact that is new in this step, kept in case the solver absorbs a hit that must be reported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub contact: u32,
    pub point: Vec2,
    pub closing: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Solver {
    rows: Rows,
    tray: Tray,
    /// In a very large world, contacts wait here instead, and are solved a band at a time.
    queue: Queue,
    bands: Bands,
    wave: wave::Wave,
    springs: Weave,
    rides: Vec<Ride>,
    network: Network,
    governor: governor::Governor,
    /// For each body slot, the loads that it has borne in this step.
    loads: Vec<store::Loads>,
    pub touches: Vec<Touch>,
}

impl World {
    pub(crate) fn carry_loads(&mut self, solver: &mut Solver, duration: f64) {
        solver.loads.resize_with(self.bodies.states.len(), store::Loads::default);
        let is_queued = !solver.queue.ends.is_empty();
        if is_queued {
            solver.bands.cut(&mut solver.rows, &solver.queue.ends, self);
        }
        let in_bands = is_queued && solver.rides.is_empty();
        let can_wedge =
            if in_bands { self.solve_in_bands(solver, duration) } else { self.solve_whole(solver, duration) };
        // Balls have no lever arms to wedge with, and springs may do work anyway.
        if can_wedge {
            self.govern(solver, duration);
        }
        self.report_absorbed_hits(solver, duration);
        self.store_paths(solver, duration);
    }

    /// This and [`Self::solve_in_bands`] return whether there was a hull or a joint.
    fn solve_whole(&mut self, solver: &mut Solver, duration: f64) -> bool {
        if !solver.queue.ends.is_empty() {
            let Solver { tray, queue, rows, .. } = solver;
            for contact in &mut self.contacts.current {
                queue.seat(contact, tray, &rows.row_of, 0, &rows.bodies);
            }
        }
        let substeps = self.settings.substeps();
        let substep = duration / f64::from(substeps);
        self.load_links(solver, substep);
        if solver.rows.bodies.len() < 2 {
            return false;
        }
        solver.rows.lay_out();
        let (rows, bodies) = solver.rows.whole();
        rows.share(&self.crew, |run| self.fill_rows(run, bodies, duration));
        solver.run(&self.crew, substep, substeps);
        self.store_impulses(solver, duration);
        solver.tray.has_hulls() || !solver.network.nodes.is_empty()
    }

    /// Empties the solver of all that lasts only one step.
    pub(crate) fn clear_solver(&mut self, solver: &mut Solver) {
        solver.tray.clear();
        solver.network.clear();
        solver.rides.clear();
        solver.touches.clear();
        self.weave_springs(solver);
        // A spring or joint may reach across any number of bands.
        solver.queue.reset(self.bodies.awake.len() >= bands::FEWEST_BODIES && !solver.springs.has_links());
    }
}

impl Solver {
    pub(crate) fn reserve(&mut self, room: Room) {
        self.rows.reserve(room.bodies);
        self.tray.reserve(room);
        if room.hulls {
            self.governor.reserve(room.bodies);
        }
    }

    #[inline(never)]
    fn run(&mut self, crew: &Crew, substep: f64, substeps: u32) {
        let softness = tray::softnesses(substep);
        self.tray.run(crew, &self.rows.sheets(), Pass::Prepare, &softness);
        self.springs.run(crew, &mut self.rows, Pass::Prepare);
        let has_only_springs = self.tray.is_empty() && self.network.nodes.is_empty();
        for _ in 0..substeps {
            if has_only_springs {
                self.rows.apply(crew, Move::Leap(substep as f32));
                self.springs.run(crew, &mut self.rows, Pass::Relax);
                continue;
            }
            self.rows.apply(crew, Move::Open);
            self.network.half_step(&mut self.rows, substep, false);
            self.tray.run(crew, &self.rows.sheets(), Pass::Solve, &softness);
            self.rows.apply(crew, Move::Advance(substep as f32));
            if !self.springs.is_empty() {
                self.springs.run(crew, &mut self.rows, Pass::Relax);
                self.rows.apply(crew, Move::Absorb);
            }
            self.network.half_step(&mut self.rows, substep, true);
            self.tray.run(crew, &self.rows.sheets(), Pass::Relax, &softness);
        }
        self.network.settle(&mut self.rows);
    }
}
