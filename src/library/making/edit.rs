//! Changes to a puzzle, past the rules of play.

use super::tiles::maze_edit;
use super::{CELL, INEQUALITY, THING};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::narrate;
use crate::library::convert::{self, cell_on, make_room, value_in};
use crate::rules::{Board, Edit, EditError};
use crate::runtime::{Argument, Arguments, Context, Result, Value};
use std::cmp::Ordering;

pub(crate) fn make_edit(cx: &mut Context<'_>, edit: Edit) -> Result<Value> {
    make_room(cx.game()?, 1)?;
    let is_wall = matches!(edit, Edit::Maze(_));
    cx.game_mut()?.edit(edit).map_err(|error| {
        let (message, help) = match error {
            EditError::CoversGoal => {
                ("this would cover the goal".into(), "move the goal first, with `edit CELL \"g\"`")
            }
            EditError::CoversLastPlayer(player) => (
                format!("this would cover {player}, the last player"),
                "move it first, with `edit CELL PLAYER`",
            ),
            EditError::LacksWinner(player) => (
                format!("{player} must win, so it must be in the maze"),
                "`rules win: \"any\"` lets anyone win",
            ),
            EditError::LonePortal(cell) => (
                format!("a portal at {cell} would have no twin"),
                "name two different cells: `edit [r2c3, r5c5] \"portal\"`",
            ),
            EditError::Limit(limit) => return Diagnostic::new(Code::Limit, limit.in_words()),
            EditError::NotNeighbours(a, b) => (
                format!("{a} and {b} are not neighbours"),
                if is_wall {
                    "a wall stands between two cells that touch"
                } else {
                    "a sign stands between two cells that touch"
                },
            ),
            EditError::OtherGame => (
                "this edit belongs to the other game".into(),
                "`help edit` tells what each game takes",
            ),
        };
        Diagnostic::new(Code::BadEdit, message).help(help)
    })?;
    if cx.settings.trace {
        cx.host.trace(&narrate(cx.game()?));
    }
    Ok(Value::None)
}

pub(crate) fn edit(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let board = cx.board()?;
    let edit = match board {
        Board::Maze(maze) => Edit::Maze(maze_edit(board, maze, args.get(CELL), args.get(THING))?),
        Board::Sudoku(sudoku) => Edit::Given(
            cell_on(board, args.get(CELL))?,
            args.optional(THING).map(|value| value_in(sudoku, value)).transpose()?,
        ),
    };
    make_edit(cx, edit)
}

pub(crate) fn sign(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (written, pair) = (args.get(INEQUALITY), args.get(INEQUALITY).sequence()?);
    set_sign(cx, written.part(&pair.item(0)), written.part(&pair.item(1)), Some(Ordering::Less))
}

pub(crate) fn set_sign(
    cx: &mut Context<'_>,
    a: Argument<'_>,
    b: Argument<'_>,
    order: Option<Ordering>,
) -> Result<Value> {
    convert::sudoku(cx)?;
    make_edit(cx, Edit::Sign(cell_on(cx.board()?, a)?, cell_on(cx.board()?, b)?, order))
}
