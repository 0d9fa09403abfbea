//! A board as one JSON object, always in the newest version of the layout.

use super::spelling::{Entry, string};
use super::{VERSION, maze, sudoku};
use crate::diagnostic::joined;
use crate::rules::{Board, Caption};

pub(crate) fn write(board: &Board) -> String {
    let header = vec![("version", VERSION.to_string()), ("game", string(board.kind().name()))];
    let body = match board {
        Board::Maze(board) => maze::entries(board),
        Board::Sudoku(board) => sudoku::entries(board),
    };
    let entries = [header, caption_entries(board.caption()), body]
        .into_iter()
        .flatten()
        .map(|(key, value)| format!("  \"{key}\": {value}"));
    format!("{{\n{}\n}}\n", joined(entries, ",\n"))
}

fn caption_entries(caption: &Caption) -> Vec<Entry> {
    let texts = [("title", caption.title()), ("story", caption.story())];
    texts.into_iter().filter_map(|(key, text)| Some((key, string(text?)))).collect()
}
