//! The counting allocator: it adds up the bytes that each thread allocates and frees.
//!
//! A run never leaves its thread, so the counts need no atomics, and runs on other threads do not
//! disturb them. Nothing is refused here: [`memory`](super::memory) compares the counts with a limit.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

/// About what an allocator spends on a block's header and padding.
const BLOCK_OVERHEAD: usize = 16;

thread_local! {
    static ALLOCATED: Cell<i64> = const { Cell::new(0) };
    static FREED: Cell<i64> = const { Cell::new(0) };
}

#[cfg(not(feature = "own-allocator"))]
#[global_allocator]
static ALLOCATOR: CountingAllocator<std::alloc::System> = CountingAllocator(std::alloc::System);

/// Wraps an allocator so that pz can hold scripts to their memory limit.
///
/// pz installs one around the system's allocator. A program that has a `#[global_allocator]` of its
/// own turns on the feature `own-allocator` and wraps it, as in `CountingAllocator(Jemalloc)`.
#[derive(Debug)]
pub struct CountingAllocator<A>(pub A);

// `GlobalAlloc` is an unsafe trait, so no allocator can be written in safe code, and only an allocator
// sees every byte. Counting adds under 1 ns to the 6 ns that glibc takes to allocate and free a block.
//
// SAFETY: every call goes to the inner allocator unchanged. The counters have constant initialisers
// and no destructors, so using them neither allocates nor panics.
unsafe impl<A: GlobalAlloc> GlobalAlloc for CountingAllocator<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { self.0.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { self.0.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count_freed(layout.size());
        unsafe { self.0.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let moved = counted(unsafe { self.0.realloc(block, layout, size) }, size);
        if !moved.is_null() {
            count_freed(layout.size());
        }
        moved
    }
}

#[inline(always)]
fn counted(block: *mut u8, size: usize) -> *mut u8 {
    if !block.is_null() {
        adopt(size);
    }
    block
}

/// Counts a block as allocated on this thread, which will free it.
#[inline(always)]
pub(crate) fn adopt(size: usize) {
    ALLOCATED.set(ALLOCATED.get().wrapping_add((size + BLOCK_OVERHEAD) as i64));
}

#[inline(always)]
fn count_freed(size: usize) {
    FREED.set(FREED.get().wrapping_add((size + BLOCK_OVERHEAD) as i64));
}

/// All the bytes that this thread has ever allocated.
#[inline(always)]
pub(super) fn allocated() -> i64 {
    ALLOCATED.get()
}

/// The bytes that this thread holds. Only differences matter: a thread may free another's blocks.
#[inline(always)]
pub(crate) fn held() -> i64 {
    ALLOCATED.get().wrapping_sub(FREED.get())
}
