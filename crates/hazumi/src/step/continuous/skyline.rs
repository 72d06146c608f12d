//! The LDLᵀ factors of a symmetric, positive definite matrix. Each row is kept from its first entry that is not zero.

use crate::base::math::max;

#[derive(Clone, Copy, Debug)]
struct Row {
    /// Its first column, and where that is in `entries`.
    first: usize,
    start: usize,
    /// Zero once it has been dropped.
    inverse_pivot: f64,
}

#[derive(Debug, Default)]
pub(super) struct Skyline {
    rows: Vec<Row>,
    /// Those of L, left of the diagonal.
    entries: Vec<f64>,
    /// Working memory, for each column.
    updates: Vec<[f64; 2]>,
}

impl Skyline {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.entries.clear();
    }

    /// Adds a row of the matrix, from the entries just left of its diagonal. Rounding may not take its pivot below `floor`.
    #[inline]
    pub fn push_row(&mut self, left: impl Iterator<Item = f64>, diagonal: f64, floor: f64) {
        let start = self.entries.len();
        self.entries.extend(left);
        let (earlier, own) = self.entries.split_at_mut(start);
        let first = self.rows.len() - own.len();
        for (column, other) in self.rows.iter().enumerate().skip(first) {
            let from = first.max(other.first);
            own[column - first] -=
                dot(&own[from - first..column - first], &earlier[other.start + from - other.first..]);
        }
        let mut pivot = diagonal;
        for (entry, other) in own.iter_mut().zip(&self.rows[first..]) {
            let scaled = *entry * other.inverse_pivot;
            pivot -= scaled * *entry;
            *entry = scaled;
        }
        self.rows.push(Row { first, start, inverse_pivot: 1.0 / max(pivot, floor) });
    }

    /// Takes a row and its column out, so that its unknown is zero. For the rows after it that is an update of rank one
    /// (Gill, Golub, Murray and Saunders, 1974), which costs no more than a solve.
    pub fn drop_row(&mut self, place: usize) {
        let inverse_pivot = std::mem::take(&mut self.rows[place].inverse_pivot);
        if inverse_pivot == 0.0 {
            return;
        }
        let mut weight = 1.0 / inverse_pivot;
        self.updates.clear();
        self.updates.resize(self.rows.len(), [0.0; 2]);
        for (index, row) in self.rows.iter_mut().enumerate().skip(place + 1) {
            let own = &mut self.entries[row.start..row.start + index - row.first];
            let mut rest =
                place.checked_sub(row.first).map_or(0.0, |column| std::mem::take(&mut own[column]));
            let from = row.first.max(place + 1);
            for (entry, [solved, gain]) in own[from - row.first..].iter_mut().zip(&self.updates[from..]) {
                rest -= solved * *entry;
                *entry += gain * rest;
            }
            let share = 1.0 / (1.0 + weight * rest * rest * row.inverse_pivot);
            row.inverse_pivot *= share;
            self.updates[index] = [rest, weight * rest * row.inverse_pivot];
            weight *= share;
        }
    }

    /// Turns a right-hand side into the solution.
    pub fn solve(&self, values: &mut [f64]) {
        for (index, row) in self.rows.iter().enumerate() {
            values[index] -= dot(&values[row.first..index], &self.entries[row.start..]);
        }
        values.iter_mut().zip(&self.rows).for_each(|(value, row)| *value *= row.inverse_pivot);
        for (index, row) in self.rows.iter().enumerate().rev() {
            let solved = values[index];
            for (value, entry) in values[row.first..index].iter_mut().zip(&self.entries[row.start..]) {
                *value -= entry * solved;
            }
        }
    }
}

/// Over the length of the shorter.
#[inline]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::{Skyline, dot};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const SIZE: usize = 12;

    proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]


            #[test]
            fn solves_what_is_left_after_rows_are_dropped(
                rows in prop::array::uniform12((0..SIZE, prop::array::uniform12(-1.0..1.0))),
                mut unknowns in prop::array::uniform12(-1.0..1.0),
                drops in prop::array::uniform6(0..SIZE),
            ) {
                let (mut matrix, mut factors) = ([[0.0; SIZE]; SIZE], Skyline::default());
                for (row, (first, entries)) in rows.into_iter().enumerate() {
                    let first = first.min(row);
                    for column in first..row {
                        (matrix[row][column], matrix[column][row]) = (entries[column], entries[column]);
                    }
                    matrix[row][row] = SIZE as f64;
                    factors.push_row(entries[first..row].iter().copied(), SIZE as f64, 0.0);
                }
                for dropped in drops {
                    let mut values = matrix.map(|row| dot(&row, &unknowns));
                    factors.solve(&mut values);
                    prop_assert!(values.iter().zip(unknowns).all(|(value, unknown)| (value - unknown).abs() < 1e-12));
                    factors.drop_row(dropped);
                    unknowns[dropped] = 0.0;
                }
            }
        }
}
