//! `hint`: the next move, or else the step that made the puzzle unsolvable, and the reason.

use super::question::Question;
use crate::diagnostic::one_of;
use crate::game::{Game, Step, narrate};
use crate::rules::{Board, Ending};
use crate::runtime::{Context, Result};
use crate::session::advice;
use crate::solve::maze::why_unsolvable;
use crate::solve::sudoku::{self, Advice};

pub(crate) fn advice(cx: &Context<'_>) -> Result<String> {
    let game = cx.game()?;
    let next = match game.board() {
        // A lost game has a move to blame, and one to undo.
        Board::Maze(maze) if maze.is_lost() => None,
        Board::Maze(maze) if maze.ending() == Some(Ending::NoGoal) => {
            Some("The game is over, as this maze has no goal. `edit CELL \"g\"` adds one.\n".into())
        }
        board if board.is_over() => Some("The game is over: there is nothing left to do.\n".into()),
        Board::Sudoku(sudoku) => {
            let steps = cx.search(|budget| sudoku::hint(sudoku, budget))?;
            steps
                .and_then(|steps| Advice::of(&steps))
                .map(|advice| advice.reasons.join("\n") + "\n")
        }
        Board::Maze(maze) => {
            let way = cx.search(|budget| advice::way(maze, budget))?;
            way.and_then(|way| advice::first_move(maze, &way)).map(|words| words + "\n")
        }
    };
    next.map_or_else(|| Ok(wrong_step(cx, game)? + &reason(cx, game.board())?), Ok)
}

/// A line on why a board has no solution, if that is found in a moment.
fn reason(cx: &Context<'_>, board: &Board) -> Result<String> {
    const WORK: u64 = 50_000_000;
    let grid = match board {
        Board::Sudoku(grid) => grid,
        Board::Maze(maze) => {
            let reason = cx.search(|budget| why_unsolvable(maze, budget))?;
            return Ok(reason.map(|reason| reason + "\n").unwrap_or_default());
        }
    };
    let parts = cx.search(|budget| budget.within(WORK, |budget| sudoku::clash(grid, budget)))?;
    Ok(match parts.flatten().as_deref() {
        None => "`clash()` searches for the parts that can't hold together.\n".to_owned(),
        Some([part]) => format!("There is no way to fill {part}.\n"),
        Some(parts) => format!("These can't hold together: {}.\n", one_of(parts, "and")),
    })
}

/// Finds a recent step that turned a solvable game into an unsolvable one.
fn wrong_step(cx: &Context<'_>, game: &Game) -> Result<String> {
    let is_solvable = |undone| {
        let board = game.undone(undone).into_board();
        cx.search(|budget| Question::plain(&board).solution(budget)).map(|way| way.is_some())
    };
    let steps = game.steps().len();
    let Some(enough) = advice::steps_to_undo(steps, is_solvable)? else {
        let since = if steps == 0 { "" } else { ", and had none when it was loaded" };
        return Ok(format!("This puzzle has no solution{since}.\n"));
    };
    let then = game.undone(enough - 1);
    let undo = if enough == 1 { "undo".into() } else { format!("undo {enough}") };
    let is_move = |step: &Step| matches!(step, Step::Move(_));
    let was_a_move = then.steps().last().is_some_and(is_move);
    let number = then.steps().iter().filter(|step| is_move(step) == was_a_move).count();
    let (kind, what) = (if was_a_move { "move" } else { "edit" }, narrate(&then));
    Ok(format!(
        "There is no solution since {kind} {number}: {what}.\n`{undo}` takes you back to before it.\n"
    ))
}
