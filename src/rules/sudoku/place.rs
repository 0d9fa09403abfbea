//! Placing a value, and finding the filled cells that break a rule.

use std::cmp::Ordering;

use super::{Shape, Square, Sudoku};
use crate::rules::{Cell, Direction};

/// Where a move puts its value, as the move named it. It may miss the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    Cell(Cell),
    Space(i64),
}

impl Address {
    pub fn cell_in(self, shape: Shape) -> Option<Cell> {
        match self {
            Self::Cell(cell) => shape.contains(cell).then_some(cell),
            Self::Space(space) => shape.cell_of_space(space),
        }
    }
}

/// A move in a sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub address: Address,
    pub value: i64,
}

/// The first rule that refuses a value, with the cell that it clashes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceOutcome {
    Range,
    Full,
    Row(Cell),
    Column(Cell),
    Box(Cell),
    Sign(Cell),
    /// The index of the clue.
    Clue(u32),
    Placed,
}

impl PlaceOutcome {
    pub const fn clash(self) -> Option<Cell> {
        match self {
            Self::Row(cell) | Self::Column(cell) | Self::Box(cell) | Self::Sign(cell) => Some(cell),
            Self::Range | Self::Full | Self::Clue(_) | Self::Placed => None,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Range => "range",
            Self::Full => "full",
            Self::Row(_) => "row",
            Self::Column(_) => "column",
            Self::Box(_) => "box",
            Self::Sign(_) => "sign",
            Self::Clue(_) => "clue",
            Self::Placed => "placed",
        }
    }
}

/// A placement that was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub placement: Placement,
    pub outcome: PlaceOutcome,
}

impl Sudoku {
    pub fn place(&mut self, placement: Placement) -> Placed {
        let value = u8::try_from(placement.value).ok().filter(|&value| self.is_value(value));
        let (Some(cell), Some(value)) = (placement.address.cell_in(self.shape), value) else {
            return Placed { placement, outcome: PlaceOutcome::Range };
        };
        let outcome = self.judge(cell, value);
        if outcome == PlaceOutcome::Placed {
            self.set_square(cell, Square::Placed(value));
        }
        Placed { placement, outcome }
    }

    /// Reverses the latest placement.
    pub fn take_back(&mut self, placed: &Placed) {
        if placed.outcome == PlaceOutcome::Placed
            && let Some(cell) = placed.placement.address.cell_in(self.shape)
        {
            self.set_square(cell, Square::Empty);
        }
    }

    /// What placing a value from 1 to n in a cell of the grid would come to.
    pub fn judge(&self, cell: Cell, value: u8) -> PlaceOutcome {
        let holds_it = |&other: &Cell| self.value(other) == Some(value);
        if self.value(cell).is_some() {
            PlaceOutcome::Full
        } else if let Some(other) = self.shape.row_of(cell).find(holds_it) {
            PlaceOutcome::Row(other)
        } else if let Some(other) = self.shape.column_of(cell).find(holds_it) {
            PlaceOutcome::Column(other)
        } else if let Some(other) = self.shape.box_around(cell).find(holds_it) {
            PlaceOutcome::Box(other)
        } else if let Some(other) = self.across_broken_sign(cell, value) {
            PlaceOutcome::Sign(other)
        } else if let Some(index) = self.clue_against(cell, value) {
            PlaceOutcome::Clue(index as u32)
        } else {
            PlaceOutcome::Placed
        }
    }

    /// The values that a cell of the grid would accept.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = u8> {
        (1..=self.size() as u8)
            .filter(move |&value| self.judge(cell, value) == PlaceOutcome::Placed)
    }

    /// Every two filled cells that break a rule, in order.
    pub fn conflicts(&self) -> Vec<(Cell, Cell)> {
        let shape = self.shape;
        let mut pairs: Vec<_> = self.clue_conflicts().into_iter().map(|(_, pair)| pair).collect();
        for cell in shape.cells() {
            let Some(value) = self.value(cell) else { continue };
            let seen =
                shape.row_of(cell).chain(shape.column_of(cell)).chain(shape.box_around(cell));
            for other in seen.filter(|&other| other > cell) {
                let Some(order) = self.value(other).map(|theirs| value.cmp(&theirs)) else {
                    continue;
                };
                if order.is_eq() || self.sign(cell, other) == Some(order.reverse()) {
                    pairs.push((cell, other));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Whether there are [`conflicts`](Self::conflicts), told fast enough to ask of every grid read.
    pub fn has_conflicts(&self) -> bool {
        let (size, boxes) = (self.size(), self.shape.boxes());
        // With its sides known when it is compiled, the usual grid needs no division.
        let (repeated, seen) = match boxes {
            Some((3, 3)) => repeated_values(&self.squares[..81], 9, (3, 3)),
            _ => repeated_values(&self.squares, size, boxes.unwrap_or((1, size))),
        };
        let is_broken = |(a, b)| self.value(a).zip(self.value(b)).is_some_and(|(a, b)| a >= b);
        repeated
            || seen && self.has_signs() && self.signs().any(is_broken)
            || self.clues.is_some() && !self.clue_conflicts().is_empty()
    }

    /// An empty neighbour counts as the most favourable value, so only 1 and n can fail against it.
    fn across_broken_sign(&self, cell: Cell, value: u8) -> Option<Cell> {
        Direction::ALL.into_iter().map(|direction| cell.step(direction)).find(|&other| {
            match self.sign(cell, other) {
                Some(Ordering::Less) => value >= self.value(other).unwrap_or(self.size() as u8),
                Some(_) => value <= self.value(other).unwrap_or(1),
                None => false,
            }
        })
    }
}

/// Whether a value is twice in a row, a column or a box, and whether there is any value.
#[inline(always)]
fn repeated_values(squares: &[Square], size: usize, (tall, wide): (usize, usize)) -> (bool, bool) {
    let mut in_columns = [0_u32; *Shape::SIZES.end()];
    let (mut repeated, mut seen) = (0, 0);
    for band in squares.chunks_exact(tall * size) {
        let mut in_boxes = [0; Shape::SIZES.end().isqrt()];
        for row in band.chunks_exact(size) {
            let mut in_row = 0;
            for (col, square) in row.iter().enumerate() {
                let bit = 1 << square.value().unwrap_or(0);
                repeated |= bit & (in_row | in_columns[col] | in_boxes[col / wide]);
                in_row |= bit;
                in_columns[col] |= bit;
                in_boxes[col / wide] |= bit;
            }
            seen |= in_row;
        }
    }
    // The lowest bit stands for the empty cells.
    (repeated > 1, seen > 1)
}
