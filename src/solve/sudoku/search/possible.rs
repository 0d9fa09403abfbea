//! The values that each cell has in at least one solution ("true candidates").
//!
//! A few solutions are simply listed. If there are more, each further search looks for a solution
//! with as many values as possible that no earlier solution had in those cells. On a grid that
//! `simd9` can't take, one incremental CDCL search keeps its learned clauses from each to the next.

use super::puzzle::{FullGrid, ValueMask};
use super::{CdclSearch, ConstraintModel, SearchInput, SolutionSet, list, simd9};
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
        find_the_rest(puzzle, &cells, &mut seen, meter)?;
    }
    Ok(cells.iter().map(|&cell| Set::from_bits(seen[cell] << 1)).collect())
}

/// Searches until every value of `cells` has been seen in a solution or ruled out.
fn find_the_rest(
    puzzle: SearchInput,
    cells: &[usize],
    seen: &mut [ValueMask],
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let model =
        (!simd9::can_take(puzzle)).then(|| ConstraintModel::new(puzzle, meter)).transpose()?;
    let mut cdcl = model.as_ref().map(|model| CdclSearch::new(model, SolutionSet::counting(None)));
    let mut open = puzzle.open_values();
    for &cell in cells {
        while open[cell] & !seen[cell] != 0 {
            let unseen: Vec<ValueMask> = open.iter().zip(&*seen).map(|(a, b)| a & !b).collect();
            let quick = match &mut cdcl {
                Some(it) => {
                    meter.within(INCREMENTAL_WORK, |meter| it.find(cell, &unseen, meter))?
                }
                None => None,
            };
            let found = match quick {
                Some(found) => found,
                None => {
                    let mut domains = open.clone();
                    domains[cell] = unseen[cell];
                    let query = SearchInput { domains: &domains, preferred: &unseen, ..puzzle };
                    list(query, Some(1), meter)?.pop()
                }
            };
            if let Some(grid) = found {
                note(&grid, seen);
            } else {
                open[cell] = seen[cell];
                cdcl.iter_mut().for_each(|it| it.rule_out(cell, unseen[cell]));
            }
        }
    }
    Ok(())
}

fn note(grid: &FullGrid, seen: &mut [ValueMask]) {
    grid.iter().zip(seen).for_each(|(value, seen)| *seen |= 1 << (value - 1));
}
