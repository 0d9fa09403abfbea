//! The shortest solutions of a game.
//!
//! Most positions differ only in players who have no part in the solution, so searching them all is
//! waste. Three steps avoid it:
//!
//! 1. [`estimate`] finds, player by player, how soon each could be on each spot.
//! 2. [`plans`] works back from the goal over patterns, which place a player only once it is needed
//!    as a barrier, and drops those that cannot come about within a horizon of so many moves.
//! 3. [`walk`] plays real moves from the start, but only into positions that match a plan. It fails
//!    when the players that the plans leave out cannot keep out of the way.
//!
//! The horizon grows a move at a time until a walk succeeds or the plans run out. Whenever it is
//! cheaper than planning further back, the [`opening`] goes a move further forward to meet them.

mod approach;
mod arrivals;
mod estimate;
mod opening;
mod paged;
mod patterns;
mod plans;
mod rook;
mod trail;
mod walk;

use opening::Opening;
use plans::Plans;
use walk::walk;

use super::game::Game;
use super::meter::Meter;
use super::position::NEVER;
use super::tally::Tally;
use crate::solve::Stopped;

/// Fills an empty tally, or leaves it empty if there is no solution.
pub fn search<const N: usize>(
    game: &Game<N>,
    tally: &mut Tally,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let Some(mut plans) = Plans::new(game, meter)? else { return Ok(()) };
    let mut opening = Opening::new(game, meter)?;
    while meet(&mut opening, &mut plans, meter)? {
        walk_plans(game, &mut opening, &plans, tally, meter)?;
        if tally.count > 0 {
            break;
        }
        plans.widen(meter)?;
        if plans.are_exhausted() && !opening.reaches(|end| plans.cover(end, NEVER), meter)? {
            break;
        }
    }
    Ok(())
}

/// Deepens the cheaper side until the two span the horizon. False if the opening runs out of
/// positions, which proves that there is no solution.
fn meet<const N: usize>(
    opening: &mut Opening<N>,
    plans: &mut Plans<N>,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let horizon = plans.horizon();
    meter.depth = horizon as usize;
    loop {
        let have_met = opening.depth() + plans.depth() >= horizon;
        let planning = if have_met { 0 } else { plans.cost_to_deepen() };
        if opening.depth() + 1 < horizon && opening.is_worth_deepening(planning, meter) {
            if !opening.deepen(meter)? {
                return Ok(false);
            }
        } else if have_met {
            return Ok(true);
        } else {
            plans.deepen(meter)?;
        }
    }
}

/// Tallies the solutions that end just on the horizon, given that none is shorter.
fn walk_plans<const N: usize>(
    game: &Game<N>,
    opening: &mut Opening<N>,
    plans: &Plans<N>,
    tally: &mut Tally,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let after_opening = plans.horizon() - opening.depth();
    let lines = opening.lines_to(|end| plans.cover(end, after_opening), meter)?;
    let promising = |position: &_, left| {
        if left < after_opening {
            plans.cover(position, left)
        } else {
            lines.find(position).is_some_and(|id| lines[id] + left == plans.horizon())
        }
    };
    if lines.len() > 0 {
        let before = meter.work();
        walk(game, plans.horizon(), promising, tally, meter)?;
        // Walks may fail at every horizon, and then only the opening can end the search.
        opening.regret(meter.work() - before);
    }
    lines.release(meter);
    Ok(())
}
