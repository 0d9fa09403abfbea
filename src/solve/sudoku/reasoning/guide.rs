//! Explains a puzzle one placement at a time, with only the steps that each placement needs.

use super::clues::ClueCheck;
use super::inference::{Inference, Reason};
use super::techniques::{ELIMINATIONS, SINGLES};
use super::{Pencil, Set, Technique, UnitMap, trial};
use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Cell, Sudoku};
use crate::solve::sudoku::{FullGrid, probe};

/// The most trials that a guide spells out for one placement.
const MOST_TRIALS: usize = 30;
/// The work for each cell of copying and comparing notes, for one placement.
const NOTE_WORK: usize = 100;
/// How many of the singles on offer are compared, for the one that needs fewest steps.
const SINGLES_COMPARED: usize = 24;

/// Leads through a solvable puzzle, one placement at a time.
pub(crate) struct Guide<'a> {
    board: Sudoku,
    pencil: Pencil<'a>,
    /// At least one.
    solutions: Vec<FullGrid>,
    /// Whether it is proven that the first solution is the only one.
    pub knows_all_solutions: bool,
    /// The work that is left for trials, and for finding a cell on which many solutions agree.
    trial_work: u64,
    meter: Meter<'a>,
}

impl<'a> Guide<'a> {
    pub(crate) fn new(
        map: &'a UnitMap,
        sudoku: &Sudoku,
        solutions: Vec<FullGrid>,
        trial_work: u64,
        budget: Budget<'a>,
    ) -> Self {
        let pencil = Pencil::new(map, sudoku);
        let mut meter = Meter::new(budget, Task::Sudoku);
        meter.solutions = solutions.len() as u64;
        let knows_all_solutions = solutions.len() == 1;
        Self { board: sudoku.clone(), pencil, solutions, knows_all_solutions, trial_work, meter }
    }

    /// Fills one more cell, and returns just the steps that this took. There are none when it
    /// is full, or when no cell is shown to be forced.
    pub(crate) fn advance(&mut self) -> Result<Vec<Inference>, Stopped> {
        if self.pencil.is_finished() {
            return Ok(Vec::new());
        }
        self.meter.tick(NOTE_WORK * self.pencil.map.shape.cell_count())?;
        let mut draft = self.pencil.taking_notes();
        let steps = match reason_to_a_single(&mut draft, &mut self.meter)? {
            Some(steps) => steps,
            None => self.get_unstuck(draft)?,
        };
        Ok(self.take_all(steps))
    }

    /// The steps that rule values out though they fill no cell, once [`Self::advance`] has none.
    pub(crate) fn last_eliminations(&mut self) -> Result<Vec<Inference>, Stopped> {
        let mut draft = self.pencil.taking_notes();
        reason_to_a_single(&mut draft, &mut self.meter)?;
        Ok(self.take_all(draft.steps_that_narrowed(draft.empty_cells())))
    }

    fn take_all(&mut self, mut steps: Vec<Inference>) -> Vec<Inference> {
        steps.iter_mut().for_each(|step| self.take(step));
        steps.retain(|step| step.placed.is_some() || !step.removed.is_empty());
        steps
    }

    /// Keeps all that a step's sentence says, so that no later step has to say it again.
    fn take(&mut self, step: &mut Inference) {
        let size = self.board.size();
        if let Reason::Chain { side, .. } | Reason::Fork { side, .. } = step.reason {
            let past = |(cell, limit)| side.beyond(limit).iter().map(move |value| (cell, value));
            step.removed = step.limits().into_iter().flat_map(past).collect();
            step.removed.sort_unstable();
            step.removed.dedup();
        }
        if let Reason::Check { check, open } = &mut step.reason {
            *open = self.pencil.marks_of(&check.cells);
            step.removed = widened(check, open, &step.cells, &step.removed);
        }
        step.removed.retain(|&(cell, value)| self.pencil.marks(cell.index(size)).contains(value));
        for &(cell, value) in &step.removed {
            self.pencil.erase((cell.index(size), Set::of(value)));
        }
        if let Some((cell, value)) = step.placed {
            self.pencil.fill(cell.index(size), value);
        }
        step.play(&mut self.board);
    }

