//! Islands of one topology, solved side by side by block LDLᵀ.

use super::block::{EndMotion, Instant, JointBlock};
use super::matrix::{self, Matrix, dot, less, times};
use super::plan::{Coupling, Plan};
use super::real::{Packed, Real};
use crate::base::rows::RowOffset;
use crate::base::simd::LANES;
use crate::step::solver::bodies::BodyRows;
use std::sync::Arc;

/// The most solves at one instant. More than one is needed only when a limit or motor changes, or spin does fast.
const MOST_ROUNDS: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct BatchBody<P> {
    velocity: [P; 3],
    pub inverse_mass: P,
    pub inverse_inertia: P,
    pub rows: [RowOffset; LANES],
}

/// Which solve at one instant this is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Only,
    First,
    Again,
}

/// One joint's part of the linear system.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
struct Pivot<P> {
    /// Once factored, its inverse.
    diagonal: Matrix<P>,
    /// The right-hand side, and then the solution.
    unknowns: [P; 3],
}

#[derive(Debug)]
pub(super) struct JointBatch<P> {
    pub plan: Arc<Plan>,
    /// Whether each lane is one joint of a larger island, which the substeps iterate over.
    pub is_iterated: bool,
    /// The share of its error that a joint corrects in a substep.
    pub bias: f64,
    /// Whether some anchor is far lighter than its island, so that a contact there would tear its joint open.
    pub is_tender: bool,
    pub lanes_in_use: usize,
    pub bodies: Vec<BatchBody<P>>,
    pub blocks: Vec<JointBlock<P>>,
    pivots: Vec<Pivot<P>>,
    /// The blocks below the diagonal.
    lower: Vec<Matrix<P>>,
    is_factored: bool,
}

impl<P: Packed> JointBatch<P> {
    pub fn new(plan: Arc<Plan>, is_iterated: bool, bias: f64) -> Self {
        let joints = plan.topology.joints.len();
        Self {
            is_iterated,
            bias,
            is_tender: false,
            lanes_in_use: 0,
            bodies: vec![BatchBody::default(); plan.topology.is_dynamic.len()],
            blocks: vec![JointBlock::default(); joints],
            pivots: vec![Pivot::default(); joints],
            lower: vec![Matrix::default(); plan.rows.len()],
            is_factored: false,
            plan,
        }
    }

    #[inline(always)]
    fn gather<V: Real<Packed = P>>(&mut self, zero: V, rows: BodyRows) {
        for body in &mut self.bodies {
            body.velocity = V::pack3(zero.gather(rows.velocity, &body.rows));
        }
    }

    #[inline(always)]
    fn scatter<V: Real<Packed = P>>(&self, zero: V, rows: BodyRows) {
        for (body, &is_dynamic) in self.bodies.iter().zip(&self.plan.topology.is_dynamic) {
            if is_dynamic {
                V::scatter(zero.get3(&body.velocity), rows.velocity, &body.rows);
            }
        }
    }

    /// Applies the last substep's impulses again, along the axes as they are now if the bodies `have_moved`.
    #[inline(always)]
    pub fn warm_start<V: Real<Packed = P>>(&mut self, now: &Instant<V>, rows: BodyRows, have_moved: bool) {
        let zero = now.zero;
        self.gather(zero, rows);
        self.is_factored &= !have_moved;
        for (block, (form, pair)) in self.blocks.iter_mut().zip(&self.plan.topology.joints) {
            let mut ends = load_ends(zero, &self.bodies, *pair);
            if have_moved {
                let (a, b) = (&self.bodies[pair[0] as usize], &self.bodies[pair[1] as usize]);
                block.measure(
                    form,
                    now,
                    [zero.gather(rows.shift, &a.rows), zero.gather(rows.shift, &b.rows)],
                    &ends,
                );
            }
            let mut impulses = [zero; 3];
            for (impulse, axis) in impulses.iter_mut().zip(&mut block.axes) {
                *impulse = zero.get(&axis.warm_start);
                axis.impulse = (*impulse * now.halves).pack();
            }
            block.apply(form, impulses, &mut ends);
            store_ends(&mut self.bodies, *pair, ends);
        }
        self.scatter(zero, rows);
    }

