//! The text between and around the puzzles of a file, which no reader took.
//!
//! It is dropped in silence only if it is plainly prose or a comment, as `prose` judges. Anything
//! else is refused: by its name if `foreign` or `signs` knows what it is. What a puzzle is whole
//! without, such as a player's `progress`, gets a warning.

mod foreign;
mod progress;
mod prose;
mod signs;

pub(crate) use foreign::damage;
pub(crate) use progress::{is_a_saved_step, progress_left, solution_left};
pub(crate) use prose::is_word;
pub(crate) use signs::{as_a_grid as signs_as_a_grid, not_drawn as signs_not_drawn};

use super::build::check_line_lengths;
use super::notes::is_a_fact;
use super::text::{Line, Role, Slice, is_padding};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Stop;
use crate::rules::{Board, Sudoku};

pub(crate) const IF_A_TITLE: &str = "if the line is a title, start it with `% `";

/// The puzzles above and below some text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Neighbours<'a> {
    pub boards: [Option<&'a Board>; 2],
    /// Whether the file has a puzzle a line, so that any other line may have been one.
    pub are_lines: bool,
}

impl Neighbours<'_> {
    fn grids(&self) -> impl Iterator<Item = &Sudoku> {
        self.boards.into_iter().flatten().filter_map(|board| match board {
            Board::Sudoku(grid) => Some(grid),
            Board::Maze(_) => None,
        })
    }
}

/// Refuses the first of some whole lines that looks like data, or else gives their warnings.
pub(crate) fn check(
    text: Slice<'_>,
    neighbours: Neighbours<'_>,
    stop: &Stop,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    check_line_lengths(text)?;
    let is_a_number = |line: &Line<'_>| line.role == Role::Row && !line.has_only_dashes();
    let (mut previous, mut note, mut moves) = (None, None, None);
    for line in text.lines_until(stop).map(Line::new) {
        let above = previous.replace(line);
        if line.role == Role::Blank || line.is_marked_as_comment() && !foreign::is_an_error(&line) {
            continue;
        }
        let address = || foreign::address(&line).filter(|_| neighbours.are_lines);
        if let Some(error) = damage(&line).or_else(|| foreign::id(&line)).or_else(address) {
            return Err(error);
        }
        if line.is_comment() {
            continue;
        }
        let goes_on_a_list = above.is_some_and(|above| {
            is_a_number(&above) && is_a_number(&line) || prose::are_codes(above.slice, line.slice)
        });
        if is_a_fact(line.slice, neighbours.boards) {
            // A word or two that name no cell may as well be a title.
            if line.slice.words(is_padding).any(|word| prose::is_a_cells_name(word.text))
                || line.slice.words(is_padding).count() > 2
            {
                return Err(unopened_note(Code::BadNote, line.content()));
            }
            note.get_or_insert(line.content());
        } else if neighbours.boards.iter().flatten().any(|it| progress::are_moves(&line, it)) {
            moves.get_or_insert(line.content());
        } else if neighbours.grids().next().is_some() && signs::are_in(&line) {
            return Err(signs::not_drawn(line.content()));
        } else if goes_on_a_list || !prose::is_plain(&line, neighbours) {
            return Err(stray(&line));
        } else if prose::is_mostly_cells(line.content()) {
            note.get_or_insert(line.content());
        }
    }
    let note = note.map(|line| unopened_note(Code::ScratchText, line));
    Ok(note.into_iter().chain(moves.map(progress::moves_left)).collect())
}

fn unopened_note(code: Code, line: Slice<'_>) -> Diagnostic {
    Diagnostic::new(code, "this looks like a note, but no `where` opens it")
        .label(line, "so it is no rule of the puzzle")
        .help(format!("put it under a line `where`, with no empty line between; {IF_A_TITLE}"))
}

pub(crate) fn stray(line: &Line<'_>) -> Diagnostic {
    Diagnostic::new(Code::BadRow, "this line looks like data, but is part of no puzzle")
        .label(line.content(), "neither a puzzle nor a title")
        .help(format!("mend it or remove it; {IF_A_TITLE}"))
}

/// The cause behind a reader's error, if it is a thing that pz knows and does not read. `text` is
/// what the reader had not yet taken, and `earlier` is that with the last puzzle before it.
pub(crate) fn cause(error: &Diagnostic, text: Slice<'_>, earlier: Slice<'_>) -> Option<Diagnostic> {
    use Code::{BadFile, BadRow, BadSigns, BadSymbol, DuplicatePiece, Limit, NoPlayer, NoPuzzle};
    /// A cause lies among the first lines of the puzzle that failed, or of a text that has none.
    const REACH: usize = 200;
    let codes = [BadFile, BadRow, BadSigns, BadSymbol, DuplicatePiece, Limit, NoPlayer, NoPuzzle];
    let place = error.labels.first().filter(|_| codes.contains(&error.code))?.span;
    let is_lost = error.code == NoPuzzle;
    let mut was_written = true;
    let lines = text.lines().take(REACH).map(Line::new).take_while(|line| {
        let is_past = line.slice.span().start() > place.end();
        was_written &= !is_past || line.role != Role::Blank && line.width() < 64;
        is_lost || was_written
    });
    lines
        .filter(|line| !line.is_marked_as_comment() || foreign::is_an_error(line))
        .find_map(|line| {
            let is_blamed = is_lost || line.slice.span().range().contains(&place.start());
            let address = || foreign::address(&line).filter(|_| is_blamed);
            damage(&line).or_else(|| foreign::id(&line)).or_else(address)
        })
        .or_else(|| signs::listed_in(text))
        .or_else(|| signs::listed_in(earlier))
}
