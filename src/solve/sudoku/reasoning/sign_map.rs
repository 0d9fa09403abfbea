//! A puzzle's signs as a graph.

use std::cell::OnceCell;

use super::unit_map::{House, UnitMap};
use super::{Set, Side};
use crate::rules::{Direction, Sudoku};

/// A puzzle's signs, arranged for following them from cell to cell.
#[derive(Debug)]
pub(crate) struct SignMap {
    /// Every sign as its (lesser, greater) cells.
    pub pairs: Vec<(usize, usize)>,
    /// For each cell, the directions of its lesser neighbours and of its greater ones.
    directions: Vec<[Set; 2]>,
    strides: [isize; 4],
    forks: OnceCell<Vec<Fork>>,
}

/// A cell from which signs branch out towards one side, inside one unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fork {
    pub cell: usize,
    pub side: Side,
    pub unit: usize,
    /// The positions of all the cells that those signs lead to.
    pub reach: Set,
}

impl SignMap {
    pub(crate) fn new(sudoku: &Sudoku) -> Self {
        let size = sudoku.size();
        let strides = Direction::ALL
            .map(Direction::offset)
            .map(|(down, right)| isize::from(down) * size as isize + isize::from(right));
        let mut directions = vec![[Set::EMPTY; 2]; size * size];
        let mut pairs = Vec::with_capacity(2 * size * size);
        for (lesser, greater) in sudoku.signs() {
            let Some(way) = lesser.direction_to(greater) else { continue };
            let (lesser, greater) = (lesser.index(size), greater.index(size));
            directions[lesser][Side::High as usize] |= Set::of(way as u8);
            directions[greater][Side::Low as usize] |= Set::of(way.opposite() as u8);
            pairs.push((lesser, greater));
        }
        Self { pairs, directions, strides, forks: OnceCell::new() }
    }

    /// The neighbours that a sign puts nearer to `side` than `cell`.
    pub(crate) fn towards(
        &self,
        side: Side,
        cell: usize,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        let strides = self.strides;
        let directions = self.directions[cell][side as usize];
        directions.iter().map(move |way| cell.wrapping_add_signed(strides[usize::from(way)]))
    }

    pub(crate) fn forks(&self, map: &UnitMap) -> &[Fork] {
        self.forks.get_or_init(|| {
            let mut forks = Vec::new();
            let mut positions = vec![Set::EMPTY; self.directions.len()];
            for (index, unit) in map.units.iter().enumerate() {
                (0..).zip(&unit.cells).for_each(|(at, &cell)| positions[cell] = Set::of(at));
                for side in Side::BOTH {
                    forks.extend(unit.cells.iter().filter_map(|&cell| {
                        let reach = self.branching_reach(cell, side, unit, &positions)?;
                        Some(Fork { cell, side, unit: index, reach })
                    }));
                }
                unit.cells.iter().for_each(|&cell| positions[cell] = Set::EMPTY);
            }
            forks
        })
    }

    /// `positions` has each cell's position in the unit, and nothing for cells outside it.
    fn branching_reach(
        &self,
        cell: usize,
        side: Side,
        unit: &House,
        positions: &[Set],
    ) -> Option<Set> {
        if !self.directions[cell][side as usize].has_several() {
            return None;
        }
        let next =
            |set: Set, from| self.towards(side, from).fold(set, |set, to| set | positions[to]);
        let mut reach = Some(next(Set::EMPTY, cell)).filter(|first| first.has_several())?;
        let mut newest = reach;
        while !newest.is_empty() {
            newest = unit.at(newest).fold(Set::EMPTY, next) - reach;
            reach |= newest;
        }
        Some(reach)
    }
}
