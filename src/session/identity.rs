//! The name under which a puzzle's progress is stored: the FNV-1a hash of a canonical text. Boards
//! have the same text exactly when they are equal. Stored progress depends on it, so a release may
//! add to the text only what earlier ones could not hold.

use crate::diagnostic::joined;
use crate::rules::{Board, Clue, Sudoku};

pub(crate) fn identity(board: &Board) -> String {
    let facts = match board {
        Board::Maze(maze) => maze.canonical(),
        Board::Sudoku(grid) => grid_facts(grid),
    };
    fnv1a_128(&format!("{} {} {}\n{facts}", board.kind().name(), board.rows(), board.cols()))
}

fn grid_facts(grid: &Sudoku) -> String {
    let values = grid.squares().iter().map(|square| square.value().unwrap_or(0));
    let signs = grid.signs().map(|(lesser, greater)| format!("{lesser}<{greater}"));
    let mut clues: Vec<String> = grid.clues().iter().map(Clue::canonical).collect();
    clues.sort_unstable();
    [joined(values, " "), joined(signs, " "), clues.join("\n")].join("\n")
}

pub(super) fn fnv1a_128(text: &str) -> String {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    let hash = text.bytes().fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME));
    format!("{hash:032x}")
}
