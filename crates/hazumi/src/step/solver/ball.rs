//! The kernel for a ball on a ball or on fixed geometry: one point, and no lever arm along the normal.

use super::bodies::BodyRows;
use super::graph::{Colours, Ends, WideConstraint};
use super::softness::Softness;
use super::sources::{ContactSources, Places, SPARE};
use crate::base::rows::RowsRef;
use crate::base::simd::{Columns, Lanes, load, reciprocal, within};
use fearless_simd::{f32x8, prelude::*};

/// Eight contact constraints. The fields that only the relax pass reads come last.
#[derive(Debug, Default)]
#[repr(C, align(64))]
pub(super) struct BallBatch {
    pub ends: Ends,
    pub normal: [Lanes; 2],
    /// The accumulated normal impulse.
    pub push: Lanes,
    pub gap: Lanes,
    normal_mass: Lanes,
    inverse_mass: [Lanes; 2],
    pub first_gap: Lanes,
    pub friction: Lanes,
    tangent_mass: Lanes,
    /// The accumulated friction impulse.
    pub slide: Lanes,
    /// The sum of `push` over the substeps.
    pub total: Lanes,
    radius: [Lanes; 2],
    /// Radius over inertia.
    spin_gain: [Lanes; 2],
    pub contacts: Places,
}

impl WideConstraint for BallBatch {
    #[inline(always)]
    fn ends(&mut self) -> &mut Ends {
        &mut self.ends
    }

    #[inline(always)]
    fn empty(&mut self) {
        (self.ends, self.contacts) = (Ends::default(), SPARE);
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, rows: BodyRows) {
        let [a, b] = self.ends.gather(simd, rows.traits);
        let gains = [a.y * a.turn, b.y * b.turn];
        self.inverse_mass = [*a.x, *b.x];
        self.radius = [*a.turn, *b.turn];
        self.spin_gain = [*gains[0], *gains[1]];
        self.normal_mass = *reciprocal(simd, a.x + b.x);
        self.tangent_mass = *reciprocal(simd, a.x + b.x + gains[0] * a.turn + gains[1] * b.turn);
        self.gap = self.first_gap;
        let kicks = self.ends.gather(simd, rows.kick);
        self.apply(simd, rows.kick, kicks, load(simd, &self.push), load(simd, &self.slide));
    }

    #[inline(always)]
    fn solve<S: Simd, const RELAX: bool>(
        colours: Colours<'_, '_, Self>,
        simd: S,
        rows: BodyRows,
        softness: Softness,
    ) {
        for batches in colours {
            for batch in batches {
                batch.solve_one::<S, RELAX>(simd, rows, softness);
            }
        }
    }
}

impl BallBatch {
    #[inline(always)]
    fn solve_one<S: Simd, const RELAX: bool>(&mut self, simd: S, rows: BodyRows, softness: Softness) {
        let (x, y) = (load(simd, &self.normal[0]), load(simd, &self.normal[1]));
        let gap = if RELAX {
            let [a, b] = self.ends.gather(simd, rows.shift);
            let gap = load(simd, &self.first_gap) + ((b.x - a.x) * x + (b.y - a.y) * y);
            self.gap = *gap;
            gap
        } else {
            load(simd, &self.gap)
        };
        let [a, b] = self.ends.gather(simd, rows.velocity);
        let (vx, vy) = (b.x - a.x, b.y - a.y);
        let (last_push, last_slide) = (load(simd, &self.push), load(simd, &self.slide));
        let push = softness
            .impulse::<S, RELAX>(simd, [gap, vx * x + vy * y, load(simd, &self.normal_mass), last_push]);
        if !RELAX {
            self.push = *push;
            let (change, [first, second]) = (push - last_push, &self.inverse_mass);
            let (first, second) = (change * load(simd, first), change * load(simd, second));
            let a = Columns { x: a.x - x * first, y: a.y - y * first, ..a };
            a.scatter_linear(simd, rows.velocity, &self.ends.a);
            let b = Columns { x: b.x + x * second, y: b.y + y * second, ..b };
            return b.scatter_linear(simd, rows.velocity, &self.ends.b);
        }
        let rims = a.turn * load(simd, &self.radius[0]) + b.turn * load(simd, &self.radius[1]);
        let slip = vy * x - vx * y - rims;
        let slide =
            within(last_slide - load(simd, &self.tangent_mass) * slip, load(simd, &self.friction) * push);
        (self.push, self.slide) = (*push, *slide);
        self.total = *(load(simd, &self.total) + push);
        self.apply(simd, rows.velocity, [a, b], push - last_push, slide - last_slide);
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, sources: ContactSources) {
        let [[x, y, gap, friction], [push, _, slide, _]] = sources.contacts(simd, &self.contacts);
        (self.normal, self.first_gap, self.friction) = ([*x, *y], *gap, *friction);
        (self.push, self.slide, self.total) = (*push, *slide, Lanes::default());
    }

    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        rows: RowsRef,
        [mut a, mut b]: [Columns<S>; 2],
        push: f32x8<S>,
        slide: f32x8<S>,
    ) {
        let (x, y) = (load(simd, &self.normal[0]), load(simd, &self.normal[1]));
        a.turn -= slide * load(simd, &self.spin_gain[0]);
        b.turn -= slide * load(simd, &self.spin_gain[1]);
        self.ends.push(simd, rows, [a, b], [x * push - y * slide, y * push + x * slide], &self.inverse_mass);
    }
}
