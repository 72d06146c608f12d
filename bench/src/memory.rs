//! An allocator that counts. The `unsafe` only hands each call on to the system's allocator, unchanged.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static CALLS: AtomicUsize = AtomicUsize::new(0);
static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn record(freed: usize, taken: usize) {
    CALLS.fetch_add(1, Relaxed);
    HELD.fetch_sub(freed, Relaxed);
    PEAK.fetch_max(HELD.fetch_add(taken, Relaxed) + taken, Relaxed);
}

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(layout.size(), size);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub struct Usage {
    pub allocations: usize,
    /// The most that was held at once, beyond what was held before.
    pub peak_bytes: usize,
}

pub fn watch<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    let (calls, held) = (CALLS.load(Relaxed), HELD.load(Relaxed));
    PEAK.store(held, Relaxed);
    let result = work();
    (result, Usage { allocations: CALLS.load(Relaxed) - calls, peak_bytes: PEAK.load(Relaxed) - held })
}
