//! Boxes in uniform grids, one for each range of sizes, built by counting sort.
//!
//! A box is filed once, under the cell of its top left corner. Cells wrap round, so a body that has fallen a
//! million pixels shares a bucket with others and grows nothing. A row of cells is one run of entries.

use super::aabb::Aabb;
use crate::math::max;

/// Up to this many boxes are quicker to scan than to file.
const FEW: usize = 12;
/// Size classes are powers of two, from 1 px.
const CLASSES: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub aabb: Aabb,
    pub body: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Level {
    /// The greatest width and height of its boxes.
    largest: [f32; 2],
    cells_per_px: [f64; 2],
    /// The numbers of columns and rows, less one; they are powers of two.
    masks: [u32; 2],
    first_bucket: u32,
    count: u32,
}

impl Level {
    #[inline]
    fn cell(&self, axis: usize, coordinate: f64) -> i64 {
        // The offset makes truncation round down, which is much quicker than `floor` on plain x86-64.
        (coordinate * self.cells_per_px[axis] + (1_u64 << 40) as f64) as i64
    }

    #[inline]
    fn row_start(&self, row: i64) -> u32 {
        self.first_bucket + (row as u32 & self.masks[1]) * (self.masks[0] + 1)
    }

    #[inline]
    fn bucket(&self, aabb: &Aabb) -> u32 {
        self.row_start(self.cell(1, aabb.min[1].into()))
            + (self.cell(0, aabb.min[0].into()) as u32 & self.masks[0])
    }

    fn bucket_count(&self) -> u32 {
        (self.masks[0] + 1) * (self.masks[1] + 1)
    }

    /// Sizes the table for boxes whose corners spread over `extent`.
    fn lay_out(&mut self, extent: [f32; 2]) {
        if self.count as usize <= FEW {
            return;
        }
        // Narrow columns cost a query nothing, and leave it fewer boxes to test.
        let cell = [0.5 * self.largest[0], self.largest[1]].map(|side| max(f64::from(side), 0.1));
        self.cells_per_px = cell.map(|side| 1.0 / side);
        let mut sides = [0, 1].map(|axis| {
            ((f64::from(extent[axis]) / cell[axis]) as u64).saturating_add(2).min(1 << 22).next_power_of_two()
        });
        while sides[0] * sides[1] > 8 * u64::from(self.count) {
            sides[usize::from(sides[1] > sides[0])] /= 2;
        }
        self.masks = sides.map(|side| side as u32 - 1);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// From small boxes to large.
    levels: Vec<Level>,
    /// Where each bucket's entries start.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    buckets: Vec<u32>,
}

#[inline]
fn class(aabb: &Aabb) -> usize {
    let [width, height] = aabb.size();
    ((max(max(width, height), 1.0).to_bits() >> 23) as usize - 127).min(CLASSES - 1)
}

impl Grid {
    pub fn build(&mut self, bodies: &[u32], boxes: &[Aabb]) {
        let level_of = self.make_levels(bodies, boxes);
        let total = self.levels.iter_mut().fold(0, |first, level| {
            level.first_bucket = first;
            first + level.bucket_count()
        });
        self.starts.clear();
        self.starts.resize(total as usize + 2, 0);
        self.buckets.clear();
        self.buckets.extend(bodies.iter().map(|&body| {
            let aabb = &boxes[body as usize];
            let bucket = self.levels[usize::from(level_of[class(aabb)])].bucket(aabb);
            self.starts[bucket as usize + 2] += 1;
            bucket
        }));
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        self.entries.resize(bodies.len(), Entry::default());
        for (&body, &bucket) in bodies.iter().zip(&self.buckets) {
            let next = &mut self.starts[bucket as usize + 1];
            self.entries[*next as usize] = Entry { aabb: boxes[body as usize], body };
            *next += 1;
        }
    }

    /// Returns the level of each size class.
    fn make_levels(&mut self, bodies: &[u32], boxes: &[Aabb]) -> [u8; CLASSES] {
        self.levels.clear();
        let mut level_of = [0; CLASSES];
        if bodies.len() <= FEW {
            self.levels.extend(
                (!bodies.is_empty()).then(|| Level { count: bodies.len() as u32, ..Level::default() }),
            );
            return level_of;
        }
        let mut counts = [0_u32; CLASSES];
        let mut largest = [[0.0_f32; 2]; CLASSES];
        let mut corners = [Aabb { min: [f32::MAX; 2], max: [f32::MIN; 2] }; CLASSES];
        for &body in bodies {
            let aabb = &boxes[body as usize];
            let (class, size) = (class(aabb), aabb.size());
            counts[class] += 1;
            largest[class] = [0, 1].map(|axis| max(largest[class][axis], size[axis]));
            corners[class] = join(corners[class], Aabb { min: aabb.min, max: aabb.min });
        }
        let mut class = 0;
        while class < CLASSES {
            // A level takes the next class too, unless a few large boxes would widen the cells of many.
            let last =
                class + usize::from(counts.get(class + 1).is_some_and(|next| 3 * next >= counts[class]));
            if counts[class] == 0 {
                class += 1;
                continue;
            }
            let mut level = Level {
                // The sizes were rounded, perhaps down.
                largest: [0, 1].map(|axis| 1.0001 * max(largest[class][axis], largest[last][axis])),
                count: counts[class..=last].iter().sum(),
                ..Level::default()
            };
            level.lay_out(join(corners[class], corners[last]).size());
            level_of[class..=last].fill(self.levels.len() as u8);
            self.levels.push(level);
            class = last + 1;
        }
        level_of
    }

