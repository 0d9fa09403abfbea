//! A table of two cells, as masks: far less to look at than its diagram, on a large grid.

use crate::solve::sudoku::search::bits::ones;
use crate::solve::sudoku::search::model::Diagram;
use crate::solve::sudoku::search::puzzle::Values;

/// For each value of the first cell, the values of the second that go with it.
pub(crate) struct Pair(Vec<Values>);

impl Pair {
    pub(crate) fn new(diagram: &Diagram, size: usize) -> Self {
        let (mut onward, mut partners) = (vec![0; diagram.nodes], vec![0; size]);
        for edge in diagram.edges() {
            match (edge.choice as usize).checked_sub(size) {
                Some(second) => onward[edge.from as usize] |= 1 << second,
                None => partners[edge.choice as usize] |= onward[edge.to as usize],
            }
        }
        Self(partners)
    }

    /// Keeps of each cell's values those that have a partner in the other.
    pub(crate) fn narrow(&self, open: &mut [Values]) {
        let first = self.partnered(open[0], open[1]);
        (open[0], open[1]) = (first, open[1] & self.partners(first));
    }

    /// Adds to values that make no pair as many of the others as still make none.
    pub(crate) fn widen(&self, open: &mut [Values], others: &[Values]) {
        open[1] |= others[1] & !self.partners(open[0]);
        open[0] |= others[0] & !self.partnered(others[0], open[1]);
    }

    fn partners(&self, firsts: Values) -> Values {
        ones(firsts).fold(0, |partners, index| partners | self.0[index])
    }

    fn partnered(&self, firsts: Values, seconds: Values) -> Values {
        ones(firsts)
            .fold(0, |kept, index| kept | Values::from(self.0[index] & seconds != 0) << index)
    }
}
