//! Stage 2: resting, rolling and stacked contacts, linked springs and joints, in substeps.
//!
//! Each substep is kick, solve, move, kick, relax. With half the kick on each side of the move, a body under a
//! steady load follows its parabola exactly.

mod ball;
mod governor;
mod hull;
mod lanes;
mod load;
mod palette;
mod rows;
mod softness;
mod spring;
mod store;

pub(crate) use lanes::Row;
pub(crate) use load::{Grip, Ride};
pub(crate) use rows::Rows;

use crate::joint::Network;
use crate::{Vec2, World};
use ball::BallBatch;
use fearless_simd::{Level, Simd, dispatch};
use hull::HullBatch;
use palette::Palette;
use softness::Softness;
use spring::SpringBatch;

/// A contact's frequency over the substep rate, between movers and against fixed geometry; and its damping ratio.
const BALL_SPRINGS: ([f64; 2], f64) = ([0.25, 0.5], 10.0);
/// Above √2 / 2π, a tall stack's slowest swaying grows instead of dying out. Stacks of boxes sway; piles of balls don't.
const HULL_SPRINGS: ([f64; 2], f64) = ([0.19, 0.38], 2.0);

/// A contact that is new in this step, kept in case the solver absorbs a hit that must be reported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub contact: u32,
    pub point: Vec2,
    pub gap: f64,
    pub closing: f64,
}

#[derive(Debug)]
pub(crate) struct Solver {
    pub level: Level,
    rows: Rows,
    /// Between movers, then against fixed geometry, which is solved last so that it has the last word.
    balls: [Palette<BallBatch>; 2],
    hulls: [Palette<HullBatch>; 2],
    springs: Palette<SpringBatch>,
    rides: Vec<Ride>,
    network: Network,
    governor: governor::Governor,
    /// Each contact's normal impulse over the step.
    totals: Vec<f32>,
    /// For each row: bit 0 if a contact pushed it, bit 1 if that was with a dynamic body.
    loads: Vec<u8>,
    pub touches: Vec<Touch>,
    /// Sleeping bodies that a contact has reached.
    pub sleepers: Vec<u32>,
    /// Bodies whose new paths have left their loose boxes.
    pub escaped: Vec<u32>,
    pub piece_pairs: Vec<[u32; 2]>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            level: Level::new(),
            rows: Rows::default(),
            balls: Default::default(),
            hulls: Default::default(),
            springs: Palette::default(),
            rides: Vec::new(),
            network: Network::default(),
            governor: Default::default(),
            totals: Vec::new(),
            loads: Vec::new(),
            touches: Vec::new(),
            sleepers: Vec::new(),
            escaped: Vec::new(),
            piece_pairs: Vec::new(),
        }
    }
}

impl World {
    pub(crate) fn carry_loads(&mut self, solver: &mut Solver, duration: f64) {
        let substeps = self.settings.substeps();
        let substep = duration / f64::from(substeps);
        self.load_links(solver, substep);
        if solver.rows.bodies.len() > 1 {
            self.load_kicks(&mut solver.rows, duration, substeps);
            dispatch!(solver.level, simd => solver.run(simd, substep, substeps));
            // Balls have no lever arms to wedge with, and springs may do work anyway.
            if solver.hulls.iter().any(|hulls| !hulls.is_empty()) || !solver.network.nodes.is_empty() {
                self.govern(solver, duration);
            }
        }
        self.store_impulses(solver, duration);
        self.store_paths(solver, duration);
    }
}

impl Solver {
    pub fn clear(&mut self, slots: usize) {
        self.rows.clear(slots);
        self.balls.iter_mut().for_each(Palette::clear);
        self.hulls.iter_mut().for_each(Palette::clear);
        self.springs.clear();
        self.rides.clear();
        self.touches.clear();
        self.sleepers.clear();
        self.escaped.clear();
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, substep: f64, substeps: u32) {
        let softness = [BALL_SPRINGS, HULL_SPRINGS]
            .map(|(shares, damping)| shares.map(|share| Softness::new(share, damping, substep)));
        self.rows.start();
        self.prepare(simd);
        for _ in 0..substeps {
            self.rows.open();
            self.network.half_step(&mut self.rows, substep, false);
            self.contacts::<S, false>(simd, softness);
            self.rows.advance(substep as f32);
            if !self.springs.is_empty() {
                for colour in self.springs.colours() {
                    for batch in colour {
                        batch.solve(simd, &mut self.rows);
                    }
                }
                self.rows.absorb(2.0);
            }
            self.network.half_step(&mut self.rows, substep, true);
            self.contacts::<S, true>(simd, softness);
        }
        self.network.settle(&mut self.rows);
    }

    // These are plain loops because a closure might not be inlined, and would then lose the instruction set.
    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S) {
        for side in 0..2 {
            for colour in self.balls[side].colours() {
                for batch in colour {
                    batch.prepare(simd, &mut self.rows);
                }
            }
            for colour in self.hulls[side].colours() {
                for batch in colour {
                    batch.prepare(simd, &mut self.rows);
                }
            }
        }
        for colour in self.springs.colours() {
            for batch in colour {
                batch.prepare(simd, &mut self.rows);
            }
        }
    }

    #[inline(always)]
    fn contacts<S: Simd, const RELAX: bool>(&mut self, simd: S, [balls, hulls]: [[Softness; 2]; 2]) {
        for side in 0..2 {
            for colour in self.balls[side].colours() {
                for batch in colour {
                    batch.solve::<S, RELAX>(simd, &mut self.rows, balls[side]);
                }
            }
            for colour in self.hulls[side].colours() {
                for batch in colour {
                    batch.solve::<S, RELAX>(simd, &mut self.rows, hulls[side]);
                }
            }
        }
    }
}
