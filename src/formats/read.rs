use std::sync::Arc;

use super::collector::{Collector, Last, wrong_game};
use super::detect::detect;
use super::notes::{self, Section, Subject};
use super::options::{Companions, ReadOptions, Reading, Wanted};
use super::text::Slice;
use super::{Format, csv, fpuzzles, grid, html, json, line, lists, prolog, result, tuple, unequal};
use crate::diagnostic::{Code, Diagnostic, Source, one_of};
use crate::meter::Stop;
use crate::rules::{Board, Kind};

/// Reads the puzzles in a text.
pub(crate) fn read(source: &Arc<Source>, options: ReadOptions<'_>) -> Result<Reading, Diagnostic> {
    let ReadOptions { hint, companions, stop, .. } = options;
    let attempt = |kind| {
        let mut found = Collector::new(source, kind, options.wanted, stop);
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

fn collect(
    named: Option<Format>,
    companions: Companions<'_>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let text = Slice::whole(&found.source.text);
    let (kind, stop) = (found.kind, found.stop);
    let format_of = |text| named.map_or_else(|| detect(text, kind, stop), Ok);
    let mut rest = text;
    let mut section = Section::take(&mut rest, stop)?;
    let mut format = format_of(section.plain)?;
    if !format.takes_notes() {
        return read_as(format, text, found);
    }
    let is_plain = section.plain == text;
    loop {
        let slip = section.slip.take();
        match (read_section(section, format, found), slip) {
            (Err(error), Some(slip)) if slip.explains(&error) => return Err(slip.error),
            (Ok(()), Some(slip)) if found.boards.is_empty() => return Err(slip.error),
            (read, _) => read.map_err(|error| found.explain(error))?,
        }
        if rest.text.is_empty() || !found.wants_more() {
            break;
        }
        section = Section::take(&mut rest, stop)?;
        format = format_of(section.plain)?;
    }
    if is_plain && format == Format::Csv { csv::complete(text, companions, found) } else { Ok(()) }
}

fn read_section(
    Section { plain, maze, notes, warnings, .. }: Section<'_>,
    format: Format,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    warnings.into_iter().for_each(|warning| found.warnings.add(warning));
    match (&maze[..], notes) {
        ([], None) => read_as(format, plain, found),
        ([], Some(notes)) => {
            let has_clues = notes.subject == Some(Subject::Sudoku);
            let (mut board, place) =
                match found.last_of(has_clues, |found| read_as(format, plain, found))? {
                    Last::Board(board, place) => (board, place),
                    Last::PassedOver => return found.pass_over(notes.whole.span()),
                    Last::Nothing => return Err(notes.without_drawing()),
                };
            notes.apply(&mut board, found.stop)?;
            found.add(board, place.to(notes.whole.span()))
        }
        ([first, ..], notes) => {
            read_as(format, plain, found)?;
            if !found.wants_more() {
                return Ok(());
            }
            let drawing = first.trim().span().to(maze[maze.len() - 1].trim().span());
            let Some(notes) = notes else {
                return found
                    .add(Board::Maze(notes::maze::read(&maze, &[], false, drawing)?.0), drawing);
            };
            notes.check_for(Subject::Maze)?;
            let (maze, warnings) = notes::maze::read(&maze, &notes.facts, true, drawing)?;
            warnings.into_iter().for_each(|warning| found.warnings.add(warning));
            let mut board = Board::Maze(maze);
            notes.set_caption(&mut board)?;
            found.add(board, drawing.to(notes.whole.span()))
        }
    }
}

fn read_as(format: Format, text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    match format {
        Format::Tuple => tuple::read(text, found),
        Format::Result => result::read(text, found),
        Format::Prolog => prolog::read(text, found),
        Format::Line => line::read(text, found),
        Format::Unequal => unequal::read(text, found),
        Format::Lists => lists::read(text, found),
        Format::Fpuzzles | Format::Partial => {
            fpuzzles::read(text, format == Format::Partial, found)
        }
        Format::Json => json::read(text, found),
        Format::Html => html::read(text, found),
        Format::Grid | Format::Csv | Format::Ice => grid::read(text, format, found),
        Format::Svg | Format::Script => Err(unreadable(format)),
    }
}

fn unreadable(format: Format) -> Diagnostic {
    let readable = Format::ALL.into_iter().filter(|format| format.is_readable()).map(Format::name);
    Diagnostic::new(Code::UnknownFormat, format!("a board can't be read as `{}`", format.name()))
        .help(format!("pz reads {}", one_of(readable, "and")))
}
