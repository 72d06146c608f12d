//! A library's LZMA decoder, as a WebAssembly module that `web/src/wasm/unpack.ts` uses once and drops.
//!
//! LZMA saves 22 kB of download over Zstandard, counting this module, and compiled it is as quick as a
//! Zstandard decoder in JavaScript. Without `std`, the module is little over half the size.

#![cfg(target_family = "wasm")]
#![no_std]
#![allow(unsafe_code, reason = "JavaScript passes addresses")]

extern crate alloc;

use core::slice;

use lzma_rust2::{LzmaReader, Read};

#[global_allocator]
static ALLOCATOR: lol_alloc::LeakingPageAllocator = lol_alloc::LeakingPageAllocator;

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    alloc::vec![0; length].leak().as_mut_ptr()
}

/// Unpacks a `.lzma` file, and traps if it is damaged. `from` holds `known` bytes of preset dictionary and then the
/// `packed` bytes of the file. Each address is from its own [`reserve`].
#[unsafe(no_mangle)]
unsafe extern "C" fn unpack(from: *const u8, known: usize, packed: usize, to: *mut u8, unpacked: usize) {
    let (from, to) =
        unsafe { (slice::from_raw_parts(from, known + packed), slice::from_raw_parts_mut(to, unpacked)) };
    let (dictionary, file) = from.split_at(known);
    let reader = LzmaReader::new_mem_limit(file, u32::MAX, Some(dictionary));
    if reader.and_then(|mut reader| reader.read_exact(to)).is_err() {
        core::arch::wasm32::unreachable()
    }
}
