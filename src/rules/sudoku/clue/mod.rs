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

pub(crate) use check::{ClueError, Part};
use kind::{Cells, Order};
pub(crate) use kind::{ClueKind, Figure, Fpuzzles, Numbers};
use lowering::Lowering;

use super::{Constraint, Shape};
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

    /// What it comes to beside the other clues of a grid, which may exempt pairs of neighbours.
    pub(super) fn constraints_among<'a>(
        &'a self,
        clues: &[Self],
        size: usize,
    ) -> impl Iterator<Item = &'a Constraint> + use<'a> {
        let lifted_by = self.kind().lifted_by;
        let marks = if lifted_by.is_empty() { &[] } else { clues };
        let marks = marks.iter().filter(|clue| lifted_by.contains(&clue.kind().name));
        let exempt: Vec<[usize; 2]> = marks
            .filter_map(|mark| <[Cell; 2]>::try_from(&mark.0.normal_cells[..]).ok())
            .map(|pair| pair.map(|cell| cell.index(size)))
            .collect();
        let applies = move |rule: &&Constraint| !exempt.iter().any(|&pair| rule.cells().eq(pair));
        self.constraints().iter().filter(applies)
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
        (self.kind().name, &self.0.normal_cells).hash(state);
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
