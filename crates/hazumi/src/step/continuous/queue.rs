//! The impact queue: predicted times of impact, earliest first. Ties go by key, so the order is deterministic.

use crate::model::contact::ContactKey;
use std::cmp::Ordering;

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
