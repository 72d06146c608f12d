//! The SIMD pass of the narrow phase: manifolds of balls and boxes, eight pairs at a time. It sorts pairs by bit
//! masks, since a mispredicted branch costs as much as measuring a pair.

use super::classify::PACKED;
use super::output::ContactArms;
use crate::base::executor::Instructions;
use crate::base::math::Both;
use crate::base::simd::dispatch;
use crate::base::simd::{LANES, Lanes, Row, load, max, min, transposed};
use crate::base::tolerance::{DEAD_BOUNCE, NEAR, TOUCH};
use crate::geometry::{FAR, Vectors, WideManifolds, WideShapes};
use crate::model::body::{Bodies, Flags, State};
use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

/// A gap below this, in px, is within the speculative distance whatever its rounding.
const SURELY_NEAR: f32 = (0.8 * NEAR) as f32;
/// A bound on the 32-bit rounding of a gap: a share of the distances involved, and px.
const GAP_ERROR: [f32; 2] = [1e-4, 1e-3];
/// The most pairs in a run: one for each bit of a mask.
pub(super) const RUN: usize = 64;
/// The shapes that it measures.
const SHAPES: Flags = Flags::BALL.or(Flags::BOX);
pub(super) const HELD: Flags = Flags::SUPPORTED.or(Flags::LINKED).or(Flags::CROWDED);

/// Eight pairs. What is relative is the second body's less the first's.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Group {
    /// As read from the bodies: the offset and velocity, and then each side's traits.
    rows: [[Row; LANES]; 3],
    offset: [Lanes; 2],
    velocity: [Lanes; 2],
    /// The squared distance less the squared sum of the radii, subtracted in 64 bits.
    excess: Lanes,
    radii: Lanes,
    margin_speed: Lanes,
    bounce: Lanes,
    pub friction: Lanes,
    blocks: [WideShapes; 2],
    spins: [Lanes; 2],
    /// The second centre's place, for pairs with a box.
    centre: [Lanes; 2],
    pub manifolds: WideManifolds,
    pub gap: Lanes,
    pub closing: Lanes,
    /// See [`SweptPair::clearance`](super::SweptPair::clearance).
    pub clearance: Lanes,
}

#[derive(Debug, Default)]
pub(super) struct WideNarrowPhase {
    pub groups: [Group; RUN / LANES],
}

/// A bit for each pair of a run.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// It may be a contact.
    pub candidates: u64,
    /// Both are dynamic balls or boxes, so this pass gives the whole manifold.
    pub simple: u64,
    /// It is simple, awake and in a pile, so as a candidate it is a contact for certain.
    pub piled: u64,
    /// It is simple, and has a box in it.
    pub boxed: u64,
}

impl WideNarrowPhase {
    #[inline(never)]
    pub fn run(&mut self, simd: Instructions, bodies: &Bodies, pairs: &[[u32; 2]], duration: f64) -> Verdict {
        let is_measured = |pair: &[u32; 2]| {
            let [a, b] = pair.both(|body| bodies.state(body).flags);
            a.has(SHAPES) & b.has(SHAPES) & a.only(b).has(Flags::DYNAMIC | Flags::BALL)
        };
        let (mut verdict, doubtful) = if pairs.iter().any(is_measured) {
            dispatch!(simd.0, simd => self.measure(simd, bodies, pairs, duration as f32))
        } else {
            self.groups.iter_mut().for_each(|group| group.clearance = [f32::NEG_INFINITY; LANES]);
            let all = u64::MAX >> (RUN - pairs.len());
            (Verdict { candidates: all, ..Verdict::default() }, all)
        };
        // Only pairs whose swept AABBs overlap may count. Those of a close pair always do.
        for index in ones(doubtful) {
            verdict.candidates ^= u64::from(!bodies.may_meet(pairs[index][0], pairs[index][1])) << index;
        }
        verdict
    }

