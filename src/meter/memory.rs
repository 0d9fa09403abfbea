//! The memory account. The allocator counts every byte, and this module holds the count to a ceiling.
//!
//! A script's ceiling is set by [`Account::run`], and a search's by its [`Meter`]. Small allocations
//! are noticed at the next check. Before a large one, ask with `afford`, so that the work ends in an
//! error and not in an abort.

use std::cell::Cell;

use super::allocator::allocated;
pub(crate) use super::allocator::{adopt, held};
use super::{Meter, Stopped};
use crate::diagnostic::{Code, Diagnostic};

/// Bytes that are filled or copied in one step of work.
pub(crate) const BYTES_A_STEP: usize = 64;
/// Bytes that may be allocated before [`settle`] checks the ceiling again.
const BETWEEN_CHECKS: i64 = 4096;

thread_local! {
    /// The most that [`held`] may be while the present script runs.
    static CEILING: Cell<i64> = const { Cell::new(i64::MAX) };
}

/// The bytes that one interpreter's runs have allocated and not yet freed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Account(i64);

impl Account {
    /// Charges all that `work` allocates to this account, which may hold `limit` bytes.
    /// A run inside another stays within the outer one's limit too.
    pub(crate) fn run<T>(&mut self, limit: usize, work: impl FnOnce() -> T) -> T {
        let start = held() - self.0;
        let outer = CEILING.replace(ceiling().min(above(start, limit)));
        let result = work();
        CEILING.set(outer);
        self.0 = (held() - start).max(0);
        result
    }
}

fn ceiling() -> i64 {
    CEILING.get()
}

pub(super) fn above(level: i64, bytes: usize) -> i64 {
    level.saturating_add_unsigned(bytes as u64)
}

/// How many more bytes the script may hold.
pub(crate) fn room() -> usize {
    usize::try_from(ceiling().saturating_sub(held()).max(0)).unwrap_or(usize::MAX)
}

/// Fails unless the script may hold `bytes` more.
#[inline]
pub(crate) fn afford(bytes: usize) -> Result<(), Diagnostic> {
    if bytes < room() { Ok(()) } else { Err(out_of_memory()) }
}

/// Makes room for `more` items, if the script can afford them.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Diagnostic> {
    let added = (items.len() + more).max(2 * items.capacity()).max(4) - items.len();
    afford(added * size_of::<T>())?;
    items.try_reserve_exact(added).map_err(|_| out_of_memory())
}

/// Counts the script's latest allocations as work, and checks its ceiling.
#[inline]
pub(crate) fn settle(meter: &mut Meter<'_>) -> Result<(), Diagnostic> {
    let fresh = allocated() - meter.settled_bytes;
    if fresh < BETWEEN_CHECKS {
        return Ok(());
    }
    meter.settled_bytes += fresh;
    meter.count(fresh as u64 / BYTES_A_STEP as u64);
    afford(0)
}

#[cold]
pub(crate) fn out_of_memory() -> Diagnostic {
    Diagnostic::new(
        Code::OutOfMemory,
        "the script and its puzzles have reached their memory budget",
    )
    .help("allow them more with --max-script-memory, such as `--max-script-memory 8G`")
}

impl Meter<'_> {
    /// Stops unless the work may hold `bytes` more than it does now.
    pub fn afford(&self, bytes: usize) -> Result<(), Stopped> {
        let ceiling = self.ceiling.unwrap_or_else(ceiling);
        if above(held(), bytes) <= ceiling { Ok(()) } else { Err(self.out_of_memory()) }
    }

    /// Runs optional work. It is given up with `None` if it needs more than `allowance` steps, or
    /// more memory than there is.
    pub fn attempt<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        match self.within(allowance, work) {
            Err(Stopped::OutOfMemory(_)) => Ok(None),
            done => done,
        }
    }

    /// `vec![value; len]`, if it can be afforded. Filling a large one can be interrupted.
    pub fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, Stopped> {
        let mut items = Vec::new();
        self.reserve(&mut items, len)?;
        while items.len() < len {
            let more = (len - items.len()).min(1 << 16);
            items.resize(items.len() + more, value.clone());
            self.tick(more * size_of::<T>() / BYTES_A_STEP)?;
        }
        Ok(items)
    }

    /// `items.push(item)`, if the vector's growth can be afforded.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Stopped> {
        if items.len() == items.capacity() {
            self.reserve(items, (2 * items.len()).max(32))?;
        }
        items.push(item);
        Ok(())
    }

    /// A vector may be copied as it grows, so its old and its new block must both fit.
    #[cold]
    fn reserve<T>(&self, items: &mut Vec<T>, capacity: usize) -> Result<(), Stopped> {
        self.afford(capacity.saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| self.out_of_memory())
    }

    pub fn out_of_memory(&self) -> Stopped {
        Stopped::OutOfMemory(self.progress())
    }
}
