//! Clearing up after a trap, which `traps.ts` catches.
//!
//! A trap unwinds nothing, so the cell that wasm-bindgen keeps a [`Core`] in stays borrowed for good. The
//! only way left to the core is by its address.

#![allow(unsafe_code, reason = "the core must be reached past a borrow that never ends")]

use std::cell::Cell;

use wasm_bindgen::prelude::*;

use crate::{Core, memory};

thread_local! {
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

#[wasm_bindgen(start)]
fn note_panics() {
    std::panic::set_hook(Box::new(|panic| LAST_PANIC.set(Some(panic.to_string()))));
}

/// The build sends every failed bounds check here: see `share_bounds_failures` in `xtask`.
#[unsafe(no_mangle)]
extern "C" fn out_of_bounds() -> ! {
    panic!("index out of bounds")
}

/// Whether the last trap was for lack of memory. If so, some has now been freed.
#[wasm_bindgen(js_name = recoverMemory)]
pub fn recover_memory() -> bool {
    memory::recover()
}

/// The message of the panic behind the last trap, if there was one.
#[wasm_bindgen(js_name = takePanic)]
pub fn take_panic() -> Option<String> {
    LAST_PANIC.take()
}

/// Moves a core that was only being read into a new cell.
///
/// # Safety
/// `address` is from [`Core::address`]. Unless this call traps, the old cell is never used or freed again.
#[wasm_bindgen]
pub unsafe fn salvage(address: usize) -> Core {
    unsafe { std::ptr::with_exposed_provenance::<Core>(address).read() }
}

/// Frees all that a core holds.
///
/// # Safety
/// As for [`salvage`].
#[wasm_bindgen]
pub unsafe fn discard(address: usize) {
    unsafe { std::ptr::with_exposed_provenance_mut::<Core>(address).drop_in_place() }
}

#[wasm_bindgen]
impl Core {
    pub fn address(&self) -> usize {
        std::ptr::from_ref(self).expose_provenance()
    }
}
