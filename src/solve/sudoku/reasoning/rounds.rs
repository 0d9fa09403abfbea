//! Measures how many cells can be filled at each stage of a solution. The generator uses this to
//! avoid puzzles with a single narrow path.

use super::techniques::{ELIMINATIONS, open_singles};
use super::{Difficulty, Pencil, Technique, trial};
use crate::solve::sudoku::FullGrid;

/// A point at which some cells could be filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Round {
    /// The hardest technique that it took to get there from the round before.
    pub technique: Technique,
    /// How many cells could be filled, each without the others.
    pub open: usize,
    /// How many were empty.
    pub empty: usize,
}

impl Pencil<'_> {
    /// Reasons as far as [`settle`](Self::settle) does, filling all open cells in each round.
    pub(crate) fn rounds(&mut self, ceiling: Difficulty) -> Vec<Round> {
        let (mut rounds, mut technique) = (Vec::new(), Technique::NakedSingle);
        while !self.is_finished() {
            let singles = open_singles(self);
            if singles.is_empty() {
                let Some(used) = self.first_to_work(ELIMINATIONS, ceiling) else { break };
                technique = technique.max(used);
                continue;
            }
            rounds.push(Round {
                technique,
                open: singles.len(),
                empty: self.empty_cells().count(),
            });
            technique = Technique::NakedSingle;
            singles.into_iter().for_each(|(cell, value)| self.fill(cell, value));
        }
        self.settle(ceiling);
        rounds
    }

    /// How many trials it takes to reach the one solution, counted up to `most`.
    pub(crate) fn trials(&mut self, solution: FullGrid, most: usize) -> usize {
        let solutions = [solution];
        for taken in 0..most {
            self.settle(Difficulty::Hard);
            if self.is_finished() {
                return taken;
            } else if taken + 1 == most || !trial::refute_one(self, &solutions) {
                break;
            }
        }
        most
    }
}
