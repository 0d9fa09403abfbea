use std::ops::RangeInclusive;

use super::draft::Fact;
use super::signs::Signs;
use crate::rules::Shape;
use crate::solve::sudoku::Difficulty;

/// The puzzle wanted. Whatever else is asked, it has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub shape: Shape,
    pub signs: Signs,
    /// Left out, no given can be removed.
    pub givens: Option<RangeInclusive<usize>>,
    pub difficulty: Option<Difficulty>,
}

impl Request {
    /// Whether having this fact or not is up to the generator, which must then have none to spare.
    pub(super) fn leaves_open(&self, fact: Fact) -> bool {
        match fact {
            Fact::Given(_) => self.givens.is_none(),
            Fact::Sign(..) => self.signs == Signs::Few,
        }
    }

    /// How much work the search may do: about ten seconds for a 9×9.
    pub(super) fn allowance(&self) -> u64 {
        let size = self.shape.size() as u64;
        let full = (120_000 * size.pow(4)).min(2_000_000_000);
        if self.is_plainly_impossible() { full / 200 } else { full }
    }

    /// Such a request is searched only for something to name as the nearest.
    fn is_plainly_impossible(&self) -> bool {
        // With fewer empty cells than this, one solution always comes out by singles and signs.
        const FEWEST_TO_PUZZLE_OVER: usize = 6;
        let Some(givens) = &self.givens else { return false };
        let is_above_easy = self.difficulty.is_some_and(|grade| grade > Difficulty::Easy);
        let empty = if is_above_easy { FEWEST_TO_PUZZLE_OVER } else { 0 };
        givens.is_empty()
            || givens.start().saturating_add(empty) > self.shape.cell_count()
            || *givens.end() < self.fewest_givens()
    }

    /// No puzzle with fewer givens has one solution.
    fn fewest_givens(&self) -> usize {
        match (self.signs, self.shape.boxes()) {
            // The least that exhaustive searches have found possible.
            (Signs::None, Some((2, 2))) => 4,
            (Signs::None, Some((2, 3))) => 8,
            (Signs::None, Some((3, 3))) => 17,
            // Two values that are never given could trade places.
            (Signs::None, _) => self.shape.size() - 1,
            _ => 0,
        }
    }
}
