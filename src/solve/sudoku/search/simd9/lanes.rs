//! Vectors with a lane for each box: box (band, stack) is lane `4 * band + stack`.
//!
//! Whatever handles them is always inlined, so that it is compiled for the chosen instructions.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

/// A set of values, or a number, for each box.
pub(crate) type Lanes<S> = u16x16<S>;

/// A vector for each of the nine places in a box, row by row.
pub(crate) type CellVectors<S> = [Lanes<S>; 9];

/// Rows or columns.
#[derive(Clone, Copy)]
pub(crate) enum LineAxis {
    Rows,
    Columns,
}

impl LineAxis {
    /// The vectors that hold the three cells of a line of each box.
    pub(crate) const fn triad(self, line: usize) -> [usize; 3] {
        match self {
            Self::Rows => [3 * line, 3 * line + 1, 3 * line + 2],
            Self::Columns => [line, line + 3, line + 6],
        }
    }

    /// Gives each box what the next one along has, going round at the edge.
    #[inline(always)]
    pub(crate) fn next<S: Simd>(self, lanes: Lanes<S>) -> Lanes<S> {
        lanes.swizzle_dyn(const { [shuffle(0, 1), shuffle(1, 0)] }[self as usize])
    }

    #[inline(always)]
    pub(crate) fn previous<S: Simd>(self, lanes: Lanes<S>) -> Lanes<S> {
        lanes.swizzle_dyn(const { [shuffle(0, 2), shuffle(2, 0)] }[self as usize])
    }
}

/// For each byte of a vector, the same byte of the box some way down and to the right.
const fn shuffle(down: u8, right: u8) -> [u8; 32] {
    let mut sources = [0; 32];
    let mut byte = 0;
    while byte < 32 {
        let (band, stack) = (byte / 8, byte / 2 % 4);
        let band = if band < 3 { (band + down) % 3 } else { band };
        let stack = if stack < 3 { (stack + right) % 3 } else { stack };
        sources[byte as usize] = 8 * band + 2 * stack + byte % 2;
        byte += 1;
    }
    sources
}

/// The vector and the lane of each cell.
pub(crate) const PLACES: [(usize, usize); 81] = {
    let (mut places, mut cell) = ([(0, 0); 81], 0);
    while cell < places.len() {
        let (row, col) = (cell / 9, cell % 9);
        places[cell] = (3 * (row % 3) + col % 3, 4 * (row / 3) + col / 3);
        cell += 1;
    }
    places
};

#[inline(always)]
pub(crate) fn none<S: Simd>(simd: S) -> Lanes<S> {
    Lanes::splat(simd, 0)
}

/// Every value in every box, and nothing in the spare lanes.
#[inline(always)]
pub(crate) fn all<S: Simd>(simd: S) -> Lanes<S> {
    Lanes::simd_from(
        simd,
        [1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, 0].map(|used| used * 0x1ff),
    )
}

#[inline(always)]
pub(crate) fn without_lowest<S: Simd>(sets: Lanes<S>) -> Lanes<S> {
    sets & (sets - 1)
}

#[inline(always)]
pub(crate) fn is_none<S: Simd>(sets: Lanes<S>) -> bool {
    sets.simd_eq(0).all_true()
}
