//! The size of a grid and the layout of its boxes.

use std::ops::RangeInclusive;

use super::Unit;
use crate::rules::Cell;

/// The size of a grid, and its boxes if it has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    size: u8,
    /// 1 where there are no boxes: a box one row tall is just that row.
    box_rows: u8,
}

impl Shape {
    pub const SIZES: RangeInclusive<usize> = 2..=25;

    /// Boxes as near square as `size` allows, never taller than wide. A prime size has none.
    pub fn sudoku(size: usize) -> Option<Self> {
        let plain = Self::futoshiki(size)?;
        let box_rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows))? as u8;
        Some(Self { box_rows, ..plain })
    }

    pub fn futoshiki(size: usize) -> Option<Self> {
        Self::SIZES.contains(&size).then_some(Self { size: size as u8, box_rows: 1 })
    }

    pub const fn without_boxes(self) -> Self {
        Self { box_rows: 1, ..self }
    }

    pub const fn size(self) -> usize {
        self.size as usize
    }

    pub const fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// The rows and columns of one box.
    pub const fn boxes(self) -> Option<(usize, usize)> {
        match self.box_rows as usize {
            1 => None,
            rows => Some((rows, self.size() / rows)),
        }
    }

    /// Which box holds a cell, counted from 0 along the rows.
    pub fn box_of(self, cell: Cell) -> Option<usize> {
        let (rows, cols) = self.boxes()?;
        Some((cell.row as usize - 1) / rows * rows + (cell.col as usize - 1) / cols)
    }

    pub fn share_a_box(self, a: Cell, b: Cell) -> bool {
        self.boxes().is_some() && self.box_of(a) == self.box_of(b)
    }

    /// Whether two cells are in one row, column or box.
    pub fn share_a_unit(self, a: Cell, b: Cell) -> bool {
        a.row == b.row || a.col == b.col || self.share_a_box(a, b)
    }

    pub const fn contains(self, cell: Cell) -> bool {
        cell.is_within(self.size(), self.size())
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        Cell::all(self.size(), self.size())
    }

    /// Every two cells that touch, the upper or left one first.
    pub fn neighbour_pairs(self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells()
            .flat_map(|a| [(a, Cell::new(a.row, a.col + 1)), (a, Cell::new(a.row + 1, a.col))])
            .filter(move |&(_, b)| self.contains(b))
    }

    /// The rows, then the columns, then any boxes.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        let size = self.size();
        [(1, size), (size, 1)].into_iter().chain(self.boxes()).flat_map(move |(tall, wide)| {
            let corner = move |at: Cell| Cell::new(at.row * tall as i16, at.col * wide as i16);
            Cell::all(size / tall, size / wide).map(move |at| unit_around(corner(at), (tall, wide)))
        })
    }

    pub fn row_of(self, cell: Cell) -> impl Iterator<Item = Cell> {
        unit_around(cell, (1, self.size())).cells()
    }

    pub fn column_of(self, cell: Cell) -> impl Iterator<Item = Cell> {
        unit_around(cell, (self.size(), 1)).cells()
    }

    /// The cells of the box around `cell`; none in a futoshiki.
    pub fn box_around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.boxes().into_iter().flat_map(move |extent| unit_around(cell, extent).cells())
    }

    /// The course numbers its spaces down the first column, then down the second.
    pub const fn space_of(self, cell: Cell) -> i64 {
        (cell.col as i64 - 1) * self.size as i64 + cell.row as i64
    }

    pub fn cell_of_space(self, space: i64) -> Option<Cell> {
        let index = usize::try_from(space.checked_sub(1)?).ok()?;
        (index < self.cell_count()).then(|| {
            let transposed = Cell::from_index(index, self.size());
            Cell::new(transposed.col, transposed.row)
        })
    }
}

/// The unit that holds `cell`, of those that tile the grid with so many rows and columns each.
const fn unit_around(cell: Cell, (tall, wide): (usize, usize)) -> Unit {
    let (tall, wide) = (tall as i16, wide as i16);
    let (above, before) = ((cell.row - 1) / tall * tall, (cell.col - 1) / wide * wide);
    Unit { first: Cell::new(above + 1, before + 1), last: Cell::new(above + tall, before + wide) }
}
