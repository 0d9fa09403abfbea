//! A grid whose moves and signs are in files beside it, as in the course's second homework.

use std::sync::Arc;

use super::build::{self, Axis, List};
use super::collector::Collector;
use super::text::{Class, Dialect, Line, Slice, is_padding};
use super::{Companions, Format, grid};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::rules::{Board, Direction, Sudoku};

pub fn read(
    text: Slice<'_>,
    companions: Companions<'_>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    grid::read(text, Format::Csv, found)?;
    let name = &found.source.name;
    match &mut found.boards[..] {
        [Board::Maze(maze)] => {
            let Some(family) = Family::of(name, "maze", companions) else { return Ok(()) };
            if let Some(file) = family.fetch("moves")? {
                maze.moves =
                    build::directions(items(&file, |c| Direction::from_letter(c).is_some()))?;
            }
        }
        [Board::Sudoku(sudoku)] if !sudoku.has_signs() => {
            let Some(family) = Family::of(name, "game", companions) else { return Ok(()) };
            let mut sudoku = sudoku.clone();
            complete(&mut sudoku, &family, found)?;
            found.start_over();
            found.add(Board::Sudoku(sudoku), text.trim().span())?;
        }
        _ => {}
    }
    Ok(())
}

fn complete(
    sudoku: &mut Sudoku,
    family: &Family<'_>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    if let Some(tables) = family.fetch_pair(Axis::BOTH.map(Axis::name))? {
        for (axis, file) in Axis::BOTH.into_iter().zip(&tables) {
            let rows = data_lines(file, is_numeric).map(|row| match Dialect::of(row) {
                Dialect::Characters => List::new(file, row.span(), row.words(is_padding)),
                fields => List::new(file, row.span(), fields.cells(row)),
            });
            build::set_signs(
                sudoku,
                axis,
                List::new(file, Slice::whole(&file.text).trim().span(), rows),
            )?;
        }
    }
    if let Some([spaces, values]) = family.fetch_pair(["spaces", "values"])? {
        let (spaces, values) = (items(&spaces, is_numeric), items(&values, is_numeric));
        sudoku.moves = build::placements(spaces, values, sudoku.shape(), found)?;
    }
    Ok(())
}

/// Files whose paths differ in one word: `NAME.maze.scm` and `NAME.moves.scm`.
struct Family<'a> {
    stem: &'a str,
    extension: &'a str,
    companions: Companions<'a>,
}

impl<'a> Family<'a> {
    fn of(path: &'a str, word: &str, companions: Companions<'a>) -> Option<Self> {
        let (stem, extension) = path.rsplit_once(&format!(".{word}"))?;
        let is_last =
            extension.is_empty() || extension.starts_with('.') && !extension.contains(['/', '\\']);
        is_last.then_some(Self { stem, extension, companions })
    }

    fn path(&self, word: &str) -> String {
        format!("{}.{word}{}", self.stem, self.extension)
    }

    fn fetch(&self, word: &str) -> Result<Option<Arc<Source>>, Diagnostic> {
        (self.companions)(&self.path(word))
    }

    /// Two files of which one alone would be half a puzzle.
    fn fetch_pair(&self, [a, b]: [&str; 2]) -> Result<Option<[Arc<Source>; 2]>, Diagnostic> {
        let (present, missing) = match (self.fetch(a)?, self.fetch(b)?) {
            (Some(first), Some(second)) => return Ok(Some([first, second])),
            (None, None) => return Ok(None),
            (Some(_), None) => (a, b),
            (None, Some(_)) => (b, a),
        };
        Err(Diagnostic::new(Code::BadFile, format!("`{}` is missing", self.path(missing))).help(
            format!("it goes with `{}`; to load the grid alone, add `as grid`", self.path(present)),
        ))
    }
}

fn items(file: &Arc<Source>, belongs: fn(char) -> bool) -> List<'_> {
    let items = data_lines(file, belongs).flat_map(|line| line.words(is_padding));
    List::new(file, Slice::whole(&file.text).trim().span(), items)
}

/// The lines that are no titles or comments: those have words, and few characters that belong.
fn data_lines(file: &Source, belongs: fn(char) -> bool) -> impl Iterator<Item = Slice<'_>> {
    let is_data = move |line: &Line<'_>| {
        let fitting = line.slice.text.chars().filter(|&c| belongs(c)).count();
        let is_title = line.width() == 0 || 3 * fitting < 2 * line.width() && line.has_a_word();
        !is_title && !line.is_comment()
    };
    Slice::whole(&file.text).lines().map(Line::new).filter(is_data).map(|line| line.slice)
}

fn is_numeric(c: char) -> bool {
    matches!(Class::of(c), Class::Zero | Class::Digit | Class::Dash)
}
