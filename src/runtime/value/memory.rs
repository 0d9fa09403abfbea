//! Counts the bytes that values hold. A value never leaves its thread, so each thread has one count.

use std::cell::Cell;

use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Meter;
use crate::runtime::Result;

/// What a value takes beside its contents: its own fields, and the allocator's.
const OVERHEAD: usize = 80;
/// Bytes that are filled or copied in one step of work.
pub(crate) const BYTES_A_STEP: usize = 64;
/// Bytes that may be allocated before [`settle`] looks at the count.
const BETWEEN_LOOKS: usize = 4096;

thread_local! {
    static HELD: Cell<usize> = const { Cell::new(0) };
    static CEILING: Cell<usize> = const { Cell::new(usize::MAX) };
    /// Allocated since the last look.
    static FRESH: Cell<usize> = const { Cell::new(0) };
}

/// The bytes of one value, which count for as long as it lives.
#[derive(Debug)]
pub(crate) struct Claim(u32);

impl Claim {
    #[inline]
    pub(crate) fn new(bytes: usize) -> Self {
        Self::exactly(u32::try_from(bytes.saturating_add(OVERHEAD)).unwrap_or(u32::MAX))
    }

    #[inline]
    fn exactly(bytes: u32) -> Self {
        HELD.set(HELD.get().wrapping_add(bytes as usize));
        FRESH.set(FRESH.get().saturating_add(bytes as usize));
        Self(bytes)
    }
}

impl Default for Claim {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Clone for Claim {
    fn clone(&self) -> Self {
        Self::exactly(self.0)
    }
}

impl Drop for Claim {
    #[inline]
    fn drop(&mut self) {
        HELD.set(HELD.get().wrapping_sub(self.0 as usize));
    }
}

/// The bytes of all values on this thread.
pub(crate) fn held() -> usize {
    HELD.get()
}

/// Ask before allocating much.
pub(crate) fn afford(bytes: usize) -> Result {
    if HELD.get().saturating_add(bytes) <= CEILING.get() { Ok(()) } else { Err(out_of_memory()) }
}

/// Makes room for `more` items, if they can be afforded. The claim is then the caller's to renew.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result {
    let added = (items.len() + more).max(2 * items.capacity()).max(4) - items.len();
    afford(added * size_of::<T>())?;
    items.try_reserve_exact(added).map_err(|_| out_of_memory())
}

/// Counts the latest allocations as work, and holds the values to their limit.
#[inline]
pub(crate) fn settle(meter: &mut Meter<'_>) -> Result {
    if FRESH.get() < BETWEEN_LOOKS {
        return Ok(());
    }
    meter.count((FRESH.take() / BYTES_A_STEP) as u64);
    afford(0)
}

/// Runs a script whose values may take `limit` bytes, of which earlier runs have left it `own`.
/// One that another script loads stays within that one's limit too.
pub(crate) fn limited<T>(limit: usize, own: &mut usize, run: impl FnOnce() -> T) -> T {
    let (outer, others) = (CEILING.get(), HELD.get().saturating_sub(*own));
    CEILING.set(outer.min(others.saturating_add(limit)));
    FRESH.set(0);
    let result = run();
    CEILING.set(outer);
    *own = HELD.get().saturating_sub(others);
    result
}

#[cold]
pub(crate) fn out_of_memory() -> Diagnostic {
    Diagnostic::new(Code::OutOfMemory, "the script's values have reached their memory budget")
        .help("allow them more with --max-script-memory, such as `--max-script-memory 8G`")
}

/// Something whose bytes count as a value's.
#[derive(Debug)]
pub struct Counted<T> {
    inner: T,
    _claim: Claim,
}

impl<T> Counted<T> {
    pub fn new(bytes: usize, inner: T) -> Self {
        Self { inner, _claim: Claim::new(bytes) }
    }
}

impl<T> std::ops::Deref for Counted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.inner
    }
}
