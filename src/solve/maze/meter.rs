use crate::solve::{Budget, Progress, Stopped};

/// Counts the work and the memory of one search against its budget.
pub struct Meter<'a> {
    budget: Budget<'a>,
    /// Steps taken, each worth about ten nanoseconds.
    work: u64,
    next_check: u64,
    most_work: u64,
    /// The bytes allocated through this meter.
    held: usize,
    /// No solution is shorter than this.
    pub depth: usize,
    pub positions: u64,
}

impl<'a> Meter<'a> {
    const WORK_BETWEEN_CHECKS: u64 = 1 << 14;
    /// Bytes filled in one step of work.
    const FILL_RATE: usize = 64;

    pub fn new(budget: Budget<'a>) -> Self {
        let next_check = Self::WORK_BETWEEN_CHECKS;
        Self { budget, work: 0, next_check, most_work: u64::MAX, held: 0, depth: 0, positions: 0 }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// Cancels the search soon after this much work, at the same point on every machine.
    pub fn give_up_after(&mut self, work: u64) {
        self.most_work = work;
    }

    pub fn gave_up(&self) -> bool {
        self.next_check > self.most_work
    }

    /// Runs a search that frees what it allocates, all but a small answer.
    pub fn scoped<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.held;
        let answer = search(self);
        self.held = held;
        answer
    }

    /// Counts some steps of work, and now and then asks whether to go on.
    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result<(), Stopped> {
        self.work += steps as u64;
        if self.work < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        self.next_check = self.work + Self::WORK_BETWEEN_CHECKS;
        if self.gave_up() {
            return Err(Stopped::Cancelled(self.progress()));
        }
        self.budget.check(self.progress())
    }

    /// Accounts for a vector of `len` items that is about to be allocated.
    pub fn claim<T>(&mut self, len: usize) -> Result<(), Stopped> {
        self.held += footprint::<T>(len);
        self.budget.afford(self.held, self.progress())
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
            self.tick(more * size_of::<T>() / Self::FILL_RATE)?;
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

    fn progress(&self) -> Progress {
        Progress::Maze { depth: self.depth, positions: self.positions }
    }
}

/// The bytes that a vector of this capacity takes from the allocator.
fn footprint<T>(capacity: usize) -> usize {
    const OVERHEAD: usize = 32;
    if capacity == 0 { 0 } else { capacity * size_of::<T>() + OVERHEAD }
}
