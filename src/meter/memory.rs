//! Memory is claimed before it is allocated, so that work ends in an error and not an abort.

use super::{Meter, Stopped};

/// Bytes filled in one step of work.
const FILL_RATE: usize = 64;

impl Meter<'_> {
    /// Stops unless the work may hold `bytes` beside what it has claimed.
    pub fn afford(&self, bytes: usize) -> Result<(), Stopped> {
        self.budget.afford(self.held.saturating_add(bytes), self.progress())
    }

    /// Runs a search that frees what it allocates, all but a small answer.
    pub fn scoped<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.held;
        let answer = search(self);
        self.held = held;
        answer
    }

    /// Runs work that can be done without. It is given up with `None`, and its memory is taken back,
    /// if it needs more than `allowance` steps or more memory than there is.
    pub fn attempt<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let held = self.held;
        match self.within(allowance, work) {
            Ok(None) | Err(Stopped::OutOfMemory(_)) => {
                self.held = held;
                Ok(None)
            }
            done => done,
        }
    }

    /// Accounts for a vector of `len` items that is about to be allocated.
    pub fn claim<T>(&mut self, len: usize) -> Result<(), Stopped> {
        self.held += footprint::<T>(len);
        self.afford(0)
    }

    /// Takes back a claim, once the memory is freed.
    pub fn refund<T>(&mut self, len: usize) {
        self.held -= footprint::<T>(len);
    }

    /// Frees a vector that was allocated through this meter.
    pub fn release<T>(&mut self, items: Vec<T>) {
        self.refund::<T>(items.capacity());
    }

    pub fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, Stopped> {
        self.claim::<T>(len)?;
        let mut items = Vec::with_capacity(len);
        while items.len() < len {
            let more = (len - items.len()).min(1 << 16);
            items.resize(items.len() + more, value.clone());
            self.tick(more * size_of::<T>() / FILL_RATE)?;
        }
        Ok(items)
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Stopped> {
        if items.len() == items.capacity() {
            self.grow(items)?;
        }
        items.push(item);
        Ok(())
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>) -> Result<(), Stopped> {
        let (old, new) = (items.capacity(), (2 * items.capacity()).max(32));
        self.claim::<T>(new)?;
        items.try_reserve_exact(new - old).map_err(|_| self.out_of_memory())?;
        self.refund::<T>(old);
        Ok(())
    }

    pub fn out_of_memory(&self) -> Stopped {
        Stopped::OutOfMemory(self.progress())
    }
}

/// The bytes that a vector of this capacity takes from the allocator.
fn footprint<T>(capacity: usize) -> usize {
    const OVERHEAD: usize = 32;
    if capacity == 0 { 0 } else { capacity * size_of::<T>() + OVERHEAD }
}
