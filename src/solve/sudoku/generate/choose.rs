//! Finds a puzzle that meets a request, and then looks for a while for a better one.

use super::best::BestPuzzle;
use super::maker::{GridGenerator, Made};
use crate::meter::Stopped;
use crate::rules::Sudoku;
use crate::solve::sudoku::Difficulty;

/// Once one is found, the search for a better gets one part in this many of the allowance.
const SHARE: u64 = 10;
const SHARE_WITH_CLUES: u64 = 40;

/// How many puzzles are worked on, for one in the middle of its grade.
const TRIES: usize = 3;
/// The same for expert ones, which are only measured.
const EXPERT_TRIES: usize = 30;

impl GridGenerator<'_, '_> {
    /// `None` if the request's allowance of work runs out before any is found.
    pub(crate) fn choose(&mut self) -> Result<Option<Sudoku>, Stopped> {
        let allowance = self.request.allowance();
        let Some(first) = self.within(allowance, |maker| maker.find())?.flatten() else {
            return Ok(None);
        };
        let mut best = BestPuzzle::new(first.draft.puzzle.clone());
        if let Some(grade) = self.request.difficulty {
            let share = if self.request.has_clues() { SHARE_WITH_CLUES } else { SHARE };
            self.within(allowance / share, |maker| maker.better(first, grade, &mut best))?;
        }
        Ok(Some(best.puzzle))
    }

    fn better(
        &mut self,
        mut made: Made,
        grade: Difficulty,
        best: &mut BestPuzzle,
    ) -> Result<(), Stopped> {
        let tries = if grade == Difficulty::Expert { EXPERT_TRIES } else { TRIES };
        for tried in 1.. {
            if made.is_rough {
                self.polish(made.draft, grade, best)?;
            } else {
                self.wander(made.draft, grade, best)?;
            }
            if best.is_flawless() || tried >= tries && !best.has_spare() {
                break;
            }
            let Some(next) = self.find()? else { break };
            made = next;
        }
        Ok(())
    }
}