    #[inline(always)]
    pub fn solve<V: Real<Packed = P>>(&mut self, now: &Instant<V>, rows: BodyRows, turn: Turn) {
        let zero = now.zero;
        self.gather(zero, rows);
        let is_linear = !self.plan.has_bounds && (now.moment == super::Moment::End || self.is_iterated);
        for round in 0..if is_linear { 1 } else { MOST_ROUNDS } {
            if !zero.call(
                #[inline(always)]
                || self.pose_equations(now),
            ) && (round > 0 || turn == Turn::Again)
            {
                break;
            }
            if !self.is_factored {
                zero.call(
                    #[inline(always)]
                    || self.factor(zero),
                );
            }
            zero.call(
                #[inline(always)]
                || self.substitute(zero),
            );
        }
        if turn != Turn::First {
            for (block, (form, pair)) in self.blocks.iter_mut().zip(&self.plan.topology.joints) {
                let [a, b] = load_ends(zero, &self.bodies, *pair);
                block.tally(form, now, [a.velocity, b.velocity]);
            }
        }
        self.scatter(zero, rows);
    }

    /// Returns whether any is unsolved.
    #[inline(always)]
    fn pose_equations<V: Real<Packed = P>>(&mut self, now: &Instant<V>) -> bool {
        let zero = now.zero;
        let (mut is_unsolved, mut has_changed) = (zero.exceeds(zero), zero.exceeds(zero));
        for ((block, pivot), (form, pair)) in
            self.blocks.iter_mut().zip(&mut self.pivots).zip(&self.plan.topology.joints)
        {
            let [a, b] = load_ends(zero, &self.bodies, *pair);
            let (equations, unsolved) = block.equations(form, now, [a.velocity, b.velocity]);
            is_unsolved = is_unsolved | unsolved;
            for ((equation, axis), unknown) in
                equations.into_iter().zip(&mut block.axes).zip(&mut pivot.unknowns)
            {
                has_changed =
                    has_changed | (equation.softness - zero.get(&axis.softness)).size().exceeds(zero);
                (axis.softness, *unknown) = (equation.softness.pack(), equation.shortfall.pack());
            }
        }
        self.is_factored &= !V::any(has_changed);
        V::any(is_unsolved)
    }

    /// Works out the matrix J M⁻¹ Jᵀ: the speed along each axis that a unit impulse along each gives.
    #[inline(always)]
    fn assemble<V: Real<Packed = P>>(&mut self, zero: V) {
        let Self { plan, bodies, blocks, pivots, lower, .. } = self;
        for ((block, pivot), (_, pair)) in blocks.iter().zip(pivots.iter_mut()).zip(&plan.topology.joints) {
            let ([a, b], first, second) =
                (load_ends(zero, bodies, *pair), zero.get2(&block.torques[0]), zero.get2(&block.torques[1]));
            let turns = [a.inverse_inertia * first[0], b.inverse_inertia * second[0]];
            pivot.diagonal[1][0] = (turns[0] * first[1] + turns[1] * second[1]).pack();
            pivot.diagonal[2][0] = (turns[0] + turns[1]).pack();
            pivot.diagonal[2][1] = (a.inverse_inertia * first[1] + b.inverse_inertia * second[1]).pack();
            for (index, axis) in block.axes.iter().enumerate() {
                pivot.diagonal[index][index] =
                    (zero.get(&axis.inverse_mass) + zero.get(&axis.softness)).pack();
            }
        }
        lower.fill(Matrix::default());
        for &Coupling { entry, ends: [(row, row_end), (column, column_end)] } in &plan.couplings {
            let body = &bodies[plan.topology.joints[row].1[row_end] as usize];
            let sign = zero.of(if row_end == column_end { 1.0 } else { -1.0 });
            let (mass, inertia) =
                (sign * zero.get(&body.inverse_mass), sign * zero.get(&body.inverse_inertia));
            let own = blocks[row].direction_at(&plan.topology.joints[row].0, zero, row_end);
            let other = blocks[column].direction_at(&plan.topology.joints[column].0, zero, column_end);
            let (cos, sin) = (
                mass * (own[0] * other[0] + own[1] * other[1]),
                mass * (own[0] * other[1] - own[1] * other[0]),
            );
            let (own, other) =
                (zero.get2(&blocks[row].torques[row_end]), zero.get2(&blocks[column].torques[column_end]));
            let (x, y) = (inertia * other[0], inertia * other[1]);
            let [first, second, third] = matrix::load(zero, &lower[entry]);
            lower[entry] = matrix::pack([
                [first[0] + cos + own[0] * x, first[1] - sin + own[0] * y, first[2] + own[0] * inertia],
                [second[0] + sin + own[1] * x, second[1] + cos + own[1] * y, second[2] + own[1] * inertia],
                [third[0] + x, third[1] + y, third[2] + inertia],
            ]);
        }
    }

