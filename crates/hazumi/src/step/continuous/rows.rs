//! Solves a few bounded, linear constraints between bodies at once, in 64 bits.
//!
//! Sweeps of projected Gauss-Seidel find which rows push, and a skyline LDLᵀ then solves those exactly (Morales,
//! Nocedal and Smelyanskiy, 2008). Neither raises the energy, so stopping early is safe.

use super::impact::MOTOR_COMPLIANCE;
use super::skyline::Skyline;
use crate::Vec2;
use crate::base::math::{Both, clamp, max, min};
use crate::base::tolerance::LIMIT_REACHED;
use crate::step::solver::joints::{AxisJacobian, AxisMotor};
use std::ops::Range;

/// Rounds of a sweep and an exact solve. Friction's bounds follow the normal impulses from one to the next.
const MOST_ROUNDS: usize = 4;
/// How often an exact solve may stop at a bound and start again without that row.
const MOST_PIVOTS: usize = 4;
/// A sweep that changes no speed by more than this share of the first sweep's greatest change has converged.
const CONVERGED: f64 = 1e-7;
/// Within this share, the exact solve that follows is the last.
const NEARLY_CONVERGED: f64 = 0.01;
/// Every row's compliance, as a share of its inverse mass, so that redundant rows have a solution.
pub(super) const RIGID: f64 = 1e-11;
/// An exact solve takes at most this many rows between one body and the ground, and leaves the rest to the sweeps. All but
/// three are redundant, and their cost is cubic.
const MOST_GROUNDED: u32 = 24;
const UNSEEN: u32 = u32::MAX;

/// A body, or a point that stands for one. One that rows can't move has no inverse mass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowBody {
    pub velocity: Vec2,
    pub spin: f64,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
}

/// `speed + softness × impulse = target`, with the impulse kept from `low` to `high`.
#[derive(Clone, Debug, Default)]
pub(super) struct ImpactRow {
    pub ends: [u32; 2],
    /// A unit impulse pushes the first body along this, and the second against it…
    pub direction: Vec2,
    /// …with these lever arms.
    pub arms: [f64; 2],
    /// What the second body's direction has more than the first's. It is zero but for a pulley.
    pub skew: Vec2,
    pub target: f64,
    pub softness: f64,
    pub low: f64,
    pub high: f64,
    /// For friction: the coefficient, and the rows whose impulses bound it.
    pub friction: Option<(f64, Range<usize>)>,
    pub impulse: f64,
    /// The speed that a unit impulse gives it.
    pub inverse_mass: f64,
}

impl ImpactRow {
    /// A rigid row with no target or bounds.
    pub fn new(bodies: &[RowBody], ends: [u32; 2], direction: Vec2, arms: [f64; 2]) -> Self {
        Self::of_axis(bodies, ends, &AxisJacobian { value: 0.0, direction, skew: Vec2::ZERO, arms })
    }

    /// The same, along a joint's axis.
    pub fn of_axis(bodies: &[RowBody], ends: [u32; 2], axis: &AxisJacobian) -> Self {
        let AxisJacobian { direction, skew, arms, .. } = *axis;
        let mut row = Self {
            ends,
            direction,
            arms,
            skew,
            low: f64::NEG_INFINITY,
            high: f64::INFINITY,
            ..Self::default()
        };
        row.inverse_mass = row.coupling(&row, bodies);
        row.softness = RIGID * row.inverse_mass;
        row
    }

    /// The row of a motor that has `time` seconds to act, on an axis that stands at `value`. A slack winch has none.
    pub fn of_motor(&self, motor: &AxisMotor, value: f64, target: f64, time: f64) -> Option<Self> {
        let (most, softness) = (motor.max_force * time, MOTOR_COMPLIANCE * self.inverse_mass);
        let high = if motor.paid_out.is_some() { 0.0 } else { most };
        motor.paid_out.is_none_or(|length| value > length - LIMIT_REACHED[0]).then(|| Self {
            target,
            softness,
            low: -most,
            high,
            ..self.clone()
        })
    }

    #[inline]
    fn directions(&self) -> [Vec2; 2] {
        [self.direction, self.direction + self.skew]
    }

    #[inline]
    pub fn speed(&self, bodies: &[RowBody]) -> f64 {
        let [a, b] = self.ends.both(|end| &bodies[end as usize]);
        (a.velocity - b.velocity).dot(self.direction) - b.velocity.dot(self.skew) + a.spin * self.arms[0]
            - b.spin * self.arms[1]
    }

    /// The speed that a unit impulse here gives along `other`.
    #[inline]
    fn coupling(&self, other: &Self, bodies: &[RowBody]) -> f64 {
        let mut sum = 0.0;
        for (own, theirs, sign) in [(0, 0, 1.0), (1, 1, 1.0), (0, 1, -1.0), (1, 0, -1.0)] {
            if self.ends[own] == other.ends[theirs] {
                let body = &bodies[self.ends[own] as usize];
                let along = self.directions()[own].dot(other.directions()[theirs]);
                sum += sign
                    * (along * body.inverse_mass
                        + self.arms[own] * other.arms[theirs] * body.inverse_inertia);
            }
        }
        sum
    }

