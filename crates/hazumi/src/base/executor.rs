//! A parallel-for, and the instruction set that kernels use. Neither changes a result: jobs never depend on each other.

use fearless_simd::Level;

/// A thread that is held up leaves its share of the chunks to the others.
const CHUNKS_PER_THREAD: usize = 4;
/// With fewer bodies in a chunk, handing it out costs more than it saves.
const FEWEST_BODIES_IN_A_CHUNK: usize = 1024;

/// The best instruction set that this machine has, unless a test chooses another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions(pub Level);

impl Default for Instructions {
    fn default() -> Self {
        Self(Level::new())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Executor {
    pub simd: Instructions,
    #[cfg(feature = "threads")]
    pub pool: Option<std::sync::Arc<rayon_core::ThreadPool>>,
}

impl Executor {
    /// Runs `work`, whose loops are shared among the pool's threads if `is_parallel`.
    pub fn enter(&self, is_parallel: bool, work: impl FnOnce() + Send) {
        #[cfg(feature = "threads")]
        if let Some(pool) = self.pool.as_ref().filter(|_| is_parallel) {
            return pool.install(work);
        }
        let _ = is_parallel;
        work();
    }

    #[inline]
    fn threads(&self) -> usize {
        #[cfg(feature = "threads")]
        if let Some(pool) = self.pool.as_ref().filter(|pool| pool.current_thread_index().is_some()) {
            return pool.current_num_threads();
        }
        1
    }

    /// How many of `count` items make a chunk: at least `least`, and all of them on one thread.
    #[inline]
    pub fn chunk_size(&self, count: usize, least: usize) -> usize {
        match self.threads() {
            1 => count.max(1),
            threads => count.div_ceil((count / least).clamp(1, CHUNKS_PER_THREAD * threads)).max(1),
        }
    }

    /// Does every job, in no set order.
    #[inline]
    pub fn for_each<T: Send>(&self, jobs: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        #[cfg(feature = "threads")]
        if self.threads() > 1 {
            let work = &work;
            return rayon_core::in_place_scope(|scope| jobs.for_each(|job| scope.spawn(move |_| work(job))));
        }
        jobs.for_each(work);
    }

    /// Calls `work` on chunks of a slice, none shorter than `least`.
    #[inline]
    pub fn for_each_chunk<T: Send>(&self, items: &mut [T], least: usize, work: impl Fn(&mut [T]) + Sync) {
        match self.chunk_size(items.len(), least) {
            size if size >= items.len() => work(items),
            size => self.for_each(items.chunks_mut(size), work),
        }
    }

    /// Calls `work` on each of some bodies, with its own items of two lists that have one for each slot.
    #[inline]
    pub fn for_each_body<A: Send, B: Send>(
        &self,
        bodies: &[u32],
        (mut first, mut second): (&mut [A], &mut [B]),
        work: impl Fn(u32, &mut A, &mut B) + Copy + Sync,
    ) {
        let chunk = |(bodies, start, first, second): (&[u32], usize, &mut [A], &mut [B])| {
            // Scalar arithmetic takes fewer instructions in the newer sets too.
            super::simd::dispatch!(self.simd.0, _simd => {
                // Copies can stay in registers, where what is borrowed is read again after every write.
                let (work, start, second) = (work, start, &mut second[..first.len()]);
                let first = &mut *first;
                for &body in bodies {
                    work(body, &mut first[body as usize - start], &mut second[body as usize - start]);
                }
            });
        };
        let size = self.chunk_size(bodies.len(), FEWEST_BODIES_IN_A_CHUNK);
        if size >= bodies.len() || !bodies.is_sorted() {
            return chunk((bodies, 0, first, second));
        }
        let mut end = 0;
        let chunks = bodies.chunks(size).filter_map(|bodies| {
            let start = std::mem::replace(&mut end, *bodies.last()? as usize + 1);
            Some((bodies, start, first.split_off_mut(..end - start)?, second.split_off_mut(..end - start)?))
        });
        self.for_each(chunks, chunk);
    }
}
