//! What a player or a solver has made of a puzzle. It is left unread, with a warning.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::text::{Line, Slice, is_digits};
use crate::rules::{Board, Direction};

/// Whether a line lists moves in a board.
pub(super) fn are_moves(line: &Line<'_>, board: &Board) -> bool {
    let text = line.content().text;
    match board {
        Board::Maze(_) => are_slides(text.rsplit([':', '=']).next().unwrap_or(text)),
        Board::Sudoku(_) => is_a_saved_step(text),
    }
}

/// As in `rdlu`, `R, D, L`, `→↓←`, `right down` or `slide p1 left`.
fn are_slides(text: &str) -> bool {
    const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];
    let is_a_gap = |c: char| !c.is_alphanumeric() && !ARROWS.contains(&c);
    let words = || text.split(is_a_gap).filter(|word| !word.is_empty());
    let is_a_way = |word: &str| Direction::ALL.iter().any(|way| word == way.name());
    let leads_to_one =
        |word: &str| word == "slide" || word.strip_prefix('p').is_some_and(is_digits);
    let marks = || words().flat_map(str::chars);
    let is_a_way_mark = |c| Direction::from_letter(c).is_some() || ARROWS.contains(&c);
    let has_both_cases = || marks().any(char::is_lowercase) && marks().any(char::is_uppercase);
    words().all(|word| is_a_way(word) || leads_to_one(word)) && words().skip(1).any(is_a_way)
        || marks().all(is_a_way_mark) && marks().count() > 2 && !has_both_cases()
}

/// Simple Sudoku saves a step as `I` or `E`, the cell and the value: `I0105`.
pub(crate) fn is_a_saved_step(text: &str) -> bool {
    text.strip_prefix(['I', 'E'])
        .is_some_and(|rest| is_digits(rest) && (4..=5).contains(&rest.len()))
}

pub(super) fn moves_left(line: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::ScratchText, "these moves were left unread")
        .label(line, "from here on")
        .help("the puzzle beside them was read as it is drawn")
}

pub(crate) fn progress_left(place: Span) -> Diagnostic {
    Diagnostic::new(Code::ScratchText, "the progress of this saved game was left unread")
        .label(place, "from here on")
        .help(
            "the puzzle above it was read; to go on from here, put this grid in a file of its own",
        )
}

pub(crate) fn solution_left(place: Span) -> Diagnostic {
    Diagnostic::new(Code::ScratchText, "this grid solves the one above it, and is no new puzzle")
        .label(place, "so it was left unread")
        .help("`boards(path)` has it too; under a line `Solution` it gets no warning")
}
