//! Arc consistency for a table of two cells, on bit masks. On a large grid that is much faster than
//! following its MDD.

use super::FlatMdd;
use crate::solve::sudoku::search::bits::ones;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// For each value of the first cell, the values of the second that go with it.
pub(crate) struct BinaryTable(Vec<ValueMask>);

impl BinaryTable {
    pub(crate) fn new(diagram: &FlatMdd, size: usize) -> Self {
        let (mut onward, mut partners) = (vec![0; diagram.nodes], vec![0; size]);
        for edge in diagram.edges() {
            match (edge.choice as usize).checked_sub(size) {
                Some(second) => onward[edge.from as usize] |= 1 << second,
                None => partners[edge.choice as usize] |= onward[edge.to as usize],
            }
        }
        Self(partners)
    }

    /// The values are given by their indices.
    pub(crate) fn allows(&self, first: usize, second: usize) -> bool {
        self.0[first] >> second & 1 == 1
    }

    /// Keeps of each cell's values those that have a partner in the other.
    pub(crate) fn narrow(&self, open: &mut [ValueMask]) {
        let first = self.partnered(open[0], open[1]);
        (open[0], open[1]) = (first, open[1] & self.partners(first));
    }

    /// Generalises a failure: `open` holds no allowed pair, and gets back as many of `others` as keep it so.
    pub(crate) fn widen(&self, open: &mut [ValueMask], others: &[ValueMask]) {
        open[1] |= others[1] & !self.partners(open[0]);
        open[0] |= others[0] & !self.partnered(others[0], open[1]);
    }

    fn partners(&self, firsts: ValueMask) -> ValueMask {
        ones(firsts).fold(0, |partners, index| partners | self.0[index])
    }

    fn partnered(&self, firsts: ValueMask, seconds: ValueMask) -> ValueMask {
        ones(firsts)
            .fold(0, |kept, index| kept | ValueMask::from(self.0[index] & seconds != 0) << index)
    }
}
