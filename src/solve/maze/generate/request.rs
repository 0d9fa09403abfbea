use std::ops::RangeInclusive;

/// The maze that is wanted: 3 to 4096 cells a side, 1 to 9 players, and at least one slide.
#[derive(Clone, Debug)]
pub struct Request {
    pub rows: usize,
    pub cols: usize,
    pub players: usize,
    /// The length of a shortest solution in mode turns. The range is not empty.
    pub slides: RangeInclusive<usize>,
    /// Whether a player may have traps.
    pub traps: bool,
}

impl Request {
    /// How many cells lie inside the walls.
    pub(super) fn inside(&self) -> usize {
        (self.rows - 2) * (self.cols - 2)
    }
}
