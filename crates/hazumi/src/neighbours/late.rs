//! Boxes that have outgrown their place since the grid was built, in a hash of cells that takes them one by one.

use super::aabb::Aabb;
use super::grid::Found;

const NONE: u32 = u32::MAX;
/// A box over more cells than this is listed apart, and tested by every query.
const MOST_CELLS: i64 = 36;

#[derive(Clone, Copy, Debug)]
struct Node {
    aabb: Aabb,
    body: u32,
    cell: [i32; 2],
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Late {
    cells_per_px: f64,
    heads: Vec<u32>,
    nodes: Vec<Node>,
    large: Vec<u32>,
    /// Every body that has a box here, once.
    bodies: Vec<u32>,
    /// For each body, its latest box's first node, or `NONE` if it is large. Earlier nodes are dead.
    latest: Vec<u32>,
    /// For each body: bit 0 if it is in `bodies`, bit 1 if it is in `large`.
    listed: Vec<u8>,
}

impl Late {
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
        self.cells_per_px = 1.0 / (3.0 * f64::from(size) + 1.0);
    }

    /// How much it has taken in since it was last emptied.
    pub fn load(&self) -> usize {
        self.nodes.len() + 8 * self.large.len()
    }

    #[inline]
    pub fn holds(&self, body: u32) -> bool {
        self.listed[body as usize] != 0
    }

    #[inline]
    fn cell(&self, point: [f32; 2]) -> [i32; 2] {
        point.map(|value| (f64::from(value) * self.cells_per_px + 1e9) as i32)
    }

    /// The first and last cells under a box, unless there are too many.
    #[inline]
    fn cells(&self, aabb: &Aabb, most: i64) -> Option<[[i32; 2]; 2]> {
        let (first, last) = (self.cell(aabb.min), self.cell(aabb.max));
        let side = |axis: usize| i64::from(last[axis]) - i64::from(first[axis]) + 1;
        (side(0).saturating_mul(side(1)) <= most).then_some([first, last])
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
        }
        let Some([first, last]) = self.cells(&aabb, MOST_CELLS) else {
            if self.listed[slot] == 1 {
                self.large.push(body);
            }
            (self.listed[slot], self.latest[slot]) = (3, NONE);
            return;
        };
        self.latest[slot] = self.nodes.len() as u32;
        for y in first[1]..=last[1] {
            for x in first[0]..=last[0] {
                let bucket = self.bucket([x, y]);
                let next = std::mem::replace(&mut self.heads[bucket], self.nodes.len() as u32);
                self.nodes.push(Node { aabb, body, cell: [x, y], next });
            }
        }
    }

    /// Adds each body whose latest box overlaps `aabb`, once. `boxes` has those latest boxes.
    pub fn query(&self, aabb: &Aabb, boxes: &[Aabb], found: &mut Found) {
        let scan = |bodies: &[u32], found: &mut Found, only_large: bool| {
            for &body in bodies {
                if boxes[body as usize].overlaps(aabb) && !(only_large && self.latest[body as usize] != NONE)
                {
                    found.push(body);
                }
            }
        };
        let Some([first, last]) = self.cells(aabb, self.bodies.len() as i64) else {
            return scan(&self.bodies, found, false);
        };
        scan(&self.large, found, true);
        for y in first[1]..=last[1] {
            for x in first[0]..=last[0] {
                let mut index = self.heads[self.bucket([x, y])];
                while let Some(node) = self.nodes.get(index as usize) {
                    if node.cell == [x, y]
                        && node.aabb.overlaps(aabb)
                        && index >= self.latest[node.body as usize]
                    {
                        // Only the first cell that the two boxes share reports.
                        let start = self.cell(node.aabb.min);
                        if [start[0].max(first[0]), start[1].max(first[1])] == [x, y] {
                            found.push(node.body);
                        }
                    }
                    index = node.next;
                }
            }
        }
    }
}
