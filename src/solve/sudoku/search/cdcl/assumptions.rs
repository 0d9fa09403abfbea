//! Incremental solving under an assumption: many searches of one puzzle share their learned clauses.

use super::antecedent::Antecedent;
use super::literal::DomainLiteral;
use super::{CdclSearch, branching};
use crate::meter::{Meter, Stopped};
use crate::solve::sudoku::search::bits::{is_single, lowest};
use crate::solve::sudoku::search::puzzle::{FullGrid, ValueMask, grid_of};

/// After so many conflicts, a search stops trying the wanted values of the other cells first.
const GREEDY_CONFLICTS: u64 = 8;

impl CdclSearch<'_> {
    /// A solution in which `cell` has one of its `wanted` values, as do many other cells.
    pub(crate) fn find(
        &mut self,
        cell: usize,
        wanted: &[ValueMask],
        meter: &mut Meter,
    ) -> Result<Option<FullGrid>, Stopped> {
        let (assumption, start) = (DomainLiteral::new(cell, wanted[cell]), self.conflicts);
        self.trail.return_to(0);
        loop {
            let thorough = self.conflicts > start;
            match self.deduce(thorough, meter)? {
                Some(true) => continue,
                None if self.trail.allows(assumption) => {}
                _ => return Ok(None),
            }
            let candidates = self.trail.candidates();
            let guess = if !self.trail.implies(assumption) {
                Some(assumption)
            } else if self.conflicts < start + GREEDY_CONFLICTS {
                wanted_guess(candidates, wanted)
                    .or_else(|| branching::fewest_candidates(candidates))
            } else {
                self.branching.choose(candidates)
            };
            match guess {
                Some(guess) => self.trail.guess(guess),
                None => return Ok(Some(grid_of(candidates.iter().copied()))),
            }
        }
    }

    /// Takes in that no solution has any of these values in the cell. The puzzle must have one.
    pub(crate) fn rule_out(&mut self, cell: usize, values: ValueMask) {
        self.trail.return_to(0);
        let kept = self.trail.enforce(DomainLiteral::new(cell, !values), Antecedent::Assumed);
        debug_assert!(kept.is_ok());
    }
}

/// A wanted value, in the open cell with the fewest candidates that has one.
fn wanted_guess(candidates: &[ValueMask], wanted: &[ValueMask]) -> Option<DomainLiteral> {
    let is_open =
        |&cell: &usize| !is_single(candidates[cell]) && candidates[cell] & wanted[cell] != 0;
    let cell =
        (0..wanted.len()).filter(is_open).min_by_key(|&cell| candidates[cell].count_ones())?;
    Some(DomainLiteral::new(cell, lowest(candidates[cell] & wanted[cell])))
}
