//! The course's comma-separated files: a grid whose moves and signs are in files beside it.

use std::sync::Arc;

use super::parts::{Part, SignTable, directions, read_placements};
use crate::diagnostic::{Code, Diagnostic, Result, Source};
use crate::formats::collector::Collector;
use crate::formats::options::Companions;
use crate::formats::text::{Class, Dialect, Slice, TextLine, is_padding};
use crate::rules::{Board, Direction};

/// Files whose paths differ in one word, such as `NAME.maze.scm` and `NAME.moves.scm`.
pub(super) struct Family<'a> {
    stem: &'a str,
    extension: &'a str,
}

impl<'a> Family<'a> {
    /// `None` unless `path` is named as the course names the file of this board's rows.
    pub(super) fn of(path: &'a str, board: &Board) -> Option<Self> {
        let word = if board.maze().is_some() { ".maze" } else { ".game" };
        let (stem, extension) = path.rsplit_once(word)?;
        let is_last =
            extension.is_empty() || extension.starts_with('.') && !extension.contains(['/', '\\']);
        is_last.then_some(Self { stem, extension })
    }

    pub(super) fn path(&self, word: &str) -> String {
        format!("{}.{word}{}", self.stem, self.extension)
    }

    /// Two files of which one alone would be half a puzzle.
    fn pair(&self, words: [&str; 2], fetch: Companions<'_>) -> Result<Option<[Arc<Source>; 2]>> {
        let [a, b] = words.map(|word| self.path(word));
        let (present, missing) = match (fetch(&a)?, fetch(&b)?) {
            (Some(first), Some(second)) => return Ok(Some([first, second])),
            (None, None) => return Ok(None),
            (Some(_), None) => (a, b),
            (None, Some(_)) => (b, a),
        };
        Err(Diagnostic::new(Code::BadFile, format!("`{missing}` is missing"))
            .help(format!("it goes with `{present}`; to load the grid alone, add `as grid`")))
    }
}

/// Gives the one board of a text what the files beside it hold.
pub(crate) fn complete(fetch: Companions<'_>, found: &mut Collector<'_>) -> Result {
    let [board] = &mut found.boards[..] else { return Ok(()) };
    let Some(family) = Family::of(&found.source.name, board) else { return Ok(()) };
    match board {
        Board::Maze(maze) => {
            let path = family.path("moves");
            if let Some(file) = fetch(&path)? {
                let list = data_in(&file, |c| Direction::from_letter(c).is_some());
                maze.moves = directions(list.texts()).map_err(|it| it.in_source(&file))?;
                found.has_move_list = true;
            } else if family.extension == ".scm" {
                let message = format!("`{path}` is missing, so this maze has no moves");
                let help = "put it beside this file; to load the maze alone, add `as grid`";
                let warning = Diagnostic::at(Code::MissingMoves, found.place, message);
                found.warnings.add(warning.help(help));
            }
        }
        Board::Sudoku(sudoku) if sudoku.has_signs() => {}
        Board::Sudoku(sudoku) => {
            let files = family.pair(SignTable::BOTH.map(|table| table.name), fetch)?;
            for (table, file) in SignTable::BOTH.into_iter().zip(files.iter().flatten()) {
                let (lines, (_, width)) = (data_in(file, is_numeric), table.extent(sudoku.size()));
                let rows = Part::list(lines.text, lines.texts().map(|line| sign_row(line, width)));
                table.read(&rows, sudoku).map_err(|it| it.in_source(file))?;
            }
            if let Some([spaces, values]) = &family.pair(["spaces", "values"], fetch)? {
                let [a, b] = [spaces, values].map(|file| data_in(file, is_numeric));
                read_placements([(&a, spaces), (&b, values)], sudoku, &mut found.warnings)?;
                found.has_move_list = true;
            }
            found.warnings.check_givens(board, found.place);
        }
    }
    Ok(())
}

/// An empty cell of a spreadsheet counts as a 0.
fn sign_row(line: Slice<'_>, width: usize) -> Part<'_> {
    let dialect = Dialect::of(line).within(0..width);
    let cells =
        dialect.cells(line).map(|it| if it.text.is_empty() { Slice::whole("0") } else { it });
    if dialect.has_fields() { Part::list(line, cells) } else { line.into() }
}

/// The lines of a file without its titles and comments. A title has words, and few characters for
/// which `belongs` holds. But a list such as `up,up,left` is data if the file has no other.
fn data_in(file: &Source, belongs: fn(char) -> bool) -> Part<'_> {
    let whole = Slice::whole(&file.text);
    let is_plain = |text: &str| text.chars().all(|c| belongs(c) || is_padding(c));
    let has_other_data = whole.lines().any(|it| it.text.contains(belongs) && is_plain(it.text));
    let is_data = |line: &TextLine<'_>| {
        let text = line.slice.text;
        let is_a_list = text.split(',').filter(|item| !item.trim().is_empty()).count() > 2;
        let is_words = 3 * text.matches(belongs).count() < 2 * line.width() && line.has_a_word();
        line.width() > 0 && !line.is_comment() && (!is_words || is_a_list && !has_other_data)
    };
    Part::list(whole.trim(), whole.lines().map(TextLine::new).filter(is_data).map(|it| it.slice))
}

fn is_numeric(c: char) -> bool {
    matches!(Class::of(c), Class::Zero | Class::Digit | Class::Dash)
}
