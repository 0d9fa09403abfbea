//! One line on each step: who stopped where and against what, or which rule refused a value.

use std::cmp::Ordering;

use super::{Game, Mark, Step, maze_words};
use crate::rules::{Address, Board, Cell, Edit, PlaceOutcome, Placed, Played, Sudoku};

/// Describes a game's latest step.
pub(crate) fn narrate(game: &Game) -> String {
    match (game.steps().last(), game.board()) {
        (Some(Step::Move(Played::Slid(slid))), Board::Maze(maze)) => maze_words::slide(slid, maze),
        (Some(Step::Move(Played::Placed(placed))), Board::Sudoku(sudoku)) => {
            placement(placed, sudoku)
        }
        (Some(Step::Edit(edited)), board) => edit(&edited.edit, board),
        (Some(Step::Marks(marks)), _) => pencilling(marks, game),
        (Some(Step::Restart { .. }), _) => "back at the start".into(),
        _ => String::new(),
    }
}

fn pencilling(marks: &[Mark], game: &Game) -> String {
    match marks {
        [mark @ Mark { cell, value, .. }] if game.marks().contains(mark) => {
            format!("{value} pencilled in at {cell}")
        }
        [Mark { cell, value, .. }] => format!("{value} rubbed out at {cell}"),
        _ => format!("{} pencil marks changed", marks.len()),
    }
}

fn placement(&Placed { placement, outcome }: &Placed, sudoku: &Sudoku) -> String {
    let value = placement.value;
    let Some(cell) = placement.address.cell_in(sudoku.shape()) else {
        return match placement.address {
            Address::Cell(cell) => {
                format!("{value} at {cell} is refused: the cell is out of range")
            }
            Address::Space(space) => {
                format!("{value} at space {space} is refused: the space is out of range")
            }
        };
    };
    let reason = match outcome {
        PlaceOutcome::Placed if sudoku.is_over() => {
            return format!("{value} placed at {cell}: the puzzle is solved");
        }
        PlaceOutcome::Placed => return format!("{value} placed at {cell}"),
        PlaceOutcome::Range => format!("the value is out of the range 1 to {}", sudoku.size()),
        PlaceOutcome::Full => "the cell is full".into(),
        PlaceOutcome::Row(other) | PlaceOutcome::Column(other) | PlaceOutcome::Box(other) => {
            format!("its {} has that value at {other}", outcome.name())
        }
        PlaceOutcome::Clue(index) => {
            let clue = &sudoku.clues()[index as usize];
            format!("{} {}", clue.name(), clue.demand())
        }
        PlaceOutcome::Sign(other) => broken_sign(cell, other, sudoku),
    };
    format!("{value} at {cell} is refused: {reason}")
}

fn broken_sign(cell: Cell, other: Cell, sudoku: &Sudoku) -> String {
    let is_lesser = sudoku.sign(cell, other) == Some(Ordering::Less);
    let (sign, beyond) = if is_lesser { ('<', "greater") } else { ('>', "less") };
    match sudoku.value(other) {
        Some(theirs) => format!("the sign says {cell} {sign} {other}, which is {theirs}"),
        None => format!("the sign says {cell} {sign} {other}, and no value is {beyond}"),
    }
}

fn edit(edit: &Edit, board: &Board) -> String {
    match *edit {
        Edit::Maze(ref edit) => {
            board.maze().map(|maze| maze_words::edit(edit, maze)).unwrap_or_default()
        }
        Edit::Given(cell, Some(value)) => format!("{cell} is now a given {value}"),
        Edit::Erase(cell) if matches!(board, Board::Sudoku(grid) if grid.value(cell).is_some()) => {
            format!("{cell} is a given, and stays")
        }
        Edit::Given(cell, None) | Edit::Erase(cell) => format!("{cell} is now empty"),
        Edit::Sign(a, b, Some(order)) => {
            format!("now {a} {} {b}", if order.is_lt() { '<' } else { '>' })
        }
        Edit::Sign(a, b, None) => format!("no sign stands between {a} and {b} now"),
        Edit::AddClue(ref clue) => format!("{} is added", clue.name()),
        Edit::RemoveClue(ref clue) => format!("{} is gone", clue.name()),
    }
}
