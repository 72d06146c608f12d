//! Asks for memory before it is needed. A world of 100,000 bodies is larger than the processor's caches, and a read that
//! misses them takes as long as a thousand instructions. Asking changes no result.

pub(crate) const CAN_FETCH: bool = cfg!(target_arch = "x86_64");
/// With fewer bodies, asking costs more than it saves.
const MANY_BODIES: usize = 4000;
/// With this many, even the grids outgrow the caches.
pub(crate) const VERY_MANY_BODIES: usize = 30_000;
/// A pass over a list asks for the memory of the item this many places on.
pub(crate) const AHEAD: usize = 20;
/// In bytes.
const LINE: usize = 64;

/// Whether asking is possible here, and worth any work in a world of so many bodies.
#[inline(always)]
pub(crate) fn is_outgrown(bodies: usize) -> bool {
    CAN_FETCH && bodies >= MANY_BODIES
}

/// Asks for the start of an item, which need not exist.
#[inline(always)]
pub(crate) fn fetch<T>(list: &[T], index: usize) {
    fetch_lines(list, index, 1);
}

/// Asks for so many cache lines, from the start of an item.
#[inline(always)]
pub(crate) fn fetch_lines<T>(list: &[T], index: usize, lines: usize) {
    for line in 0..lines {
        fetch_address(list.as_ptr().wrapping_add(index).cast::<i8>().wrapping_add(line * LINE));
    }
}

/// Asks for all of an item.
#[inline(always)]
pub(crate) fn fetch_whole<T>(list: &[T], index: usize) {
    fetch_lines(list, index, size_of::<T>().div_ceil(LINE));
}

#[inline(always)]
fn fetch_address(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        prefetch(sse2, _address);
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch(_sse2: Sse2, address: *const i8) {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);
