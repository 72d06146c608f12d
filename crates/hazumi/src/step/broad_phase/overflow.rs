//! Boxes that a packed grid has no place for, in a spatial hash that takes and gives them up one by one.

use super::found::BranchlessList;
use super::level::{FEW, nearest_whole};
use super::walk::Walk;
use crate::base::aabb::Aabb;
use crate::base::math::{Both, clamp};

const NONE: u32 = u32::MAX;
/// A cell is this many times as wide as the usual box, so that a box is over about three.
const CELL_PER_BOX: f64 = 1.5;
/// A box over more cells than this is listed apart, and tested by every query.
const MOST_CELLS: i64 = 36;
/// Cells are numbered no farther than this from the origin, so that their numbers and differences fit 32 bits.
const FARTHEST_CELL: f64 = 1e9;

/// A box in one of its cells.
#[derive(Clone, Copy, Debug)]
struct CellEntry {
    aabb: Aabb,
    body: u32,
    cell: [i32; 2],
    /// Whether that cell is in the first column, and the first row, of the box.
    leads: [bool; 2],
    /// In its bucket's list.
    previous: u32,
    next: u32,
}

#[derive(Clone, Copy, Debug)]
struct OverflowMember {
    aabb: Aabb,
    body: u32,
    /// Where its entries start, or `NONE` if it is large.
    first_entry: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Overflow {
    cells_per_px: f64,
    /// How many `heads` there are once it is in use: a power of two.
    buckets: usize,
    heads: Vec<u32>,
    /// Those of boxes that have gone are unlinked, and not reused.
    entries: Vec<CellEntry>,
    members: Vec<OverflowMember>,
    large: Vec<(u32, Aabb)>,
    /// For each body slot, its place in `members`.
    ranks: Vec<u32>,
    /// Holds all its boxes.
    bounds: Aabb,
}

impl Overflow {
    /// Empties it, ready for up to about `count` boxes of about `size` px.
    pub fn reset(&mut self, count: usize, size: f32) {
        self.members.drain(..).for_each(|member| self.ranks[member.body as usize] = NONE);
        self.heads.clear();
        self.entries.clear();
        self.large.clear();
        self.buckets = count.next_power_of_two();
        self.cells_per_px = 1.0 / (CELL_PER_BOX * f64::from(size) + 1.0);
    }

