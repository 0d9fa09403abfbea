//! The units, peers and clues of a grid, indexed for the techniques.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Set;
use super::area::CellGroup;
use super::clues::ClueCheck;
use crate::rules::{Cell, Constraint, Shape, Sudoku, Unit};
use crate::solve::sudoku::peers::Peers;

/// The most cells in a unit.
pub(crate) const LONGEST: usize = *Shape::SIZES.end();

/// What a grid's shape and clues tie together. Cells go by their index, row by row.
#[derive(Debug)]
pub(crate) struct UnitMap {
    pub shape: Shape,
    /// The rows, then the columns, then the boxes, then the clues that hold each value once.
    pub units: Vec<House>,
    pub(super) crossings: Vec<Crossing>,
    pub peers: Peers,
    /// Whether a clue says that some cells differ.
    pub(super) has_more_peers: bool,
    pub(super) checks: Vec<Rc<ClueCheck>>,
    /// Worked out when they are first wanted.
    pub(super) leftovers: OnceCell<Vec<Rc<ClueCheck>>>,
}

/// Cells that hold each value once.
#[derive(Debug)]
pub(crate) struct House {
    pub(super) name: CellGroup,
    pub cells: Vec<usize>,
}

/// A box and a line through it: for each, its index in the units and the positions that they share.
pub(crate) type Crossing = [(usize, Set); 2];

impl UnitMap {
    /// For grids with the shape and the clues of this one, whatever their values and signs.
    pub(crate) fn of(sudoku: &Sudoku) -> Self {
        let (shape, size) = (sudoku.shape(), sudoku.size());
        let house = |unit: Unit| House {
            name: CellGroup::Unit(unit),
            cells: unit.cells().map(|cell| cell.index(size)).collect(),
        };
        let mut units: Vec<House> = shape.units().map(house).collect();
        let (crossings, plain) = (crossings(&units, size), units.len());
        let constraints: Vec<(usize, &Constraint)> = sudoku.clue_constraints().collect();
        let mut groups: Vec<&[usize]> = Vec::new();
        for &(index, constraint) in &constraints {
            let Constraint::Differ(cells) = constraint else { continue };
            groups.push(cells);
            if cells.len() == size {
                let name = CellGroup::of_clue(&sudoku.clues()[index], cells, size);
                units.push(House { name, cells: cells.clone() });
            }
        }
        let has_more_peers = !groups.is_empty();
        groups.extend(units[..plain].iter().map(|house| &house.cells[..]));
        let (peers, mut checks) = (Peers::new(shape.cell_count(), &groups), Vec::new());
        for of_one in constraints.chunk_by(|a, b| a.0 == b.0) {
            let own: Vec<&Constraint> = of_one.iter().map(|&(_, constraint)| constraint).collect();
            checks.extend(ClueCheck::all_of(&sudoku.clues()[of_one[0].0], &own, &peers));
        }
        Self { shape, units, crossings, peers, has_more_peers, checks, leftovers: OnceCell::new() }
    }

    pub(crate) const fn size(&self) -> usize {
        self.shape.size()
    }

    pub(crate) const fn cell(&self, index: usize) -> Cell {
        Cell::from_index(index, self.size())
    }

    pub(crate) fn rows(&self) -> &[House] {
        &self.units[..self.size()]
    }

    pub(crate) fn columns(&self) -> &[House] {
        &self.units[self.size()..2 * self.size()]
    }
}

impl House {
    pub(crate) fn at(&self, positions: Set) -> impl Iterator<Item = usize> + Clone {
        positions.iter().map(|position| self.cells[usize::from(position)])
    }

    pub(crate) fn outside(&self, positions: Set) -> impl Iterator<Item = usize> + Clone {
        self.at(Set::up_to(self.cells.len() as u8 - 1) - positions)
    }

    pub(crate) fn positions(&self, wanted: impl Fn(usize) -> bool) -> Set {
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