    /// Also returns the candidates that are not known to be close.
    #[inline(always)]
    fn measure<S: Simd>(
        &mut self,
        simd: S,
        bodies: &Bodies,
        pairs: &[[u32; 2]],
        duration: f32,
    ) -> (Verdict, u64) {
        let (states, mut verdict) = (bodies.states.as_slice(), Verdict::default());
        for (group, pairs) in self.groups.iter_mut().zip(pairs.chunks(LANES)) {
            for (lane, &[a, b]) in pairs.iter().enumerate().take(LANES) {
                group.take(lane, &states[a as usize], &states[b as usize]);
            }
        }
        let mut doubtful = 0;
        for (index, (group, pairs)) in self.groups.iter_mut().zip(pairs.chunks(LANES)).enumerate() {
            let flags = group.spread(simd);
            let (both, either) = (flags[0] & flags[1], flags[0] | flags[1]);
            let simple = has(both, Flags::DYNAMIC) & has(flags[0], SHAPES) & has(flags[1], SHAPES);
            let in_use = (1 << pairs.len()) - 1;
            let boxed = (simple & has(either, Flags::BOX)).to_bitmask() & in_use;
            if boxed != 0 {
                for (lane, pair) in pairs.iter().enumerate().take(LANES) {
                    group.take_blocks(lane, &states[pair[0] as usize], &states[pair[1] as usize]);
                }
                group.spread_blocks(simd, flags);
            }
            let balls = has(both, Flags::BALL);
            let measured = simple | (balls & has(either, Flags::DYNAMIC));
            let [near, touching] = group.measure(simd, balls, boxed != 0, duration);
            group.find_clearance(simd, measured, duration);
            let normal = Vectors::load(simd, &group.manifolds.normal);
            let packed = has(flags[0], PACKED) & has(flags[1], PACKED) & has(both, Flags::AWAKE);
            let dead = load(simd, &group.bounce).simd_lt(DEAD_BOUNCE as f32);
            let piled = simple
                & ((packed & dead) | has(both, Flags::PILED) & has(both, Flags::AWAKE))
                & normal.dot(normal).simd_gt(0.5);
            let candidates = (!measured | touching | (near & has(either, HELD))).to_bitmask() & in_use;
            let close = measured & load(simd, &group.gap).simd_lt(SURELY_NEAR);
            doubtful |= (candidates & !close.to_bitmask()) << (index * LANES);
            verdict.candidates |= candidates << (index * LANES);
            verdict.simple |= simple.to_bitmask() << (index * LANES);
            verdict.piled |= piled.to_bitmask() << (index * LANES);
            verdict.boxed |= boxed << (index * LANES);
        }
        (verdict, doubtful)
    }
}

/// The places of a mask's set bits, from the lowest.
#[inline(always)]
pub(super) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize % RUN)?;
        mask &= mask - 1;
        Some(place)
    })
}

#[inline(always)]
fn has<S: Simd>(flags: u32x8<S>, any: Flags) -> mask32x8<S> {
    !(flags & any.bits()).simd_eq(0)
}

impl Group {
    #[inline(always)]
    fn take(&mut self, lane: usize, a: &State, b: &State) {
        let (offset, velocity, radii) = (b.centre - a.centre, b.velocity - a.velocity, a.reach + b.reach);
        // These are adjacent in `State`, so one move copies them. The flags pass as a float's bits, with no
        // arithmetic.
        let traits = |state: &State| {
            [f32::from_bits(state.flags.bits()), state.rough_bounce, state.sqrt_friction, state.margin_speed]
        };
        self.rows[0][lane] = [offset.x as f32, offset.y as f32, velocity.x as f32, velocity.y as f32];
        (self.rows[1][lane], self.rows[2][lane]) = (traits(a), traits(b));
        (self.excess[lane], self.radii[lane]) =
            ((offset.length_squared() - radii * radii) as f32, radii as f32);
    }