    fn get_unstuck(&mut self, mut draft: Pencil) -> Result<Vec<Inference>, Stopped> {
        let mut cells: Vec<usize> = draft.empty_cells().collect();
        cells.sort_by_key(|&cell| draft.marks(cell).len());
        let Some(forced) = self.first_forced(&cells)? else { return Ok(Vec::new()) };
        // Clues may have narrowed the cell, which is worth telling even if no trial is.
        let mut steps = draft.steps_that_narrowed(self.board.has_clues().then_some(forced));
        // Many trials turn out not to have been needed, and so don't count against the limit.
        for _ in 0..4 * MOST_TRIALS {
            self.meter.guesses += 1;
            let refuted = self.trial_work > 0 && trial::refute_one(&mut draft, &self.solutions);
            self.trial_work = self.trial_work.saturating_sub(draft.work);
            draft.charge(&mut self.meter)?;
            if !refuted {
                break;
            }
            if let Some(steps) = reason_to_a_single(&mut draft, &mut self.meter)? {
                let trials = steps.iter().filter(|step| step.technique == Technique::Trial);
                if trials.count() > MOST_TRIALS {
                    break;
                }
                return Ok(steps);
            }
        }
        steps.push(self.reveal(forced, Technique::Trial, Reason::LongTrial));
        Ok(steps)
    }

    /// The first of these cells that is shown to have the same value in every solution.
    fn first_forced(&mut self, cells: &[usize]) -> Result<Option<usize>, Stopped> {
        if self.knows_all_solutions {
            return Ok(cells.first().copied());
        }
        for &cell in cells {
            if self.other_value(cell).is_some() {
                continue;
            }
            let exclude = Some((self.pencil.map.cell(cell), self.solutions[0][cell]));
            let before = self.meter.work();
            let others = self
                .meter
                .within(self.trial_work, |meter| probe(&self.board, 1, exclude, meter))?;
            self.trial_work = self.trial_work.saturating_sub(self.meter.work() - before);
            match others {
                Some(others) if others.is_empty() => return Ok(Some(cell)),
                Some(others) => self.solutions.extend(others),
                None => break,
            }
        }
        Ok(None)
    }

    /// What some known solution has in a cell, unlike the first.
    fn other_value(&self, cell: usize) -> Option<u8> {
        self.solutions.iter().map(|grid| grid[cell]).find(|&value| value != self.solutions[0][cell])
    }

    /// A value from the first solution, for a cell with few marks in which another differs.
    pub(crate) fn choice(&self) -> Option<Inference> {
        let rank =
            |&cell: &usize| (self.other_value(cell).is_none(), self.pencil.marks(cell).len());
        let cell = self.pencil.empty_cells().min_by_key(rank)?;
        Some(self.reveal(cell, Technique::Choice, Reason::Choice { other: self.other_value(cell) }))
    }

    /// A step that fills a cell from the first solution.
    fn reveal(&self, index: usize, technique: Technique, reason: Reason) -> Inference {
        let cell = self.pencil.map.cell(index);
        let placed = Some((cell, self.solutions[0][index]));
        Inference {
            technique,
            cells: vec![cell],
            placed,
            removed: Vec::new(),
            reason,
            through: Vec::new(),
            size: self.board.size(),
        }
    }
}

/// Everything that a check removes from the cells in `removed`, and from cells left with the same values.
fn widened(
    check: &ClueCheck,
    open: &[Set],
    cells: &[Cell],
    removed: &[(Cell, u8)],
) -> Vec<(Cell, u8)> {
    let mut left = open.to_vec();
    check.narrow(&mut left);
    let is_named = |at: &usize| removed.iter().any(|&(cell, _)| cell == cells[*at]);
    let fates: Vec<Set> = (0..cells.len()).filter(is_named).map(|at| left[at]).collect();
    let mut all = removed.to_vec();
    for at in (0..cells.len()).filter(|&at| fates.contains(&left[at])) {
        all.extend((open[at] - left[at]).iter().map(|value| (cells[at], value)));
    }
    all.sort_unstable();
    all.dedup();
    all
}

/// Rules values out by the simplest techniques that work, until a cell can be filled.
fn reason_to_a_single(
    draft: &mut Pencil,
    meter: &mut Meter,
) -> Result<Option<Vec<Inference>>, Stopped> {
    loop {
        let steps = nearest_single(draft);
        let goes_on = steps.is_none() && ELIMINATIONS.iter().any(|sweep| sweep.run(draft));
        draft.charge(meter)?;
        if !goes_on {
            return Ok(steps);
        }
    }
}

/// Of the cells that can be filled now, the way to the one that rests on the fewest steps.
fn nearest_single(draft: &Pencil) -> Option<Vec<Inference>> {
    let known = draft.notes.as_ref()?.deductions.len();
    let ways = SINGLES.iter().filter_map(|sweep| {
        let mut ahead = sweep.run(&mut draft.scratch()).then(|| draft.clone())?;
        sweep.run(&mut ahead);
        let notes = ahead.notes?;
        let singles = (known..notes.deductions.len()).take(SINGLES_COMPARED);
        singles.map(|index| notes.lead_to(index, draft.map)).min_by_key(Vec::len)
    });
    ways.min_by_key(Vec::len)
}
