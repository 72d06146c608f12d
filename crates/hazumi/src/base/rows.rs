//! How the wide kernels gather and scatter solver bodies, a row for each: with no bounds checks, and from several
//! threads at once.
//!
//! The checks would make a step of the `pyramids` or `net` benchmark about a tenth slower. The invariants are that:
//!
//! - a [`RowOffset`] is made only for a row that exists, rows are dropped only with the batches that name them, and a
//!   batch is run only on the rows that it was built for;
//! - batches run side by side only if they are of one colour, in a constraint graph whose bodies are all dynamic. No two
//!   such batches share a row, since only the last has spare lanes, which name row 0.
#![allow(unsafe_code)]

use super::simd::Row;
use std::marker::PhantomData;

/// A row's distance in bytes from the first.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub(crate) struct RowOffset(u32);

impl RowOffset {
    /// `rows` is any list with an item for each row.
    #[inline(always)]
    pub fn of<T>(row: u32, rows: &[T]) -> Self {
        assert!((row as usize) < rows.len());
        Self(row * size_of::<Row>() as u32)
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize / size_of::<Row>()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RowsRef<'a> {
    first: *mut Row,
    #[cfg(debug_assertions)]
    count: usize,
    rows: PhantomData<&'a mut [Row]>,
}

// SAFETY: threads reach different rows, by the second invariant.
unsafe impl Sync for RowsRef<'_> {}

impl<'a> RowsRef<'a> {
    pub fn new(rows: &'a mut [Row], count: usize) -> Self {
        assert!(rows.len() >= count);
        Self {
            first: rows.as_mut_ptr(),
            #[cfg(debug_assertions)]
            count,
            rows: PhantomData,
        }
    }

    #[inline(always)]
    fn address(self, place: RowOffset) -> *mut Row {
        #[cfg(debug_assertions)]
        assert!(place.row() < self.count);
        self.first.wrapping_byte_add(place.0 as usize)
    }

    #[inline(always)]
    pub fn get(self, place: RowOffset) -> Row {
        // SAFETY: the row exists, and no other thread is writing to it.
        unsafe { self.address(place).read() }
    }

    #[inline(always)]
    pub fn set(self, place: RowOffset, row: Row) {
        // SAFETY: the row exists, and no other thread is using it.
        unsafe { self.address(place).write(row) }
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    pub fn set_linear(self, place: RowOffset, linear: [f32; 2]) {
        // SAFETY: as for `set`; these are the row's first two values.
        unsafe { self.address(place).cast::<[f32; 2]>().write(linear) }
    }
}
