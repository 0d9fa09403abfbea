//! Arguments that make sense only on a board, and the board as one game or the other.

use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::game::Game;
use crate::rules::{Board, Cell, Maze, Player, Sudoku};
use crate::runtime::{Argument, Context, Result, Value};

pub(crate) fn maze<'a>(cx: &'a Context<'_>) -> Result<&'a Maze> {
    match cx.board()? {
        Board::Maze(maze) => Ok(maze),
        other => Err(wrong_game("a maze", other)),
    }
}

pub(crate) fn sudoku<'a>(cx: &'a Context<'_>) -> Result<&'a Sudoku> {
    match cx.board()? {
        Board::Sudoku(sudoku) => Ok(sudoku),
        other => Err(wrong_game("a sudoku", other)),
    }
}

pub(crate) fn wrong_game(wanted: &str, board: &Board) -> Diagnostic {
    let error = Diagnostic::new(
        Code::WrongGame,
        format!("this needs {wanted}, but the board is a {}", board.kind().name()),
    );
    error.help(match board {
        Board::Maze(_) => "a maze is played with `slide`",
        Board::Sudoku(_) => "a sudoku is played with `place`",
    })
}

/// A player who is in the maze.
pub(crate) fn present(maze: &Maze, argument: Argument<'_>) -> Result<Player> {
    let player = argument.player()?;
    maze.position(player).map(|_| player).ok_or_else(|| {
        let error = argument.error(Code::AbsentPlayer, format!("{player} is not in this maze"));
        error.help(format!("it has {}", one_of(maze.players(), "and")))
    })
}

/// A player who is in the maze, and whom its mode lets move.
pub(crate) fn movable(maze: &Maze, argument: Argument<'_>) -> Result<Player> {
    let player = present(maze, argument)?;
    maze.may_move(player).then_some(player).ok_or_else(|| {
        let message = format!("{player} is frozen: in this maze {} moves alone", maze.turn());
        argument.error(Code::FrozenPlayer, message).help("`rules mode: \"team\"` lets anyone move")
    })
}

/// Refuses a maze that has more than the course's functions know of.
pub(crate) fn check_course(board: &Board) -> Result {
    board.maze().and_then(Maze::novelty).map_or(Ok(()), |novelty| {
        let message = format!("the course functions don't play a maze with {novelty}");
        Err(Diagnostic::new(Code::CustomMaze, message)
            .help("in a script, `apply moves` plays it by its own rules"))
    })
}

/// A cell of the board. In a sudoku, a space number is one too.
pub(crate) fn cell_on(board: &Board, argument: Argument<'_>) -> Result<Cell> {
    let (rows, cols) = (board.rows(), board.cols());
    if let (Board::Sudoku(sudoku), &Value::Integer(space)) = (board, argument.value) {
        return sudoku.shape().cell_of_space(space).ok_or_else(|| {
            argument
                .error(Code::OffBoard, format!("space {space} is off the board"))
                .help(format!("its spaces run from 1 to {}", rows * cols))
        });
    }
    let cell = argument.cell()?;
    board.contains(cell).then_some(cell).ok_or_else(|| {
        argument
            .error(Code::OffBoard, format!("{cell} is off the board"))
            .help(format!("its cells run from r1c1 to r{rows}c{cols}"))
    })
}

/// A value that the sudoku can hold.
pub(crate) fn value_in(sudoku: &Sudoku, argument: Argument<'_>) -> Result<u8> {
    argument.within(1..=sudoku.size(), "a value").map(|value| value as u8)
}

/// The items of a list, or anything else as the only item.
pub(crate) fn each<T>(
    argument: Argument<'_>,
    mut convert: impl FnMut(Argument<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let Some(items) = argument.value.sequence() else { return Ok(vec![convert(argument)?]) };
    items.iter().map(|item| convert(argument.part(&item))).collect()
}

/// Refuses a game that has no room for so many more steps.
pub(crate) fn make_room(game: &Game, steps: usize) -> Result {
    if game.steps().len() + steps <= Game::MAX_STEPS {
        return Ok(());
    }
    Err(Diagnostic::new(Code::Limit, "the game would pass the limit of 50 million steps")
        .help("`load board` starts a new history"))
}
