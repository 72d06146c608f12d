//! The kernel for every other contact: two points with lever arms, conveyors and rolling resistance.
//!
//! Both points lie on one tangent, so a single friction impulse serves them. The two normal impulses are found
//! together (a block solver), so that a level box stays level, and then friction from the speeds that they leave.

use super::bodies::BodyRows;
use super::graph::{Colours, Ends, WideConstraint};
use crate::base::simd::{Columns, Lanes, load, max, reciprocal, within};

use super::softness::Softness;
use super::sources::{ContactSources, Places, SPARE};
use fearless_simd::{f32x8, prelude::*};

/// A floor on the determinant of the normalised 2 × 2 block. For points that nearly coincide, rounding would
/// otherwise decide how they share the load.
const LEAST_DETERMINANT: f32 = 1e-3;
/// The chain of arithmetic is long, so this many batches go through each part of it in turn, and the processor overlaps them.
const OVERLAPPED: usize = 4;

/// One direction in which the contact can push.
#[derive(Debug, Default)]
pub(super) struct ContactAxis {
    /// The torque on each body of a unit impulse.
    pub arms: [Lanes; 2],
    pub impulse: Lanes,
    mass: Lanes,
}

/// Eight contact constraints. The fields that only the relax pass reads come last.
#[derive(Debug, Default)]
#[repr(C, align(64))]
pub(super) struct HullBatch {
    pub ends: Ends,
    pub normal: [Lanes; 2],
    pub points: [ContactAxis; 2],
    pub gaps: [Lanes; 2],
    inverse_mass: [Lanes; 2],
    inverse_inertia: [Lanes; 2],
    /// The speed that a unit impulse at the first point gives the second.
    coupling: Lanes,
    /// The sum of the points' impulses over the substeps.
    pub total: Lanes,
    pub first_gaps: [Lanes; 2],
    pub tangent: ContactAxis,
    pub friction: Lanes,
    pub surface_speed: Lanes,
    pub resists_rolling: bool,
    /// The greatest torque for each unit of load, in px.
    pub rolling_limit: Lanes,
    pub rolling: Lanes,
    pub contacts: Places,
    /// In the list of [`ContactArms`](crate::step::narrow_phase::ContactArms).
    pub arms: Places,
}

type Pair<S> = [Columns<S>; 2];

impl ContactAxis {
    /// What the bodies' turning adds to the speed along it.
    #[inline(always)]
    fn turning<S: Simd>(&self, simd: S, [a, b]: &Pair<S>) -> f32x8<S> {
        b.turn * load(simd, &self.arms[1]) - a.turn * load(simd, &self.arms[0])
    }

    #[inline(always)]
    fn torques<S: Simd>(&self, simd: S, impulse: f32x8<S>) -> [f32x8<S>; 2] {
        [impulse * load(simd, &self.arms[0]), impulse * load(simd, &self.arms[1])]
    }
}

impl HullBatch {
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, sources: ContactSources) {
        let [[x, y, _, friction], impulses] = sources.contacts(simd, &self.contacts);
        let [[a, b, c, d], [e, f, left, right], [surface_speed, rolling_limit, ..]] =
            sources.arms(simd, &self.arms);
        let ([first, second], tangent) = (&mut self.points, &mut self.tangent);
        (first.arms, second.arms, tangent.arms) = ([*a, *b], [*c, *d], [*e, *f]);
        (first.impulse, second.impulse, tangent.impulse) = (*impulses[0], *impulses[1], *impulses[2]);
        (self.normal, self.first_gaps, self.friction) = ([*x, *y], [*left, *right], *friction);
        let resists = rolling_limit.simd_gt(0.0);
        (self.surface_speed, self.rolling_limit) = (*surface_speed, *rolling_limit);
        self.rolling = *resists.select(impulses[3], f32x8::splat(simd, 0.0));
        (self.resists_rolling, self.total) = (resists.to_bitmask() != 0, Lanes::default());
    }

    #[inline(always)]
    fn twist<S: Simd>(&self, simd: S, [a, b]: &mut Pair<S>, torques: [f32x8<S>; 2]) {
        a.turn -= torques[0] * load(simd, &self.inverse_inertia[0]);
        b.turn += torques[1] * load(simd, &self.inverse_inertia[1]);
    }

    #[inline(always)]
    fn twist_by_points<S: Simd>(&self, simd: S, pair: &mut Pair<S>, impulses: [f32x8<S>; 2]) {
        let (first, second) =
            (self.points[0].torques(simd, impulses[0]), self.points[1].torques(simd, impulses[1]));
        self.twist(simd, pair, [first[0] + second[0], first[1] + second[1]]);
    }

    #[inline(always)]
    fn resist_rolling<S: Simd>(&mut self, simd: S, pair: &mut Pair<S>, pressure: f32x8<S>) {
        let mobility = load(simd, &self.inverse_inertia[0]) + load(simd, &self.inverse_inertia[1]);
        let last = load(simd, &self.rolling);
        let wanted = last - reciprocal(simd, mobility) * (pair[1].turn - pair[0].turn);
        let torque = within(wanted, load(simd, &self.rolling_limit) * pressure);
        self.rolling = *torque;
        self.twist(simd, pair, [torque - last; 2]);
    }
}

