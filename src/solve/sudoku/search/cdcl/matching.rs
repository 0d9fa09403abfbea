//! Finds a unit in which some cells have too few values between them, by bipartite matching.
//!
//! Clause learning can prove that only by trying every arrangement (the pigeonhole problem), which
//! for a dozen cells takes hours.

use super::network::Network;
use crate::solve::sudoku::search::bits::lowest;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// Whether each cell of a unit can have a candidate of its own.
pub(crate) fn can_fill(unit: usize, network: &Network, candidates: &[ValueMask]) -> bool {
    let mut holders = [None; ValueMask::BITS as usize];
    network.cells_of(unit).all(|cell| seat(candidates[cell], &mut holders, &mut 0))
}

/// Finds a value for a cell with these candidates, moving the holders of others if it must.
fn seat(candidates: ValueMask, holders: &mut [Option<ValueMask>], tried: &mut ValueMask) -> bool {
    while let value @ 1.. = lowest(candidates & !*tried) {
        *tried |= value;
        let index = value.ilog2() as usize;
        if holders[index].is_none_or(|holder| seat(holder, holders, tried)) {
            holders[index] = Some(candidates);
            return true;
        }
    }
    false
}