    /// Changes the impulse, and the bodies' velocities with it.
    #[inline]
    pub fn set(&mut self, bodies: &mut [RowBody], impulse: f64) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        for (end, change) in [(0, change), (1, -change)] {
            let body = &mut bodies[self.ends[end] as usize];
            body.velocity += self.directions()[end] * (change * body.inverse_mass);
            body.spin += self.arms[end] * change * body.inverse_inertia;
        }
    }

    #[inline]
    fn is_free(&self) -> bool {
        self.low < self.impulse && self.impulse < self.high && self.inverse_mass > 0.0
    }

    #[inline]
    fn shortfall(&self, bodies: &[RowBody]) -> f64 {
        self.target - self.speed(bodies) - self.softness * self.impulse
    }
}

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct RowSolver {
    /// The rows that are within their bounds, in the order of `matrix`.
    free: Vec<usize>,
    matrix: Skyline,
    changes: Vec<f64>,
    /// For each body, the first free row on it, and how many tie it to the ground.
    on_body: Vec<(u32, u32)>,
}

impl RowSolver {
    pub fn solve(&mut self, bodies: &mut [RowBody], rows: &mut [ImpactRow]) {
        let scale = sweep(bodies, rows);
        for _ in 0..MOST_ROUNDS {
            let change = sweep(bodies, rows);
            if change <= CONVERGED * scale {
                return;
            }
            self.factor(bodies, rows);
            for pivot in 0..MOST_PIVOTS {
                self.changes.clear();
                for (place, &index) in self.free.iter().enumerate() {
                    if pivot > 0 && !rows[index].is_free() {
                        self.matrix.drop_row(place);
                    }
                    self.changes.push(rows[index].shortfall(bodies));
                }
                self.matrix.solve(&mut self.changes);
                if self.go_to_first_bound(bodies, rows) {
                    break;
                }
            }
            if change <= NEARLY_CONVERGED * scale {
                return;
            }
        }
    }

    /// Returns whether the whole change could be made.
    fn go_to_first_bound(&self, bodies: &mut [RowBody], rows: &mut [ImpactRow]) -> bool {
        let room = |row: &ImpactRow, change: f64| {
            (if change > 0.0 { row.high } else { row.low } - row.impulse) / change
        };
        let changes = || {
            self.free.iter().zip(&self.changes).filter(|(_, change)| change.is_finite() && **change != 0.0)
        };
        let share = changes().fold(1.0, |share, (&index, &change)| min(room(&rows[index], change), share));
        for (&index, &change) in changes() {
            let row = &mut rows[index];
            let step = if room(row, change) <= share { change * f64::INFINITY } else { change * share };
            row.set(bodies, clamp(row.impulse + step, row.low, row.high));
        }
        share >= 1.0
    }

    /// Factors the matrix of the rows that are within their bounds.
    fn factor(&mut self, bodies: &[RowBody], rows: &[ImpactRow]) {
        let Self { free, matrix, on_body, .. } = self;
        on_body.clear();
        on_body.resize(bodies.len(), (UNSEEN, 0));
        free.clear();
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.is_free()) {
            let moves = row.ends.both(|end| bodies[end as usize].inverse_mass > 0.0);
            let grounded = &mut on_body[row.ends[usize::from(moves[1])] as usize].1;
            *grounded += u32::from(moves[0] != moves[1]);
            if moves[0] == moves[1] || *grounded <= MOST_GROUNDED {
                free.push(index);
            }
        }
        // Rows are found breadth first, and the reverse of that keeps the skyline low (Cuthill and McKee, 1969).
        free.reverse();
        matrix.clear();
        for (place, &index) in free.iter().enumerate() {
            let (row, mut first) = (&rows[index], place);
            for end in row.ends.into_iter().filter(|&end| bodies[end as usize].inverse_mass > 0.0) {
                let seen = &mut on_body[end as usize].0;
                *seen = (*seen).min(place as u32);
                first = first.min(*seen as usize);
            }
            let entries = free[first..place].iter().map(|&other| row.coupling(&rows[other], bodies));
            matrix.push_row(entries, row.inverse_mass + row.softness, row.softness);
        }
    }
}

/// Solves each row alone, in turn. Returns the greatest change of speed.
fn sweep(bodies: &mut [RowBody], rows: &mut [ImpactRow]) -> f64 {
    let mut greatest = 0.0;
    for index in 0..rows.len() {
        if let Some((friction, normals)) = rows[index].friction.clone() {
            let limit = friction * rows[normals].iter().map(|row| row.impulse).sum::<f64>();
            (rows[index].low, rows[index].high) = (-limit, limit);
        }
        let row = &mut rows[index];
        if row.inverse_mass > 0.0 {
            let wanted = row.impulse + row.shortfall(bodies) * (row.inverse_mass + row.softness).recip();
            let impulse = clamp(wanted, row.low, row.high);
            greatest = max(greatest, (impulse - row.impulse).abs() * row.inverse_mass);
            row.set(bodies, impulse);
        }
    }
    greatest
}
