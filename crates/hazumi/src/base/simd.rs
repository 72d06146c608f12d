//! Eight constraints side by side. The width is fixed and only exactly rounded operations are used, so every
//! instruction set gives the same bits.

use crate::base::rows::{RowOffset, RowsRef};
use fearless_simd::{f32x4, f32x8, prelude::*};

/// Runs code with the best instruction set of a `Level`. Of x86's it is compiled for two: AVX2, and SSE2, which all have.
/// The others would double the time of a build, and run eight lanes hardly faster.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx2(), $level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
            (None, Some($simd)) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $work);
        result
    }};
}
pub(crate) use dispatch;
/// The reciprocal of this is within a few hundred times of the largest `f32`.
const SMALLEST_DIVISOR: f32 = 1e-36;

pub(crate) const LANES: usize = 8;
pub(crate) type Lanes = [f32; LANES];
/// Three values of one body, such as velocity and spin, padded for loading at once.
pub(crate) type Row = [f32; 4];

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

#[inline(always)]
pub(crate) fn max<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    extreme::<S, true>(a, b)
}

#[inline(always)]
pub(crate) fn min<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    extreme::<S, false>(a, b)
}

/// The instruction sets' own `max` treat signed zeros differently. x86's is the same as comparing and selecting.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn extreme<S: Simd, const GREATER: bool>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if a.simd.level().as_avx2().is_some() {
        return if GREATER { a.max(b) } else { a.min(b) };
    }
    if GREATER { a.simd_gt(b) } else { a.simd_lt(b) }.select(a, b)
}

/// WebAssembly's `pmax` compares and selects, with its operands the other way round.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn extreme<S: Simd, const GREATER: bool>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    use core::arch::wasm32::{f32x4_pmax, f32x4_pmin};
    let half = |a: f32x4<S>, b: f32x4<S>| {
        let extreme = if GREATER { f32x4_pmax(b.into(), a.into()) } else { f32x4_pmin(b.into(), a.into()) };
        f32x4::simd_from(a.simd, extreme)
    };
    let (a, b) = (a.split(), b.split());
    half(a.0, b.0).combine(half(a.1, b.1))
}

/// Limits `value` to `limit` in either direction.
#[inline(always)]
pub(crate) fn within<S: Simd>(value: f32x8<S>, limit: f32x8<S>) -> f32x8<S> {
    max(min(value, limit), -limit)
}

/// `1 / value`, or 0 where `value` is negative or all but 0.
#[inline(always)]
pub(crate) fn reciprocal<S: Simd>(simd: S, value: f32x8<S>) -> f32x8<S> {
    value.simd_gt(SMALLEST_DIVISOR).select(f32x8::splat(simd, 1.0) / value, f32x8::splat(simd, 0.0))
}

/// One [`Row`] of each of eight bodies, a vector for each column.
#[derive(Clone, Copy)]
pub(crate) struct Columns<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub turn: f32x8<S>,
}

impl<S: Simd> Columns<S> {
    #[inline(always)]
    pub fn gather(simd: S, rows: RowsRef, at: &[RowOffset; LANES]) -> Self {
        let [x, y, turn, _] = columns(
            simd,
            #[inline(always)]
            |lane| rows.get(at[lane]),
        );
        Self { x, y, turn }
    }

    /// Lanes may share a row only if it can't change.
    #[inline(always)]
    pub fn scatter(self, _simd: S, rows: RowsRef, at: &[RowOffset; LANES]) {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = _simd.level().as_avx2() {
            return avx2::scatter(avx2, rows, at, [*self.x, *self.y, *self.turn]);
        }
        let (x, y, turn) = (self.x.split(), self.y.split(), self.turn.split());
        // The fourth value repeats the third; nothing reads it.
        let halves = [transpose([x.0, y.0, turn.0, turn.0]), transpose([x.1, y.1, turn.1, turn.1])];
        for lane in 0..LANES {
            rows.set(at[lane], *halves[lane / 4][lane % 4]);
        }
    }

    /// The same, for a `turn` that is as it was gathered. Leaving that out frees registers.
    #[inline(always)]
    pub fn scatter_linear(self, simd: S, rows: RowsRef, at: &[RowOffset; LANES]) {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = simd.level().as_avx2() {
            return avx2::scatter_linear(avx2, rows, at, [*self.x, *self.y]);
        }
        self.scatter(simd, rows, at);
    }
}

