//! The rules of rows, columns and boxes, stated on triads: three cells of a line within a box.
//!
//! Working out what each triad must hold covers single candidates, single places, values that are
//! confined to a triad, and triples within one.

use fearless_simd::prelude::*;

use super::lanes::{CellVectors, Lanes, LineAxis, all, none, without_lowest};

/// Removes candidates along one axis. `boxed` is every value in a sudoku, and none in a futoshiki.
///
/// A contradiction shows as a cell with no candidates, or as a result that is not empty.
#[inline(always)]
pub(crate) fn sweep<S: Simd>(
    axis: LineAxis,
    boxed: Lanes<S>,
    cells: &mut CellVectors<S>,
) -> Lanes<S> {
    let (none, all, before) = (none(boxed.simd), all(boxed.simd), *cells);
    let (mut placed, mut may, mut must) = ([none; 9], [none; 3], [none; 3]);
    for line in 0..3 {
        for at in axis.triad(line) {
            placed[at] = without_lowest(before[at]).simd_eq(0).select(before[at], none);
            may[line] |= before[at];
            must[line] |= placed[at];
        }
    }
    for line in 0..3 {
        must[line] |= all & !rest_of_line(axis, may[line]) | boxed & !rest_of_box(may, line);
        must[line] |= may[line].count_ones().simd_le(3).select(may[line], none);
    }
    let mut surplus = none;
    for line in 0..3 {
        let taken = rest_of_line(axis, must[line]) | boxed & rest_of_box(must, line);
        let allowed = must[line].count_ones().simd_ge(3).select(must[line], all) & !taken;
        let [a, b, c] = axis.triad(line);
        for [at, second, third] in [[a, b, c], [b, c, a], [c, a, b]] {
            let only_here = must[line] & !(before[second] | before[third]);
            let free = !(placed[second] | placed[third]);
            cells[at] &= allowed & only_here.simd_eq(0).select(free, only_here);
            surplus |= without_lowest(only_here);
        }
    }
    surplus
}

#[inline(always)]
fn rest_of_line<S: Simd>(axis: LineAxis, triad: Lanes<S>) -> Lanes<S> {
    axis.next(triad) | axis.previous(triad)
}

#[inline(always)]
fn rest_of_box<S: Simd>(triads: [Lanes<S>; 3], line: usize) -> Lanes<S> {
    triads[(line + 1) % 3] | triads[(line + 2) % 3]
}
