//! `history` and `moves`. A loop may read either, or add to it, on every round: so the value is kept
//! with the game, and only brought up to date.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::moves::{pair, with_moves};
use crate::game::Step;
use crate::rules::{Board, Direction, Move};
use crate::runtime::{Arguments, Context, List, Parameter, Result, Value};
use crate::syntax::tree::Arithmetic;

#[derive(Default)]
struct History {
    list: Rc<List>,
    /// For each move, its place among the game's steps.
    places: Vec<u32>,
    /// Equal moves share one pair.
    pairs: FxHashMap<Move, Value>,
}

pub(crate) fn history(cx: &mut Context<'_>, _: Arguments<'_>) -> Result<Value> {
    let game = cx.played_game("history")?;
    game.steps_memo.read(game.steps().len(), |history: &mut History, unchanged| {
        let History { list, places, pairs } = history;
        let kept = places.partition_point(|&place| (place as usize) < unchanged);
        if kept < places.len() {
            places.truncate(kept);
            Rc::make_mut(list).truncate(kept)?;
        }
        let new: Vec<usize> = game.steps().in_effect(unchanged..game.steps().len()).collect();
        for place in new.into_iter().rev() {
            let Step::Move(played) = &game.steps()[place] else { continue };
            let made =
                pairs.entry(played.as_move()).or_insert_with_key(|&it| pair(game.board(), it));
            Rc::make_mut(list).push(made.clone())?;
            places.push(place as u32);
        }
        Ok(Value::List(Rc::clone(list)))
    })
}

/// The moves that came with the board.
pub(crate) fn moves(cx: &mut Context<'_>, _: Arguments<'_>) -> Result<Value> {
    let (game, board) = (cx.game()?, cx.board()?);
    let count = board.listed_moves();
    game.moves_memo.read(count, |(listed, length): &mut (Value, usize), unchanged| {
        if unchanged == 0 || unchanged < *length {
            *listed = listed_from(0, board)?;
        } else if unchanged < count {
            listed.apply(Arithmetic::Add, &listed_from(unchanged, board)?)?;
        }
        *length = count;
        Ok(listed.clone())
    })
}

/// Those of them from an index on.
pub(crate) fn listed_from(first: usize, board: &Board) -> Result<Value> {
    match board {
        Board::Maze(maze) => Ok(Direction::spell(maze.moves[first..].iter().copied()).into()),
        Board::Sudoku(sudoku) => Value::list(
            sudoku.moves[first..].iter().map(|&(space, value)| Value::pair(space, value)),
        ),
    }
}

pub(crate) fn set_moves(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let board = with_moves(cx.board()?, args.get(Parameter::ASSIGNED))?;
    cx.meter.charge(board.listed_moves())?;
    cx.game_mut()?.adopt_moves(&board);
    Ok(Value::None)
}

/// `moves += more`. The last move is read again with them, so that they are taken as the end of a
/// longer list or word would be.
pub(crate) fn add_moves(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (board, more) = (cx.board()?, args.get(Parameter::ASSIGNED));
    let kept = board.listed_moves().saturating_sub(1);
    let mut end = listed_from(kept, board)?;
    end.apply(Arithmetic::Add, more.value)?;
    let (ending, repeated) = (with_moves(board, more.part(&end))?, board.listed_moves() - kept);
    cx.meter.charge(ending.listed_moves())?;
    cx.game_mut()?.add_moves(&ending, repeated);
    Ok(Value::None)
}
