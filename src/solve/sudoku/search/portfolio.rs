//! An algorithm portfolio: runs the engines by turns, because none is the fastest on every puzzle
//! with clues.

use fearless_simd::Level;

use super::bitsliced::{self, BitslicedSearch};
use super::cdcl::CdclSearch;
use super::model::ConstraintModel;
use super::puzzle::ValueMask;
use super::solution_set::SolutionSet;
use super::tabu::TabuSearch;
use crate::meter::{Meter, Stopped};

/// The work of the first turn, about two milliseconds, and of the longest.
const FIRST_TURN: u64 = 200_000;
const LONGEST_TURN: u64 = 32 * FIRST_TURN;

/// Up to this size, learning seldom wins and its turns are shorter by `HANDICAP`. Local search is
/// never needed.
const SMALL: usize = 9;
const HANDICAP: u64 = 20;

/// Once the leading engine has found this many solutions, it goes on alone.
const MANY: u64 = 10_000;

/// Local search joins at the turn of this length, if at most `FEW` solutions are wanted.
const TABU_TURN: u64 = 4 * FIRST_TURN;
const FEW: u64 = 100;
/// Its turns grow as it comes nearer to a solution. They are as long as the others' turns once it
/// has come down to this many cells in conflict.
const NEARLY_SOLVED: u64 = 12;

/// The solutions of the engine that is done first. Turns go by counted work, so it is always the same.
pub(crate) fn race(
    model: &ConstraintModel,
    wanted: &SolutionSet,
    meter: &mut Meter,
) -> Result<SolutionSet, Stopped> {
    let handicap = if model.size() <= SMALL { HANDICAP } else { 1 };
    let mut bitsliced = (model.has_clues && bitsliced::can_take(model))
        .then(|| BitslicedSearch::new(model, wanted.clone()));
    let mut cdcl = CdclSearch::new(model, wanted.clone());
    let (mut tabu, mut turn): (Option<TabuSearch>, u64) = (None, FIRST_TURN);
    loop {
        if let Some(engine) = &mut bitsliced {
            let leads = engine.solutions.found() >= MANY.max(cdcl.solutions.found());
            if engine.run(Level::new(), if leads { u64::MAX } else { turn }, meter)? {
                return Ok(engine.solutions.take());
            }
        }
        let leads = cdcl.solutions.found() >= MANY;
        if cdcl.run(if leads { u64::MAX } else { turn / handicap }, meter)? {
            return Ok(cdcl.solutions);
        }
        let open = cdcl.root_candidates();
        if turn == TABU_TURN && wanted.limit() <= FEW && suits_local_search(model, open) {
            tabu = Some(TabuSearch::new(model, open, wanted.clone()));
        }
        if let Some(engine) = &mut tabu {
            let distance = engine.fewest_conflicts.max(1) as u64;
            if engine.run(turn * NEARLY_SOLVED / distance, meter)? {
                return Ok(engine.solutions.take());
            }
        }
        turn = LONGEST_TURN.min(2 * turn);
    }
}

/// Whether a grid is large, has clues, and still has at least half of all its candidates.
fn suits_local_search(model: &ConstraintModel, open: &[ValueMask]) -> bool {
    let candidates: usize = open.iter().map(|values| values.count_ones() as usize).sum();
    model.size() > SMALL
        && model.has_clues
        && model.has_all_diagrams()
        && 2 * candidates >= model.size().pow(3)
}
