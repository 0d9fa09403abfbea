//! The shortest solutions of a plain maze, by bidirectional search with iterative deepening.
//!
//! Most positions differ only in players who have no part in the solution, so searching them all is
//! wasted work. Three steps avoid it:
//!
//! 1. `heuristic` gives an admissible bound on how soon each player can be on each cell.
//! 2. `backward` regresses from the goal over patterns, which place a player only once it is needed
//!    as a barrier. It drops the patterns that can't be reached within the horizon.
//! 3. `walk` plays real moves from the start, but only into positions that match a pattern. It fails
//!    when the players that the patterns leave out can't keep out of the way.
//!
//! The horizon grows one move at a time until a walk succeeds or the patterns run out. Whenever it is
//! cheaper than regressing further, `forward` adds a layer to meet the backward search. In a team,
//! its layers also sharpen the heuristic: see `pairs`.

use super::backward::BackwardSearch;
use super::forward::ForwardSearch;
use super::position::NEVER;
use super::problem::PlanningProblem;
use super::walk::walk;
use crate::meter::{Meter, Stopped};
use crate::solve::maze::solutions::Solutions;

/// Adds to `solutions`, which starts empty and stays so if there is none.
pub(crate) fn search<const N: usize>(
    problem: &PlanningProblem<N>,
    solutions: &mut Solutions,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let Some(mut backward) = BackwardSearch::new(problem, meter)? else { return Ok(()) };
    let mut forward = ForwardSearch::new(problem, meter)?;
    while backward.horizon() <= problem.most_moves && meet(&mut forward, &mut backward, meter)? {
        collect_solutions(problem, &mut forward, &backward, solutions, meter)?;
        if solutions.count > 0 {
            break;
        }
        backward.widen(meter)?;
        if backward.is_exhausted() && !forward.reaches(|end| backward.cover(end, NEVER), meter)? {
            break;
        }
    }
    Ok(())
}

/// Deepens the cheaper side until the two span the horizon. False if the forward search runs out of
/// positions, which proves that there is no solution.
fn meet<const N: usize>(
    forward: &mut ForwardSearch<N>,
    backward: &mut BackwardSearch<N>,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let horizon = backward.horizon();
    meter.depth = horizon as usize;
    loop {
        let have_met = forward.depth() + backward.depth() >= horizon;
        let planning = if have_met { 0 } else { backward.cost_to_deepen() };
        if forward.depth() + 1 < horizon && forward.is_worth_deepening(planning, meter) {
            if !forward.deepen(meter)? {
                return Ok(false);
            }
        } else if have_met {
            return Ok(true);
        } else {
            backward.learn_from(forward, meter)?;
            backward.deepen(meter)?;
        }
    }
}

/// Adds the solutions that end just on the horizon, given that none is shorter.
fn collect_solutions<const N: usize>(
    problem: &PlanningProblem<N>,
    forward: &mut ForwardSearch<N>,
    backward: &BackwardSearch<N>,
    solutions: &mut Solutions,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let after_forward = backward.horizon() - forward.depth();
    let lines = forward.lines_to(|end| backward.cover(end, after_forward), meter)?;
    let promising = |position: &_, left| {
        if left < after_forward {
            backward.cover(position, left)
        } else {
            lines.find(position).is_some_and(|id| lines[id] + left == backward.horizon())
        }
    };
    if lines.len() > 0 {
        let before = meter.work();
        walk(problem, backward.horizon(), promising, solutions, meter)?;
        // Walks may fail at every horizon, and then only the forward search can end the search.
        forward.note_waste(meter.work() - before);
    }
    Ok(())
}
