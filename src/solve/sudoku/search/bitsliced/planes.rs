//! The candidates of many positions at once, a bit of each in every vector.
//!
//! Whatever handles them is always inlined, so that it is compiled for the chosen instructions.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::solve::sudoku::search::puzzle::ValueMask;

/// One fact about each position of a batch.
pub(crate) type Plane<S> = u64x4<S>;

/// How many positions a batch holds.
pub(crate) const LANES: usize = 256;

/// The largest grid that a batch takes.
pub(crate) const WIDEST: usize = 16;

#[inline(always)]
pub(crate) fn count<S: Simd>(plane: Plane<S>) -> usize {
    plane.as_slice().iter().map(|word| word.count_ones() as usize).sum()
}

/// Where each cell's candidates lie in the words of one position, and so among the planes.
pub(crate) struct Packing {
    pub size: usize,
    pub words: usize,
    /// The first bit of each cell. None runs on into the next word.
    pub starts: Vec<usize>,
}

impl Packing {
    pub(crate) fn new(size: usize) -> Self {
        let in_a_word = 64 / size;
        let start = |cell| cell / in_a_word * 64 + cell % in_a_word * size;
        Self {
            size,
            words: (size * size).div_ceil(in_a_word),
            starts: (0..size * size).map(start).collect(),
        }
    }

    pub(crate) fn pack(&self, candidates: &[ValueMask]) -> Vec<u64> {
        let mut position = vec![0; self.words];
        for (&start, &values) in self.starts.iter().zip(candidates) {
            position[start / 64] |= u64::from(values) << (start % 64);
        }
        position
    }

    #[inline(always)]
    pub(crate) fn unpack(&self, position: &[u64]) -> impl Iterator<Item = ValueMask> {
        let all = (1 << self.size) - 1;
        self.starts
            .iter()
            .map(move |start| (position[start / 64] >> (start % 64)) as ValueMask & all)
    }
}

/// Turns each 64 vectors that hold a word of every position into 64 planes, or back.
#[inline(always)]
pub(crate) fn transpose<S: Simd>(vectors: &mut [Plane<S>]) {
    for block in vectors.as_chunks_mut::<64>().0 {
        let mut mask = u64::MAX;
        for step in [32, 16, 8, 4, 2, 1] {
            mask ^= mask << step;
            for pair in block.chunks_exact_mut(2 * step) {
                let (lower, upper) = pair.split_at_mut(step);
                for (low, high) in lower.iter_mut().zip(upper) {
                    let moved = ((*low >> step as u32) ^ *high) & mask;
                    *high ^= moved;
                    *low ^= moved << step as u32;
                }
            }
        }
    }
}
