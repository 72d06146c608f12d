//! The allocator, and a reserve that lets the other worlds go on when one call has used up the memory.

#![allow(unsafe_code, reason = "an allocator can't be written without it")]

use std::cell::{Cell, RefCell};

const BLOCK: usize = 1 << 20;

thread_local! {
    static HAS_RUN_OUT: Cell<bool> = const { Cell::new(false) };
    /// Never written to, so it costs addresses and not pages.
    static RESERVE: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// Sets aside 4 MiB and a sixteenth of the memory, unless that would take most of what is left.
pub fn fill_reserve() {
    let block = |_| {
        let mut block = Vec::new();
        block.try_reserve_exact(BLOCK).ok().map(|()| block)
    };
    // Taken out meanwhile, as a trap would leave it borrowed.
    let mut reserve = RESERVE.take();
    let missing = (4 + memory_size() / 16 / BLOCK).saturating_sub(reserve.len());
    let twice_over: Option<Vec<Vec<u8>>> = (0..2 * missing).map(block).collect();
    reserve.extend(twice_over.into_iter().flatten().take(missing));
    RESERVE.set(reserve);
    HAS_RUN_OUT.set(false);
}

/// Whether an allocation has failed since the last call. If so, frees half the reserve, and keeps half for next time.
pub fn recover() -> bool {
    let has_run_out = HAS_RUN_OUT.take();
    if has_run_out {
        RESERVE.with_borrow_mut(|reserve| reserve.truncate(reserve.len() / 2));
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
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            noted(unsafe { self.0.alloc(layout) })
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            noted(unsafe { self.0.realloc(block, layout, size) })
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            unsafe { self.0.dealloc(block, layout) }
        }
    }
}
