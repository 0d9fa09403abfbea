//! Random completions of a setter's board.

use super::examine::ProbeEffort;
use crate::meter::{Meter, Stopped};
use crate::rules::{Square, Sudoku};
use crate::solve::Random;
use crate::solve::sudoku::reasoning::{Pencil, UnitMap};
use crate::solve::sudoku::{Difficulty, FullGrid, probe};

/// How many solutions are listed to choose from, when random guesses lead to none.
const DRAWN_AMONG: u64 = 100;

/// Draws completions by guessing some values at random and searching for the rest.
pub(crate) struct RandomCompletion {
    /// How many to guess. It falls until the guesses mostly leave a completion.
    guesses: usize,
    /// The board's first solutions, once guessing has been given up.
    known: Vec<FullGrid>,
}

impl RandomCompletion {
    pub(crate) fn new(size: usize) -> Self {
        Self { guesses: 2 * size, known: Vec::new() }
    }

    /// `None` if there is none.
    pub(crate) fn draw(
        &mut self,
        board: &Sudoku,
        map: &UnitMap,
        meter: &mut Meter,
        random: &mut Random,
    ) -> Result<Option<FullGrid>, Stopped> {
        while self.guesses > 0 {
            let guessed = self.with_guesses(board, map, meter, random)?;
            let found = ProbeEffort::Quick.probe(&guessed, 1, None, meter)?;
            if let Some(grid) = found.and_then(|mut grids| grids.pop()) {
                return Ok(Some(grid));
            }
            self.guesses = self.guesses * 2 / 3;
        }
        if self.known.is_empty() {
            self.known = probe(board, DRAWN_AMONG, None, meter)?;
        }
        Ok(random.pick(&self.known).cloned())
    }

    /// The board with random values, each among those that easy reasoning leaves open.
    fn with_guesses(
        &self,
        board: &Sudoku,
        map: &UnitMap,
        meter: &mut Meter,
        random: &mut Random,
    ) -> Result<Sudoku, Stopped> {
        let (mut guessed, mut before) = (board.clone(), board.clone());
        for _ in 0..self.guesses {
            let mut pencil = Pencil::new(map, &guessed);
            pencil.settle(Difficulty::Easy);
            pencil.charge(meter)?;
            let open: Vec<usize> = pencil.empty_cells().collect();
            if open.iter().any(|&cell| pencil.marks(cell).is_empty()) {
                return Ok(before);
            }
            let Some(&cell) = random.pick(&open) else { break };
            let values: Vec<u8> = pencil.marks(cell).iter().collect();
            before.clone_from(&guessed);
            guessed.set_square(map.cell(cell), Square::Given(values[random.below(values.len())]));
        }
        Ok(guessed)
    }
}