    /// How far it has filled since it was last emptied, in entries. Large boxes slow every query, and count for more.
    pub fn load(&self) -> usize {
        self.entries.len() + self.large.len() * self.large.len().max(FEW / 2)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn members(&self) -> impl ExactSizeIterator<Item = (u32, &Aabb)> {
        self.members.iter().map(|member| (member.body, &member.aabb))
    }

    /// The first and last cells under a box, unless there are too many.
    #[inline]
    fn cells(&self, aabb: &Aabb, most: i64) -> Option<[[i32; 2]; 2]> {
        let cell = |value: f32| {
            nearest_whole(clamp(f64::from(value) * self.cells_per_px, -FARTHEST_CELL, FARTHEST_CELL)) as i32
        };
        let (first, last) = (aabb.min.both(cell), aabb.max.both(cell));
        let side = |axis: usize| i64::from(last[axis] - first[axis]) + 1;
        (side(0) * side(1) <= most).then_some([first, last])
    }

    /// Rows are scattered by Fibonacci hashing, and a row's cells follow each other.
    #[inline]
    fn bucket(&self, [x, y]: [i32; 2]) -> usize {
        (y as u32).wrapping_mul(0x9E37_79B1).wrapping_add(x as u32) as usize & (self.heads.len() - 1)
    }

    /// Takes a body's box, in place of any that it had.
    pub fn insert(&mut self, body: u32, aabb: Aabb) {
        self.remove(body);
        if self.heads.is_empty() {
            self.heads.resize(self.buckets.max(1), NONE);
        }
        if self.ranks.len() <= body as usize {
            self.ranks.resize(body as usize + 1, NONE);
        }
        self.bounds = if self.is_empty() { aabb } else { self.bounds.union(&aabb) };
        self.ranks[body as usize] = self.members.len() as u32;
        let Some([first, last]) = self.cells(&aabb, MOST_CELLS) else {
            self.large.push((body, aabb));
            return self.members.push(OverflowMember { aabb, body, first_entry: NONE });
        };
        self.members.push(OverflowMember { aabb, body, first_entry: self.entries.len() as u32 });
        for y in first[1]..last[1] + 1 {
            for x in first[0]..last[0] + 1 {
                let (bucket, index) = (self.bucket([x, y]), self.entries.len() as u32);
                let next = std::mem::replace(&mut self.heads[bucket], index);
                if let Some(next) = self.entries.get_mut(next as usize) {
                    next.previous = index;
                }
                let leads = [x == first[0], y == first[1]];
                self.entries.push(CellEntry { aabb, body, cell: [x, y], leads, previous: NONE, next });
            }
        }
    }

    /// Does nothing if the body is not here.
    #[inline]
    pub fn remove(&mut self, body: u32) {
        if let Some(&rank) = self.ranks.get(body as usize).filter(|&&rank| rank != NONE) {
            self.remove_member(rank);
        }
    }

    fn remove_member(&mut self, rank: u32) {
        let OverflowMember { body, first_entry, .. } = self.members.swap_remove(rank as usize);
        self.ranks[body as usize] = NONE;
        if let Some(moved) = self.members.get(rank as usize) {
            self.ranks[moved.body as usize] = rank;
        }
        if first_entry == NONE {
            return self.large.retain(|&(other, _)| other != body);
        }
        for index in first_entry as usize..self.entries.len() {
            let CellEntry { body: owner, cell, previous, next, .. } = self.entries[index];
            if owner != body {
                break;
            }
            let bucket = self.bucket(cell);
            match self.entries.get_mut(previous as usize) {
                Some(previous) => previous.next = next,
                None => self.heads[bucket] = next,
            }
            if let Some(next) = self.entries.get_mut(next as usize) {
                next.previous = previous;
            }
        }
    }

    /// Adds the bodies whose boxes overlap `aabb`.
    pub fn query(&self, aabb: &Aabb, found: &mut BranchlessList<u32>) {
        self.scan(aabb, |body, _, overlaps| found.offer(body, overlaps));
    }

    /// Visits the bodies whose boxes overlap `aabb`.
    pub fn visit(&self, aabb: &Aabb, visit: &mut dyn FnMut(u32, &Aabb)) {
        if !self.is_empty() && self.bounds.overlaps(aabb) {
            self.scan(aabb, |body, aabb, overlaps| {
                if overlaps {
                    visit(body, aabb);
                }
            });
        }
    }

    pub fn cast(&self, walk: &mut Walk) {
        if !self.is_empty() {
            let stretches = self.members.len().div_ceil(FEW);
            walk.cross(&self.bounds, [self.cells_per_px.recip(); 2], stretches, &|aabb, visit| {
                self.visit(aabb, &mut |body, aabb| _ = visit(body, aabb));
            });
        }
    }

    /// Offers boxes near `aabb`. Each that overlaps it is offered once with `true`.
    #[inline(always)]
    fn scan(&self, aabb: &Aabb, mut offer: impl FnMut(u32, &Aabb, bool)) {
        let Some([first, last]) = self.cells(aabb, self.members.len() as i64) else {
            return self.members().for_each(|(body, own)| offer(body, own, own.overlaps(aabb)));
        };
        self.large.iter().for_each(|(body, own)| offer(*body, own, own.overlaps(aabb)));
        for y in first[1]..last[1] + 1 {
            for x in first[0]..last[0] + 1 {
                let mut index = self.heads[self.bucket([x, y])];
                while let Some(entry) = self.entries.get(index as usize) {
                    // Only the first cell that the two boxes share reports.
                    let reports = (entry.leads[0] | (x == first[0])) & (entry.leads[1] | (y == first[1]));
                    offer(
                        entry.body,
                        &entry.aabb,
                        reports & (entry.cell == [x, y]) & entry.aabb.overlaps(aabb),
                    );
                    index = entry.next;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_that_is_moved_again_and_again_leaves_nothing_for_queries_to_read() {
        let (mut overflow, mut found) = (Overflow::default(), BranchlessList::default());
        overflow.reset(20, 10.0);
        for turn in 0..2000_u32 {
            let (body, corner) = (turn * 7 % 20, (turn % 31) as f32);
            let side = if turn % 13 == 0 { 500.0 } else { 10.0 };
            overflow.insert(body, Aabb { min: [corner; 2], max: [corner + side; 2] });
        }
        let chain = |&head: &u32| {
            std::iter::successors(overflow.entries.get(head as usize), |entry| {
                overflow.entries.get(entry.next as usize)
            })
        };
        assert!(overflow.heads.iter().flat_map(chain).count() <= 4 * 20);
        overflow.query(&Aabb { min: [0.0; 2], max: [31.0; 2] }, &mut found);
        let mut bodies = found.items().to_vec();
        bodies.sort_unstable();
        assert_eq!(bodies, Vec::from_iter(0..20));
    }
}
