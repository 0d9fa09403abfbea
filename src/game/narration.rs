//! One line on each step: who stopped where and against what, or which rule refused a value.

use std::cmp::Ordering;

use super::{Game, Step};
use crate::rules::{
    Address, Board, Cell, Edit, Obstacle, PlaceOutcome, Placed, Played, Slid, SlideOutcome, Sudoku,
};

/// Describes a game's latest step.
pub fn narrate(game: &Game) -> String {
    match (game.steps().last(), game.board()) {
        (Some(Step::Move(Played::Slid(slid))), _) => slide(slid),
        (Some(Step::Move(Played::Placed(placed))), Board::Sudoku(sudoku)) => {
            placement(placed, sudoku)
        }
        (Some(Step::Edit(edited)), _) => edit(edited.edit),
        _ => String::new(),
    }
}

fn slide(&Slid { slide, to, outcome, .. }: &Slid) -> String {
    let (player, direction) = (slide.player, slide.direction);
    let name = |obstacle| match obstacle {
        Obstacle::Barrier => "a barrier".into(),
        Obstacle::Edge => "the edge".into(),
        Obstacle::Player(other) => other.to_string(),
    };
    match outcome {
        SlideOutcome::Moved(by) => {
            format!("{player} moved {direction} to {to} and stopped against {}", name(by))
        }
        SlideOutcome::Blocked(by) => {
            format!("{player} can't move {direction} from {to}: blocked by {}", name(by))
        }
        SlideOutcome::Won => format!("{player} slid {direction} onto the goal at {to} and won"),
        SlideOutcome::Over => format!("{player} can't move {direction}: the game is over"),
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
        PlaceOutcome::Clue(index) => format!("it would break `{}`", sudoku.clues()[index]),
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

fn edit(edit: Edit) -> String {
    match edit {
        Edit::Tile(cell, tile) => format!("{cell} is now `{}`", tile.symbol()),
        Edit::Given(cell, Some(value)) => format!("{cell} is now a given {value}"),
        Edit::Given(cell, None) => format!("{cell} is now empty"),
        Edit::Sign(a, b, Some(order)) => {
            format!("now {a} {} {b}", if order.is_lt() { '<' } else { '>' })
        }
        Edit::Sign(a, b, None) => format!("no sign stands between {a} and {b} now"),
    }
}
