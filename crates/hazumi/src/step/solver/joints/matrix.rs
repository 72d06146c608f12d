//! The arithmetic of 3 × 3 blocks.

use super::real::Real;

pub(super) type Matrix<V> = [[V; 3]; 3];

#[inline(always)]
pub(super) fn load<V: Real>(zero: V, [a, b, c]: &Matrix<V::Packed>) -> Matrix<V> {
    [zero.get3(a), zero.get3(b), zero.get3(c)]
}

#[inline(always)]
pub(super) fn pack<V: Real>([a, b, c]: Matrix<V>) -> Matrix<V::Packed> {
    [V::pack3(a), V::pack3(b), V::pack3(c)]
}

#[inline(always)]
pub(super) fn dot<V: Real>(a: [V; 3], b: [V; 3]) -> V {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub(super) fn times<V: Real>([a, b, c]: &Matrix<V>, vector: [V; 3]) -> [V; 3] {
    [dot(*a, vector), dot(*b, vector), dot(*c, vector)]
}

#[inline(always)]
pub(super) fn transposed<V: Real>([a, b, c]: Matrix<V>) -> Matrix<V> {
    [[a[0], b[0], c[0]], [a[1], b[1], c[1]], [a[2], b[2], c[2]]]
}

#[inline(always)]
pub(super) fn less<V: Real>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// The inverse of a symmetric block, from its lower half. Rounding may not take a pivot below its `floor`.
#[inline(always)]
pub(super) fn inverse<V: Real>(block: Matrix<V>, floors: [V; 3]) -> Matrix<V> {
    let one = floors[0].of(1.0);
    let first = one / block[0][0].at_least(floors[0]);
    let (a, b) = (block[1][0] * first, block[2][0] * first);
    let second = one / (block[1][1] - a * block[1][0]).at_least(floors[1]);
    let rest = block[2][1] - b * block[1][0];
    let c = rest * second;
    let third = one / (block[2][2] - b * block[2][0] - c * rest).at_least(floors[2]);
    let corner = a * c - b;
    let (zx, zy) = (corner * third, -c * third);
    let yx = corner * zy - a * second;
    [[first + a * a * second + corner * zx, yx, zx], [yx, second - c * zy, zy], [zx, zy, third]]
}
