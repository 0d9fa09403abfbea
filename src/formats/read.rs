//! Text to boards: the way from a whole file to the reader of its format.

use std::sync::Arc;

use super::collector::{Collector, wrong_game};
use super::detect::detect;
use super::notes::Notes;
use super::options::{Companions, ReadOptions, Reading, Wanted};
use super::text::Slice;
use super::{
    Format, csv, fpuzzles, grid, html, json, line, lists, prolog, result, sokoban, tuple, unequal,
};
use crate::diagnostic::{Code, Diagnostic, Source, one_of};
use crate::meter::Stop;
use crate::rules::{Board, Kind};

/// Reads the puzzles in a text.
pub(crate) fn read(source: &Arc<Source>, options: ReadOptions<'_>) -> Result<Reading, Diagnostic> {
    let ReadOptions { hint, companions, stop, .. } = options;
    let attempt = |kind| {
        let mut found = Collector::new(source, kind, options.wanted, stop);
        found.watch = options.watch;
        collect(hint.format, companions, &mut found).and_then(|()| found.finish())
    };
    let reading = attempt(hint.kind).map_err(|error| {
        // One game's rows, read as the other's, fail at some symbol; the cause is the game.
        let mistaken = hint.kind.and_then(|kind| {
            let boards = attempt(None).ok()?.boards;
            let other = boards.first().filter(|board| is_plainly_not(kind, board))?;
            Some(wrong_game(kind, other.kind(), error.labels.first()?.span))
        });
        mistaken.unwrap_or(error).in_source(source)
    });
    stop.check().and(reading)
}

/// The boards in pz's own JSON. Pages call it, and so are built without the other readers.
pub(crate) fn read_json(text: &str) -> Result<Vec<Board>, Diagnostic> {
    let source = Source::new("<json>", text);
    let stop = Stop::new();
    let mut found = Collector::new(&source, None, Wanted::Boards, &stop);
    json::read(Slice::whole(&source.text), &mut found).map(|()| found.boards)
}

/// A tiny square of dashes and digits is as likely a faulty maze as a sudoku.
fn is_plainly_not(kind: Kind, board: &Board) -> bool {
    match board {
        Board::Maze(_) => kind != Kind::Maze,
        Board::Sudoku(sudoku) => kind == Kind::Maze && (sudoku.size() > 3 || sudoku.has_signs()),
    }
}

/// Reads the text a section at a time. Each ends with the notes under its last puzzle.
fn collect(
    named: Option<Format>,
    companions: Companions<'_>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let (text, wanted) = (found.text(), found.wanted);
    let mut rest = text;
    while found.wants_more() && !rest.text.is_empty() {
        let notes = Notes::first_in(rest)?;
        let above = notes.as_ref().map_or(rest, |notes| rest.before(notes.whole));
        let maze = notes.as_ref().and_then(|notes| notes.maze_in(above));
        let plain = maze.map_or(above, |maze| above.before(maze));
        let format = named.map_or_else(|| detect(plain, found.kind, found.stop), Ok)?;
        let Some(notes) = notes.filter(|_| !matches!(format, Format::Tuple | Format::Html)) else {
            read_as(format, rest, found)?;
            let may_have_companions = rest == text && format == Format::Csv;
            return if may_have_companions { csv::complete(companions, found) } else { Ok(()) };
        };
        // The notes may be the first puzzle's only if no other stands between.
        let (read_before, is_first) = (found.read_to, wanted == Wanted::First && maze.is_none());
        found.wanted = if is_first { Wanted::One } else { wanted };
        found.clues_follow = maze.is_none() && notes.has_facts();
        read_as(format, plain, found)?;
        (found.wanted, found.clues_follow) = (wanted, false);
        match maze {
            Some(_) if !found.wants_more() => break,
            Some(maze) => notes.add_maze(maze, found)?,
            None if found.read_to == read_before => return Err(notes.without_drawing()),
            // They belong to a solution that was passed over.
            None if found.read_to > found.place.end() => {}
            None => notes.amend_last(found)?,
        }
        found.pass_over(notes.whole.span())?;
        (found.place, rest) = (found.place.to(notes.whole.span()), text.below(notes.whole));
    }
    Ok(())
}

fn read_as(format: Format, text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    match format {
        Format::Tuple => tuple::read(text, found),
        Format::Result => result::read(text, found),
        Format::Prolog => prolog::read(text, found),
        Format::Sokoban => sokoban::read(text, found),
        Format::Line => line::read(text, found),
        Format::Unequal => unequal::read(text, found),
        Format::Lists => lists::read(text, found),
        Format::Fpuzzles | Format::Partial => {
            fpuzzles::read(text, format == Format::Partial, found)
        }
        Format::Json => json::read(text, found),
        Format::Html => html::read(text, found),
        Format::Grid | Format::Csv | Format::Ice => grid::read(text, format, found),
        Format::Rows | Format::Svg | Format::Script => Err(unreadable(format)),
    }
}

fn unreadable(format: Format) -> Diagnostic {
    let readable = Format::ALL.into_iter().filter(|format| format.is_readable()).map(Format::name);
    Diagnostic::new(Code::UnknownFormat, format!("a board can't be read as `{}`", format.name()))
        .help(format!("pz reads {}", one_of(readable, "and")))
}
