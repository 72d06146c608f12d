//! Who does a step's work: how many threads, and which instruction set. Neither changes a result.

use crate::cache;
use fearless_simd::Level;

/// The best instruction set that this machine has, unless a test chooses another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions(pub Level);

impl Default for Instructions {
    fn default() -> Self {
        Self(Level::new())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Crew {
    pub simd: Instructions,
    #[cfg(feature = "threads")]
    pool: Option<std::sync::Arc<rayon_core::ThreadPool>>,
}

/// What a pass over the awake bodies leaves to be done on one thread.
#[derive(Debug, Default)]
#[cfg_attr(feature = "threads", repr(align(128)))]
pub(crate) struct Leftovers {
    /// Bodies that need more than their own state.
    pub special: Vec<u32>,
    /// Bodies whose new paths have left their loose boxes.
    pub escaped: crate::neighbours::Sieve<u32>,
}

impl Crew {
    /// Calls `work` on parts of a slice. No part is cut below `least` items.
    #[inline]
    pub fn share<T: Send>(&self, items: &mut [T], least: usize, work: impl Fn(&mut [T]) + Sync) {
        #[cfg(feature = "threads")]
        if let Some(size) = self.part_size(items.len(), least) {
            return self.run(items.chunks_mut(size), work);
        }
        let _ = least;
        work(items);
    }

    /// Calls `work` on each of some bodies, with its own items of two lists that have one for each slot.
    /// `reads_all` says that it will use nearly all of those items.
    #[inline]
    pub fn share_bodies<A: Send, B: Send>(
        &self,
        bodies: &[u32],
        (first, second): (&mut [A], &mut [B]),
        reads_all: bool,
        leftovers: &mut Vec<Leftovers>,
        work: impl Fn(u32, &mut A, &mut B, &mut Leftovers) + Copy + Sync,
    ) {
        let fetches = reads_all && cache::is_outgrown(bodies.len());
        let part = |bodies: &[u32], start: usize, first: &mut [A], second: &mut [B], left: &mut Leftovers| {
            // Plain arithmetic takes fewer instructions in the newer sets too.
            fearless_simd::dispatch!(self.simd.0, _simd => {
                // Copies can stay in registers, where what is borrowed is read again after every write.
                let (work, start, fetches, second) = (work, start, fetches, &mut second[..first.len()]);
                let first = &mut *first;
                for &body in bodies {
                    let index = body as usize - start;
                    if fetches {
                        cache::fetch_whole(first, index + cache::AHEAD);
                        cache::fetch(second, index + cache::AHEAD);
                    }
                    work(body, &mut first[index], &mut second[index], left);
                }
            });
        };
        leftovers.resize_with(leftovers.len().max(1), Leftovers::default);
        for left in leftovers.iter_mut() {
            left.special.clear();
            left.escaped.clear();
        }
        #[cfg(feature = "threads")]
        if let Some(size) = self.part_size(bodies.len(), 1024).filter(|_| bodies.is_sorted()) {
            leftovers.resize_with(leftovers.len().max(bodies.len().div_ceil(size)), Leftovers::default);
            let (mut start, mut first, mut second) = (0, first, second);
            let parts = bodies.chunks(size).zip(leftovers).filter_map(|(bodies, left)| {
                let count = *bodies.last()? as usize + 1 - start;
                let from = start;
                start += count;
                Some((bodies, from, first.split_off_mut(..count)?, second.split_off_mut(..count)?, left))
            });
            return self
                .run(parts, |(bodies, start, first, second, left)| part(bodies, start, first, second, left));
        }
        part(bodies, 0, first, second, &mut leftovers[0]);
    }
}

#[cfg(feature = "threads")]
mod threads;
#[cfg(feature = "threads")]
mod turns;
#[cfg(feature = "threads")]
pub(crate) use turns::Turns;

#[cfg(not(feature = "threads"))]
impl Crew {
    #[inline]
    pub fn threads(&self) -> usize {
        1
    }

    #[inline]
    pub fn run<T>(&self, jobs: impl Iterator<Item = T>, work: impl Fn(T)) {
        jobs.for_each(work);
    }
}

#[cfg(not(feature = "threads"))]
impl crate::World {
    #[inline]
    pub(crate) fn with_crew(&mut self, work: impl FnOnce(&mut Self)) {
        work(self);
    }
}

#[cfg(test)]
mod tests;
