//! The impact queue: predicted times of impact, earliest first. Ties go by key, so the order is deterministic.

use crate::model::contact::ContactKey;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// A predicted impact. With the same body twice, it is the time at which that body's path must be planned again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Impact {
    /// Seconds into the step, as `f64::to_bits`. The time is never negative, so its bits sort as it does.
    pub time: u64,
    pub key: ContactKey,
    /// Each body's `Budget::stamp` at the prediction. If either has changed since, the impact is stale and is
    /// skipped.
    pub stamps: [u32; 2],
}

/// The earliest is the greatest, and so the first out of the heap.
impl Ord for Impact {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other
            .time
            .cmp(&self.time)
            .then_with(|| (other.key.rank(), other.stamps).cmp(&(self.key.rank(), self.stamps)))
    }
}

impl PartialOrd for Impact {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap calls only this. Times seldom tie, so its one branch is well predicted.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        if self.time == other.time { self.cmp(other).is_le() } else { self.time > other.time }
    }
}

#[derive(Debug, Default)]
pub(super) struct ImpactQueue {
    /// Impacts predicted since the last was taken, in no order.
    pub fresh: Vec<Impact>,
    /// Impacts that the step began with, latest first. Most are here, where taking one costs less than from a heap.
    sorted: Vec<Impact>,
    /// All the others.
    later: BinaryHeap<Impact>,
    /// For the bucket sort: where each span of time starts in `sorted`.
    starts: Vec<u32>,
}

impl ImpactQueue {
    /// Bucket sorts `fresh` into `sorted` by time, if there are enough to gain by that.
    pub fn sort(&mut self, duration: f64) {
        let Self { fresh, sorted, starts, .. } = self;
        let count = fresh.len();
        if count < 64 {
            return;
        }
        let scale = (count - 1) as f64 / duration;
        let span = |each: &Impact| (count - 1).saturating_sub((f64::from_bits(each.time) * scale) as usize);
        starts.clear();
        starts.resize(count + 1, 0);
        fresh.iter().for_each(|each| starts[span(each) + 1] += 1);
        crate::base::math::prefix_sum(starts);
        sorted.clone_from(fresh);
        for each in fresh.drain(..) {
            let next = &mut starts[span(&each)];
            sorted[std::mem::replace(next, *next + 1) as usize] = each;
        }
        let mut start = 0;
        for &end in &starts[..count] {
            sorted[std::mem::replace(&mut start, end as usize)..end as usize].sort_unstable();
        }
    }

    /// Takes the earliest.
    #[inline]
    pub fn next(&mut self) -> Option<Impact> {
        self.fresh.drain(..).for_each(|each| self.later.push(each));
        let later = self.later.peek();
        self.sorted.pop_if(|first| later.is_none_or(|later| later <= first)).or_else(|| self.later.pop())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn impacts() -> impl Strategy<Value = Vec<Impact>> {
        let time = prop_oneof![0.0..1.0, Just(0.0), Just(0.5), Just(1.0_f64)];
        let each = (time, 0..9_u32).prop_map(|(time, body): (f64, _)| Impact {
            time: time.to_bits(),
            key: ContactKey { bodies: [body, 9], pieces: [0; 2] },
            stamps: [0; 2],
        });
        prop::collection::vec(each, 0..200)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn gives_them_in_the_order_of_one_heap(first in impacts(), mut later in impacts()) {
            let (mut heap, mut queue) = (BinaryHeap::from(first.clone()), ImpactQueue { fresh: first, ..ImpactQueue::default() });
            queue.sort(1.0);
            while let Some(expected) = heap.pop() {
                prop_assert_eq!(queue.next(), Some(expected));
                queue.fresh.extend(later.pop().inspect(|&each| heap.push(each)));
            }
            prop_assert_eq!(queue.next(), None);
        }
    }
}
