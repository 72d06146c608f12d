//! Boxes in uniform grids, one for each range of sizes, built by counting sort.

mod search;

use super::aabb::Aabb;
use super::level::{CLASSES, FEW, Level, Tally, class};
use crate::math::{max, min};
use crate::solver::lanes::LANES;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// From small boxes to large.
    levels: Vec<Level>,
    /// Where each bucket's entries start.
    starts: Vec<u32>,
    /// Each entry's left, top, right and bottom, with spare lanes at the end.
    sides: [Vec<f32>; 4],
    /// Each entry's body. Those that are near each other are mostly next to each other.
    pub bodies: Vec<u32>,
    /// Each entry's bucket.
    buckets: Vec<u32>,
    /// While building: each box's size class, and then its bucket.
    unsorted: Vec<u32>,
}

impl Grid {
    pub fn build(&mut self, bodies: &[u32], boxes: &[Aabb]) {
        for list in [&mut self.unsorted, &mut self.buckets, &mut self.bodies] {
            list.resize(bodies.len(), 0);
        }
        let level_of = self.make_levels(bodies, boxes);
        let total = self.levels.iter_mut().fold(0, |first, level| {
            level.first_bucket = first;
            first + level.buckets
        });
        self.starts.clear();
        self.starts.resize(total as usize + 2, 0);
        let (starts, levels) = (self.starts.as_mut_slice(), self.levels.as_slice());
        for (&body, value) in bodies.iter().zip(&mut self.unsorted) {
            *value = levels[usize::from(level_of[*value as usize % CLASSES])].bucket(&boxes[body as usize]);
            starts[*value as usize + 2] += 1;
        }
        crate::sort::accumulate(starts);
        self.sides.iter_mut().for_each(|side| side.resize(bodies.len() + LANES, 0.0));
        let ([left, top, right, bottom], count) = (&mut self.sides, bodies.len());
        let (left, top, right, bottom) =
            (&mut left[..count], &mut top[..count], &mut right[..count], &mut bottom[..count]);
        let (sorted, buckets) = (&mut self.bodies[..count], &mut self.buckets[..count]);
        for (&body, &bucket) in bodies.iter().zip(&self.unsorted) {
            let next = &mut starts[bucket as usize + 1];
            let entry = std::mem::replace(next, *next + 1) as usize;
            (sorted[entry], buckets[entry]) = (body, bucket);
            Aabb { min: [left[entry], top[entry]], max: [right[entry], bottom[entry]] } =
                boxes[body as usize];
        }
    }

    /// Returns the level of each size class.
    fn make_levels(&mut self, bodies: &[u32], boxes: &[Aabb]) -> [u8; CLASSES] {
        self.levels.clear();
        let (mut level_of, mut tally) = ([0; CLASSES], Tally::EMPTY);
        if bodies.len() <= FEW {
            bodies.iter().for_each(|&body| tally.add(&Tally::of(&boxes[body as usize])));
        } else {
            let mut classes = [Tally::EMPTY; CLASSES];
            for (&body, value) in bodies.iter().zip(&mut self.unsorted) {
                let aabb = &boxes[body as usize];
                *value = class(aabb.size()) as u32;
                classes[*value as usize].add(&Tally::of(aabb));
            }
            let mut first = 0;
            for (class, next) in classes.iter().enumerate().filter(|(_, next)| next.count > 0) {
                // A level takes the next class too, unless a few large boxes would widen the cells of many.
                let joins = (tally.count + next.count) as usize <= FEW
                    || (class == first + 1 && 8 * next.count >= tally.count);
                if tally.count > 0 && !joins {
                    self.levels.push(Level::new(std::mem::replace(&mut tally, Tally::EMPTY)));
                }
                first = if tally.count == 0 { class } else { first };
                tally.add(next);
                level_of[class] = self.levels.len() as u8;
            }
        }
        if tally.count > 0 {
            self.levels.push(Level::new(tally));
        }
        level_of
    }

    /// About how large most of its boxes are, in px.
    pub fn usual_size(&self) -> f32 {
        let fullest = self.levels.iter().max_by_key(|level| level.count);
        fullest.map_or(1.0, |level| min(max(level.largest[0], level.largest[1]), 200.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::neighbours::Found;
    use proptest::prelude::*;

    fn boxes() -> impl Strategy<Value = Vec<Aabb>> {
        let far = prop_oneof![30 => Just(1.0_f32), 1 => Just(1e5_f32)];
        let side = || prop_oneof![12 => 4.0_f32..12.0, 1 => 0.0_f32..900.0];
        (10.0_f32..900.0, 10.0_f32..900.0).prop_flat_map(move |(width, height)| {
            let aabb = (-width..width, -height..height, side(), side(), far.clone()).prop_map(
                |(x, y, w, h, far)| Aabb { min: [x * far, y * far], max: [x * far + w, y * far + h] },
            );
            prop::collection::vec(aabb, 0..200)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn finds_every_overlap_once(boxes in boxes()) {
            let (mut grid, mut found, simd) = (Grid::default(), Found::default(), fearless_simd::Level::new());
            let bodies: Vec<u32> = (0..boxes.len() as u32).collect();
            grid.build(&bodies, &boxes);
            let (mut pairs, mut expected) = (Vec::new(), Vec::new());
            grid.overlaps(simd, &mut found.marks, &mut |grid, marks| {
                marks.drain(|a, entry| pairs.push([a.min(grid.bodies[entry]), a.max(grid.bodies[entry])]));
                true
            });
            for (a, aabb) in (0..).zip(&boxes) {
                let near: Vec<u32> = bodies.iter().copied().filter(|&b| boxes[b as usize].overlaps(aabb)).collect();
                expected.extend(near.iter().filter(|&&b| b > a).map(|&b| [a, b]));
                found.bodies.clear();
                grid.query(simd, aabb, &mut found);
                let mut answer = found.bodies().to_vec();
                answer.sort_unstable();
                prop_assert_eq!(answer, near);
            }
            pairs.sort_unstable();
            prop_assert_eq!(pairs, expected);
        }
    }
}
