//! What a player or a solver has made of a puzzle. It is left unread, with a warning.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::formats::text::{Line, Slice, is_digits};
use crate::rules::{Board, Direction};

/// Whether a line lists moves in the board above it.
pub(super) fn are_moves(line: &Line<'_>, board: &Board) -> bool {
    let text = line.content().text;
    match board {
        Board::Maze(_) => are_slides(text.rsplit([':', '=']).next().unwrap_or(text)),
        Board::Sudoku(_) => is_a_saved_step(text),
    }
}

/// As in `rdlu`, `R, D, L` or `right down left`.
fn are_slides(text: &str) -> bool {
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_named =
        |word: &str| Direction::ALL.iter().any(|it| word.eq_ignore_ascii_case(it.name()));
    let letters = || words().flat_map(str::chars);
    let is_one_case = letters().all(char::is_lowercase) || letters().all(char::is_uppercase);
    words().count() > 1 && words().all(is_named)
        || letters().count() > 2
            && is_one_case
            && letters().all(|letter| Direction::from_letter(letter).is_some())
}

/// Simple Sudoku saves a step as `I` or `E`, the cell and the value: `I0105`.
pub(crate) fn is_a_saved_step(text: &str) -> bool {
    text.strip_prefix(['I', 'E'])
        .is_some_and(|rest| is_digits(rest) && (4..=5).contains(&rest.len()))
}

pub(super) fn moves_left(line: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::ScratchText, "the moves under this puzzle were left unread")
        .label(line, "from here on")
        .help("the puzzle above them was read as it is drawn")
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
