//! The nearest puzzle found, which the error names when a request can't be met.

use super::request::GridRequest;
use crate::diagnostic::count;
use crate::solve::sudoku::Difficulty;

/// A puzzle with one solution that was found on the way, and may not be what was asked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Miss {
    pub grade: Difficulty,
    pub givens: usize,
}

impl Miss {
    /// How many givens it is off by, and then how many grades.
    pub(crate) fn distance(self, request: &GridRequest) -> (usize, usize) {
        let givens = request.givens.as_ref().map_or(0, |wanted| {
            wanted.start().saturating_sub(self.givens) + self.givens.saturating_sub(*wanted.end())
        });
        let grades =
            request.difficulty.map_or(0, |asked| (asked as usize).abs_diff(self.grade as usize));
        (givens, grades)
    }

    pub(crate) fn fits(self, request: &GridRequest) -> bool {
        self.distance(request) == (0, 0)
    }

    pub(crate) fn phrase(self, request: &GridRequest) -> String {
        let article = if self.grade.name().starts_with('e') { "an" } else { "a" };
        let flaw = if self.fits(request) { ", not shown to need every clue" } else { "" };
        format!("{article} {} puzzle with {}{flaw}", self.grade.name(), count(self.givens, "given"))
    }
}
