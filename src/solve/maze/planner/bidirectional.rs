//! The shortest solutions of a game.
//!
//! Most positions differ only in players who have no part in the solution, so searching them all is
//! waste. Three steps avoid it:
//!
//! 1. `estimate` finds, player by player, how soon each could be on each spot.
//! 2. `plans` works back from the goal over patterns, which place a player only once it is needed
//!    as a barrier, and drops those that cannot come about within a horizon of so many moves.
//! 3. `walk` plays real moves from the start, but only into positions that match a plan. It fails
//!    when the players that the plans leave out cannot keep out of the way.
//!
//! The horizon grows a move at a time until a walk succeeds or the plans run out. Whenever it is
//! cheaper than planning further back, the `opening` goes a move further forward to meet them. In a
//! team, what it has seen sharpens the estimate, by way of `pairs`.

use super::opening::Opening;
use super::plans::Plans;
use super::position::NEVER;
use super::problem::Problem;
use super::walk::walk;
use crate::meter::{Meter, Stopped};
use crate::solve::maze::solutions::Solutions;

/// Adds to `solutions`, which starts empty and stays so if there is none.
pub(crate) fn search<const N: usize>(
    problem: &Problem<N>,
    solutions: &mut Solutions,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let Some(mut plans) = Plans::new(problem, meter)? else { return Ok(()) };
    let mut opening = Opening::new(problem, meter)?;
    while plans.horizon() <= problem.most_moves && meet(&mut opening, &mut plans, meter)? {
        walk_plans(problem, &mut opening, &plans, solutions, meter)?;
        if solutions.count > 0 {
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
            plans.learn_from(opening, meter)?;
            plans.deepen(meter)?;
        }
    }
}

/// Adds the solutions that end just on the horizon, given that none is shorter.
fn walk_plans<const N: usize>(
    problem: &Problem<N>,
    opening: &mut Opening<N>,
    plans: &Plans<N>,
    solutions: &mut Solutions,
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
        walk(problem, plans.horizon(), promising, solutions, meter)?;
        // Walks may fail at every horizon, and then only the opening can end the search.
        opening.note_waste(meter.work() - before);
    }
    lines.release(meter);
    Ok(())
}
