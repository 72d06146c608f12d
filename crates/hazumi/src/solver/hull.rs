//! The kernel for every other contact: two points with lever arms, conveyors and rolling resistance.
//!
//! Both points lie on one tangent, so a single friction impulse serves them.

use super::lanes::{Columns, Lanes, load, reciprocal, within};
use super::palette::Ends;
use super::rows::Rows;
use super::softness::Softness;
use fearless_simd::{f32x8, prelude::*};

/// One direction in which the contact can push.
#[derive(Debug, Default)]
pub(super) struct Lever {
    /// The torque on each body of a unit impulse.
    pub arms: [Lanes; 2],
    pub impulse: Lanes,
    mass: Lanes,
}

#[derive(Debug, Default)]
#[repr(C, align(32))]
pub(super) struct HullBatch {
    pub ends: Ends,
    pub normal: [Lanes; 2],
    pub points: [Lever; 2],
    pub first_gaps: [Lanes; 2],
    pub tangent: Lever,
    pub friction: Lanes,
    pub surface_speed: Lanes,
    /// The sum of the points' impulses over the substeps.
    pub total: Lanes,
    gaps: [Lanes; 2],
    inverse_mass: [Lanes; 2],
    inverse_inertia: [Lanes; 2],
    pub resists_rolling: bool,
    /// The greatest torque for each unit of load, in px.
    pub rolling_limit: Lanes,
    pub rolling: Lanes,
}

/// The two bodies' rows, while impulses are applied to them.
struct Pair<S: Simd> {
    a: Columns<S>,
    b: Columns<S>,
    inverse_mass: [f32x8<S>; 2],
    inverse_inertia: [f32x8<S>; 2],
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    fn along(&self, simd: S, [x, y]: [f32x8<S>; 2], lever: &Lever) -> f32x8<S> {
        let turning = self.b.turn * load(simd, &lever.arms[1]) - self.a.turn * load(simd, &lever.arms[0]);
        (self.b.x - self.a.x) * x + (self.b.y - self.a.y) * y + turning
    }

    #[inline(always)]
    fn push(&mut self, simd: S, [x, y]: [f32x8<S>; 2], lever: &Lever, impulse: f32x8<S>) {
        let (first, second) = (impulse * self.inverse_mass[0], impulse * self.inverse_mass[1]);
        self.a.x -= x * first;
        self.a.y -= y * first;
        self.b.x += x * second;
        self.b.y += y * second;
        self.twist([impulse * load(simd, &lever.arms[0]), impulse * load(simd, &lever.arms[1])]);
    }

    #[inline(always)]
    fn twist(&mut self, torques: [f32x8<S>; 2]) {
        self.a.turn -= torques[0] * self.inverse_inertia[0];
        self.b.turn += torques[1] * self.inverse_inertia[1];
    }

    #[inline(always)]
    fn store(self, simd: S, rows: &mut [super::Row], ends: &Ends) {
        self.a.scatter(simd, rows, &ends.a);
        self.b.scatter(simd, rows, &ends.b);
    }
}

impl HullBatch {
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, rows: &[super::Row]) -> Pair<S> {
        Pair {
            a: Columns::gather(simd, rows, &self.ends.a),
            b: Columns::gather(simd, rows, &self.ends.b),
            inverse_mass: [load(simd, &self.inverse_mass[0]), load(simd, &self.inverse_mass[1])],
            inverse_inertia: [load(simd, &self.inverse_inertia[0]), load(simd, &self.inverse_inertia[1])],
        }
    }

    /// Works out the masses, and adds the last step's impulses to the bodies' kicks.
    #[inline(always)]
    pub fn prepare<S: Simd>(&mut self, simd: S, rows: &mut Rows) {
        let Pair { a, b, .. } = self.pair(simd, &rows.traits);
        (self.inverse_mass, self.inverse_inertia, self.gaps) = ([*a.x, *b.x], [*a.y, *b.y], self.first_gaps);
        let (x, y) = (load(simd, &self.normal[0]), load(simd, &self.normal[1]));
        let mut kicks = self.pair(simd, &rows.kick);
        let [first, second] = &mut self.points;
        for (lever, direction) in [(first, [x, y]), (second, [x, y]), (&mut self.tangent, [-y, x])] {
            let arms = [load(simd, &lever.arms[0]), load(simd, &lever.arms[1])];
            lever.mass = *reciprocal(simd, a.x + b.x + a.y * arms[0] * arms[0] + b.y * arms[1] * arms[1]);
            kicks.push(simd, direction, lever, load(simd, &lever.impulse));
        }
        kicks.twist([load(simd, &self.rolling); 2]);
        kicks.store(simd, &mut rows.kick, &self.ends);
    }

    #[inline(always)]
    pub fn solve<S: Simd, const RELAX: bool>(&mut self, simd: S, rows: &mut Rows, softness: Softness) {
        let (x, y) = (load(simd, &self.normal[0]), load(simd, &self.normal[1]));
        if RELAX {
            let shifts = self.pair(simd, &rows.shift);
            for index in 0..2 {
                self.gaps[index] =
                    *(load(simd, &self.first_gaps[index]) + shifts.along(simd, [x, y], &self.points[index]));
            }
        }
        let mut pair = self.pair(simd, &rows.velocity);
        let mut pressure = f32x8::splat(simd, 0.0);
        for (lever, gap) in self.points.iter_mut().zip(&self.gaps) {
            let (last, parting) = (load(simd, &lever.impulse), pair.along(simd, [x, y], lever));
            let impulse =
                softness.impulse::<S, RELAX>(simd, [load(simd, gap), parting, load(simd, &lever.mass), last]);
            lever.impulse = *impulse;
            pair.push(simd, [x, y], lever, impulse - last);
            pressure += impulse;
        }
        let last = load(simd, &self.tangent.impulse);
        let slip = pair.along(simd, [-y, x], &self.tangent) - load(simd, &self.surface_speed);
        let impulse =
            within(last - load(simd, &self.tangent.mass) * slip, load(simd, &self.friction) * pressure);
        self.tangent.impulse = *impulse;
        pair.push(simd, [-y, x], &self.tangent, impulse - last);
        if self.resists_rolling {
            let (last, mass) = (
                load(simd, &self.rolling),
                reciprocal(simd, pair.inverse_inertia[0] + pair.inverse_inertia[1]),
            );
            let torque =
                within(last - mass * (pair.b.turn - pair.a.turn), load(simd, &self.rolling_limit) * pressure);
            self.rolling = *torque;
            pair.twist([torque - last; 2]);
        }
        if RELAX {
            self.total = *(load(simd, &self.total) + pressure);
        }
        pair.store(simd, &mut rows.velocity, &self.ends);
    }
}
