//! Solver bodies: a compact 32-bit copy of the bodies that have constraints. A body's *row* is its index here, and
//! its four floats in each list. Row 0 stands for all that is fixed.

use super::aligned::AlignedRows;
use crate::Vec2;
use crate::base::executor::Executor;
use crate::base::rows::RowsRef;
use crate::base::simd::dispatch;
use crate::base::simd::{Lanes, Row, load};
use crate::model::body::{Bodies, Flags};
use crate::step::context::StepContext;
use crate::step::trajectory::Forces;
use fearless_simd::Simd;

/// The body of a row that stands for all that is fixed, or that only makes their number even.
pub(super) const NOBODY: u32 = u32::MAX;
/// With fewer rows in a chunk, handing it to a thread costs more than it saves.
const FEWEST_ROWS_IN_A_CHUNK: usize = 4096;

#[derive(Debug, Default)]
pub(crate) struct SolverBodies {
    /// Velocity and spin.
    pub velocity: AlignedRows,
    /// How far it has moved and turned in this step.
    pub shift: AlignedRows,
    /// The change in velocity over the last substep, from all but joints. Applying it again is the warm start, at
    /// the cost of one addition for each body rather than a pass over the contacts.
    kick: AlignedRows,
    /// The velocity before the current pass. What the pass changes is added to `kick`.
    mark: AlignedRows,
    /// Inverse mass, inverse inertia and radius.
    traits: AlignedRows,
    /// For each row, its body slot or [`NOBODY`].
    pub(super) bodies: Vec<u32>,
    /// For each body slot, its row or 0.
    pub(super) row_of: Vec<u32>,
}

/// Consecutive rows, from the row `start`: one thread's share.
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
}

impl SolverBodies {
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

    /// Gives the rows their bodies' velocities and masses. Each kick starts at what forces give it in a substep.
    #[inline(never)]
    pub(super) fn fill(&mut self, cx: StepContext, bodies: &Bodies, substeps: u32) {
        let count = self.bodies.len().next_multiple_of(2);
        self.lists().into_iter().for_each(|list| list.lay_out(count));
        let (forces, share) = (Forces::new(cx.settings, cx.links, bodies), 1.0 / f64::from(substeps));
        let row = |vector: Vec2, third: f64| -> Row { [vector.x as f32, vector.y as f32, third as f32, 0.0] };
        let (run, slots) = self.whole();
        run.share(cx.executor, |run| {
            let count = run.velocity.len();
            let (traits, kicks, slots) =
                (&mut run.traits[..count], &mut run.kick[..count], &slots[run.start..]);
            for (index, velocity) in run.velocity.iter_mut().enumerate() {
                let body = slots.get(index).copied().unwrap_or(NOBODY);
                let Some(state) = bodies.states.get(body as usize) else {
                    [*velocity, traits[index], kicks[index]] = [[0.0; 4]; 3];
                    continue;
                };
                *velocity = row(state.velocity, state.spin);
                traits[index] = row(Vec2::new(state.inverse_mass, state.inverse_inertia), state.reach);
                let (change, spin_change) = if state.is(Flags::DYNAMIC) {
                    forces.kick(body, state, cx.duration)
                } else {
                    (Vec2::ZERO, 0.0)
                };
                kicks[index] = row(change * share, spin_change * share);
            }
            run.mark.copy_from_slice(run.velocity);
            run.shift.fill([0.0; 4]);
        });
    }

    /// All the rows, and their bodies.
    #[inline]
    pub(super) fn whole(&mut self) -> (Run<'_>, &[u32]) {
        let Self { velocity, shift, kick, mark, traits, bodies, .. } = self;
        (Run { start: 0, velocity, shift, kick, mark, traits }, bodies)
    }

    pub(super) fn refs(&mut self) -> BodyRows<'_> {
        let count = self.bodies.len();
        self.whole().0.into_body_rows(count)
    }

    pub(super) fn apply(&mut self, executor: &Executor, change: Move) {
        self.whole().0.share(executor, |run| run.apply(executor, change));
    }

    /// Runs `work` without adding its changes of velocity to the kick. Joints and arcs need that: their impulses
    /// change direction within a step, so they warm start themselves.
    #[inline]
    pub fn keep_out_of_kick(&mut self, work: impl FnOnce(&mut Self)) {
        self.shift_marks(-1.0);
        work(self);
        self.shift_marks(1.0);
    }

    /// The same for all the work since the last [`Move`].
    pub fn keep_pass_out_of_kick(&mut self) {
        self.mark.copy_from_slice(&self.velocity);
    }

    fn shift_marks(&mut self, sign: f32) {
        let velocities = self.velocity.as_flattened();
        self.mark
            .as_flattened_mut()
            .iter_mut()
            .zip(velocities)
            .for_each(|(mark, velocity)| *mark += sign * velocity);
    }
}

impl<'a> Run<'a> {
    /// Splits off its rows before `end`.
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
    pub fn share(self, executor: &Executor, work: impl Fn(Run) + Sync) {
        let size = executor.chunk_size(self.velocity.len(), FEWEST_ROWS_IN_A_CHUNK).next_multiple_of(2);
        if size >= self.velocity.len() {
            return work(self);
        }
        let mut rest = self;
        let next = move || (!rest.velocity.is_empty()).then(|| rest.take_before(rest.start + size));
        executor.for_each(std::iter::from_fn(next), work);
    }

    /// The view that the kernels gather from and scatter to. Batches may index only its first `count` rows.
    #[inline]
    pub fn into_body_rows(self, count: usize) -> BodyRows<'a> {
        BodyRows {
            velocity: RowsRef::new(self.velocity, count),
            shift: RowsRef::new(self.shift, count),
            kick: RowsRef::new(self.kick, count),
            traits: RowsRef::new(self.traits, count),
        }
    }

    #[inline(never)]
    pub fn apply(self, executor: &Executor, change: Move) {
        dispatch!(executor.simd.0, simd => self.apply_in_pairs(simd, change));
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
        }
    }
}

#[inline(always)]
fn pairs(rows: &mut [Row]) -> &mut [Lanes] {
    rows.as_flattened_mut().as_chunks_mut().0
}

/// The lists of [`SolverBodies`] that the kernels use.
#[derive(Clone, Copy)]
pub(super) struct BodyRows<'a> {
    pub velocity: RowsRef<'a>,
    pub shift: RowsRef<'a>,
    pub kick: RowsRef<'a>,
    pub traits: RowsRef<'a>,
}
