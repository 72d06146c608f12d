//! A contact as a stiff, heavily damped spring (Catto, "Solver2D", 2024).

use crate::base::simd::max;
use crate::base::tolerance::PUSH_OUT;
use fearless_simd::{f32x8, prelude::*};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Softness {
    substep_rate: f32,
    /// Overlap is undone at this rate, per second.
    bias_rate: f32,
    /// The share of the impulse that leaks away in each solve.
    leak: f32,
    /// The fastest that it undoes an overlap, in px/s.
    push_out: f32,
}

impl Softness {
    /// `share` is the spring's frequency over the substep rate.
    pub fn new(share: f64, damping_ratio: f64, substep: f64) -> Self {
        let angle = std::f64::consts::TAU * share;
        let damped = 2.0 * damping_ratio + angle;
        Self {
            substep_rate: (1.0 / substep) as f32,
            bias_rate: (angle / (substep * damped)) as f32,
            leak: (1.0 / (1.0 + angle * damped)) as f32,
            push_out: PUSH_OUT as f32,
        }
    }

    /// The same in a tier of more substeps. Its contacts are stiffer, and would throw a heavy body off a light one
    /// that it had hardly sunk into; with twice the substeps, half the speed bears as much.
    pub fn refined(self, refinement: u8) -> Self {
        Self { push_out: self.push_out * if refinement > 0 { 0.5 } else { 1.0 }, ..self }
    }

    /// A contact's bias at a gap, which is the speed at which it may close; and the share of its impulse that it
    /// keeps.
    ///
    /// An open gap may close in one substep but no faster. Before the move, an overlap is pushed apart; after it,
    /// with `RELAX`, that push is taken back, so that it leaves no speed behind.
    #[inline(always)]
    pub fn terms<S: Simd, const RELAX: bool>(self, simd: S, gap: f32x8<S>) -> [f32x8<S>; 2] {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        if RELAX {
            return [max(gap, zero) * self.substep_rate, one];
        }
        let (open, pushed) =
            (gap.simd_gt(zero), max(gap * self.bias_rate, f32x8::splat(simd, -self.push_out)));
        [open.select(gap * self.substep_rate, pushed), open.select(one, f32x8::splat(simd, 1.0 - self.leak))]
    }

    /// The same for a joint that is open by `error` along one axis.
    #[inline(always)]
    pub fn joint_terms<S: Simd, const RELAX: bool>(self, simd: S, error: f32x8<S>) -> [f32x8<S>; 2] {
        let (bias, kept) = if RELAX { (0.0, 1.0) } else { (self.bias_rate, 1.0 - self.leak) };
        [
            crate::base::simd::within(error * bias, f32x8::splat(simd, 3.0 * PUSH_OUT as f32)),
            f32x8::splat(simd, kept),
        ]
    }

    /// A contact's new impulse, from its last and the speed at which it is parting.
    #[inline(always)]
    pub fn impulse<S: Simd, const RELAX: bool>(
        self,
        simd: S,
        [gap, parting, mass, last]: [f32x8<S>; 4],
    ) -> f32x8<S> {
        let [bias, kept] = self.terms::<S, RELAX>(simd, gap);
        max((last - mass * (parting + bias)) * kept, f32x8::splat(simd, 0.0))
    }
}
