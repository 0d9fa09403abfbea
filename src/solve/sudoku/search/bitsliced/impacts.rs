//! Impact-based branching: chooses how to split a position by how much each placement reduced the
//! search where it was tried before.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::planes::WIDEST;
use crate::solve::sudoku::search::bits::{is_single, ones};
use crate::solve::sudoku::search::puzzle::ValueMask;

/// The cost of a placement that fails at once, and what one that tells nothing costs on top.
/// No split comes to [`SETTLED`] with them.
const BEST: u16 = 25;
const WORST: f32 = 1200.0;

/// The share that an untried placement is taken to leave, and how many trials that counts for.
const PRIOR: (f32, f32) = (0.2, 3.0);

/// About how many of a placement's latest trials count.
const MEMORY: f32 = 50.0;

/// The cost of a split that would settle nothing new.
const SETTLED: u16 = 1 << 15;

/// A cell, and the index of a value for it.
pub(crate) type Guess = (usize, usize);

/// For each cell and value, the share of the search that is left after placing it.
pub(crate) struct Impacts {
    size: usize,
    /// The running mean, and how many trials it counts for.
    means: Vec<[(f32, f32); WIDEST]>,
    costs: Vec<[u16; WIDEST]>,
    /// For the position in hand: the costs of its candidates, and then of each way to split it.
    open: Vec<[u16; WIDEST]>,
    splits: Vec<[u16; WIDEST]>,
}

/// The share of a position's search that is left once it has lost so many candidates.
pub(crate) fn share_left(lost: u32) -> f32 {
    // About e to the power of -lost/16, by operations that give the same on every machine.
    (0..4).fold(256.0 / (256.0 + lost as f32), |share, _| share * share)
}

fn cost(share: f32) -> u16 {
    BEST + (share * WORST) as u16
}

impl Impacts {
    pub(crate) fn new(size: usize, units: usize) -> Self {
        let cells = size * size;
        Self {
            size,
            means: vec![[PRIOR; WIDEST]; cells],
            costs: vec![[cost(PRIOR.0); WIDEST]; cells],
            open: vec![[0; WIDEST]; cells],
            splits: vec![[0; WIDEST]; cells.div_ceil(WIDEST) + units],
        }
    }

    pub(crate) fn learn(&mut self, (cell, index): Guess, share: f32) {
        let (mean, trials) = &mut self.means[cell][index];
        *trials = (*trials + 1.0).min(MEMORY);
        *mean += (share - *mean) / *trials;
        self.costs[cell][index] = cost(*mean);
    }

    /// Prices every split of a position: the values of a cell, and the places of a value in a unit.
    #[inline(always)]
    pub(crate) fn price<S: Simd>(
        &mut self,
        simd: S,
        candidates: &[ValueMask],
        units: &[Vec<usize>],
    ) {
        let (of_cells, of_units) = self.splits.split_at_mut(candidates.len().div_ceil(WIDEST));
        let bits = u16x16::from_fn(simd, |index| 1 << index);
        let (none, settled) = (u16x16::splat(simd, 0), u16x16::splat(simd, SETTLED));
        let of_cells = of_cells.as_flattened_mut();
        of_cells.fill(u16::MAX);
        for (cell, &values) in candidates.iter().enumerate() {
            let is_settled = u16x16::splat(simd, is_single(values).into()).simd_eq(1);
            let costs = is_settled.select(settled, u16x16::simd_from(simd, self.costs[cell]));
            let open = (bits & values as u16).simd_eq(0).select(none, costs);
            of_cells[cell] = open.reduce_sum();
            self.open[cell] = open.into();
        }
        let spare = (bits >> (self.size - 1) as u32).simd_gt(1).select(settled, none);
        for (split, unit) in of_units.iter_mut().zip(units) {
            let mut total = spare;
            for &cell in unit {
                total = total.saturating_add(u16x16::simd_from(simd, self.open[cell]));
            }
            // There are more of these than cells, so the cheapest of them is more often a fluke.
            *split = total.saturating_add(total >> 1).into();
        }
    }

    /// Adds the choices of the cheapest split not yet taken. False if there is none.
    #[inline(always)]
    pub(crate) fn take_split<S: Simd>(
        &mut self,
        simd: S,
        candidates: &[ValueMask],
        units: &[Vec<usize>],
        choices: &mut Vec<Guess>,
    ) -> bool {
        let mut least = u16x16::splat(simd, SETTLED);
        for &costs in &self.splits {
            least = least.min(u16x16::simd_from(simd, costs));
        }
        let least = least.reduce_min();
        if least == SETTLED {
            return false;
        }
        let mut row = 0;
        while !u16x16::simd_from(simd, self.splits[row]).simd_eq(least).any_true() {
            row += 1;
        }
        let index =
            u16x16::simd_from(simd, self.splits[row]).simd_eq(least).to_bitmask().trailing_zeros()
                as usize;
        self.splits[row][index] = u16::MAX;
        match row.checked_sub(candidates.len().div_ceil(WIDEST)) {
            None => {
                let cell = row * WIDEST + index;
                choices.extend(ones(candidates[cell]).map(|index| (cell, index)));
            }
            Some(unit) => {
                let places = units[unit].iter().filter(|&&cell| candidates[cell] >> index & 1 == 1);
                choices.extend(places.map(|&cell| (cell, index)));
            }
        }
        true
    }
}