    /// Transposes the rows into lanes, and returns each side's flags.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S) -> [u32x8<S>; 2] {
        let [motions, firsts, seconds] = &self.rows;
        let ([x, y, vx, vy], a, b) =
            (transposed(simd, motions), transposed(simd, firsts), transposed(simd, seconds));
        (self.offset, self.velocity) = ([*x, *y], [*vx, *vy]);
        (self.bounce, self.friction, self.margin_speed) =
            (*max(a[1], b[1]), *(a[2] * b[2]), *max(a[3], b[3]));
        [a[0].bitcast(), b[0].bitcast()]
    }

    /// Uses the rows again, for each side's rotation and size, and then the spins and radii.
    #[inline(always)]
    fn take_blocks(&mut self, lane: usize, a: &State, b: &State) {
        let block = |State { rotation, half_size, .. }: &State| {
            [rotation.x as f32, rotation.y as f32, half_size[0], half_size[1]]
        };
        (self.rows[0][lane], self.rows[1][lane]) = (block(a), block(b));
        self.rows[2][lane] = [a.spin as f32, b.spin as f32, a.reach as f32, b.reach as f32];
    }

    #[inline(always)]
    fn spread_blocks<S: Simd>(&mut self, simd: S, flags: [u32x8<S>; 2]) {
        let both = transposed(simd, &self.rows[2]);
        for side in 0..2 {
            let [cos, sin, x, y] = transposed(simd, &self.rows[side]);
            let radius = has(flags[side], Flags::BALL).select(both[2 + side], f32x8::splat(simd, 0.0));
            self.blocks[side] = WideShapes { rotation: [*cos, *sin], half: [*x, *y], radius: *radius };
            self.spins[side] = *both[side];
        }
    }

    /// Returns which pairs could touch within the step, and which touch now.
    #[inline(always)]
    fn measure<S: Simd>(
        &mut self,
        simd: S,
        balls: mask32x8<S>,
        has_box: bool,
        duration: f32,
    ) -> [mask32x8<S>; 2] {
        let offset = Vectors::load(simd, &self.offset);
        self.manifolds.of_balls(simd, offset, load(simd, &self.excess), load(simd, &self.radii));
        if has_box {
            self.manifolds.of_boxes(simd, offset, &self.blocks);
        }
        let normal = Vectors::load(simd, &self.manifolds.normal);
        let (mut gap, mut closing) =
            (load(simd, &self.manifolds.gaps[0]), -Vectors::load(simd, &self.velocity).dot(normal));
        if has_box {
            let (centre, gaps) = (offset.unturn(normal), [gap, load(simd, &self.manifolds.gaps[1])]);
            let mut turning = f32x8::splat(simd, -FAR);
            gap = min(gaps[0], gaps[1]);
            for (own_gap, aside) in gaps.into_iter().zip(&self.manifolds.aside) {
                let aside = load(simd, aside);
                let speed =
                    load(simd, &self.spins[1]) * (aside - centre.y) - load(simd, &self.spins[0]) * aside;
                turning = own_gap.simd_le(gap + TOUCH as f32).select(max(turning, speed), turning);
            }
            // Two balls must get the same bits whatever they share a group with.
            closing = balls.select(closing, closing + turning);
            self.centre = [*centre.x, *centre.y];
        }
        (self.gap, self.closing) = (*gap, *closing);
        // A corner may swing in, so any pair but two balls gets the sum of the two speculative margins.
        let (jostling, least) = (load(simd, &self.margin_speed) * duration, f32x8::splat(simd, NEAR as f32));
        let margin = balls.select(max(jostling, least), jostling + least);
        let reach = max(closing, f32x8::splat(simd, 0.0)) * duration + margin;
        [gap.simd_lt(reach), gap.simd_lt(TOUCH as f32)]
    }

    /// The least gap along the normal that the present velocities leave in the step, less a bound on rounding.
    #[inline(always)]
    fn find_clearance<S: Simd>(&mut self, simd: S, measured: mask32x8<S>, duration: f32) {
        let velocity = Vectors::load(simd, &self.velocity);
        let gap = load(simd, &self.manifolds.separation);
        let closing =
            max(-velocity.dot(Vectors::load(simd, &self.manifolds.normal)), f32x8::splat(simd, 0.0));
        let rounding = (gap + (velocity.x.abs() + velocity.y.abs()) * duration) * GAP_ERROR[0] + GAP_ERROR[1];
        let unknown = f32x8::splat(simd, f32::NEG_INFINITY);
        self.clearance = *measured.select(max(gap - closing * duration - rounding, unknown), unknown);
    }

    /// For a pair with a box.
    #[inline(always)]
    pub fn arms(&self, lane: usize) -> ContactArms {
        let WideManifolds { gaps, aside, along, .. } = &self.manifolds;
        let arms = |point: usize| [-aside[point][lane], self.centre[1][lane] - aside[point][lane]];
        ContactArms {
            arms: [arms(0), arms(1), [along[lane], along[lane] - self.centre[0][lane]]],
            gaps: [gaps[0][lane], gaps[1][lane]],
            surface: [0.0; 2],
        }
    }
}
