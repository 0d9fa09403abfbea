use super::Set;
use crate::rules::{Cell, Shape, Unit};

/// The most cells in a unit.
pub const LONGEST: usize = *Shape::SIZES.end();

/// Which cells of a shape must differ. Cells go by their index, row by row.
#[derive(Debug)]
pub struct UnitMap {
    pub shape: Shape,
    /// The rows, then the columns, then the boxes.
    pub units: Vec<House>,
    pub crossings: Vec<Crossing>,
    peers: Vec<Vec<usize>>,
}

/// A unit with its cells.
#[derive(Debug)]
pub struct House {
    pub name: Unit,
    pub cells: Vec<usize>,
}

/// A box and a line through it: for each, its index in the units and the positions that they share.
pub type Crossing = [(usize, Set); 2];

impl UnitMap {
    pub fn new(shape: Shape) -> Self {
        let size = shape.size();
        let house =
            |name: Unit| House { name, cells: name.cells().map(|cell| cell.index(size)).collect() };
        let units: Vec<House> = shape.units().map(house).collect();
        Self { shape, crossings: crossings(&units, size), peers: peers(&units, size), units }
    }

    pub const fn size(&self) -> usize {
        self.shape.size()
    }

    pub const fn cell(&self, index: usize) -> Cell {
        Cell::from_index(index, self.size())
    }

    pub fn rows(&self) -> &[House] {
        &self.units[..self.size()]
    }

    pub fn columns(&self) -> &[House] {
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

impl House {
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

fn crossings(units: &[House], size: usize) -> Vec<Crossing> {
    let shared =
        |a: usize, b: usize| (a, units[a].positions(|cell| units[b].cells.contains(&cell)));
    (2 * size..units.len())
        .flat_map(|boxed| (0..2 * size).map(move |line| [shared(boxed, line), shared(line, boxed)]))
        .filter(|[(_, positions), _]| !positions.is_empty())
        .collect()
}

fn peers(units: &[House], size: usize) -> Vec<Vec<usize>> {
    let mut peers = vec![Vec::new(); size * size];
    for House { cells, .. } in units {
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
