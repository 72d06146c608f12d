//! The impacts that lie ahead, in time order.

use crate::contact::Key;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// An impact that lies ahead; or, with the same body twice, the end of a stretch of its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Appointment {
    /// The bits of a time that is not negative, which sort as it does.
    pub time: u64,
    pub key: Key,
    pub stamps: [u32; 2],
}

/// The earliest is the greatest, and so the first out of the heap.
impl Ord for Appointment {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other
            .time
            .cmp(&self.time)
            .then_with(|| (other.key.rank(), other.stamps).cmp(&(self.key.rank(), self.stamps)))
    }
}

impl PartialOrd for Appointment {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap asks only this. Times seldom tie, so its one branch is easy to guess.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        if self.time == other.time { self.cmp(other).is_le() } else { self.time > other.time }
    }
}

#[derive(Debug, Default)]
pub(super) struct Agenda {
    /// Those that have been made since the last was taken.
    pub fresh: Vec<Appointment>,
    /// Those that the step began with, latest first. Most are here, where it is known which come next.
    sorted: Vec<Appointment>,
    later: BinaryHeap<Appointment>,
    /// For sorting: where each span of time starts.
    starts: Vec<u32>,
}

impl Agenda {
    pub fn reserve(&mut self, count: usize) {
        reserve!(count; self.fresh, self.sorted, self.later, self.starts);
    }

    /// Sorts the fresh ones, if there are enough to gain by that.
    pub fn sort(&mut self, duration: f64) {
        let Self { fresh, sorted, starts, .. } = self;
        let count = fresh.len();
        if count < 64 || cfg!(target_family = "wasm") {
            return;
        }
        let scale = (count - 1) as f64 / duration;
        let span =
            |each: &Appointment| (count - 1).saturating_sub((f64::from_bits(each.time) * scale) as usize);
        starts.clear();
        starts.resize(count + 1, 0);
        fresh.iter().for_each(|each| starts[span(each) + 1] += 1);
        crate::sort::accumulate(starts);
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

    /// Takes the earliest, and says whether it was one of the sorted.
    #[inline]
    pub fn next(&mut self) -> Option<(Appointment, bool)> {
        self.fresh.drain(..).for_each(|each| self.later.push(each));
        let later = self.later.peek();
        match self.sorted.pop_if(|first| later.is_none_or(|later| later <= first)) {
            Some(first) => Some((first, true)),
            None => Some((self.later.pop()?, false)),
        }
    }

    /// The bodies of those at the top of the heap, which include its earliest two.
    #[inline(always)]
    pub fn soon_later(&self) -> impl Iterator<Item = [u32; 2]> {
        self.later.iter().take(3).map(|each| each.key.bodies)
    }

    /// The bodies of the sorted one that comes after so many others.
    #[inline(always)]
    pub fn coming(&self, after: usize) -> Option<[u32; 2]> {
        Some(self.sorted.iter().nth_back(after)?.key.bodies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn appointments() -> impl Strategy<Value = Vec<Appointment>> {
        let time = prop_oneof![0.0..1.0, Just(0.0), Just(0.5), Just(1.0_f64)];
        let each = (time, 0..9_u32).prop_map(|(time, body): (f64, _)| Appointment {
            time: time.to_bits(),
            key: Key { bodies: [body, 9], pieces: [0; 2] },
            stamps: [0; 2],
        });
        prop::collection::vec(each, 0..200)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn gives_them_in_the_order_of_one_heap(first in appointments(), mut later in appointments()) {
            let (mut heap, mut agenda) = (BinaryHeap::from(first.clone()), Agenda { fresh: first, ..Agenda::default() });
            agenda.sort(1.0);
            while let Some(expected) = heap.pop() {
                prop_assert_eq!(agenda.next().map(|next| next.0), Some(expected));
                agenda.fresh.extend(later.pop().inspect(|&each| heap.push(each)));
            }
            prop_assert_eq!(agenda.next(), None);
        }
    }
}
