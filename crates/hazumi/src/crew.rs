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
mod threads {
    use super::Crew;
    use crate::{Error, Result, World, limits};
    use std::sync::{Arc, Mutex};

    /// A thread that is held up leaves its share of the parts to the others.
    const PARTS_PER_THREAD: usize = 4;
    /// A world with fewer awake bodies is stepped on the caller's thread.
    const FEWEST_BODIES: usize = 4096;

    impl Crew {
        /// How many of `count` items make a part, if they are worth sharing out.
        pub fn part_size(&self, count: usize, least: usize) -> Option<usize> {
            let pool = self.pool.as_ref().filter(|_| count >= 2 * least)?;
            pool.current_thread_index()?;
            Some(count.div_ceil((count / least).min(PARTS_PER_THREAD * pool.current_num_threads())))
        }

        /// How many threads this step has.
        pub fn threads(&self) -> usize {
            let pool = self.pool.as_ref().filter(|pool| pool.current_thread_index().is_some());
            pool.map_or(1, |pool| pool.current_num_threads())
        }

        /// Does every job, on whichever thread is free.
        pub fn run<T>(&self, jobs: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
            let jobs = Mutex::new(jobs);
            let next = || jobs.lock().ok()?.next();
            fan_out(rayon_core::current_num_threads(), &|| std::iter::from_fn(next).for_each(&work));
        }
    }

    /// Joins allocate nothing, unlike spawns.
    fn fan_out(threads: usize, work: &(dyn Fn() + Sync)) {
        if threads < 2 {
            return work();
        }
        rayon_core::join(|| fan_out(threads / 2, work), || fan_out(threads - threads / 2, work));
    }

    impl World {
        /// Shares each step of a large world among this many threads, which its clones use too. The default is 1, and
        /// every number gives the same bits. Needs the `threads` feature.
        pub fn set_threads(&mut self, threads: usize) -> Result<()> {
            crate::check::range("threads", threads as f64, 1.0, limits::THREADS as f64)?;
            let pool =
                (threads > 1).then(|| rayon_core::ThreadPoolBuilder::new().num_threads(threads).build());
            let refuse = |error| Error::invalid("threads", format!("could not be started: {error}"));
            self.crew.pool = pool.transpose().map_err(refuse)?.map(Arc::new);
            Ok(())
        }

        /// Runs `work` where it can share itself out, if the world is large enough to gain by that.
        pub(crate) fn with_crew(&mut self, work: impl FnOnce(&mut Self) + Send) {
            match self.crew.pool.clone().filter(|_| self.bodies.awake.len() >= FEWEST_BODIES) {
                Some(pool) => pool.install(|| work(self)),
                None => work(self),
            }
        }
    }
}

#[cfg(not(feature = "threads"))]
impl Crew {
    #[inline]
    pub fn threads(&self) -> usize {
        1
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
