//! The candidates of a 9×9 grid in vector registers, with propagation and the choice of a guess.

use fearless_simd::prelude::*;

use super::lanes::{CellVectors, Lanes, LineAxis, PLACES, all, is_none, none, without_lowest};
use super::signs::SignMasks;
use super::triads;
use crate::solve::sudoku::search::puzzle::{FullGrid, SearchInput, ValueMask};

/// What a puzzle asks for besides its rows and columns.
pub(crate) struct Extras<S: Simd> {
    /// The values that each box must hold.
    boxed: Lanes<S>,
    signs: Option<SignMasks<S>>,
}

impl<S: Simd> Extras<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, puzzle: SearchInput) -> Self {
        Self {
            boxed: if puzzle.shape().boxes().is_some() { all(simd) } else { none(simd) },
            signs: if puzzle.sudoku.has_signs() {
                Some(SignMasks::new(simd, puzzle))
            } else {
                None
            },
        }
    }

    /// Removes candidates along one axis. A result that is not empty is a contradiction.
    #[inline(always)]
    fn sweep(&self, axis: LineAxis, cells: &mut CellVectors<S>, work: &mut usize) -> Lanes<S> {
        if let Some(signs) = &self.signs {
            *work += 1;
            signs.sweep(axis, cells);
        }
        *work += 2;
        triads::sweep(axis, self.boxed, cells)
    }
}

/// The candidates of every cell.
#[derive(Clone, Copy)]
pub(crate) struct Candidates<S: Simd>(CellVectors<S>);

impl<S: Simd> Candidates<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, restrictions: impl Iterator<Item = (usize, ValueMask)>) -> Self {
        let mut cells = [all(simd); 9];
        restrictions.for_each(|(cell, values)| {
            let (at, lane) = PLACES[cell];
            cells[at][lane] &= values as u16;
        });
        Self(cells)
    }

    /// The values of a full board.
    pub(crate) fn to_grid(self) -> FullGrid {
        PLACES.iter().map(|&(at, lane)| self.0[at][lane].ilog2() as u8 + 1).collect()
    }

    /// Applies the rules until they find nothing more. False if they find a contradiction.
    #[inline(always)]
    pub(crate) fn settle(&mut self, extras: &Extras<S>, work: &mut usize) -> bool {
        let (none, all) = (none(self.0[0].simd), all(self.0[0].simd));
        loop {
            let before = self.0;
            let wrong = extras.sweep(LineAxis::Rows, &mut self.0, work)
                | extras.sweep(LineAxis::Columns, &mut self.0, work);
            let (mut least, mut changed) = (all, none);
            for (now, before) in self.0.iter().zip(&before) {
                least = least.min(*now);
                changed |= *now ^ *before;
            }
            if !is_none(wrong | least.simd_eq(0).select(all, none)) {
                return false;
            } else if is_none(changed) {
                return true;
            }
        }
    }

    /// Gives a cell its lowest candidate, and returns the board on which it has the others. It takes
    /// a preferred candidate if there is one. `None` if the board is full.
    #[inline(always)]
    pub(crate) fn guess(&mut self, preferred: Option<&Self>) -> Option<Self> {
        if let Some(&(mut choices)) = preferred {
            for at in 0..9 {
                choices.0[at] &= self.0[at];
            }
            if let Some((at, lane)) = self.best_cell(Some(&choices)) {
                return Some(self.split(at, lane, choices.0[at]));
            }
        }
        let (at, lane) = self.best_cell(None)?;
        Some(self.split(at, lane, self.0[at]))
    }

    /// Gives one cell the lowest of its `choices`, and returns the board on which it lacks that.
    #[inline(always)]
    fn split(&mut self, at: usize, lane: u16, choices: Lanes<S>) -> Self {
        let (values, mut opposite) = (self.0[at], *self);
        let here = Lanes::from_fn(values.simd, |lane| lane as u16).simd_eq(lane);
        let chosen = choices ^ without_lowest(choices);
        opposite.0[at] = here.select(values ^ chosen, values);
        self.0[at] = here.select(chosen, values);
        opposite
    }

    /// An open cell with the fewest candidates, and of those the one that sees the most. It is chosen
    /// from the cells that are not empty in `among`.
    #[inline(always)]
    fn best_cell(&self, among: Option<&Self>) -> Option<(usize, u16)> {
        let none = none(self.0[0].simd);
        let (mut counts, mut in_box) = ([none; 9], none);
        let (mut in_row, mut in_column) = ([none; 3], [none; 3]);
        for (at, count) in counts.iter_mut().enumerate() {
            *count = self.0[at].count_ones();
            in_box += *count;
            in_row[at / 3] += *count;
            in_column[at % 3] += *count;
        }
        for line in 0..3 {
            in_row[line] =
                LineAxis::Rows.next(in_row[line]) + LineAxis::Rows.previous(in_row[line]);
            in_column[line] = LineAxis::Columns.next(in_column[line])
                + LineAxis::Columns.previous(in_column[line]);
        }
        // From its highest bits down, a score holds the two criteria and the vector's index.
        let mut best = none;
        for (at, &count) in counts.iter().enumerate() {
            let seen = in_box + in_row[at / 3] + in_column[at % 3];
            let mut score = count.simd_gt(1).select(!count << 12 | seen << 4 | at as u16, none);
            if let Some(among) = among {
                score = among.0[at].simd_eq(0).select(none, score);
            }
            best = best.max(score);
        }
        let top = best.reduce_max();
        let lane = best.simd_eq(top).to_bitmask().trailing_zeros() as u16;
        (top != 0).then_some((usize::from(top % 16), lane))
    }
}
