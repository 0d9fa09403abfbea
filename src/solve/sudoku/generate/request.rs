//! What the generator is asked for.

use std::ops::RangeInclusive;

use super::draft::Disclosure;
use super::signs::Signs;
use super::symmetry::Symmetry;
use crate::rules::{Shape, Square, Sudoku};
use crate::solve::sudoku::Difficulty;

/// The puzzle wanted. Whatever else is asked, it has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GridRequest {
    /// What to start from, of which nothing is taken away.
    pub board: Sudoku,
    pub signs: Signs,
    /// How many givens, the board's own included. `None` asks for no redundant given.
    pub givens: Option<RangeInclusive<usize>>,
    pub difficulty: Option<Difficulty>,
    /// Whether every cell is to be in a cage.
    pub cages: bool,
    pub symmetry: Symmetry,
}

impl GridRequest {
    /// From a blank grid, with nothing else asked.
    #[cfg(test)]
    pub(crate) fn new(shape: Shape, signs: Signs) -> Self {
        let board = Sudoku::blank(shape);
        Self {
            board,
            signs,
            givens: None,
            difficulty: None,
            cages: false,
            symmetry: Symmetry::None,
        }
    }

    pub(super) fn shape(&self) -> Shape {
        self.board.shape()
    }

    /// Whether any full grid may be the solution.
    pub(super) fn is_from_scratch(&self) -> bool {
        let is_blank = self.board.squares().iter().all(|&square| square == Square::Empty);
        is_blank && !self.board.has_signs() && !self.board.has_clues()
    }

    pub(super) fn has_clues(&self) -> bool {
        self.cages || self.board.has_clues()
    }

    /// Whether a fact is the board's own.
    pub(super) fn keeps(&self, fact: Disclosure) -> bool {
        match fact {
            Disclosure::Given(cell) => (self.symmetry.orbit(cell, self.board.size()))
                .any(|cell| self.board.value(cell).is_some()),
            Disclosure::Sign(a, b) => self.board.sign(a, b).is_some(),
        }
    }

    /// Whether having this fact or not is up to the generator, which must then have none to spare.
    pub(super) fn leaves_open(&self, fact: Disclosure) -> bool {
        let is_optional = match fact {
            Disclosure::Given(_) => self.givens.is_none(),
            Disclosure::Sign(..) => self.signs == Signs::Few,
        };
        is_optional && !self.keeps(fact)
    }

    /// How much work the search may do: about ten seconds for a 9×9.
    pub(super) fn allowance(&self) -> u64 {
        let size = self.board.size() as u64;
        let full = (120_000 * size.pow(4)).min(2_000_000_000);
        if self.is_plainly_impossible() { full / 200 } else { full }
    }

    /// An impossible request is searched only briefly, to find a near miss for the error.
    fn is_plainly_impossible(&self) -> bool {
        // With fewer empty cells than this, one solution always comes out by singles and signs.
        const FEWEST_TO_PUZZLE_OVER: usize = 6;
        let Some(givens) = &self.givens else { return false };
        let is_above_easy = self.difficulty.is_some_and(|grade| grade > Difficulty::Easy);
        let empty = if is_above_easy { FEWEST_TO_PUZZLE_OVER } else { 0 };
        let come_in_pairs = self.symmetry != Symmetry::None && self.board.size().is_multiple_of(2);
        givens.is_empty()
            || givens.start().saturating_add(empty) > self.shape().cell_count()
            || *givens.end() < self.fewest_givens()
            || come_in_pairs && givens.start() == givens.end() && givens.end() % 2 == 1
    }

    /// No puzzle with fewer givens has one solution, and keeps the board's.
    fn fewest_givens(&self) -> usize {
        let kept = self.shape().cells().filter(|&cell| self.keeps(Disclosure::Given(cell))).count();
        if self.signs != Signs::None || self.has_clues() || self.board.has_signs() {
            return kept;
        }
        kept.max(match self.shape().boxes() {
            // The least that exhaustive searches have found possible.
            Some((2, 2)) => 4,
            Some((2, 3)) => 8,
            Some((3, 3)) => 17,
            // Two values that are never given could trade places.
            _ => self.board.size() - 1,
        })
    }
}
