//! The kernel for springs between centres of mass.
//!
//! A spring's impulse is found at each substep's end, and applied half before that instant and half after. That is
//! the leapfrog rule, which keeps an undamped spring's energy.

use super::bodies::BodyRows;
use super::graph::{Colours, Ends, WideConstraint};
use crate::base::simd::{Lanes, load, reciprocal};

use super::softness::Softness;
use fearless_simd::{f32x8, prelude::*};

#[derive(Debug, Default)]
#[repr(C, align(32))]
pub(super) struct SpringBatch {
    pub ends: Ends,
    /// From the first end to the second, at the start of the step.
    pub offset: [Lanes; 2],
    pub length: Lanes,
    /// See [`Treatment::Batched`](crate::model::spring::Treatment::Batched).
    pub stiffness: Lanes,
    pub damping: Lanes,
    /// Each body's share of a change in their relative velocity.
    shares: [Lanes; 2],
    /// Half the change in relative velocity over a substep.
    half_change: [Lanes; 2],
    /// Turns a pull into `half_change`. Damping acts on the velocity after the half impulse; this factor solves for
    /// that too.
    scale: Lanes,
}

impl SpringBatch {
    /// Half of the last impulse has just been applied again. Corrects that to half of the new one.
    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, rows: BodyRows) {
        let [a, b] = self.ends.gather(simd, rows.shift);
        let offset = [load(simd, &self.offset[0]) + (b.x - a.x), load(simd, &self.offset[1]) + (b.y - a.y)];
        let [a, b] = self.ends.gather(simd, rows.velocity);
        let last = [load(simd, &self.half_change[0]), load(simd, &self.half_change[1])];
        let pull = self.pull(simd, offset, [b.x - a.x - last[0], b.y - a.y - last[1]]);
        let (x, y) = (pull[0] * load(simd, &self.scale), pull[1] * load(simd, &self.scale));
        self.half_change = [*x, *y];
        self.ends.push(simd, rows.velocity, [a, b], [x - last[0], y - last[1]], &self.shares);
    }

    /// The change in relative velocity over a substep, reversed.
    #[inline(always)]
    fn pull<S: Simd>(&self, simd: S, [dx, dy]: [f32x8<S>; 2], [vx, vy]: [f32x8<S>; 2]) -> [f32x8<S>; 2] {
        let (length, damping) = (load(simd, &self.length), load(simd, &self.damping));
        let zero = f32x8::splat(simd, 0.0);
        let distance = (dx * dx + dy * dy).sqrt();
        let inverse = reciprocal(simd, distance);
        let (x, y) = (dx * inverse, dy * inverse);
        // A spring of no length has no direction, and is damped in all of them.
        let directed = length.simd_gt(zero);
        let (along, all_round) = (directed.select(damping, zero), directed.select(zero, damping));
        let tension = (distance - length) * load(simd, &self.stiffness) + (vx * x + vy * y) * along;
        [x * tension + vx * all_round, y * tension + vy * all_round]
    }
}

impl WideConstraint for SpringBatch {
    #[inline(always)]
    fn ends(&mut self) -> &mut Ends {
        &mut self.ends
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, rows: BodyRows) {
        let [a, b] = self.ends.gather(simd, rows.traits);
        let mass = reciprocal(simd, a.x + b.x);
        self.shares = [*(a.x * mass), *(b.x * mass)];
        let [a, b] = self.ends.gather(simd, rows.velocity);
        let offset = [load(simd, &self.offset[0]), load(simd, &self.offset[1])];
        let [x, y] = self.pull(simd, offset, [b.x - a.x, b.y - a.y]);
        self.half_change = [*(x * -0.5), *(y * -0.5)];
        self.scale = *(f32x8::splat(simd, -0.5) / (load(simd, &self.damping) * 0.5 + 1.0));
        let kicks = self.ends.gather(simd, rows.kick);
        self.ends.push(simd, rows.kick, kicks, [-x, -y], &self.shares);
    }

    #[inline(always)]
    fn solve<S: Simd, const RELAX: bool>(
        colours: Colours<'_, '_, Self>,
        simd: S,
        rows: BodyRows,
        _: Softness,
    ) {
        for batches in colours.filter(|_| RELAX) {
            for batch in batches {
                batch.relax(simd, rows);
            }
        }
    }
}
