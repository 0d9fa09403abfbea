//! Clues: rules of a grid beyond its units and signs.

mod check;
mod figure;
mod kind;
mod kinds;
mod lowering;
#[cfg(test)]
mod tests;
mod words;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub(crate) use check::{ClueError, Part};
use kind::{Cells, Order};
pub(crate) use kind::{ClueKind, Figure, Fpuzzles, Numbers};
use lowering::Lowering;

use super::{Constraint, Shape, Sudoku};
use crate::rules::Cell;

/// A kind, its numbers and its cells, checked and lowered for grids of one size.
///
/// Two are equal when they differ only in an order that does not matter. It displays as its note.
#[derive(Clone, Debug)]
pub struct Clue(Arc<Lowered>);

#[derive(Debug)]
struct Lowered {
    kind: &'static ClueKind,
    numbers: Vec<u16>,
    cells: Vec<Cell>,
    /// The cells in one order for all the ways to write this clue.
    normal_cells: Vec<Cell>,
    constraints: Vec<Constraint>,
    weight: usize,
}

impl Clue {
    /// The most rows in a table.
    pub const MOST_ROWS: usize = 1_000_000;

    /// A table's numbers are its rows, one after another.
    pub fn new(
        kind: &'static ClueKind,
        numbers: &[i64],
        cells: Vec<Cell>,
        shape: Shape,
    ) -> Result<Self, ClueError> {
        check::cells(kind, &cells, shape)?;
        let numbers = check::numbers(kind, numbers, cells.len(), shape)?;
        let lowering = Lowering::new(&numbers, &cells, shape);
        let constraints = (kind.lower)(&lowering).map_err(|_| check::too_large(kind))?;
        let mut normal_cells = cells.clone();
        match kind.order {
            Order::Any => normal_cells.sort_unstable(),
            Order::Reversible if cells.first() > cells.last() => normal_cells.reverse(),
            Order::Reversible | Order::Fixed => {}
        }
        let weight = numbers.len() + constraints.iter().map(Constraint::weight).max().unwrap_or(0);
        Ok(Self(Arc::new(Lowered { kind, numbers, cells, normal_cells, constraints, weight })))
    }

    /// Every row of `width` values up to `size`, in order. Their count must fit a `usize`.
    pub fn choices(size: usize, width: usize) -> impl Iterator<Item = Vec<u16>> {
        let value = move |choice: usize, place| (choice / size.pow(place) % size + 1) as u16;
        (0..size.pow(width as u32))
            .map(move |choice| (0..width as u32).rev().map(|place| value(choice, place)).collect())
    }

    pub fn kind(&self) -> &'static ClueKind {
        self.0.kind
    }

    pub fn numbers(&self) -> &[u16] {
        &self.0.numbers
    }

    /// None for a clue that is about the whole grid.
    pub fn cells(&self) -> &[Cell] {
        &self.0.cells
    }

    /// What it lowers to when it stands alone.
    pub fn constraints(&self) -> &[Constraint] {
        &self.0.constraints
    }

    /// Roughly how much memory it takes, in numbers and in edges of its table.
    pub fn weight(&self) -> usize {
        self.0.weight
    }

    /// Its constraints in a grid, whose other clues may exempt some pairs of neighbours.
    pub(super) fn constraints_in(&self, grid: &Sudoku) -> Vec<Constraint> {
        let lifted_by = self.kind().lifted_by;
        let marks = if lifted_by.is_empty() { &[] } else { grid.clues() };
        let exempt: FxHashSet<Vec<usize>> = (marks.iter())
            .filter(|mark| lifted_by.contains(&mark.kind().name))
            .map(|mark| mark.0.normal_cells.iter().map(|cell| cell.index(grid.size())).collect())
            .collect();
        let applies = |rule: &&Constraint| !exempt.contains(&rule.cells().collect::<Vec<_>>());
        self.constraints().iter().filter(applies).cloned().collect()
    }

    fn key(&self) -> (&str, &[Cell], Cow<'_, [u16]>) {
        let mut numbers = Cow::from(self.numbers());
        if self.kind().numbers == Numbers::Values {
            numbers.to_mut().sort_unstable();
        }
        (self.kind().name, &self.0.normal_cells, numbers)
    }
}

impl PartialEq for Clue {
    fn eq(&self, other: &Self) -> bool {
        self.0.normal_cells == other.0.normal_cells && self.key() == other.key()
    }
}

impl Eq for Clue {}

impl Ord for Clue {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Clue {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Clue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind().name)?;
        let width = if self.kind().numbers == Numbers::Rows { self.cells().len() } else { 1 };
        for (at, number) in self.numbers().iter().enumerate() {
            write!(f, "{}{number}", if at % width == 0 { ' ' } else { ',' })?;
        }
        self.cells().iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}
