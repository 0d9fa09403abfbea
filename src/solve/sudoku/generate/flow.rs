//! Whether a puzzle lies in the middle of its grade, and not at an edge of it.

use super::draft::GridDraft;
use crate::meter::{Meter, Stopped};
use crate::solve::sudoku::Difficulty;
use crate::solve::sudoku::reasoning::Pencil;

/// How many cells an easy puzzle has open at every point, where the grid is large enough.
const OPEN_CELLS: usize = 4;

/// How often a harder puzzle needs the techniques of its grade.
const USES: usize = 2;

impl GridDraft {
    /// By how much it misses the middle of its grade: 0 if it does not.
    pub(crate) fn shortfall(&self, grade: Difficulty, meter: &mut Meter) -> Result<usize, Stopped> {
        let mut pencil = Pencil::new(&self.map, &self.puzzle);
        let shortfall = if grade == Difficulty::Expert {
            USES - pencil.trials(self.grid().to_vec(), USES)
        } else {
            let rounds = pencil.rounds(grade);
            let open_cells = OPEN_CELLS.min(self.puzzle.size().div_ceil(2));
            let uses = rounds.iter().filter(|round| round.technique.grade() == grade).count();
            match grade {
                _ if !pencil.is_solved() => usize::MAX,
                Difficulty::Easy => (rounds.iter())
                    .map(|round| open_cells.min(round.empty).saturating_sub(round.open))
                    .sum(),
                _ => USES.saturating_sub(uses),
            }
        };
        pencil.charge(meter)?;
        Ok(shortfall)
    }
}
