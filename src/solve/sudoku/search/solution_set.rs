//! Collects or counts the solutions that an engine finds, up to a limit.

use super::puzzle::FullGrid;
use crate::meter::{Meter, Stopped};

/// How many grids can be sorted between two looks at the meter.
const SORTED_AT_ONCE: usize = 10_000;

/// The completions that one engine has found.
#[derive(Clone)]
pub(crate) struct SolutionSet {
    limit: u64,
    found: u64,
    /// `None` when only the count is wanted.
    grids: Option<Vec<FullGrid>>,
}

impl SolutionSet {
    pub(crate) fn counting(limit: Option<u64>) -> Self {
        Self { limit: limit.unwrap_or(u64::MAX), found: 0, grids: None }
    }

    pub(crate) fn listing(limit: Option<u64>) -> Self {
        Self { grids: Some(Vec::new()), ..Self::counting(limit) }
    }

    pub(crate) fn limit(&self) -> u64 {
        self.limit
    }

    /// Moves the solutions out of an engine that is done.
    pub(crate) fn take(&mut self) -> Self {
        Self { grids: self.grids.take(), ..*self }
    }

    pub(crate) fn found(&self) -> u64 {
        self.found
    }

    pub(crate) fn are_enough(&self) -> bool {
        self.found >= self.limit
    }

    /// Counts a completion, unless there are enough. It is written out only if it is to be kept.
    pub(crate) fn record(
        &mut self,
        meter: &mut Meter,
        grid: impl FnOnce() -> FullGrid,
    ) -> Result<(), Stopped> {
        if self.are_enough() {
            return Ok(());
        }
        if let Some(grids) = &mut self.grids {
            meter.push(grids, grid())?;
        }
        self.found += 1;
        meter.solutions = meter.solutions.max(self.found);
        Ok(())
    }

    pub(crate) fn into_sorted_grids(self, meter: &mut Meter) -> Result<Vec<FullGrid>, Stopped> {
        let mut grids = self.grids.unwrap_or_default();
        sort(&mut grids, meter)?;
        Ok(grids)
    }
}

/// Sorts a part at a time, so that the meter can stop it.
fn sort(grids: &mut [FullGrid], meter: &mut Meter) -> Result<(), Stopped> {
    if grids.len() <= SORTED_AT_ONCE {
        grids.sort_unstable();
        return Ok(());
    }
    meter.tick(grids.len())?;
    let (lower, _, higher) = grids.select_nth_unstable(grids.len() / 2);
    sort(lower, meter)?;
    sort(higher, meter)
}
