//! Runs two engines by turns, as neither is the faster on every puzzle with clues.

use fearless_simd::Level;

use super::findings::Findings;
use super::model::Model;
use super::{learning, wide};
use crate::meter::{Meter, Stopped};

/// The work of the first turn, about two milliseconds, and of the longest.
const FIRST_TURN: u64 = 200_000;
const LONGEST_TURN: u64 = 32 * FIRST_TURN;

/// Up to this size learning seldom wins, so its turns are shorter by this factor.
const SMALL: usize = 9;
const HANDICAP: u64 = 20;

/// An engine that has found so many completions is not lost, and goes on alone if it leads.
const MANY: u64 = 10_000;

/// The findings of the engine that is done first. Turns go by counted work, so it is always the same.
pub(crate) fn race(
    model: &Model,
    wanted: &Findings,
    meter: &mut Meter,
) -> Result<Findings, Stopped> {
    let handicap = if model.size() <= SMALL { HANDICAP } else { 1 };
    let mut wide = wide::Search::new(model, wanted.clone());
    let mut learning = learning::Search::new(model, wanted.clone());
    let mut turn = FIRST_TURN;
    loop {
        if wide.run(Level::new(), turn, meter)? {
            return Ok(wide.findings);
        }
        if learning.run(turn / handicap, meter)? {
            return Ok(learning.findings);
        }
        if wide.findings.found() >= MANY.max(learning.findings.found()) {
            wide.run(Level::new(), u64::MAX, meter)?;
            return Ok(wide.findings);
        } else if learning.findings.found() >= MANY {
            learning.run(u64::MAX, meter)?;
            return Ok(learning.findings);
        }
        turn = LONGEST_TURN.min(2 * turn);
    }
}
