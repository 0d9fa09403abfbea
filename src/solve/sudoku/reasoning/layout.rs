use super::Set;
use crate::rules::{Cell, Shape};

/// The most cells in a unit.
pub const LONGEST: usize = *Shape::SIZES.end();

/// Which cells of a shape must differ. Cells go by their index, row by row.
#[derive(Debug)]
pub struct Layout {
    pub shape: Shape,
    /// The rows, then the columns, then the boxes.
    pub units: Vec<Unit>,
    pub crossings: Vec<Crossing>,
    peers: Vec<Vec<usize>>,
}

/// A row, column or box: cells that hold each value once.
#[derive(Debug)]
pub struct Unit {
    pub name: UnitName,
    pub cells: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitName {
    Row(i16),
    Column(i16),
    Box { first: Cell, last: Cell },
}

/// A box and a line through it: for each, its index in the units and the positions that they share.
pub type Crossing = [(usize, Set); 2];

impl Layout {
    pub fn new(shape: Shape) -> Self {
        let size = shape.size();
        let unit = |name, cells: &mut dyn Iterator<Item = Cell>| Unit {
            name,
            cells: cells.map(|cell| cell.index(size)).collect(),
        };
        let diagonal = (1..=size as i16).map(|line| Cell::new(line, line));
        let rows = diagonal.clone().map(|on| unit(UnitName::Row(on.row), &mut shape.row_of(on)));
        let columns = diagonal.map(|on| unit(UnitName::Column(on.col), &mut shape.column_of(on)));
        let corners = shape.cells().filter(|&cell| shape.box_around(cell).next() == Some(cell));
        let boxes = corners.map(|first| {
            let last = shape.box_around(first).fold(first, Cell::max);
            unit(UnitName::Box { first, last }, &mut shape.box_around(first))
        });
        let units: Vec<Unit> = rows.chain(columns).chain(boxes).collect();
        Self { shape, crossings: crossings(&units, size), peers: peers(&units, size), units }
    }

    pub const fn size(&self) -> usize {
        self.shape.size()
    }

    pub const fn cell(&self, index: usize) -> Cell {
        Cell::from_index(index, self.size())
    }

    pub fn rows(&self) -> &[Unit] {
        &self.units[..self.size()]
    }

    pub fn columns(&self) -> &[Unit] {
        &self.units[self.size()..2 * self.size()]
    }

    /// The other cells of this cell's units.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.peers[cell].iter().copied()
    }

    pub fn are_peers(&self, a: usize, b: usize) -> bool {
        self.peers[a].binary_search(&b).is_ok()
    }
}

impl Unit {
    pub fn at(&self, positions: Set) -> impl Iterator<Item = usize> + Clone {
        positions.iter().map(|position| self.cells[usize::from(position)])
    }

    pub fn outside(&self, positions: Set) -> impl Iterator<Item = usize> + Clone {
        self.at(Set::up_to(self.cells.len() as u8 - 1) - positions)
    }

    pub fn positions(&self, wanted: impl Fn(usize) -> bool) -> Set {
        (0..).zip(&self.cells).filter(|&(_, &cell)| wanted(cell)).map(|(at, _)| at).collect()
    }
}

impl UnitName {
    pub fn holds(self, cell: Cell) -> bool {
        match self {
            Self::Row(row) => cell.row == row,
            Self::Column(col) => cell.col == col,
            Self::Box { first, last } => {
                (first.row..=last.row).contains(&cell.row)
                    && (first.col..=last.col).contains(&cell.col)
            }
        }
    }
}

fn crossings(units: &[Unit], size: usize) -> Vec<Crossing> {
    let shared =
        |a: usize, b: usize| (a, units[a].positions(|cell| units[b].cells.contains(&cell)));
    (2 * size..units.len())
        .flat_map(|boxed| (0..2 * size).map(move |line| [shared(boxed, line), shared(line, boxed)]))
        .filter(|[(_, positions), _]| !positions.is_empty())
        .collect()
}

fn peers(units: &[Unit], size: usize) -> Vec<Vec<usize>> {
    let mut peers = vec![Vec::new(); size * size];
    for Unit { cells, .. } in units {
        for &cell in cells {
            peers[cell].extend(cells.iter().filter(|&&other| other != cell));
        }
    }
    for seen in &mut peers {
        seen.sort_unstable();
        seen.dedup();
    }
    peers
}
