//! Greater Than Sudoku, and futoshiki, which is the same game without boxes.

mod broken;
mod clue;
mod clues;
mod constraint;
mod mdd;
mod place;
mod set;
mod shape;
mod unit;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Moves;
pub(crate) use clue::{
    Clue, ClueError, ClueKind, CluePart, ClueStyle, Figure, Fpuzzles, LineEnds, Numbers, Patch,
};
pub(crate) use constraint::Constraint;
pub(crate) use mdd::{Mdd, TooLarge};
pub(crate) use place::{Address, PlaceOutcome, Placed, Placement};
pub(crate) use set::Set;
pub(crate) use shape::Shape;
pub(crate) use unit::Unit;

use super::{Caption, Cell, Direction};

/// A grid of values, signs and clues. Two are equal when their drawings and clues are.
#[derive(Clone, Debug)]
pub struct Sudoku {
    shape: Shape,
    squares: Vec<Square>,
    /// For each cell, how it compares with the one to its right and the one below it.
    signs: Arc<[[Option<Ordering>; 2]]>,
    clues: Option<Arc<clues::ClueList>>,
    /// The setter's own solution, row by row. Equality ignores it.
    solution: Option<Arc<Vec<u8>>>,
    /// The (space, value) moves that came with the grid. Nothing plays them unasked.
    pub moves: Moves<(i64, i64)>,
    pub caption: Caption,
}

/// What one cell holds: a value of the puzzle itself, or one that a move put there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Empty,
    Given(u8),
    Placed(u8),
}

impl Square {
    pub const fn value(self) -> Option<u8> {
        match self {
            Self::Empty => None,
            Self::Given(value) | Self::Placed(value) => Some(value),
        }
    }
}

impl Sudoku {
    pub fn blank(shape: Shape) -> Self {
        Self {
            shape,
            squares: vec![Square::Empty; shape.cell_count()],
            signs: vec![[None; 2]; shape.cell_count()].into(),
            clues: None,
            solution: None,
            moves: Moves::default(),
            caption: Caption::default(),
        }
    }

    /// A grid with these rules and other givens, row by row, with 0 for none.
    pub fn with_givens(&self, values: impl Iterator<Item = u8>) -> Self {
        let square = |value| if value == 0 { Square::Empty } else { Square::Given(value) };
        let squares: Vec<Square> = values.map(square).collect();
        debug_assert_eq!(squares.len(), self.squares.len());
        Self { squares, solution: None, ..self.clone() }
    }

    /// Keeps the setter's solution, if it has a value of this grid for every cell.
    pub fn store_solution(&mut self, values: &[u8]) {
        let is_whole =
            values.len() == self.squares.len() && values.iter().all(|&it| self.is_value(it));
        self.solution = is_whole.then(|| Arc::new(values.to_vec()));
    }

    /// The setter's solution, unless a move or an edit has since ruled it out.
    pub fn stored_solution(&self) -> Option<&[u8]> {
        let solution = self.solution.as_deref()?;
        let agrees = self.values().zip(solution).all(|(own, &value)| own == 0 || own == value);
        (agrees && !self.with_givens(solution.iter().copied()).has_conflicts()).then_some(solution)
    }

    pub fn with_moves(self, moves: impl Into<Moves<(i64, i64)>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    pub const fn shape(&self) -> Shape {
        self.shape
    }

    pub const fn size(&self) -> usize {
        self.shape.size()
    }

    pub fn is_value(&self, value: u8) -> bool {
        (1..=self.size()).contains(&value.into())
    }

    /// Every square, row by row.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[cell.index(self.size())]
    }

    pub fn value(&self, cell: Cell) -> Option<u8> {
        self.square(cell).value()
    }

    /// Writes a cell of the grid, past the rules of play. A value must be from 1 to n.
    pub fn set_square(&mut self, cell: Cell, square: Square) {
        debug_assert!(square.value().is_none_or(|value| self.is_value(value)));
        self.squares[cell.index(self.shape.size())] = square;
    }

    /// How `a` must compare with `b`, if a sign stands between them.
    pub fn sign(&self, a: Cell, b: Cell) -> Option<Ordering> {
        let (index, side) = self.sign_slot(a, b)?;
        self.signs[index][side].map(|order| if a < b { order } else { order.reverse() })
    }

    /// Sets or clears how `a` must compare with `b`. Only neighbours on the grid take a sign.
    pub fn set_sign(&mut self, a: Cell, b: Cell, order: Option<Ordering>) {
        if let Some((index, side)) = self.sign_slot(a, b) {
            let order = order.map(|order| if a < b { order } else { order.reverse() });
            Arc::make_mut(&mut self.signs)[index][side] = order.filter(|order| order.is_ne());
        }
    }

    /// For each cell, row by row, how it compares with the one to its right and the one below it.
    pub fn sign_table(&self) -> &[[Option<Ordering>; 2]] {
        &self.signs
    }

    /// A reader sets many signs faster here than one by one; the edges of the grid must get none.
    pub fn signs_mut(&mut self) -> &mut [[Option<Ordering>; 2]] {
        Arc::make_mut(&mut self.signs)
    }

    /// Every sign as its (lesser, greater) cells.
    pub fn signs(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.shape.cells().zip(self.signs.iter()).flat_map(|(cell, &[right, below])| {
            [(right, Direction::Right), (below, Direction::Down)].into_iter().filter_map(
                move |(order, direction)| {
                    let other = cell.step(direction);
                    Some(if order?.is_lt() { (cell, other) } else { (other, cell) })
                },
            )
        })
    }

    pub fn has_signs(&self) -> bool {
        // With no early exit this is vectorised, and it is asked of every grid that is read.
        self.signs.as_flattened().iter().fold(false, |any, sign| any | sign.is_some())
    }

    pub fn is_full(&self) -> bool {
        !self.squares.contains(&Square::Empty)
    }

    pub fn is_over(&self) -> bool {
        self.is_full() && self.conflicts().is_empty()
    }

    fn sign_slot(&self, a: Cell, b: Cell) -> Option<(usize, usize)> {
        let touch = self.shape.contains(a) && self.shape.contains(b) && a.direction_to(b).is_some();
        touch.then(|| (a.min(b).index(self.size()), usize::from(a.row != b.row)))
    }

    fn values(&self) -> impl Iterator<Item = u8> {
        self.squares.iter().map(|square| square.value().unwrap_or(0))
    }
}

impl PartialEq for Sudoku {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
            && self.values().eq(other.values())
            && self.signs == other.signs
            && self.sorted_clues() == other.sorted_clues()
    }
}

impl Eq for Sudoku {}

impl Hash for Sudoku {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values().for_each(|value| state.write_u8(value));
        self.signs.hash(state);
        self.sorted_clues().hash(state);
    }
}
