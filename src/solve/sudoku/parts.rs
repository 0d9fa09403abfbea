//! Which parts of a puzzle clash, and which are redundant.
//!
//! A clash is a minimal unsatisfiable subset, found by deletion in ever smaller chunks. Removing a
//! part can also add rules, as when a dot no longer exempts its pair from `nonconsecutive`, so
//! every question is put to a real grid.

use std::cmp::Ordering;
use std::fmt;

use rustc_hash::FxHashSet;

use super::probe;
use super::search::allows;
use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Cell, Clue, Constraint, Square, Sudoku};

/// The work allowed for each deletion in the first pass. Keeping to clashes that are quick to
/// prove leads to a small one, and avoids the hard searches on the way to a large one.
const QUICK_PROOF: u64 = 200_000;

/// Something that a setter can remove from a grid. It displays as a sentence names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GridPart {
    Clue(Clue),
    /// The lesser cell and the greater.
    Sign(Cell, Cell),
    /// A placed value is one too.
    Given(Cell, u8),
}

/// Parts that have no solution together, and of which none can be left out. `None` if the grid
/// has a solution.
pub(crate) fn clash(sudoku: &Sudoku, budget: Budget) -> Result<Option<Vec<GridPart>>, Stopped> {
    let meter = &mut Meter::new(budget, Task::Sudoku);
    let is_solvable = |parts: &[GridPart], meter: &mut Meter| {
        Ok(!probe(&assembled(sudoku, parts), 1, None, meter)?.is_empty())
    };
    let mut parts = parts_of(sudoku);
    if is_solvable(&parts, meter)? {
        return Ok(None);
    }
    let (mut chunk, mut allowance) = (parts.len().div_ceil(2), QUICK_PROOF);
    loop {
        let (before, mut at) = (parts.len(), 0);
        while at < parts.len() {
            let rest = [&parts[..at], &parts[parts.len().min(at + chunk)..]].concat();
            match meter.within(allowance, |meter| is_solvable(&rest, meter))? {
                Some(false) => parts = rest,
                _ => at += chunk,
            }
        }
        if allowance == u64::MAX && parts.len() == before {
            return Ok(Some(parts));
        } else if chunk == 1 {
            allowance = u64::MAX;
        }
        chunk = chunk.div_ceil(2);
    }
}

/// Every part that could be removed, alone, without changing the solutions.
pub(crate) fn redundant(sudoku: &Sudoku, budget: Budget) -> Result<Vec<GridPart>, Stopped> {
    let (meter, parts) = (&mut Meter::new(budget, Task::Sudoku), parts_of(sudoku));
    let mut spare = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        let without = assembled(sudoku, &[&parts[..at], &parts[at + 1..]].concat());
        if implies(&without, sudoku, meter)? && implies(sudoku, &without, meter)? {
            spare.push(part.clone());
        }
    }
    Ok(spare)
}

/// Whether every solution of one grid is a solution of the other.
fn implies(grid: &Sudoku, other: &Sudoku, meter: &mut Meter) -> Result<bool, Stopped> {
    let known: FxHashSet<Constraint> = grid.constraints().collect();
    meter.tick(20 * known.len())?;
    let rules: Vec<Constraint> = other.constraints().filter(|it| !known.contains(it)).collect();
    let lacking = grid.shape().cells().filter(|&cell| grid.value(cell).is_none());
    let givens: Vec<(Cell, u8)> = lacking.filter_map(|at| Some((at, other.value(at)?))).collect();
    for &given in &givens {
        if !probe(grid, 1, Some(given), meter)?.is_empty() {
            return Ok(false);
        }
    }
    if rules.is_empty() {
        return Ok(true);
    }
    // Two solutions mostly settle it, for less than a search for each way to break each rule.
    let some = probe(grid, 2, None, meter)?;
    if some.iter().any(|values| other.with_givens(values.iter().copied()).has_conflicts()) {
        return Ok(false);
    }
    for rule in rules.iter().filter(|_| some.len() > 1) {
        for breach in rule.negations(grid.size()).map_err(|_| meter.out_of_memory())? {
            if allows(grid, &breach, meter)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn parts_of(sudoku: &Sudoku) -> Vec<GridPart> {
    let clues = sudoku.clues().iter().cloned().map(GridPart::Clue);
    let signs = sudoku.signs().map(|(lesser, greater)| GridPart::Sign(lesser, greater));
    let given = |cell| Some(GridPart::Given(cell, sudoku.value(cell)?));
    clues.chain(signs).chain(sudoku.shape().cells().filter_map(given)).collect()
}

/// A grid of the same shape with just these parts.
fn assembled(like: &Sudoku, parts: &[GridPart]) -> Sudoku {
    let mut grid = Sudoku::blank(like.shape());
    for part in parts {
        match *part {
            GridPart::Clue(ref clue) => grid.add_clue(clue.clone()),
            GridPart::Sign(lesser, greater) => grid.set_sign(lesser, greater, Some(Ordering::Less)),
            GridPart::Given(cell, value) => grid.set_square(cell, Square::Given(value)),
        }
    }
    grid
}

impl fmt::Display for GridPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clue(clue) => f.write_str(&clue.name()),
            Self::Sign(lesser, greater) => write!(f, "the sign {lesser} < {greater}"),
            Self::Given(cell, value) => write!(f, "the {value} at {cell}"),
        }
    }
}
