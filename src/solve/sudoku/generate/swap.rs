//! Small changes that turn one full grid into another: cycle swaps and Kempe chains.

use crate::solve::Random;
use crate::solve::sudoku::reasoning::UnitMap;

/// The most cells in a swap. A larger one changes too much to be a step in any direction.
const LARGEST: usize = 12;

/// A few cells with other values, which turn one full grid into another.
#[derive(Default)]
pub(crate) struct Swap {
    changes: [(usize, u8); LARGEST],
    len: usize,
}

impl Swap {
    /// A random swap that changes this cell, unless the one drawn is too large.
    pub(crate) fn around(
        cell: usize,
        grid: &[u8],
        map: &UnitMap,
        random: &mut Random,
    ) -> Option<Self> {
        let size = map.size();
        let (tall, wide) = map.shape.boxes().unwrap_or((size, size));
        let (row, column) = (cell / size, cell % size);
        match random.below(4) {
            0 => {
                let rows = [row, another_in_group(row, tall, random)];
                Self::between_lines(grid, rows.map(|row| &map.rows()[row].cells[..]), column)
            }
            1 => {
                let columns = [column, another_in_group(column, wide, random)];
                Self::between_lines(grid, columns.map(|at| &map.columns()[at].cells[..]), row)
            }
            _ => {
                let other = another_in_group(usize::from(grid[cell]) - 1, size, random) as u8 + 1;
                Self::between_values(grid, cell, other, map)
            }
        }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        self.changes[..self.len].iter().map(|&(cell, _)| cell)
    }

    /// Changes the grid, and becomes the swap that changes it back.
    pub(crate) fn apply(&mut self, grid: &mut [u8]) {
        for (cell, value) in &mut self.changes[..self.len] {
            std::mem::swap(&mut grid[*cell], value);
        }
    }

    /// Trades values between two parallel lines at one position, and wherever that makes a repeat.
    fn between_lines(grid: &[u8], [first, second]: [&[usize]; 2], start: usize) -> Option<Self> {
        let (mut swap, mut at) = (Self::default(), start);
        loop {
            swap.push(first[at], grid[second[at]])?;
            swap.push(second[at], grid[first[at]])?;
            at = first.iter().position(|&cell| grid[cell] == grid[second[at]])?;
            if at == start {
                return Some(swap);
            }
        }
    }

    /// Trades a cell's value for `other`, and then each of the two for the other where they clash.
    fn between_values(grid: &[u8], cell: usize, other: u8, map: &UnitMap) -> Option<Self> {
        let (mut swap, mut done) = (Self::default(), 0);
        swap.push(cell, other)?;
        while done < swap.len {
            let (changed, value) = swap.changes[done];
            for peer in map.peers.of(changed) {
                if grid[peer] == value && swap.cells().all(|cell| cell != peer) {
                    swap.push(peer, grid[changed])?;
                }
            }
            done += 1;
        }
        Some(swap)
    }

    fn push(&mut self, cell: usize, value: u8) -> Option<()> {
        *self.changes.get_mut(self.len)? = (cell, value);
        self.len += 1;
        Some(())
    }
}

/// Another of the `group` numbers in a row that `member` falls among.
fn another_in_group(member: usize, group: usize, random: &mut Random) -> usize {
    member - member % group + (member + 1 + random.below(group - 1)) % group
}
