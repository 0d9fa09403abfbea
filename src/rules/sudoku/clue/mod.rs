//! Clues: rules of a grid beyond its units and signs.

mod check;
mod custom;
mod figure;
mod kind;
mod kinds;
mod lowering;
mod machines;
mod style;
#[cfg(test)]
mod tests;
mod words;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub(crate) use check::{ClueError, CluePart};
pub(crate) use figure::{Figure, LineEnds, Patch};
use kind::{CellCount, Order};
pub(crate) use kind::{ClueKind, Fpuzzles, Numbers};
use lowering::Lowering;
pub(crate) use style::ClueStyle;

use super::{Constraint, Shape, Sudoku};
use crate::diagnostic::joined;
use crate::rules::Cell;

/// A kind, its numbers and its cells, checked and lowered for grids of one size.
///
/// Two are equal when they differ only in their style, or in an order that does not matter.
/// It displays as its note, without its style.
#[derive(Clone, Debug)]
pub struct Clue(Arc<Lowered>);

#[derive(Clone, Debug)]
struct Lowered {
    kind: &'static ClueKind,
    numbers: Vec<i64>,
    cells: Vec<Cell>,
    /// The cells in one order for all the ways to write this clue.
    normal_cells: Vec<Cell>,
    shape: Shape,
    constraints: Vec<Constraint>,
    weight: usize,
    style: ClueStyle,
}

impl Clue {
    /// The most rows in a table.
    pub const MOST_ROWS: usize = 1_000_000;

    /// The numbers of a table or a diagram are its rows, one after another.
    pub fn new(
        kind: &'static ClueKind,
        numbers: &[i64],
        cells: Vec<Cell>,
        shape: Shape,
    ) -> Result<Self, ClueError> {
        check::cells(kind, &cells, shape)?;
        let mut numbers = check::numbers(kind, numbers, cells.len(), shape)?;
        let lowering = Lowering::new(&numbers, &cells, shape);
        let constraints = (kind.lower)(&lowering).map_err(|unfit| unfit.for_kind(kind))?;
        if kind.numbers == Numbers::Transitions {
            numbers = custom::reduced_transitions(&lowering).map_err(|it| it.for_kind(kind))?;
        }
        let mut normal_cells = cells.clone();
        match kind.order {
            Order::Any => normal_cells.sort_unstable(),
            Order::Reversible if cells.iter().gt(cells.iter().rev()) => normal_cells.reverse(),
            Order::Reversible | Order::Fixed => {}
        }
        let largest = constraints.iter().map(Constraint::weight).max().unwrap_or(0);
        let (weight, style) = (numbers.len() + cells.len() + largest, ClueStyle::default());
        let lowered =
            Lowered { kind, numbers, cells, normal_cells, shape, constraints, weight, style };
        Ok(Self(Arc::new(lowered)))
    }

    pub fn styled(self, style: ClueStyle) -> Self {
        Self(Arc::new(Lowered { style, ..Arc::unwrap_or_clone(self.0) }))
    }

    pub fn style(&self) -> &ClueStyle {
        &self.0.style
    }

    pub fn kind(&self) -> &'static ClueKind {
        self.0.kind
    }

    pub fn numbers(&self) -> &[i64] {
        &self.0.numbers
    }

    /// How many numbers make a row, if it is a table or a diagram.
    pub fn row_length(&self) -> Option<usize> {
        self.kind().row_length(self.cells().len(), self.0.shape.size())
    }

    /// None for a clue that is about the whole grid.
    pub fn cells(&self) -> &[Cell] {
        &self.0.cells
    }

    /// Its cells in one order for all the ways to write it: sorted, if their order does not matter.
    pub fn normal_cells(&self) -> &[Cell] {
        &self.0.normal_cells
    }

    /// What it lowers to when it stands alone.
    pub fn constraints(&self) -> &[Constraint] {
        &self.0.constraints
    }

    /// Roughly how much memory it takes, in numbers and in edges of its table.
    pub fn weight(&self) -> usize {
        self.0.weight
    }

    /// Its constraints in a grid, whose other clues may stand for boxes or exempt some pairs.
    pub(super) fn constraints_in(&self, grid: &Sudoku) -> Vec<Constraint> {
        if self.kind().reads_boxes && grid.shape().boxes().is_none() {
            let regions = grid.regions_as_boxes();
            let box_of = |cell| regions.iter().position(|region| region.cells().contains(&cell));
            let lowering = Lowering::new(self.numbers(), self.cells(), grid.shape());
            return machines::equal_in_each_box(&lowering, box_of);
        }
        let lifted_by = self.kind().lifted_by;
        if lifted_by.is_empty() {
            return self.constraints().to_vec();
        }
        let exempt: FxHashSet<Vec<usize>> = (grid.clues().iter())
            .filter(|mark| lifted_by.contains(&mark.kind().name))
            .map(|mark| mark.0.normal_cells.iter().map(|cell| cell.index(grid.size())).collect())
            .collect();
        let applies = |rule: &&Constraint| !exempt.contains(&rule.cells().collect::<Vec<_>>());
        self.constraints().iter().filter(applies).cloned().collect()
    }

    /// A text that is the same for two clues exactly when they are equal, in every release.
    pub fn canonical(&self) -> String {
        let (name, cells, numbers) = self.key();
        format!("{name} {} {}", joined(numbers.iter(), ","), joined(cells, ","))
    }

    fn key(&self) -> (&str, &[Cell], Cow<'_, [i64]>) {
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
        let width = self.row_length().unwrap_or(1);
        for (at, number) in self.numbers().iter().enumerate() {
            write!(f, "{}{number}", if at % width == 0 { ' ' } else { ',' })?;
        }
        self.cells().iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}
