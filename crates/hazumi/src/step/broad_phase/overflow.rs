//! Boxes that have outgrown their place since the grid was built, in a hash of cells that takes them one by one.

use super::found::BranchlessList;
use super::level::nearest_whole;
use crate::base::aabb::Aabb;
use crate::base::math::{Both, clamp};

const NONE: u32 = u32::MAX;
/// A box over more cells than this is listed apart, and tested by every query.
const MOST_CELLS: i64 = 36;

#[derive(Clone, Copy, Debug)]
struct CellEntry {
    aabb: Aabb,
    body: u32,
    cell: [i32; 2],
    /// Whether that cell is in the first column, and the first row, of the box.
    leads: [bool; 2],
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Overflow {
    cells_per_px: f64,
    heads: Vec<u32>,
    nodes: Vec<CellEntry>,
    large: Vec<u32>,
    /// Every body that has a box here, once.
    bodies: Vec<u32>,
    /// For each body, its latest box's first node, or `NONE` if it is large. Earlier nodes are unlinked.
    latest: Vec<u32>,
    /// For each body: bit 0 if it is in `bodies`, bit 1 if it is in `large`.
    listed: Vec<u8>,
}

impl Overflow {
    pub fn grow(&mut self, slots: usize) {
        self.latest.resize(slots, NONE);
        self.listed.resize(slots, 0);
    }

    /// Empties it, ready for up to about `count` boxes of about `size` px.
    pub fn reset(&mut self, count: usize, size: f32) {
        let buckets = count.next_power_of_two();
        if !self.nodes.is_empty() || self.heads.len() != buckets {
            self.heads.clear();
            self.heads.resize(buckets, NONE);
        }
        self.bodies.drain(..).for_each(|body| self.listed[body as usize] = 0);
        self.nodes.clear();
        self.large.clear();
        self.cells_per_px = 1.0 / (1.5 * f64::from(size) + 1.0);
    }

    /// How much it has taken in since it was last emptied.
    pub fn load(&self) -> usize {
        self.nodes.len() + 8 * self.large.len()
    }

    #[inline]
    pub fn holds(&self, body: u32) -> bool {
        self.listed[body as usize] != 0
    }

    /// The first and last cells under a box, unless there are too many.
    #[inline]
    fn cells(&self, aabb: &Aabb, most: i64) -> Option<[[i32; 2]; 2]> {
        let cell = |value: f32| nearest_whole(clamp(f64::from(value) * self.cells_per_px, -1e9, 1e9)) as i32;
        let (first, last) = (aabb.min.both(cell), aabb.max.both(cell));
        let side = |axis: usize| i64::from(last[axis] - first[axis]) + 1;
        (side(0) * side(1) <= most).then_some([first, last])
    }

    #[inline]
    fn bucket(&self, [x, y]: [i32; 2]) -> usize {
        (y as u32).wrapping_mul(0x9E37_79B1).wrapping_add(x as u32) as usize & (self.heads.len() - 1)
    }

    pub fn insert(&mut self, body: u32, aabb: Aabb) {
        let slot = body as usize;
        if self.listed[slot] == 0 {
            self.bodies.push(body);
            self.listed[slot] = 1;
        } else {
            self.unlink(body);
        }
        let Some([first, last]) = self.cells(&aabb, MOST_CELLS) else {
            if self.listed[slot] == 1 {
                self.large.push(body);
            }
            (self.listed[slot], self.latest[slot]) = (3, NONE);
            return;
        };
        self.latest[slot] = self.nodes.len() as u32;
        for y in first[1]..last[1] + 1 {
            for x in first[0]..last[0] + 1 {
                let bucket = self.bucket([x, y]);
                let next = std::mem::replace(&mut self.heads[bucket], self.nodes.len() as u32);
                self.nodes.push(CellEntry {
                    aabb,
                    body,
                    cell: [x, y],
                    leads: [x == first[0], y == first[1]],
                    next,
                });
            }
        }
    }

    /// Takes a body's box out of its cells. Left there, boxes would make a step with many hits take quadratic time.
    fn unlink(&mut self, body: u32) {
        let mut index = self.latest[body as usize];
        while let Some(&CellEntry { cell, next, .. }) =
            self.nodes.get(index as usize).filter(|node| node.body == body)
        {
            let bucket = self.bucket(cell);
            let mut before = self.heads[bucket];
            if before == index {
                self.heads[bucket] = next;
            } else {
                while self.nodes[before as usize].next != index {
                    before = self.nodes[before as usize].next;
                }
                self.nodes[before as usize].next = next;
            }
            index += 1;
        }
    }

    /// Adds each body whose latest box overlaps `aabb`, once. `boxes` has those latest boxes.
    pub fn query(&self, aabb: &Aabb, boxes: &[Aabb], found: &mut BranchlessList<u32>) {
        let Some([first, last]) = self.cells(aabb, self.bodies.len() as i64) else {
            return self
                .bodies
                .iter()
                .for_each(|&body| found.offer(body, boxes[body as usize].overlaps(aabb)));
        };
        for &body in &self.large {
            found.offer(body, boxes[body as usize].overlaps(aabb) && self.latest[body as usize] == NONE);
        }
        for y in first[1]..last[1] + 1 {
            for x in first[0]..last[0] + 1 {
                let mut index = self.heads[self.bucket([x, y])];
                while let Some(node) = self.nodes.get(index as usize) {
                    // Only the first cell that the two boxes share reports.
                    let reports = (node.leads[0] | (x == first[0])) & (node.leads[1] | (y == first[1]));
                    found.offer(node.body, reports & (node.cell == [x, y]) & node.aabb.overlaps(aabb));
                    index = node.next;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_that_is_filed_again_and_again_leaves_nothing_for_queries_to_read() {
        let (mut overflow, mut boxes, mut found) =
            (Overflow::default(), [Aabb::default(); 20], BranchlessList::default());
        overflow.grow(boxes.len());
        overflow.reset(boxes.len(), 10.0);
        for turn in 0..2000_u32 {
            let (body, corner) = (turn * 7 % 20, (turn % 31) as f32);
            let side = if turn % 13 == 0 { 500.0 } else { 10.0 };
            boxes[body as usize] = Aabb { min: [corner; 2], max: [corner + side; 2] };
            overflow.insert(body, boxes[body as usize]);
        }
        let chain = |&head: &u32| {
            std::iter::successors(overflow.nodes.get(head as usize), |node| {
                overflow.nodes.get(node.next as usize)
            })
        };
        assert!(overflow.heads.iter().flat_map(chain).count() <= 4 * boxes.len());
        overflow.query(&Aabb { min: [0.0; 2], max: [31.0; 2] }, &boxes, &mut found);
        let mut bodies = found.items().to_vec();
        bodies.sort_unstable();
        assert_eq!(bodies, Vec::from_iter(0..20));
    }
}
