//! A board as the player's scripts take it. `player/level.d.ts` says what each key holds.

use serde_json::{Value, json};

use super::part::{ON_PAPER, Part};
use super::{grid, maze};
use crate::formats;
use crate::meter::{Budget, Stopped};
use crate::rules::Board;

/// For a screen alone.
#[cfg(all(feature = "browser", target_family = "wasm"))]
pub(crate) fn level(board: &Board, budget: Budget) -> Result<Value, Stopped> {
    described(board, budget).map(|(level, _)| level)
}

pub(super) fn for_a_booklet(board: &Board, budget: Budget) -> Result<Value, Stopped> {
    let (mut level, answer) = described(board, budget)?;
    level["print"] = json!({ "puzzle": formats::svg(board, &[], &ON_PAPER), "answer": answer });
    Ok(level)
}

fn described(board: &Board, budget: Budget) -> Result<(Value, Option<String>), Stopped> {
    let Part { keys: mut level, answer } = match board {
        Board::Maze(board) => maze::part(board, budget)?,
        Board::Sudoku(board) => grid::part(board, budget)?,
    };
    level["id"] = fingerprint(&formats::drawing(board)).into();
    level["kind"] = board.kind().name().into();
    level["title"] = board.caption().title().into();
    level["story"] = board.caption().story().into();
    level["rows"] = board.rows().into();
    level["cols"] = board.cols().into();
    level["cell"] = formats::CELL.into();
    level["unanswered"] = answer.as_ref().err().copied().into();
    Ok((level, answer.ok()))
}

/// FNV-1a. Browsers keep their players' progress under it, so it must never change.
fn fingerprint(text: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}
