//! Shares work among the threads of a pool.

use super::Crew;
use crate::{Error, Result, World, limits};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// A thread that is held up leaves its share of the parts to the others.
const PARTS_PER_THREAD: usize = 12;
/// Jobs are handed out this many at a time.
const MOST_JOBS: usize = 64;
/// How many times a thread that is out of jobs yields to those that are not, before it may sleep.
const PATIENCE: usize = 1000;
/// A world with fewer awake bodies is stepped on the caller's thread.
const FEWEST_BODIES: usize = 4096;
/// So is one with fewer of those, contacts and springs in all: waking threads would cost about as much as they save.
const FEWEST_ITEMS: usize = 24_000;

impl Crew {
    /// How many of `count` items make a part, if they are worth sharing out.
    pub fn part_size(&self, count: usize, least: usize) -> Option<usize> {
        let threads = (count >= 2 * least).then(|| self.threads()).filter(|&threads| threads > 1)?;
        Some(count.div_ceil((count / least).min(PARTS_PER_THREAD * threads)))
    }

    /// How many threads this step has.
    pub fn threads(&self) -> usize {
        let pool = self.pool.as_ref().filter(|pool| pool.current_thread_index().is_some());
        pool.map_or(1, |pool| pool.current_num_threads())
    }

    /// Does every job. Each thread starts at its own place among them, so that it finds much of their data in its cache
    /// from the last time.
    pub fn run<T: Send>(&self, mut jobs: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        let threads = self.threads();
        if threads == 1 {
            return jobs.for_each(work);
        }
        loop {
            let waiting: [Option<T>; MOST_JOBS] = std::array::from_fn(|_| jobs.next());
            let count = waiting.iter().flatten().count();
            let (waiting, busy) = (Mutex::new(waiting), AtomicUsize::new(0));
            fan_out(threads.min(count), &|| {
                let thread = rayon_core::current_thread_index().unwrap_or(0);
                let next = || take_job(&mut waiting.lock().ok()?[..count], thread, threads);
                busy.fetch_add(1, Relaxed);
                std::iter::from_fn(next).for_each(&work);
                busy.fetch_sub(1, Relaxed);
                // More jobs often follow at once, and a thread that had gone to sleep would be late for them.
                (0..PATIENCE).take_while(|_| busy.load(Relaxed) > 0).for_each(|_| std::thread::yield_now());
            });
            if count < MOST_JOBS {
                return;
            }
        }
    }
}

/// The waiting job that is nearest to a thread's home, which for the first and last threads is at an end.
fn take_job<T>(jobs: &mut [Option<T>], thread: usize, threads: usize) -> Option<T> {
    let home = thread * jobs.len() / (threads - 1).max(1);
    let waiting = jobs.iter_mut().enumerate().filter(|(_, job)| job.is_some());
    waiting.min_by_key(|(index, _)| index.abs_diff(home))?.1.take()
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
    ///
    /// It fails, and keeps the threads that it had, if the number is not from 1 to 256 or they can't be started.
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        crate::check::range("threads", threads as f64, 1.0, limits::THREADS as f64)?;
        let pool = (threads > 1).then(|| rayon_core::ThreadPoolBuilder::new().num_threads(threads).build());
        let refuse = |error| Error::invalid("threads", format!("could not be started: {error}"));
        self.crew.pool = pool.transpose().map_err(refuse)?.map(Arc::new);
        Ok(())
    }

    pub(super) fn is_worth_sharing(&self) -> bool {
        let bodies = self.bodies.awake.len();
        bodies >= FEWEST_BODIES
            && bodies + self.contacts.current.len() + self.springs.slots.len() >= FEWEST_ITEMS
    }

    /// Runs `work` where it can share itself out, if the world is large enough to gain by that.
    pub(crate) fn with_crew(&mut self, work: impl FnOnce(&mut Self) + Send) {
        match self.crew.pool.as_ref().filter(|_| self.is_worth_sharing()).cloned() {
            Some(pool) => pool.install(|| work(self)),
            None => work(self),
        }
    }
}