impl WideConstraint for HullBatch {
    #[inline(always)]
    fn ends(&mut self) -> &mut Ends {
        &mut self.ends
    }

    #[inline(always)]
    fn empty(&mut self) {
        (self.ends, self.contacts, self.arms) = (Ends::default(), SPARE, SPARE);
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, rows: BodyRows) {
        let [a, b] = self.ends.gather(simd, rows.traits);
        (self.inverse_mass, self.inverse_inertia, self.gaps) = ([*a.x, *b.x], [*a.y, *b.y], self.first_gaps);
        let [first, second] = &mut self.points;
        let turns = first.torques(simd, a.y)[0] * load(simd, &second.arms[0])
            + first.torques(simd, b.y)[1] * load(simd, &second.arms[1]);
        self.coupling = *(a.x + b.x + turns);
        for lever in [first, second, &mut self.tangent] {
            let arms = [load(simd, &lever.arms[0]), load(simd, &lever.arms[1])];
            lever.mass = *reciprocal(simd, a.x + b.x + a.y * arms[0] * arms[0] + b.y * arms[1] * arms[1]);
        }

        let (x, y) = (load(simd, &self.normal[0]), load(simd, &self.normal[1]));
        let pushes = [load(simd, &self.points[0].impulse), load(simd, &self.points[1].impulse)];
        let (push, slide, rolling) =
            (pushes[0] + pushes[1], load(simd, &self.tangent.impulse), load(simd, &self.rolling));
        let (mut kicks, torques) = (self.ends.gather(simd, rows.kick), self.tangent.torques(simd, slide));
        self.twist_by_points(simd, &mut kicks, pushes);
        self.twist(simd, &mut kicks, [torques[0] + rolling, torques[1] + rolling]);
        self.ends.push(
            simd,
            rows.kick,
            kicks,
            [x * push - y * slide, y * push + x * slide],
            &self.inverse_mass,
        );
    }

    #[inline(always)]
    fn solve<S: Simd, const RELAX: bool>(
        colours: Colours<'_, '_, Self>,
        simd: S,
        rows: BodyRows,
        softness: Softness,
    ) {
        let zero = f32x8::splat(simd, 0.0);
        let pair = [Columns { x: zero, y: zero, turn: zero }; 2];
        let mut blocks = [PointBlock { pair, alone: [zero; 2], shares: [zero; 2] }; OVERLAPPED];
        let mut changes = [[zero; 2]; OVERLAPPED];
        for colour in colours {
            for batches in colour.chunks_mut(OVERLAPPED) {
                for (batch, block) in batches.iter_mut().zip(&mut blocks) {
                    *block = batch.pose::<S, RELAX>(simd, rows, softness);
                }
                for ((batch, block), changes) in batches.iter_mut().zip(&blocks).zip(&mut changes) {
                    *changes = batch.solve_points(simd, block);
                }
                for ((batch, block), changes) in batches.iter_mut().zip(&blocks).zip(&changes) {
                    batch.apply::<S, RELAX>(simd, rows, block.pair, *changes);
                }
            }
        }
    }
}

/// The equations of a contact's two points.
#[derive(Clone, Copy)]
struct PointBlock<S: Simd> {
    /// The bodies' velocities.
    pair: Pair<S>,
    /// Each point's impulse if the other had none, and how much less for each unit that the other has.
    alone: [f32x8<S>; 2],
    shares: [f32x8<S>; 2],
}

