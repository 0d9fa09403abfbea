//! Bounds propagation across the signs of a 9×9 grid, for all cells at once.

use std::cmp::Ordering::{Greater, Less};

use fearless_simd::prelude::*;

use super::lanes::{CellVectors, Lanes, LineAxis, PLACES};
use crate::solve::sudoku::search::puzzle::SearchInput;

/// The signs on the four sides of every cell.
pub(crate) struct SignMasks<S: Simd> {
    /// By axis, then before or after the cell, then vector.
    sides: [[[SideMask<S>; 9]; 2]; 2],
}

/// Each lane has every bit set, unless the cell must be so beside its neighbour on this side.
#[derive(Clone, Copy)]
struct SideMask<S: Simd> {
    unless_less: Lanes<S>,
    unless_greater: Lanes<S>,
}

impl<S: Simd> SignMasks<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, puzzle: SearchInput) -> Self {
        let free = Lanes::splat(simd, u16::MAX);
        let mut sides = [[[SideMask { unless_less: free, unless_greater: free }; 9]; 2]; 2];
        let unless = |sign, order| if sign == Some(order) { 0 } else { u16::MAX };
        for (cell, signs) in puzzle.sudoku.sign_table().iter().enumerate() {
            let (at, lane) = PLACES[cell];
            for (([before, after], &sign), step) in sides.iter_mut().zip(signs).zip([1, 9]) {
                let Some(&(next_at, next_lane)) = PLACES.get(cell + step) else { continue };
                let (rises, falls) = (unless(sign, Less), unless(sign, Greater));
                after[at].unless_less[lane] = rises;
                after[at].unless_greater[lane] = falls;
                before[next_at].unless_greater[next_lane] = rises;
                before[next_at].unless_less[next_lane] = falls;
            }
        }
        Self { sides }
    }

    /// Removes the candidates that no candidate across a sign agrees with, along one axis.
    #[inline(always)]
    pub(crate) fn sweep(&self, axis: LineAxis, cells: &mut CellVectors<S>) {
        let [before, after] = &self.sides[axis as usize];
        for line in 0..3 {
            let [a, b, c] = axis.triad(line);
            let [first, middle, last] =
                [SignBounds::of(cells[a]), SignBounds::of(cells[b]), SignBounds::of(cells[c])];
            let (previous, next) =
                (SignBounds::of(axis.previous(cells[c])), SignBounds::of(axis.next(cells[a])));
            cells[a] &= before[a].allows(previous) & after[a].allows(middle);
            cells[b] &= before[b].allows(first) & after[b].allows(last);
            cells[c] &= before[c].allows(middle) & after[c].allows(next);
        }
    }
}

impl<S: Simd> SideMask<S> {
    #[inline(always)]
    fn allows(&self, neighbour: SignBounds<S>) -> Lanes<S> {
        (neighbour.below_highest | self.unless_less)
            & (neighbour.above_lowest | self.unless_greater)
    }
}

/// The values that can be less, and greater, than some candidate of a cell.
#[derive(Clone, Copy)]
struct SignBounds<S: Simd> {
    below_highest: Lanes<S>,
    above_lowest: Lanes<S>,
}

impl<S: Simd> SignBounds<S> {
    #[inline(always)]
    fn of(candidates: Lanes<S>) -> Self {
        let mut below_highest = candidates >> 1;
        below_highest |= below_highest >> 1;
        below_highest |= below_highest >> 2;
        below_highest |= below_highest >> 4;
        Self { below_highest, above_lowest: !(candidates ^ (candidates - 1)) }
    }
}
