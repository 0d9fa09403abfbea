//! The constraint graph of units, regions and signs, indexed by cell.

use std::ops::Range;

use super::lists::AdjacencyLists;
use crate::solve::sudoku::search::model::{ConstraintModel, Units};
use crate::solve::sudoku::search::puzzle::ValueMask;

/// Which cells must differ from which, or be less. The units go by their index in the model.
pub(crate) struct Network {
    pub size: usize,
    pub all_values: ValueMask,
    /// The rows and columns of a box.
    boxes: Option<(usize, usize)>,
    /// The cells of each unit in turn.
    members: Vec<u16>,
    /// The units of each cell, as a set and as a list.
    pub unit_sets: Vec<Units>,
    pub units_of: AdjacencyLists,
    /// The cells that each must differ from, though they share no unit.
    pub rivals: AdjacencyLists,
    /// The cells that must be greater than each.
    pub greater: AdjacencyLists,
    pub lesser: AdjacencyLists,
}

impl Network {
    pub(crate) fn new(model: &ConstraintModel) -> Self {
        let (size, count) = (model.size(), model.domains.len());
        let memberships = (model.units.iter().enumerate())
            .flat_map(|(unit, cells)| cells.iter().map(move |&cell| (cell, unit)));
        let mut unit_sets: Vec<Units> = vec![0; count];
        memberships.clone().for_each(|(cell, unit)| unit_sets[cell] |= 1 << unit);
        let rivalries = (model.regions.iter())
            .flat_map(|cells| cells.iter().flat_map(|&a| cells.iter().map(move |&b| (a, b))))
            .filter(|&(a, b)| unit_sets[a] & unit_sets[b] == 0);
        Self {
            size,
            all_values: (1 << size) - 1,
            boxes: model.shape.boxes(),
            members: model.units.concat().into_iter().map(|cell| cell as u16).collect(),
            units_of: AdjacencyLists::new(count, memberships),
            rivals: AdjacencyLists::new(count, rivalries),
            greater: AdjacencyLists::new(
                count,
                model.orders.iter().map(|&[low, high]| (low, high)),
            ),
            lesser: AdjacencyLists::new(count, model.orders.iter().map(|&[low, high]| (high, low))),
            unit_sets,
        }
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.unit_sets.len()
    }

    pub(crate) fn units(&self) -> Range<usize> {
        0..self.members.len() / self.size
    }

    pub(crate) fn cells_of(&self, unit: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.members[unit * self.size..][..self.size].iter().map(|&cell| cell.into())
    }

    /// The cells of `unit` that are not in `other`.
    pub(crate) fn cells_outside(&self, unit: usize, other: usize) -> impl Iterator<Item = usize> {
        self.cells_of(unit).filter(move |&cell| self.unit_sets[cell] >> other & 1 == 0)
    }

    /// The places in a unit whose cells pass a test, one bit each. It does not branch on the test.
    pub(crate) fn places(&self, unit: usize, test: impl Fn(usize) -> bool) -> u32 {
        self.cells_of(unit).rfold(0, |places, cell| places << 1 | u32::from(test(cell)))
    }

    pub(crate) fn member(&self, unit: usize, place: usize) -> usize {
        self.members[unit * self.size + place].into()
    }

    /// The rows, or the columns, that cross the same boxes as `line` does. None in a futoshiki.
    pub(crate) fn band_of(&self, line: usize) -> Option<Range<usize>> {
        let (tall, wide) = self.boxes?;
        let count = *[tall, wide].get(line / self.size)?;
        let first = line / count * count;
        Some(first..first + count)
    }

    /// The box that holds a cell of a sudoku.
    pub(crate) fn box_of(&self, cell: usize) -> usize {
        2 * self.size + (self.unit_sets[cell] >> (2 * self.size)).trailing_zeros() as usize
    }
}