impl HullBatch {
    #[inline(always)]
    fn pose<S: Simd, const RELAX: bool>(
        &mut self,
        simd: S,
        rows: BodyRows,
        softness: Softness,
    ) -> PointBlock<S> {
        let (x, y) = (load(simd, &self.normal[0]), load(simd, &self.normal[1]));
        if RELAX {
            let shifts = self.ends.gather(simd, rows.shift);
            let opened = (shifts[1].x - shifts[0].x) * x + (shifts[1].y - shifts[0].y) * y;
            for index in 0..2 {
                let change = opened + self.points[index].turning(simd, &shifts);
                self.gaps[index] = *(load(simd, &self.first_gaps[index]) + change);
            }
        }
        let pair = self.ends.gather(simd, rows.velocity);
        let parting = (pair[1].x - pair[0].x) * x + (pair[1].y - pair[0].y) * y;
        let [first, second] = &self.points;
        let (lasts, masses) = (
            [load(simd, &first.impulse), load(simd, &second.impulse)],
            [load(simd, &first.mass), load(simd, &second.mass)],
        );
        let terms = [
            softness.terms::<S, RELAX>(simd, load(simd, &self.gaps[0])),
            softness.terms::<S, RELAX>(simd, load(simd, &self.gaps[1])),
        ];
        let speeds = [
            parting + first.turning(simd, &pair) + terms[0][0],
            parting + second.turning(simd, &pair) + terms[1][0],
        ];
        let shares = [load(simd, &self.coupling) * masses[0], load(simd, &self.coupling) * masses[1]];
        let alone = [
            (lasts[0] - masses[0] * speeds[0] + shares[0] * lasts[1]) * terms[0][1],
            (lasts[1] - masses[1] * speeds[1] + shares[1] * lasts[0]) * terms[1][1],
        ];
        PointBlock { pair, alone, shares: [shares[0] * terms[0][1], shares[1] * terms[1][1]] }
    }

    /// Returns how each point's impulse has changed.
    #[inline(always)]
    fn solve_points<S: Simd>(
        &mut self,
        simd: S,
        &PointBlock { alone, shares, .. }: &PointBlock<S>,
    ) -> [f32x8<S>; 2] {
        let zero = f32x8::splat(simd, 0.0);
        let lasts = [load(simd, &self.points[0].impulse), load(simd, &self.points[1].impulse)];
        let determinant =
            max(f32x8::splat(simd, 1.0) - shares[0] * shares[1], f32x8::splat(simd, LEAST_DETERMINANT));
        let together = (alone[0] - shares[0] * alone[1]) / determinant;
        let guess = max(alone[1].simd_gt(shares[1] * max(alone[0], zero)).select(together, alone[0]), zero);
        let second = max(alone[1] - shares[1] * guess, zero);
        let first = max(alone[0] - shares[0] * second, zero);
        (self.points[0].impulse, self.points[1].impulse) = (*first, *second);
        [first - lasts[0], second - lasts[1]]
    }

    /// Gives those changes to the bodies, and in the relax pass friction too.
    #[inline(always)]
    fn apply<S: Simd, const RELAX: bool>(
        &mut self,
        simd: S,
        rows: BodyRows,
        mut pair: Pair<S>,
        changes: [f32x8<S>; 2],
    ) {
        let (x, y) = (load(simd, &self.normal[0]), load(simd, &self.normal[1]));
        let (vx, vy) = (pair[1].x - pair[0].x, pair[1].y - pair[0].y);
        self.twist_by_points(simd, &mut pair, changes);
        let push = changes[0] + changes[1];
        if !RELAX {
            return self.ends.push(simd, rows.velocity, pair, [x * push, y * push], &self.inverse_mass);
        }

        let pressure = load(simd, &self.points[0].impulse) + load(simd, &self.points[1].impulse);
        self.total = *(load(simd, &self.total) + pressure);
        let last = load(simd, &self.tangent.impulse);
        let slip = vy * x - vx * y - load(simd, &self.surface_speed) + self.tangent.turning(simd, &pair);
        let impulse =
            within(last - load(simd, &self.tangent.mass) * slip, load(simd, &self.friction) * pressure);
        self.tangent.impulse = *impulse;
        let slide = impulse - last;
        self.twist(simd, &mut pair, self.tangent.torques(simd, slide));
        if self.resists_rolling {
            self.resist_rolling(simd, &mut pair, pressure);
        }
        self.ends.push(
            simd,
            rows.velocity,
            pair,
            [x * push - y * slide, y * push + x * slide],
            &self.inverse_mass,
        );
    }
}
