//! The values that each cell has in at least one solution ("true candidates").
//!
//! A few solutions are simply listed. If there are more, one incremental CDCL search looks for
//! solutions that hold as many values as possible that no earlier solution had in those cells.

use super::puzzle::{FullGrid, ValueMask};
use super::{CdclSearch, ConstraintModel, SearchInput, SolutionSet, list, search_model};
use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Cell, Set, Sudoku};

/// Up to this many solutions are listed.
const LISTED: u64 = 20;
/// The work after which the incremental search hands a question to the full portfolio.
const INCREMENTAL_WORK: u64 = 300_000;

/// The possible values of each of `cells`.
pub(crate) fn possible(
    sudoku: &Sudoku,
    cells: &[Cell],
    budget: Budget,
) -> Result<Vec<Set>, Stopped> {
    let (meter, puzzle) = (&mut Meter::new(budget, Task::Sudoku), SearchInput::of(sudoku));
    let cells: Vec<usize> = cells.iter().map(|cell| cell.index(sudoku.size())).collect();
    let first = list(puzzle, Some(LISTED), meter)?;
    let mut seen = vec![0; sudoku.shape().cell_count()];
    first.iter().for_each(|grid| note(grid, &mut seen));
    if first.len() as u64 == LISTED {
        let (model, mut narrowed) = (ConstraintModel::new(puzzle, meter)?, None);
        let mut search = CdclSearch::new(&model, SolutionSet::counting(None));
        let mut open = model.domains.clone();
        for &cell in &cells {
            while open[cell] & !seen[cell] != 0 {
                let wanted: Vec<ValueMask> = open.iter().zip(&seen).map(|(a, b)| a & !b).collect();
                let quick =
                    meter.within(INCREMENTAL_WORK, |meter| search.find(cell, &wanted, meter))?;
                let found = match quick {
                    Some(found) => found,
                    None => {
                        let narrowed = narrowed.get_or_insert_with(|| model.clone());
                        narrowed.domains.clone_from(&open);
                        narrowed.domains[cell] = wanted[cell];
                        let one = search_model(narrowed, &SolutionSet::listing(Some(1)), meter)?;
                        one.into_sorted_grids(meter)?.pop()
                    }
                };
                if let Some(grid) = found {
                    note(&grid, &mut seen);
                } else {
                    open[cell] = seen[cell];
                    search.rule_out(cell, wanted[cell]);
                }
            }
        }
    }
    Ok(cells.iter().map(|&cell| Set::from_bits(seen[cell] << 1)).collect())
}

fn note(grid: &FullGrid, seen: &mut [ValueMask]) {
    grid.iter().zip(seen).for_each(|(value, seen)| *seen |= 1 << (value - 1));
}