    #[inline(always)]
    fn factor<V: Real<Packed = P>>(&mut self, zero: V) {
        self.assemble(zero);
        let Self { plan, blocks, pivots, lower, .. } = self;
        let mut targets = plan.targets.iter();
        for (joint, column) in plan.columns.iter().enumerate() {
            let [x, y, angle] = &blocks[joint].axes;
            let floors = [zero.get(&x.softness), zero.get(&y.softness), zero.get(&angle.softness)];
            let inverse = matrix::inverse(matrix::load(zero, &pivots[joint].diagonal), floors);
            pivots[joint].diagonal = matrix::pack(inverse);
            // From the bottom, so that the entries above are still unscaled.
            for entry in column.clone().rev() {
                let own = matrix::load(zero, &lower[entry]);
                let scaled = [times(&inverse, own[0]), times(&inverse, own[1]), times(&inverse, own[2])];
                lower[entry] = matrix::pack(scaled);
                let diagonal = &mut pivots[plan.rows[entry]].diagonal;
                for (row, column) in [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)] {
                    diagonal[row][column] =
                        (zero.get(&diagonal[row][column]) - dot(scaled[row], own[column])).pack();
                }
                for (above, &target) in (column.start..entry).zip(&mut targets) {
                    let (other, target) = (matrix::load(zero, &lower[above]), &mut lower[target]);
                    for row in 0..3 {
                        target[row] = V::pack3(less(zero.get3(&target[row]), times(&other, scaled[row])));
                    }
                }
            }
        }
        self.is_factored = true;
    }

    /// Finds the changes of impulse, and applies them.
    #[inline(always)]
    fn substitute<V: Real<Packed = P>>(&mut self, zero: V) {
        let Self { plan, bodies, blocks, pivots, lower, .. } = self;
        for (joint, column) in plan.columns.iter().enumerate() {
            let known = zero.get3(&pivots[joint].unknowns);
            for entry in column.clone() {
                let later = &mut pivots[plan.rows[entry]].unknowns;
                *later = V::pack3(less(zero.get3(later), times(&matrix::load(zero, &lower[entry]), known)));
            }
        }
        for (joint, column) in plan.columns.iter().enumerate().rev() {
            let mut changes =
                times(&matrix::load(zero, &pivots[joint].diagonal), zero.get3(&pivots[joint].unknowns));
            for entry in column.clone() {
                let later = zero.get3(&pivots[plan.rows[entry]].unknowns);
                changes = less(changes, times(&matrix::transposed(matrix::load(zero, &lower[entry])), later));
            }
            pivots[joint].unknowns = V::pack3(changes);
            let (block, &(ref form, pair)) = (&mut blocks[joint], &plan.topology.joints[joint]);
            for (axis, change) in block.axes.iter_mut().zip(changes) {
                axis.impulse = (zero.get(&axis.impulse) + change).pack();
            }
            let mut ends = load_ends(zero, bodies, pair);
            block.apply(form, changes, &mut ends);
            store_ends(bodies, pair, ends);
        }
    }
}

#[inline(always)]
fn load_end<V: Real>(zero: V, body: &BatchBody<V::Packed>) -> EndMotion<V> {
    EndMotion {
        velocity: zero.get3(&body.velocity),
        inverse_mass: zero.get(&body.inverse_mass),
        inverse_inertia: zero.get(&body.inverse_inertia),
    }
}

#[inline(always)]
fn load_ends<V: Real>(zero: V, bodies: &[BatchBody<V::Packed>], [a, b]: [u32; 2]) -> [EndMotion<V>; 2] {
    [load_end(zero, &bodies[a as usize]), load_end(zero, &bodies[b as usize])]
}

#[inline(always)]
fn store_ends<V: Real>(bodies: &mut [BatchBody<V::Packed>], pair: [u32; 2], ends: [EndMotion<V>; 2]) {
    bodies[pair[0] as usize].velocity = V::pack3(ends[0].velocity);
    bodies[pair[1] as usize].velocity = V::pack3(ends[1].velocity);
}
