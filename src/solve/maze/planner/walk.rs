//! Turns patterns into real solutions: a depth-first search from the start, with memoised counts.

use std::ops::Range;

use super::map::PositionMap;
use super::position::Position;
use super::problem::{MoveCode, PlanningProblem};
use crate::meter::{Meter, Stopped};
use crate::solve::maze::index::Id;
use crate::solve::maze::solutions::Solutions;

/// A position on the way being walked.
struct WalkFrame<const N: usize> {
    position: Position<N>,
    id: Id,
    /// The move being followed is the one just before these.
    untried: Range<MoveCode>,
    count_on_arrival: u64,
}

/// How many `ways` a position has to win in `left` moves. It has none in fewer.
#[derive(Clone, Copy)]
struct WalkMemo {
    left: u32,
    ways: u64,
}

/// Adds the solutions of `length` moves, in order, given that none is shorter.
///
/// It enters only those positions whose canonical form is `promising` with so many moves left.
pub(crate) fn walk<const N: usize>(
    problem: &PlanningProblem<N>,
    length: u32,
    promising: impl Fn(&Position<N>, u32) -> bool,
    solutions: &mut Solutions,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let frame = |position, id, count_on_arrival| WalkFrame {
        position,
        id,
        untried: problem.moves(&position),
        count_on_arrival,
    };
    let mut known = PositionMap::new();
    let unexplored = WalkMemo { left: 0, ways: 0 };
    let start = known.find_or_add(
        problem.canonical(problem.start),
        WalkMemo { left: length, ways: 0 },
        meter,
    )?;
    let mut way = Vec::new();
    meter.push(&mut way, frame(problem.start, start, 0))?;
    while !solutions.is_full() {
        meter.tick(problem.seats)?;
        let left = length - way.len() as u32;
        let Some(last) = way.last_mut() else { break };
        let Some(chosen) = last.untried.next() else {
            known[last.id].ways = solutions.count - last.count_on_arrival;
            way.pop();
            continue;
        };
        match problem.play(&last.position, chosen) {
            None if problem.may_win(problem.seat_of(chosen)) => {
                solutions
                    .add(way.iter().map(|frame| problem.slide(frame.untried.start - 1)), meter)?;
            }
            Some(next) if left > 0 => {
                let key = problem.canonical(next);
                let before = known.find(&key).map_or(unexplored, |id| known[id]);
                let settled = left < before.left
                    || (left == before.left && solutions.add_unlisted(before.ways));
                if !settled && promising(&key, left) {
                    let id = known.find_or_add(key, unexplored, meter)?;
                    known[id].left = left;
                    meter.push(&mut way, frame(next, id, solutions.count))?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}
