use super::puzzle::Grid;
use crate::meter::{Meter, Stopped};

/// How many grids can be sorted between two looks at the meter.
const SORTED_AT_ONCE: usize = 10_000;

/// What the allocator and the list, while it doubles, add to each grid that is kept.
const GRID_OVERHEAD: usize = 24 + 3 * size_of::<Grid>();

/// Why an engine leaves off before it has seen every completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Enough,
    Stopped(Stopped),
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// The completions that a search has found. Every engine reports here, and is told when to halt.
pub struct Findings<'m, 'b> {
    pub meter: &'m mut Meter<'b>,
    limit: u64,
    /// `None` when only the count is wanted.
    grids: Option<Vec<Grid>>,
    /// The bytes that the engine itself holds.
    held: usize,
}

impl<'m, 'b> Findings<'m, 'b> {
    pub fn counting(limit: Option<u64>, meter: &'m mut Meter<'b>) -> Self {
        meter.solutions = 0;
        Self { meter, limit: limit.unwrap_or(u64::MAX), grids: None, held: 0 }
    }

    pub fn listing(limit: Option<u64>, meter: &'m mut Meter<'b>) -> Self {
        Self { grids: Some(Vec::new()), ..Self::counting(limit, meter) }
    }

    pub fn found(&self) -> u64 {
        self.meter.solutions
    }

    pub fn into_sorted_grids(self) -> Result<Vec<Grid>, Stopped> {
        let mut grids = self.grids.unwrap_or_default();
        sort(&mut grids, self.meter)?;
        Ok(grids)
    }

    pub fn wants_more(&self) -> Result<(), Halt> {
        if self.found() < self.limit { Ok(()) } else { Err(Halt::Enough) }
    }

    /// Counts a completion. It is written out only if it is to be kept.
    pub fn record(&mut self, grid: impl FnOnce() -> Grid) -> Result<(), Halt> {
        if let Some(grids) = &mut self.grids {
            grids.push(grid());
            self.hold(self.held)?;
        }
        self.meter.solutions += 1;
        self.wants_more()
    }

    /// Halts unless the engine may hold `bytes`, beside the grids that are kept and one more.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Halt> {
        self.held = bytes;
        let grids = self.grids.as_deref().unwrap_or_default();
        let kept = grids.first().map_or(0, |grid| (grids.len() + 1) * (grid.len() + GRID_OVERHEAD));
        Ok(self.meter.afford(bytes + kept)?)
    }

    /// Forgets the completions so far, for an engine that will find them again.
    pub fn start_over(&mut self) {
        self.meter.solutions = 0;
        self.grids.iter_mut().for_each(Vec::clear);
    }
}

/// Sorts a part at a time, so that the meter can stop it.
fn sort(grids: &mut [Grid], meter: &mut Meter) -> Result<(), Stopped> {
    if grids.len() <= SORTED_AT_ONCE {
        grids.sort_unstable();
        return Ok(());
    }
    meter.tick(grids.len())?;
    let (lower, _, higher) = grids.select_nth_unstable(grids.len() / 2);
    sort(lower, meter)?;
    sort(higher, meter)
}
