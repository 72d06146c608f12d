//! The allocator, and a reserve that lets the other worlds go on when one call has used up the memory.

#![allow(unsafe_code, reason = "an allocator can't be written without it")]

use std::cell::{Cell, RefCell};

const MIB: usize = 1 << 20;

thread_local! {
    static HAS_RUN_OUT: Cell<bool> = const { Cell::new(false) };
    /// Never written to, so it costs addresses and not pages. One block, so that it doesn't break up the rest.
    static RESERVE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Call it before building a world from `input`. It traps, as the building would, if there is clearly no room.
///
/// A world that is left half built is never freed, and its pieces, in the last small gaps, break up the memory.
pub fn make_room(input: &[u8]) {
    fill_reserve();
    let likely = input.len().saturating_mul(6).saturating_add(MIB);
    let room = Vec::<u8>::with_capacity(likely.min(RESERVE.with_borrow(Vec::capacity) / 2));
    // Unseen, the allocation would be optimised away.
    std::hint::black_box(room);
}

/// Sets aside 4 MiB and a sixteenth of the memory, unless that would take most of what is left.
fn fill_reserve() {
    let wanted = (4 + memory_size() / 16 / MIB) * MIB;
    let mut larger = Vec::new();
    if RESERVE.with_borrow(Vec::capacity) < wanted && larger.try_reserve_exact(2 * wanted).is_ok() {
        larger.shrink_to(wanted);
        RESERVE.set(larger);
    }
    HAS_RUN_OUT.set(false);
}

/// Whether an allocation has failed since the last call. If so, frees half the reserve, and keeps half for next time.
pub fn recover() -> bool {
    let has_run_out = HAS_RUN_OUT.take();
    if has_run_out {
        RESERVE.with_borrow_mut(|reserve| reserve.shrink_to(reserve.capacity() / 2));
    }
    has_run_out
}

fn memory_size() -> usize {
    #[cfg(target_family = "wasm")]
    return std::arch::wasm32::memory_size::<0>().saturating_mul(1 << 16);
    #[cfg(not(target_family = "wasm"))]
    0
}

/// Rust meets a failed allocation with a bare trap, so the allocator itself must note the cause.
#[cfg(target_family = "wasm")]
mod allocator {
    use std::alloc::{GlobalAlloc, Layout};

    #[global_allocator]
    static ALLOCATOR: Noting = Noting(talc::wasm::new_wasm_dynamic_allocator());

    struct Noting(talc::wasm::WasmDynamicTalc);

    fn noted(block: *mut u8) -> *mut u8 {
        if block.is_null() {
            super::HAS_RUN_OUT.set(true);
        }
        block
    }

    // SAFETY: every call is passed on as it is.
    unsafe impl GlobalAlloc for Noting {
        #[inline(never)]
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            noted(unsafe { self.0.alloc(layout) })
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            noted(unsafe { self.0.realloc(block, layout, size) })
        }

        #[inline(never)]
        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            unsafe { self.0.dealloc(block, layout) }
        }
    }
}
