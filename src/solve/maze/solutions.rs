//! Collects a search's shortest solutions, or only counts them.

use crate::meter::{Meter, Stopped};
use crate::rules::Slide;

/// What is asked about the shortest solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SolutionsWanted {
    /// Whichever is found first.
    Any,
    /// The first so many, in order.
    List(u64),
    /// How many there are, up to a limit.
    Count(u64),
}

/// The solutions found so far.
pub(crate) struct Solutions {
    pub wanted: SolutionsWanted,
    pub count: u64,
    /// The moves in each.
    pub length: usize,
    /// Empty if only a count is wanted.
    pub ways: Vec<Vec<Slide>>,
}

impl Solutions {
    pub(crate) fn new(wanted: SolutionsWanted) -> Self {
        Self { wanted, count: 0, length: 0, ways: Vec::new() }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.count == self.limit()
    }

    pub(crate) fn add(
        &mut self,
        way: impl ExactSizeIterator<Item = Slide>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.length = way.len();
        if self.add_unlisted(1) {
            return Ok(());
        }
        self.count += 1;
        meter.afford(way.len() * size_of::<Slide>())?;
        meter.tick(way.len() / 4)?;
        meter.push(&mut self.ways, way.collect())
    }

    /// Adds solutions by their number alone. False if they have to be spelled out instead.
    pub(crate) fn add_unlisted(&mut self, count: u64) -> bool {
        let suffices = count == 0 || matches!(self.wanted, SolutionsWanted::Count(_));
        if suffices {
            self.count = self.count.saturating_add(count).min(self.limit());
        }
        suffices
    }

    fn limit(&self) -> u64 {
        match self.wanted {
            SolutionsWanted::Any => 1,
            SolutionsWanted::List(limit) | SolutionsWanted::Count(limit) => limit,
        }
    }
}
