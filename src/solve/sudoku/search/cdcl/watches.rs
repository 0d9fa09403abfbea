//! The watch list of one cell, laid out so that it can be scanned in bulk.

use super::antecedent::ClauseId;
use super::literal::DomainLiteral;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// The clauses that watch a literal about one cell.
#[derive(Clone, Default)]
pub(crate) struct Watches {
    /// The values of each literal, apart from the rest so that they can be scanned in bulk.
    values: Vec<ValueMask>,
    watchers: Vec<Watcher>,
}

#[derive(Clone, Copy)]
pub(crate) struct Watcher {
    pub clause: ClauseId,
    /// Another of its literals. While that is implied, the clause need not be read.
    pub blocker: DomainLiteral,
}

impl Watches {
    /// How many literals [`Self::broken`] looks at.
    pub(crate) const BATCH: usize = 32;

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    /// Which literals of the batch at `start` lost their last values just now, one bit each.
    pub(crate) fn broken(&self, start: usize, lost: ValueMask, left: ValueMask) -> u32 {
        let batch = &self.values[start..self.len().min(start + Self::BATCH)];
        batch.iter().rfold(0, |broken, values| {
            broken << 1 | u32::from((values & left == 0) & (values & lost != 0))
        })
    }

    pub(crate) fn watcher(&mut self, index: usize) -> &mut Watcher {
        &mut self.watchers[index]
    }

    pub(crate) fn push(&mut self, values: ValueMask, watcher: Watcher) {
        self.values.push(values);
        self.watchers.push(watcher);
    }

    /// The last watcher takes its place.
    pub(crate) fn remove(&mut self, index: usize) {
        self.values.swap_remove(index);
        self.watchers.swap_remove(index);
    }
}
