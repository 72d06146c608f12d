//! Stage 4: resting, rolling and stacked contacts, linked springs and joints, in substeps.
//!
//! Each substep is kick, solve, move, kick, relax. With half the kick on each side of the move, a body under a
//! steady load follows its parabola exactly. Friction is found once in a substep, in the relaxing pass.

mod ball;
mod governor;
mod hull;
pub(crate) mod lanes;
mod links;
mod load;
mod palette;
mod rows;
mod sheet;
mod softness;
mod spring;
mod store;

pub(crate) use lanes::Row;
pub(crate) use load::{Grip, Levers, Ride, Slot};
pub(crate) use rows::Rows;

use crate::crew::Crew;
use crate::joint::Network;
use crate::math::Both;
use crate::{Vec2, World};
use ball::BallBatch;
use hull::HullBatch;
use links::Weave;
use palette::{Palette, Pass};
use rows::Move;
use softness::Softness;

/// A contact's frequency over the substep rate, between movers and against fixed geometry; and its damping ratio.
const BALL_SPRINGS: ([f64; 2], f64) = ([0.25, 0.5], 10.0);
/// Above √2 / 2π, a tall stack's slowest swaying grows instead of dying out. Stacks of boxes sway; piles of balls don't.
const HULL_SPRINGS: ([f64; 2], f64) = ([0.19, 0.38], 2.0);

/// A contact that is new in this step, kept in case the solver absorbs a hit that must be reported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub contact: u32,
    pub point: Vec2,
    pub closing: f64,
    /// The normal impulse over the step, if it is on an arc.
    pub ride_total: f32,
}

/// What a dynamic body is up against, in the order of solving: fixed geometry has the last word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Against {
    #[default]
    Dynamic,
    Kinematic,
    Fixed,
}

#[derive(Debug, Default)]
pub(crate) struct Solver {
    rows: Rows,
    /// For each kind of [`Against`].
    balls: [Palette<BallBatch>; 3],
    hulls: [Palette<HullBatch>; 3],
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
        let substeps = self.settings.substeps();
        let substep = duration / f64::from(substeps);
        self.load_links(solver, substep);
        if solver.rows.bodies.len() > 1 {
            self.load_rows(&mut solver.rows, duration, substeps);
            solver.run(&self.crew, substep, substeps);
            // Balls have no lever arms to wedge with, and springs may do work anyway.
            if solver.hulls.iter().any(|hulls| !hulls.is_empty()) || !solver.network.nodes.is_empty() {
                self.govern(solver, duration);
            }
        }
        self.store_impulses(solver, duration);
        self.store_paths(solver, duration);
    }

    /// Empties the solver of all that lasts only one step.
    pub(crate) fn clear_solver(&mut self, solver: &mut Solver) {
        solver.balls.iter_mut().for_each(Palette::clear);
        solver.hulls.iter_mut().for_each(Palette::clear);
        solver.rides.clear();
        solver.touches.clear();
        self.weave_springs(solver);
    }
}

impl Solver {
    #[inline(never)]
    fn run(&mut self, crew: &Crew, substep: f64, substeps: u32) {
        let of =
            |(shares, damping): ([f64; 2], f64)| shares.both(|share| Softness::new(share, damping, substep));
        let softness = [of(BALL_SPRINGS), of(HULL_SPRINGS)];
        self.contacts(crew, Pass::Prepare, &softness);
        self.springs.run(crew, &mut self.rows, Pass::Prepare);
        for _ in 0..substeps {
            self.rows.apply(crew, Move::Open);
            self.network.half_step(&mut self.rows, substep, false);
            self.contacts(crew, Pass::Solve, &softness);
            self.rows.apply(crew, Move::Advance(substep as f32));
            if !self.springs.is_empty() {
                self.springs.run(crew, &mut self.rows, Pass::Relax);
                self.rows.apply(crew, Move::Absorb);
            }
            self.network.half_step(&mut self.rows, substep, true);
            self.contacts(crew, Pass::Relax, &softness);
        }
        self.network.settle(&mut self.rows);
    }

    fn contacts(&mut self, crew: &Crew, pass: Pass, [balls, hulls]: &[[Softness; 2]; 2]) {
        let rows = self.rows.sheets();
        for against in [Against::Dynamic, Against::Kinematic, Against::Fixed] {
            let (side, all_dynamic) = (usize::from(against == Against::Fixed), against == Against::Dynamic);
            self.balls[against as usize].run(crew, &rows, pass, balls[side], all_dynamic);
            self.hulls[against as usize].run(crew, &rows, pass, hulls[side], all_dynamic);
        }
    }
}
