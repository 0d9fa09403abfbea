use std::ops::Range;

use super::super::puzzle::{Puzzle, Values};

/// A set of units, one bit each.
pub type Units = u128;

/// Which cells constrain which. The units are the rows, then the columns, then any boxes.
pub struct Network {
    pub size: usize,
    pub all_values: Values,
    /// The rows and columns of a box.
    boxes: Option<(usize, usize)>,
    /// The cells of each unit in turn.
    members: Vec<u16>,
    links: Vec<Links>,
}

/// What one cell is tied to.
#[derive(Clone, Copy, Default)]
pub struct Links {
    pub units: Few,
    pub unit_set: Units,
    /// The neighbours that a sign makes greater than this cell.
    pub greater: Few,
    pub lesser: Few,
}

/// Up to four indices.
#[derive(Clone, Copy, Default)]
pub struct Few {
    len: u16,
    items: [u16; 4],
}

impl Few {
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.items[..self.len.into()].iter().map(|&item| item.into())
    }

    fn push(&mut self, item: usize) {
        self.items[usize::from(self.len)] = item as u16;
        self.len += 1;
    }
}

impl Network {
    pub fn new(puzzle: Puzzle) -> Self {
        let (shape, size) = (puzzle.shape(), puzzle.shape().size());
        let mut members = Vec::with_capacity(3 * shape.cell_count());
        for unit in shape.units() {
            members.extend(unit.cells().map(|cell| cell.index(size) as u16));
        }
        let mut links = vec![Links::default(); shape.cell_count()];
        for (unit, cells) in members.chunks(size).enumerate() {
            for &cell in cells {
                let links = &mut links[usize::from(cell)];
                links.units.push(unit);
                links.unit_set |= 1 << unit;
            }
        }
        for (lesser, greater) in puzzle.signs() {
            links[lesser].greater.push(greater);
            links[greater].lesser.push(lesser);
        }
        Self { size, all_values: puzzle.all_values(), boxes: shape.boxes(), members, links }
    }

    pub fn cell_count(&self) -> usize {
        self.links.len()
    }

    pub fn units(&self) -> Range<usize> {
        0..self.members.len() / self.size
    }

    pub fn cells_of(&self, unit: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.members[unit * self.size..][..self.size].iter().map(|&cell| cell.into())
    }

    /// The cells of `unit` that are not in `other`.
    pub fn cells_outside(&self, unit: usize, other: usize) -> impl Iterator<Item = usize> {
        self.cells_of(unit).filter(move |&cell| self.links[cell].unit_set >> other & 1 == 0)
    }

    /// The places in a unit whose cells pass a test, one bit each. It does not branch on the test.
    pub fn places(&self, unit: usize, test: impl Fn(usize) -> bool) -> u32 {
        self.cells_of(unit).rfold(0, |places, cell| places << 1 | u32::from(test(cell)))
    }

    pub fn member(&self, unit: usize, place: usize) -> usize {
        self.members[unit * self.size + place].into()
    }

    pub fn links(&self, cell: usize) -> &Links {
        &self.links[cell]
    }

    /// The rows, or the columns, that cross the same boxes as `line` does. None in a futoshiki.
    pub fn band_of(&self, line: usize) -> Option<Range<usize>> {
        let (tall, wide) = self.boxes?;
        let count = *[tall, wide].get(line / self.size)?;
        let first = line / count * count;
        Some(first..first + count)
    }

    /// The box that holds a cell of a sudoku.
    pub fn box_of(&self, cell: usize) -> usize {
        self.links[cell].units.items[2].into()
    }
}
