//! Text to boards: the way from a whole file to the reader of its format.

use std::sync::Arc;

use super::collector::{Collector, wrong_game};
use super::course::{csv, output, prolog, tuple};
use super::detect::detect;
use super::notes::Notes;
use super::options::{Hint, ReadOptions, Reading, Wanted};
use super::text::Slice;
use super::{Format, foreign, fpuzzles, grid, html, json, line, lists, sokoban, unequal};
use crate::diagnostic::{Code, Diagnostic, Result, Source};
use crate::rules::{Board, Kind};

/// Reads the puzzles in a text.
pub(crate) fn read(source: &Arc<Source>, options: ReadOptions<'_>) -> Result<Reading> {
    let ReadOptions { hint, stop, .. } = options;
    let attempt = |kind| {
        let mut found =
            Collector::new(source, ReadOptions { hint: Hint { kind, ..hint }, ..options });
        collect(options, &mut found).and_then(|()| found.finish())
    };
    let reading = attempt(hint.kind).map_err(|error| {
        // Rows that are read as the wrong game fail at some symbol, so report the game instead.
        let mistaken = hint.kind.and_then(|kind| {
            let boards = attempt(None).ok()?.boards;
            let other = boards.first().filter(|board| is_plainly_not(kind, board))?;
            Some(wrong_game(kind, other.kind(), error.labels.first()?.span))
        });
        let named = hint.format.filter(|_| error.code == Code::NoPuzzle).map(|format| {
            Diagnostic::new(
                error.code,
                format!("there is no `{}` puzzle in this text", format.name()),
            )
            .help("leave out `as`, and pz detects the format")
        });
        mistaken.or(named).unwrap_or(error).in_source(source)
    });
    stop.check().and(reading)
}

/// The boards in pz's own JSON. Pages call it, and so are built without the other readers.
pub(crate) fn read_json(text: &str) -> Result<Vec<Board>> {
    let source = Source::new("<json>", text);
    let mut found = Collector::new(&source, ReadOptions::default());
    json::read(found.text(), &mut found).map(|()| found.boards)
}

/// Whether a board is clearly of the other game. A tiny sudoku may just be a faulty maze.
fn is_plainly_not(kind: Kind, board: &Board) -> bool {
    match board {
        Board::Maze(_) => kind != Kind::Maze,
        Board::Sudoku(sudoku) => kind == Kind::Maze && (sudoku.size() > 3 || sudoku.has_signs()),
    }
}

/// Reads the text a section at a time. Each ends with the notes under its last puzzle.
fn collect(options: ReadOptions<'_>, found: &mut Collector<'_>) -> Result {
    let (text, wanted) = (found.text(), found.wanted);
    let mut rest = text;
    while found.wants_more() && !rest.text.is_empty() {
        let notes = Notes::first_in(rest)?;
        let above = notes.as_ref().map_or(rest, |notes| rest.before(notes.whole));
        let maze = notes.as_ref().and_then(|notes| notes.maze_in(above));
        let plain = maze.map_or(above, |maze| above.before(maze));
        let format =
            options.hint.format.map_or_else(|| detect(plain, found.kind, found.stop), Ok)?;
        let Some(notes) = notes.filter(|_| !matches!(format, Format::Tuple | Format::Html)) else {
            read_as(format, rest, found)?;
            let is_alone = rest != text || format != Format::Csv;
            return if is_alone { Ok(()) } else { csv::complete(options.companions, found) };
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

fn read_as(format: Format, text: Slice<'_>, found: &mut Collector<'_>) -> Result {
    found.format = if format == Format::Csv { Format::Grid } else { format };
    let explain = |error, nearest| foreign::in_context(error, text, nearest);
    match format {
        Format::Tuple => tuple::read(text, found),
        Format::Result => output::read(text, found),
        Format::Prolog => prolog::read(text, found),
        Format::Sokoban => sokoban::read(text, found),
        Format::Line => line::read(text, found).map_err(|it| explain(it, format)),
        Format::Unequal => unequal::read(text, found),
        Format::Lists => lists::read(text, found),
        Format::Fpuzzles => fpuzzles::read(text, false, found),
        Format::Partial => fpuzzles::read(text, true, found),
        Format::Json => json::read(text, found),
        Format::Html => html::read(text, found),
        Format::Grid | Format::Csv | Format::Ice => {
            grid::read(text, found).map_err(|it| explain(it, Format::Grid))
        }
        Format::Rows | Format::Svg | Format::Script => {
            Err(format.unfit_for("read", Format::is_readable))
        }
    }
}
