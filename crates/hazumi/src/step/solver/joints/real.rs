//! The numbers that the joint kernel works in: eight islands side by side in 32 bits, or one in 64.

use crate::base::rows::{RowOffset, RowsRef};
use crate::base::simd::{self, Columns, LANES, Lanes};
use fearless_simd::{f32x8, mask32x8, prelude::*};
use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

/// A number for each lane, in memory.
pub(super) trait Packed: Copy + Default + std::fmt::Debug + Send {
    const LANES: usize;
    fn lane(&self, lane: usize) -> f64;
    fn set_lane(&mut self, lane: usize, value: f64);
}

impl Packed for f64 {
    const LANES: usize = 1;

    #[inline(always)]
    fn lane(&self, _: usize) -> f64 {
        *self
    }

    #[inline(always)]
    fn set_lane(&mut self, _: usize, value: f64) {
        *self = value;
    }
}

impl Packed for Lanes {
    const LANES: usize = LANES;

    #[inline(always)]
    fn lane(&self, lane: usize) -> f64 {
        self[lane].into()
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, value: f64) {
        self[lane] = value as f32;
    }
}

/// The same in a register. A vector knows its instruction set, so new ones are made through one that is at hand.
pub(super) trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
{
    type Packed: Packed;
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    fn of(self, value: f64) -> Self;
    fn get(self, packed: &Self::Packed) -> Self;
    fn pack(self) -> Self::Packed;
    /// Runs code in a function of its own, with the instruction set. One function for all would take minutes to compile.
    fn call<T>(self, work: impl FnOnce() -> T) -> T;
    fn exceeds(self, other: Self) -> Self::Mask;
    /// `other` where the mask is set.
    fn unless(self, mask: Self::Mask, other: Self) -> Self;
    fn any(mask: Self::Mask) -> bool;
    fn at_least(self, other: Self) -> Self;
    fn at_most(self, other: Self) -> Self;
    fn size(self) -> Self;
    fn root(self) -> Self;
    fn gather(self, rows: RowsRef, at: &[RowOffset; LANES]) -> [Self; 3];
    fn scatter(values: [Self; 3], rows: RowsRef, at: &[RowOffset; LANES]);

    #[inline(always)]
    fn within(self, limit: Self) -> Self {
        self.at_most(limit).at_least(-limit)
    }

    #[inline(always)]
    fn get2(self, [a, b]: &[Self::Packed; 2]) -> [Self; 2] {
        [self.get(a), self.get(b)]
    }

    #[inline(always)]
    fn get3(self, [a, b, c]: &[Self::Packed; 3]) -> [Self; 3] {
        [self.get(a), self.get(b), self.get(c)]
    }

    #[inline(always)]
    fn pack3([a, b, c]: [Self; 3]) -> [Self::Packed; 3] {
        [a.pack(), b.pack(), c.pack()]
    }
}

/// Writes methods that must be inlined, or they would lose the instruction set.
macro_rules! inlined {
    ($($method:item)+) => { $(#[inline(always)] $method)+ };
}

impl Real for f64 {
    type Packed = Self;
    type Mask = bool;

    inlined! {
        fn of(self, value: f64) -> Self { value }
        fn get(self, packed: &Self) -> Self { *packed }
        fn pack(self) -> Self { self }
        fn call<T>(self, work: impl FnOnce() -> T) -> T { work() }
        fn exceeds(self, other: Self) -> bool { self > other }
        fn unless(self, mask: bool, other: Self) -> Self { if mask { other } else { self } }
        fn any(mask: bool) -> bool { mask }
        fn at_least(self, other: Self) -> Self { crate::base::math::max(self, other) }
        fn at_most(self, other: Self) -> Self { crate::base::math::min(self, other) }
        fn size(self) -> Self { self.abs() }
        fn root(self) -> Self { self.sqrt() }
        fn gather(self, rows: RowsRef, at: &[RowOffset; LANES]) -> [Self; 3] {
            let [x, y, turn, _] = rows.get(at[0]);
            [x.into(), y.into(), turn.into()]
        }
        fn scatter([x, y, turn]: [Self; 3], rows: RowsRef, at: &[RowOffset; LANES]) {
            rows.set(at[0], [x as f32, y as f32, turn as f32, 0.0]);
        }
    }
}

impl<S: Simd> Real for f32x8<S> {
    type Packed = Lanes;
    type Mask = mask32x8<S>;

    inlined! {
        fn of(self, value: f64) -> Self { Self::splat(self.simd, value as f32) }
        fn get(self, packed: &Lanes) -> Self { simd::load(self.simd, packed) }
        fn pack(self) -> Lanes { *self }
        fn call<T>(self, work: impl FnOnce() -> T) -> T { call(self.simd, work) }
        fn exceeds(self, other: Self) -> mask32x8<S> { self.simd_gt(other) }
        fn unless(self, mask: mask32x8<S>, other: Self) -> Self { mask.select(other, self) }
        fn any(mask: mask32x8<S>) -> bool { mask.to_bitmask() != 0 }
        fn at_least(self, other: Self) -> Self { simd::max(self, other) }
        fn at_most(self, other: Self) -> Self { simd::min(self, other) }
        fn size(self) -> Self { self.abs() }
        fn root(self) -> Self { self.sqrt() }
        fn gather(self, rows: RowsRef, at: &[RowOffset; LANES]) -> [Self; 3] {
            let Columns { x, y, turn } = Columns::gather(self.simd, rows, at);
            [x, y, turn]
        }
        fn scatter([x, y, turn]: [Self; 3], rows: RowsRef, at: &[RowOffset; LANES]) {
            Columns { x, y, turn }.scatter(x.simd, rows, at);
        }
    }
}

#[inline(never)]
fn call<S: Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}
