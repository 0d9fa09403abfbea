//! Keeps the best puzzle found so far.

use super::draft::GridDraft;
use crate::rules::Sudoku;

/// The best so far of the puzzles that meet a request.
pub(crate) struct BestPuzzle {
    pub puzzle: Sudoku,
    /// Whether it has facts to spare, which counts first, and how far it is from the middle of its grade.
    flaws: (bool, usize),
}

impl BestPuzzle {
    /// A puzzle that is not measured yet. Any measured puzzle replaces it.
    pub(crate) fn new(puzzle: Sudoku) -> Self {
        Self { puzzle, flaws: (true, usize::MAX) }
    }

    pub(crate) fn offer(&mut self, draft: &GridDraft, has_spare: bool, shortfall: usize) {
        if (has_spare, shortfall) < self.flaws {
            *self = Self { puzzle: draft.puzzle.clone(), flaws: (has_spare, shortfall) };
        }
    }

    pub(crate) fn has_spare(&self) -> bool {
        self.flaws.0
    }

    pub(crate) fn is_flawless(&self) -> bool {
        self.flaws == (false, 0)
    }
}
