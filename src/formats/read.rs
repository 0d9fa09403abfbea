use std::sync::Arc;

use super::collector::{Collector, wrong_game};
use super::detect::detect;
use super::text::Slice;
use super::{Format, csv, grid, json, line, prolog, result, tuple, unequal};
use crate::diagnostic::{Code, Diagnostic, Source, one_of};
use crate::rules::{Board, Kind};

/// What the user said a text is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hint {
    pub format: Option<Format>,
    pub kind: Option<Kind>,
}

/// The puzzles in a text.
#[derive(Debug)]
pub struct Reading {
    /// Never empty.
    pub boards: Vec<Board>,
    pub warnings: Vec<Diagnostic>,
}

/// Fetches a file beside the one being read, by its path; `None` if there is no such file.
pub type Companions<'a> = &'a dyn Fn(&str) -> Result<Option<Arc<Source>>, Diagnostic>;

/// Reads every puzzle in a text.
pub fn read(
    source: &Arc<Source>,
    hint: Hint,
    companions: Companions<'_>,
) -> Result<Reading, Diagnostic> {
    read_up_to(usize::MAX, source, hint, companions)
}

/// Reads the first puzzle in a text, whatever follows it.
pub fn read_first(
    source: &Arc<Source>,
    hint: Hint,
    companions: Companions<'_>,
) -> Result<Reading, Diagnostic> {
    read_up_to(1, source, hint, companions)
}

fn read_up_to(
    wanted: usize,
    source: &Arc<Source>,
    hint: Hint,
    companions: Companions<'_>,
) -> Result<Reading, Diagnostic> {
    let attempt = |kind| {
        let mut found = Collector::new(source, kind, wanted);
        collect(hint.format, companions, &mut found).and_then(|()| found.finish())
    };
    attempt(hint.kind).map_err(|error| {
        // One game's rows, read as the other's, fail at some symbol; the cause is the game.
        let mistaken = hint.kind.and_then(|kind| {
            let boards = attempt(None).ok()?.boards;
            let other = boards.first().filter(|board| is_plainly_not(kind, board))?;
            Some(wrong_game(kind, other.kind(), error.labels.first()?.span))
        });
        mistaken.unwrap_or(error).in_source(source)
    })
}

/// A tiny square of dashes and digits is as likely a faulty maze as a sudoku.
fn is_plainly_not(kind: Kind, board: &Board) -> bool {
    match board {
        Board::Maze(_) => kind != Kind::Maze,
        Board::Sudoku(sudoku) => kind == Kind::Maze && (sudoku.size() > 3 || sudoku.has_signs()),
    }
}

fn collect(
    named: Option<Format>,
    companions: Companions<'_>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let text = Slice::whole(&found.source.text);
    let format = match named {
        Some(format) => format,
        None => detect(text, found.kind)?,
    };
    match format {
        Format::Tuple => tuple::read(text, found),
        Format::Result => result::read(text, found),
        Format::Prolog => prolog::read(text, found),
        Format::Line => line::read(text, found),
        Format::Unequal => unequal::read(text, found),
        Format::Json => json::read(text, found),
        Format::Csv => csv::read(text, companions, found),
        Format::Grid | Format::Ice => grid::read(text, format, found),
        Format::Svg | Format::Script => Err(unreadable(format)),
    }
}

fn unreadable(format: Format) -> Diagnostic {
    let readable = Format::ALL.into_iter().filter(|format| format.is_readable()).map(Format::name);
    Diagnostic::new(Code::UnknownFormat, format!("a board can't be read as `{}`", format.name()))
        .help(format!("pz reads {}", one_of(readable, "and")))
}