    /// Visits the runs of a level's entries that hold every box whose corner is between `from` and `to`.
    #[inline(always)]
    fn runs(&self, level: &Level, from: [f64; 2], to: [f32; 2], mut visit: impl FnMut(&[Entry])) {
        let [(left, columns), (top, rows)] = [0, 1].map(|axis| {
            let first = level.cell(axis, from[axis]);
            (
                first,
                level.cell(axis, to[axis].into()).saturating_sub(first).clamp(0, level.masks[axis].into())
                    as u32,
            )
        });
        let (left, width) = (left as u32 & level.masks[0], level.masks[0] + 1);
        let end = left + columns + 1;
        for row in 0..=rows {
            let start = level.row_start(top.wrapping_add(row.into()));
            let at = |column: u32| self.starts[(start + column) as usize] as usize;
            visit(&self.entries[at(left)..at(end.min(width))]);
            if end > width {
                visit(&self.entries[at(0)..at(end - width)]);
            }
        }
    }

    #[inline(always)]
    fn query_level(&self, level: &Level, aabb: &Aabb, found: &mut Found) {
        let from = [0, 1].map(|axis| f64::from(aabb.min[axis]) - f64::from(level.largest[axis]));
        self.runs(level, from, aabb.max, |run| found.keep(run, |entry| entry.aabb.overlaps(aabb)));
    }

    /// Adds the bodies whose boxes overlap `aabb`.
    #[inline]
    pub fn query(&self, aabb: &Aabb, found: &mut Found) {
        self.levels.iter().for_each(|level| self.query_level(level, aabb, found));
    }

    /// Reports every overlap once, as a body and some of its neighbours, until `visit` returns false.
    pub fn overlaps(&self, found: &mut Found, mut visit: impl FnMut(u32, &[u32]) -> bool) -> bool {
        let mut entries = self.entries.iter();
        for (index, level) in self.levels.iter().enumerate() {
            for Entry { aabb, body } in entries.by_ref().take(level.count as usize) {
                found.clear();
                // Within a level the higher box reports, so nothing above need be read.
                let from = [f64::from(aabb.min[0]) - f64::from(level.largest[0]), aabb.min[1].into()];
                let top = aabb.min[1];
                let lower = |entry: &Entry| {
                    (entry.aabb.min[1] > top) | ((entry.aabb.min[1] == top) & (entry.body > *body))
                };
                self.runs(level, from, aabb.max, |run| {
                    found.keep(run, |entry| entry.aabb.overlaps(aabb) & lower(entry))
                });
                self.levels[..index].iter().for_each(|smaller| self.query_level(smaller, aabb, found));
                if !visit(*body, found.bodies()) {
                    return false;
                }
            }
        }
        true
    }

    /// All entries, with those that are near each other mostly next to each other.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }
}

#[inline]
fn join(a: Aabb, b: Aabb) -> Aabb {
    Aabb {
        min: [0, 1].map(|axis| crate::math::min(a.min[axis], b.min[axis])),
        max: [0, 1].map(|axis| max(a.max[axis], b.max[axis])),
    }
}

/// A list of bodies that is filled without a branch for each, since overlaps are too random to predict.
#[derive(Clone, Debug, Default)]
pub(crate) struct Found {
    room: Vec<u32>,
    count: usize,
}

impl Found {
    #[inline(always)]
    fn keep(&mut self, run: &[Entry], wanted: impl Fn(&Entry) -> bool) {
        let mut count = self.count;
        if self.room.len() < count + run.len() {
            self.room.resize(2 * (count + run.len()) + 64, 0);
        }
        let room = self.room.as_mut_slice();
        for entry in run {
            room[count] = entry.body;
            count += usize::from(wanted(entry));
        }
        self.count = count;
    }

    #[inline]
    pub(super) fn push(&mut self, body: u32) {
        self.keep(&[Entry { aabb: Aabb::default(), body }], |_| true);
    }

    #[inline]
    pub(super) fn retain(&mut self, wanted: impl Fn(u32) -> bool) {
        for index in 0..std::mem::take(&mut self.count) {
            let body = self.room[index];
            self.room[self.count] = body;
            self.count += usize::from(wanted(body));
        }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub fn bodies(&self) -> &[u32] {
        &self.room[..self.count]
    }
}
