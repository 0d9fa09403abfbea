//! An algorithm portfolio: runs the bit-sliced and CDCL engines by turns, because neither is faster
//! on every puzzle with clues.

use fearless_simd::Level;

use super::model::ConstraintModel;
use super::solution_set::SolutionSet;
use super::{BitslicedSearch, CdclSearch};
use crate::meter::{Meter, Stopped};

/// The work of the first turn, about two milliseconds, and of the longest.
const FIRST_TURN: u64 = 200_000;
const LONGEST_TURN: u64 = 32 * FIRST_TURN;

/// Up to this size learning seldom wins, so its turns are shorter by this factor.
const SMALL: usize = 9;
const HANDICAP: u64 = 20;

/// Once the leading engine has found this many solutions, it goes on alone.
const MANY: u64 = 10_000;

/// The solutions of the engine that is done first. Turns go by counted work, so it is always the same.
pub(crate) fn race(
    model: &ConstraintModel,
    wanted: &SolutionSet,
    meter: &mut Meter,
) -> Result<SolutionSet, Stopped> {
    let handicap = if model.size() <= SMALL { HANDICAP } else { 1 };
    let mut bitsliced = BitslicedSearch::new(model, wanted.clone());
    let mut cdcl = CdclSearch::new(model, wanted.clone());
    let mut turn = FIRST_TURN;
    loop {
        if bitsliced.run(Level::new(), turn, meter)? {
            return Ok(bitsliced.solutions);
        }
        if cdcl.run(turn / handicap, meter)? {
            return Ok(cdcl.solutions);
        }
        if bitsliced.solutions.found() >= MANY.max(cdcl.solutions.found()) {
            bitsliced.run(Level::new(), u64::MAX, meter)?;
            return Ok(bitsliced.solutions);
        } else if cdcl.solutions.found() >= MANY {
            cdcl.run(u64::MAX, meter)?;
            return Ok(cdcl.solutions);
        }
        turn = LONGEST_TURN.min(2 * turn);
    }
}
