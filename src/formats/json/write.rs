use super::spelling::{Entry, string};
use super::{maze, sudoku};
use crate::diagnostic::joined;
use crate::rules::{Board, Caption};

/// A board with no notes to keep is version 1, which every release reads.
pub(crate) fn write(board: &Board) -> String {
    let (body, noted) = match board {
        Board::Maze(board) => (maze::entries(board), maze::noted_entries(board)),
        Board::Sudoku(board) => (sudoku::entries(board), sudoku::noted_entries(board)),
    };
    let caption = caption_entries(board.caption());
    let version = if caption.is_empty() && noted.is_empty() { 1 } else { 2 };
    let header = vec![("version", version.to_string()), ("game", string(board.kind().name()))];
    let entries = [header, caption, body, noted]
        .into_iter()
        .flatten()
        .map(|(key, value)| format!("  \"{key}\": {value}"));
    format!("{{\n{}\n}}\n", joined(entries, ",\n"))
}

fn caption_entries(caption: &Caption) -> Vec<Entry> {
    let texts = [("title", caption.title()), ("story", caption.story())];
    let kept = texts.into_iter().filter(|_| caption.is_noted());
    kept.filter_map(|(key, text)| Some((key, string(text?)))).collect()
}
