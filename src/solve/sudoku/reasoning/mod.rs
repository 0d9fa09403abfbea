//! Solving as a person does: by named techniques, simplest first, each step with its reason.

mod advice;
mod area;
mod clues;
mod difficulty;
mod gather;
mod guide;
mod inference;
mod leftovers;
mod pencil;
mod proof;
mod rounds;
mod side;
mod sign_map;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod trial;
mod unit_map;
mod words;

pub(crate) use advice::Advice;
pub(crate) use difficulty::Difficulty;
use guide::Guide;
pub(crate) use inference::Inference;
pub(super) use pencil::Pencil;
use side::Side;
pub(crate) use technique::Technique;
pub(super) use unit_map::UnitMap;

use super::{FullGrid, probe};
use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Set, Sudoku};

/// The work that a hint may spend on trials, and a whole solution. Past it, a value is
/// taken from the search, with no explanation.
const TRIAL_WORK_OF_A_HINT: u64 = 15_000_000;
const TRIAL_WORK: u64 = 300_000_000;
/// The work that a hint may spend on showing that there is no second solution.
const PROOF_WORK_OF_A_HINT: u64 = 30_000_000;

/// Why reasoning can't lead to the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotUnique {
    NoSolution,
    ManySolutions,
}

/// The reasoning that fills the grid. Each placement comes right after the steps that it needs.
/// With several solutions, it goes as far as deductions do.
pub(crate) fn steps(
    sudoku: &Sudoku,
    budget: Budget,
) -> Result<Result<Vec<Inference>, NotUnique>, Stopped> {
    let map = UnitMap::of(sudoku);
    let Survey { solutions, .. } = Survey::of(sudoku, &map, u64::MAX, budget)?;
    if solutions.is_empty() {
        return Ok(Err(NotUnique::NoSolution));
    }
    let mut guide = Guide::new(&map, sudoku, solutions, TRIAL_WORK, budget);
    let mut steps = Vec::new();
    loop {
        match guide.advance()? {
            next if next.is_empty() => break,
            next => steps.extend(next),
        }
    }
    steps.extend(guide.last_eliminations()?);
    Ok(Ok(steps))
}

/// The grade of the hardest technique that the puzzle needs.
pub(crate) fn difficulty(
    sudoku: &Sudoku,
    budget: Budget,
) -> Result<Result<Difficulty, NotUnique>, Stopped> {
    Ok(Survey::of(sudoku, &UnitMap::of(sudoku), u64::MAX, budget)?.difficulty())
}

/// The steps that lead to the next placement, which is the last of them.
///
/// There are none if the grid is full, and the answer is `None` if it can't be completed.
pub(crate) fn hint(sudoku: &Sudoku, budget: Budget) -> Result<Option<Vec<Inference>>, Stopped> {
    let map = UnitMap::of(sudoku);
    let Survey { solutions, is_complete, .. } =
        Survey::of(sudoku, &map, PROOF_WORK_OF_A_HINT, budget)?;
    if solutions.is_empty() {
        return Ok(None);
    }
    let mut guide = Guide::new(&map, sudoku, solutions, TRIAL_WORK_OF_A_HINT, budget);
    guide.knows_all_solutions &= is_complete;
    let steps = guide.advance()?;
    Ok(Some(if steps.is_empty() { Vec::from_iter(guide.choice()) } else { steps }))
}

/// What is learnt by running through a puzzle without explaining it.
struct Survey {
    /// Two at most.
    solutions: Vec<FullGrid>,
    /// False if the search for a second solution was given up.
    is_complete: bool,
    grade: Difficulty,
}

impl Survey {
    /// Reasoning that comes to an end is its own proof, so only a puzzle that stalls is searched.
    fn of(sudoku: &Sudoku, map: &UnitMap, allowance: u64, budget: Budget) -> Result<Self, Stopped> {
        let mut pencil = Pencil::new(map, sudoku);
        let (mut meter, mut grade) = (Meter::new(budget, Task::Sudoku), Difficulty::Easy);
        while let Some(technique) = pencil.advance(Difficulty::Hard) {
            grade = grade.max(technique.grade());
            pencil.charge(&mut meter)?;
        }
        if !pencil.is_finished() {
            let both = meter.within(allowance, |meter| probe(sudoku, 2, None, meter))?;
            let is_complete = both.is_some();
            let solutions = both.map_or_else(|| probe(sudoku, 1, None, &mut meter), Ok)?;
            return Ok(Self { solutions, is_complete, grade: Difficulty::Expert });
        }
        let grid = (0..map.shape.cell_count()).filter_map(|cell| pencil.marks(cell).only());
        Ok(Self {
            solutions: pencil.is_solved().then(|| grid.collect()).into_iter().collect(),
            is_complete: true,
            grade,
        })
    }

    fn difficulty(&self) -> Result<Difficulty, NotUnique> {
        match self.solutions.len() {
            0 => Err(NotUnique::NoSolution),
            1 => Ok(self.grade),
            _ => Err(NotUnique::ManySolutions),
        }
    }
}
