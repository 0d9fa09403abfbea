//! Test inputs for the course's six functions, and smaller versions of them.
//!
//! Each is an input such as the course hands out: a walled maze with a goal and the players 1 to k,
//! or a sudoku with every sign and no clash, and the moves that the assignment takes for granted.

mod maze_cases;
mod plan;
mod shrink;
mod sudoku_cases;
#[cfg(test)]
mod tests;

pub(crate) use plan::CasePlan;
pub(crate) use shrink::simpler;

use crate::rules::Board;
use crate::solve::Random;

/// The board and moves of a plan's case at `index`, from 0.
pub(crate) fn board(plan: &CasePlan, index: usize) -> Board {
    let mut random = Random::new(Random::new(plan.seed).next_u64().wrapping_add(index as u64));
    board_from(plan, index, &mut random)
}

/// The same, with every choice drawn from `random` and none from the plan's seed. The index picks
/// the rule that the case shows, and later cases are larger.
pub(crate) fn board_from(plan: &CasePlan, index: usize, random: &mut Random) -> Board {
    if plan.function.is_for_mazes() {
        Board::Maze(maze_cases::make(plan, index, random))
    } else {
        Board::Sudoku(sudoku_cases::make(plan, index, random))
    }
}