/// A vector for each column of eight rows.
#[inline(always)]
pub(crate) fn transposed<S: Simd>(simd: S, rows: &[Row; LANES]) -> [f32x8<S>; 4] {
    columns(
        simd,
        #[inline(always)]
        |lane| rows[lane],
    )
}

/// The same, given the row of each lane.
#[inline(always)]
pub(crate) fn columns<S: Simd>(simd: S, row: impl Fn(usize) -> Row) -> [f32x8<S>; 4] {
    let (low, high) = ([row(0), row(1), row(2), row(3)], [row(4), row(5), row(6), row(7)]);
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = simd.level().as_avx2() {
        let [a, b, c, d] = avx2::columns(avx2, low, high);
        return [load(simd, &a), load(simd, &b), load(simd, &c), load(simd, &d)];
    }
    let ([a, b, c, d], [e, f, g, h]) = (four(simd, low), four(simd, high));
    [a.combine(e), b.combine(f), c.combine(g), d.combine(h)]
}

#[inline(always)]
fn four<S: Simd>(simd: S, [a, b, c, d]: [Row; 4]) -> [f32x4<S>; 4] {
    transpose([
        f32x4::load_array(simd, a),
        f32x4::load_array(simd, b),
        f32x4::load_array(simd, c),
        f32x4::load_array(simd, d),
    ])
}

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [first, second, third, fourth]
}

/// Transposes two blocks of four rows at once, which the portable operations can't express.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2 {
    use super::{LANES, Lanes, Row, RowOffset, RowsRef};
    #[cfg(target_arch = "x86")]
    use core::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use core::arch::x86_64::*;
    use fearless_simd::{f32x4, f32x8, prelude::*};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn columns(avx2: Avx2, low: [Row; 4], high: [Row; 4]) -> [Lanes; 4] {
            let mut pairs = [_mm256_setzero_ps(); 4];
            for lane in 0..4 {
                pairs[lane] =
                    f32x4::load_array(avx2, low[lane]).combine(f32x4::load_array(avx2, high[lane])).into();
            }
            let [a, b, c, d] = pairs;
            let front = [_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)];
            let back = [_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)];
            [
                *f32x8::simd_from(avx2, _mm256_shuffle_ps::<0x44>(front[0], front[1])),
                *f32x8::simd_from(avx2, _mm256_shuffle_ps::<0xEE>(front[0], front[1])),
                *f32x8::simd_from(avx2, _mm256_shuffle_ps::<0x44>(back[0], back[1])),
                *f32x8::simd_from(avx2, _mm256_shuffle_ps::<0xEE>(back[0], back[1])),
            ]
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn scatter(avx2: Avx2, rows: RowsRef<'_>, at: &[RowOffset; LANES], columns: [Lanes; 3]) {
            let x: __m256 = f32x8::load_array(avx2, columns[0]).into();
            let y: __m256 = f32x8::load_array(avx2, columns[1]).into();
            let turn: __m256 = f32x8::load_array(avx2, columns[2]).into();
            let (low, high) = (_mm256_unpacklo_ps(x, y), _mm256_unpackhi_ps(x, y));
            // The fourth value repeats the third; nothing reads it.
            let pairs = [
                _mm256_shuffle_ps::<0x04>(low, turn),
                _mm256_shuffle_ps::<0x5E>(low, turn),
                _mm256_shuffle_ps::<0xA4>(high, turn),
                _mm256_shuffle_ps::<0xFE>(high, turn),
            ];
            for lane in 0..4 {
                let (low, high) = f32x8::simd_from(avx2, pairs[lane]).split();
                rows.set(at[lane], *low);
                rows.set(at[lane + 4], *high);
            }
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn scatter_linear(avx2: Avx2, rows: RowsRef<'_>, at: &[RowOffset; LANES], columns: [Lanes; 2]) {
            let x: __m256 = f32x8::load_array(avx2, columns[0]).into();
            let y: __m256 = f32x8::load_array(avx2, columns[1]).into();
            for (first, pairs) in [(0, _mm256_unpacklo_ps(x, y)), (2, _mm256_unpackhi_ps(x, y))] {
                let (low, high) = f32x8::simd_from(avx2, pairs).split();
                for (lane, half) in [(first, low), (first + 4, high)] {
                    rows.set_linear(at[lane], [half[0], half[1]]);
                    rows.set_linear(at[lane + 1], [half[2], half[3]]);
                }
            }
        }
    );
}
