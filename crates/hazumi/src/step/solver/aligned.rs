//! A list of rows that starts on a 32-byte boundary. Allocators promise only 16, and then every other move of two rows
//! straddles two cache lines.

use crate::base::simd::Row;
use std::ops::{Deref, DerefMut};

#[derive(Debug, Default)]
pub(crate) struct AlignedRows {
    list: Vec<Row>,
    /// How many are skipped to reach the boundary: 0 or 1.
    lead: usize,
}

impl AlignedRows {
    /// Every row must be written before it is read again.
    pub fn lay_out(&mut self, rows: usize) {
        self.list.reserve((rows + 1).saturating_sub(self.list.len()));
        self.lead = self.list.as_ptr().addr() / size_of::<Row>() % 2;
        self.list.resize(self.lead + rows, [0.0; 4]);
    }
}

impl Deref for AlignedRows {
    type Target = [Row];

    #[inline(always)]
    fn deref(&self) -> &[Row] {
        &self.list[self.lead..]
    }
}

impl DerefMut for AlignedRows {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Row] {
        &mut self.list[self.lead..]
    }
}
