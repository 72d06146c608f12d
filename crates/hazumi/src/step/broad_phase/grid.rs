//! Boxes in uniform grids, one for each range of sizes, built by counting sort.

mod overlaps;
mod search;

use super::level::{CLASSES, FEW, Level, SizeSummary, class};
use crate::base::aabb::Aabb;
use crate::base::math::{max, min};
use crate::base::simd::LANES;

/// The body of an entry that has been removed.
const VACANT: u32 = u32::MAX;
/// The most that [`Grid::usual_size`] gives, in px, so that a few walls or planes do not set it.
const LARGEST_USUAL_SIZE: f32 = 200.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// From small boxes to large.
    levels: Vec<Level>,
    /// Where each bucket's entries start.
    starts: Vec<u32>,
    /// Each entry's [sides](Aabb::sides), with spare lanes at the end. A list for each side would be quicker to test,
    /// but a search would read twice as many cache lines.
    sides: Vec<[f32; 4]>,
    /// Each entry's body. Those that are near each other are mostly next to each other.
    pub bodies: Vec<u32>,
    /// How many entries have been removed.
    pub vacancies: usize,
}

/// Where a body is stored. While a grid is being built, `entry` is the bucket.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GridPlace {
    entry: u32,
    corner: [f32; 2],
}

impl Grid {
    /// `boxes` and `places` have an item for each slot.
    pub fn build(&mut self, bodies: &[u32], boxes: &[Aabb], places: &mut [GridPlace]) {
        let (count, places) = (bodies.len(), &mut places[..boxes.len()]);
        let level_of = self.make_levels(bodies, boxes);
        self.vacancies = 0;
        let [total, _] = self.levels.iter_mut().fold([0; 2], |[bucket, entry], level| {
            (level.first_bucket, level.first_entry) = (bucket, entry);
            [bucket + level.buckets, entry + level.count]
        });
        self.starts.clear();
        self.starts.resize(total as usize + 2, 0);
        let (starts, levels) = (self.starts.as_mut_slice(), self.levels.as_slice());
        for &body in bodies {
            let aabb = &boxes[body as usize];
            let bucket = match levels {
                [only] => only.bucket(aabb),
                _ => levels[usize::from(level_of[class(aabb.size())])].bucket(aabb),
            };
            places[body as usize] = GridPlace { entry: bucket, corner: aabb.min };
        }
        // In one loop, each box would wait for the count before it.
        bodies.iter().for_each(|&body| starts[places[body as usize].entry as usize + 2] += 1);
        crate::base::math::prefix_sum(starts);
        self.bodies.resize(count, 0);
        self.sides.resize(count + LANES, [0.0; 4]);
        let (sides, sorted) = (&mut self.sides[..count], &mut self.bodies[..count]);
        for &body in bodies {
            let place = &mut places[body as usize];
            let next = &mut starts[place.entry as usize + 1];
            place.entry = std::mem::replace(next, *next + 1);
            sorted[place.entry as usize] = body;
        }
        // Scattered reads overlap better than scattered writes.
        sides.iter_mut().zip(&*sorted).for_each(|(sides, &body)| *sides = boxes[body as usize].sides());
    }

    /// Changes a body's box where it is stored. Returns false if it is not in this grid, or has gone too far.
    #[inline]
    pub fn amend(&mut self, body: u32, place: GridPlace, aabb: &Aabb) -> bool {
        let entry = place.entry as usize;
        let level = self.levels.iter_mut().rfind(|level| level.first_entry <= place.entry);
        if self.bodies.get(entry) != Some(&body)
            || !level.is_some_and(|level| level.admit(place.corner, aabb))
        {
            return false;
        }
        self.sides[entry] = aabb.sides();
        true
    }

    /// Leaves a body's entry with a box that overlaps nothing. Does nothing if it is not in this grid.
    #[inline]
    pub fn remove(&mut self, body: u32, place: GridPlace) {
        let entry = place.entry as usize;
        if self.bodies.get(entry) == Some(&body) {
            (self.bodies[entry], self.sides[entry]) = (VACANT, Aabb::EMPTY.sides());
            self.vacancies += 1;
        }
    }

    pub fn members(&self) -> impl Iterator<Item = u32> {
        self.bodies.iter().copied().filter(|&body| body != VACANT)
    }

    /// Returns the level of each size class.
    fn make_levels(&mut self, bodies: &[u32], boxes: &[Aabb]) -> [u8; CLASSES] {
        self.levels.clear();
        let (mut level_of, mut summary) = ([0; CLASSES], SizeSummary::EMPTY);
        bodies.iter().for_each(|&body| summary.add(&SizeSummary::of(&boxes[body as usize])));
        if bodies.len() > FEW && !summary.is_uniform() {
            let mut classes = [SizeSummary::EMPTY; CLASSES];
            for aabb in bodies.iter().map(|&body| &boxes[body as usize]) {
                classes[class(aabb.size())].add(&SizeSummary::of(aabb));
            }
            summary = SizeSummary::EMPTY;
            let mut first = 0;
            for (class, next) in classes.iter().enumerate().filter(|(_, next)| next.count > 0) {
                // A level takes the next class too, unless a few large boxes would widen the cells of many.
                let joins = (summary.count + next.count) as usize <= FEW
                    || (class == first + 1 && 8 * next.count >= summary.count);
                if summary.count > 0 && !joins {
                    self.levels.push(Level::new(std::mem::replace(&mut summary, SizeSummary::EMPTY)));
                }
                first = if summary.count == 0 { class } else { first };
                summary.add(next);
                level_of[class] = self.levels.len() as u8;
            }
        }
        if summary.count > 0 {
            self.levels.push(Level::new(summary));
        }
        level_of
    }

    /// About how large most of its boxes are, in px.
    pub fn usual_size(&self) -> f32 {
        let fullest = self.levels.iter().max_by_key(|level| level.count);
        fullest.map_or(1.0, |level| min(max(level.largest[0], level.largest[1]), LARGEST_USUAL_SIZE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::step::broad_phase::Found;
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
            grid.build(&bodies, &boxes, &mut vec![GridPlace::default(); boxes.len()]);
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

        #[test]
        fn finds_boxes_that_have_moved_in_place(
            mut boxes in boxes(),
            moves in prop::collection::vec((0..200_usize, -9.0_f32..9.0, -9.0_f32..9.0, 0.0_f32..3.0), 0..400),
        ) {
            let (mut grid, mut found, simd) = (Grid::default(), Found::default(), fearless_simd::Level::new());
            let (bodies, mut places) = (Vec::from_iter(0..boxes.len() as u32), vec![GridPlace::default(); boxes.len()]);
            grid.build(&bodies, &boxes, &mut places);
            for (body, x, y, margin) in moves.into_iter().filter(|each| each.0 < bodies.len()) {
                let shift = |[left, top]: [f32; 2]| [left + x, top + y];
                let moved = Aabb { min: shift(boxes[body].min), max: shift(boxes[body].max) }.grow(margin);
                if grid.amend(body as u32, places[body], &moved) {
                    boxes[body] = moved;
                }
            }
            for aabb in &boxes {
                found.bodies.clear();
                grid.query(simd, aabb, &mut found);
                let mut answer = found.bodies().to_vec();
                answer.sort_unstable();
                let near = bodies.iter().copied().filter(|&b| boxes[b as usize].overlaps(aabb));
                prop_assert_eq!(answer, near.collect::<Vec<_>>());
            }
        }
    }
}
