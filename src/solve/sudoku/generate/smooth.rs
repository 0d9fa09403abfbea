//! Makes the signs of a large grid tell more.
//!
//! Between values drawn at random, a sign says little when there are many values. Where neighbours
//! are close in value the signs form long chains, and those pin every cell down. Closeness costs
//! far less to measure than reasoning does, so it is sought first, and climbing does the rest.

use super::draft::Draft;
use super::maker::Maker;
use super::swap::Swap;
use crate::meter::Stopped;

/// Up to this size, climbing is quick enough by itself.
const LARGEST_ROUGH: usize = 12;

impl Maker<'_, '_> {
    pub fn smooth(&mut self, draft: &mut Draft) -> Result<(), Stopped> {
        let (map, size) = (self.examiner.map, draft.puzzle.size());
        if size <= LARGEST_ROUGH || !draft.puzzle.has_signs() {
            return Ok(());
        }
        let mut across = vec![Vec::new(); size * size];
        for (a, b) in draft.puzzle.signs().map(|(a, b)| (a.index(size), b.index(size))) {
            across[a].push(b);
            across[b].push(a);
        }
        let mut grid = draft.grid().to_vec();
        let rounds = 4 * (size - LARGEST_ROUGH).pow(3);
        for round in 0..rounds {
            // Annealing: a change for the worse is kept too, but less and less so.
            let slack = size / 2 * (rounds - round) / rounds;
            for cell in 0..grid.len() {
                let Some(mut swap) = Swap::around(cell, &grid, map, self.random) else {
                    continue;
                };
                let before = roughness(&swap, &grid, &across);
                swap.apply(&mut grid);
                if roughness(&swap, &grid, &across) > before + slack {
                    swap.apply(&mut grid);
                }
            }
            self.examiner.meter.tick(2 * size * grid.len())?;
        }
        *draft = draft.with_grid(grid);
        Ok(())
    }
}

/// How far apart the values are across the signs that touch the cells of a swap.
fn roughness(swap: &Swap, grid: &[u8], across: &[Vec<usize>]) -> usize {
    let gaps =
        |cell: usize| across[cell].iter().map(move |&other| grid[cell].abs_diff(grid[other]));
    swap.cells().flat_map(gaps).map(usize::from).sum()
}
