//! Moves as scripts write them, and back.

use rustc_hash::FxHashMap;

use super::convert::each;
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::memory;
use crate::rules::{Address, Board, Direction, Move, Placement, Player};
use crate::runtime::{Argument, Result, Value};

/// A maze move as it was asked for. With no player, it is for whoever's turn it is.
pub(crate) type RequestedSlide = (Option<Player>, Direction);

/// Reads a string of directions, one move, or a list of moves or directions.
pub(crate) fn slides(argument: Argument<'_>) -> Result<Vec<RequestedSlide>> {
    match argument.value {
        Value::Text(text) => spelled_out(text).map_err(|error| argument.blame(error)),
        Value::List(pair) if let [Value::Player(_) | Value::Integer(_), _] = &pair[..] => {
            Ok(vec![slide(argument)?])
        }
        _ => each(argument, slide),
    }
}

fn slide(argument: Argument<'_>) -> Result<RequestedSlide> {
    match argument.value {
        Value::List(pair)
            if let [player, direction] = &pair[..]
                && !matches!(player, Value::Cell(_)) =>
        {
            Ok((Some(argument.part(player).player()?), argument.part(direction).direction()?))
        }
        Value::Direction(_) | Value::Text(_) => Ok((None, argument.direction()?)),
        other => Err(not_a_move(
            argument,
            other,
            "a maze move is a direction, or a pair such as `[p1, up]`",
        )),
    }
}

/// `"dlrr"`, `"D, L, R"` or `"down left"`.
fn spelled_out(text: &str) -> Result<Vec<RequestedSlide>> {
    let mut requests = Vec::new();
    memory::reserve(&mut requests, text.len())?;
    for word in text.split(|c: char| c == ',' || c.is_whitespace()) {
        if let Some(direction) =
            Direction::ALL.into_iter().find(|way| word.eq_ignore_ascii_case(way.name()))
        {
            requests.push((None, direction));
            continue;
        }
        for letter in word.chars() {
            let direction = Direction::from_letter(letter).ok_or_else(|| {
                Diagnostic::new(
                    Code::BadMove,
                    format!("move {} is `{letter}`, which is not a direction", requests.len() + 1),
                )
                .help("the directions are u, d, l and r")
            })?;
            requests.push((None, direction));
        }
    }
    Ok(requests)
}

/// Reads one sudoku move or a list of them.
pub(crate) fn placements(argument: Argument<'_>) -> Result<Vec<Placement>> {
    match argument.value {
        Value::List(pair) if let [Value::Cell(_) | Value::Integer(_), _] = &pair[..] => {
            Ok(vec![placement(argument)?])
        }
        _ => each(argument, placement),
    }
}

fn placement(argument: Argument<'_>) -> Result<Placement> {
    let pair = argument
        .value
        .sequence()
        .filter(|items| items.len() == 2)
        .map(|pair| (pair.item(0), pair.item(1)));
    match pair {
        Some((Value::Cell(cell), Value::Integer(value))) => {
            Ok(Placement { address: Address::Cell(cell), value })
        }
        Some((Value::Integer(space), Value::Integer(value))) => {
            Ok(Placement { address: Address::Space(space), value })
        }
        _ => Err(not_a_move(
            argument,
            argument.value,
            "a sudoku move is a cell and a value, such as `[r1c2, 3]`",
        )),
    }
}

fn not_a_move(argument: Argument<'_>, value: &Value, help: &str) -> Diagnostic {
    argument
        .error(Code::BadMove, format!("{} is not a move of this game", value.preview(40)))
        .help(help)
}

/// A copy of `board` that comes with these moves. Files don't say who makes a move, so that is lost.
pub(crate) fn with_moves(board: &Board, argument: Argument<'_>) -> Result<Board> {
    let mut board = board.clone();
    match &mut board {
        Board::Maze(maze) => {
            maze.moves = slides(argument)?.into_iter().map(|(_, direction)| direction).collect();
        }
        Board::Sudoku(sudoku) => {
            let shape = sudoku.shape();
            let numbered = |Placement { address, value }| match address {
                Address::Space(space) => (space, value),
                Address::Cell(cell) => {
                    (if shape.contains(cell) { shape.space_of(cell) } else { 0 }, value)
                }
            };
            sudoku.moves = placements(argument)?.into_iter().map(numbered).collect();
        }
    }
    Ok(board)
}

/// Turns moves into pairs. Equal moves share one, so a long list costs two words a move.
pub(crate) struct Pairs<'a> {
    board: &'a Board,
    made: FxHashMap<Move, Value>,
}

impl<'a> Pairs<'a> {
    pub(crate) fn new(board: &'a Board) -> Self {
        Self { board, made: FxHashMap::default() }
    }

    pub(crate) fn list(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<Value> {
        let board = self.board;
        Value::list(
            moves
                .into_iter()
                .map(|made| self.made.entry(made).or_insert_with(|| pair(board, made)).clone()),
        )
    }
}

pub(crate) fn pair(board: &Board, made: Move) -> Value {
    match (made, board) {
        (Move::Slide(slide), _) => Value::pair(slide.player, slide.direction),
        (Move::Place(Placement { address, value }), Board::Sudoku(sudoku))
            if let Some(cell) = address.cell_in(sudoku.shape()) =>
        {
            Value::pair(cell, value)
        }
        (Move::Place(Placement { address: Address::Cell(cell), value }), _) => {
            Value::pair(cell, value)
        }
        (Move::Place(Placement { address: Address::Space(space), value }), _) => {
            Value::pair(space, value)
        }
    }
}
