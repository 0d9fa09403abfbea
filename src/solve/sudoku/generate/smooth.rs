//! Simulated annealing on the solution, to make its signs more informative, or less.
//!
//! Between random values a sign says little when there are many values. Where neighbours are close
//! in value, the signs form long chains, which pin every cell down. Closeness is much cheaper to
//! measure than reasoning, so it is optimised first, and hill climbing does the rest.

use super::draft::GridDraft;
use super::maker::GridGenerator;
use super::swap::Swap;
use crate::meter::Stopped;

/// Up to this size, climbing is quick enough by itself.
const LARGEST_ROUGH: usize = 12;

/// The rounds over the grid that make its signs tell little.
const ROUGHENING: usize = 30;

impl GridGenerator<'_, '_> {
    pub(crate) fn smooth(&mut self, draft: &mut GridDraft) -> Result<(), Stopped> {
        let size = draft.puzzle.size();
        if size <= LARGEST_ROUGH || self.request.cages {
            return Ok(());
        }
        self.anneal(draft, 4 * (size - LARGEST_ROUGH).pow(3), 1)
    }

    /// The opposite, for a puzzle that signs and cages together would make too easy.
    pub(crate) fn roughen(&mut self, draft: &mut GridDraft) -> Result<(), Stopped> {
        self.anneal(draft, ROUGHENING, -1)
    }

    /// Changes the solution so as to lower its roughness times `sense`.
    fn anneal(
        &mut self,
        draft: &mut GridDraft,
        rounds: usize,
        sense: isize,
    ) -> Result<(), Stopped> {
        let (map, size) = (&draft.map, draft.puzzle.size());
        if !draft.puzzle.has_signs() || !self.request.is_from_scratch() {
            return Ok(());
        }
        let mut across = vec![Vec::new(); size * size];
        for (a, b) in draft.puzzle.signs().map(|(a, b)| (a.index(size), b.index(size))) {
            across[a].push(b);
            across[b].push(a);
        }
        let mut grid = draft.grid().to_vec();
        for round in 0..rounds {
            // Annealing: a change for the worse is kept too, but less and less so.
            let slack = size / 2 * (rounds - round) / rounds;
            for cell in 0..grid.len() {
                let Some(mut swap) = Swap::around(cell, &grid, map, self.random) else {
                    continue;
                };
                let before = roughness(&swap, &grid, &across);
                swap.apply(&mut grid);
                if sense * (roughness(&swap, &grid, &across) - before) > slack as isize {
                    swap.apply(&mut grid);
                }
            }
            self.meter.tick(2 * size * grid.len())?;
        }
        if let Some(smoothed) = draft.with_grid(grid) {
            *draft = smoothed;
        }
        Ok(())
    }
}

/// How far apart the values are across the signs that touch the cells of a swap.
fn roughness(swap: &Swap, grid: &[u8], across: &[Vec<usize>]) -> isize {
    let gaps =
        |cell: usize| across[cell].iter().map(move |&other| grid[cell].abs_diff(grid[other]));
    swap.cells().flat_map(gaps).map(isize::from).sum()
}
