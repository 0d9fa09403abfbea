//! A grid whose moves and signs are in files beside it, as in the course's second homework.

use std::sync::Arc;

use super::build::{self, Axis, ItemList};
use super::collector::Collector;
use super::course_table::CourseTable;
use super::grid;
use super::options::Companions;
use super::text::{Class, Dialect, Slice, TextLine, is_padding};
use super::warnings::Warnings;
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::rules::{Board, Direction, Sudoku};

/// Gives the one board of a text what the files beside it hold.
pub(crate) fn complete(
    companions: Companions<'_>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let (source, place) = (found.source, found.place);
    let [board] = &found.boards[..] else { return Ok(()) };
    let Some(family) = Family::of(&source.name, board) else { return Ok(()) };
    found.amend(|board, warnings| {
        match board {
            Board::Sudoku(sudoku) if sudoku.has_signs() => {}
            Board::Sudoku(sudoku) => complete_sudoku(sudoku, &family, companions, warnings)?,
            Board::Maze(maze) => match companions(&family.path("moves"))? {
                Some(file) => {
                    maze.moves =
                        build::directions(items(&file, |c| Direction::from_letter(c).is_some()))?;
                }
                None if family.extension == ".scm" => warnings.add(missing_moves(&family, place)),
                None => {}
            },
        }
        Ok(())
    })
}

/// The file of a board's rows alone.
pub(crate) fn write(board: &Board) -> String {
    let rows = lines(&CourseTable::of_rows(board));
    let needs_its_name = matches!(board, Board::Maze(_)) && grid::looks_like_a_sudoku(&rows);
    if needs_its_name { format!("maze\n{rows}") } else { rows }
}

/// Every file of a board, as its path and its text, if `path` is named as the course names them.
pub(crate) fn files(board: &Board, path: &str) -> Option<Vec<(String, String)>> {
    let family = Family::of(path, board)?;
    let companions = CourseTable::of(board).into_iter().filter(|table| table.name != family.word);
    let companions = companions.map(|table| (family.path(table.name), lines(&table)));
    Some(companions.chain([(path.to_owned(), write(board))]).collect())
}

fn lines(table: &CourseTable) -> String {
    table.rows.iter().flat_map(|row| [row, "\n"]).collect()
}

fn missing_moves(family: &Family<'_>, place: Span) -> Diagnostic {
    let message = format!("`{}` is missing, so this maze has no moves", family.path("moves"));
    Diagnostic::new(Code::MissingMoves, message)
        .label(place, "its moves would be in that file")
        .help("put it beside this one; to load the maze alone, add `as grid`")
}

fn complete_sudoku(
    sudoku: &mut Sudoku,
    family: &Family<'_>,
    companions: Companions<'_>,
    warnings: &mut Warnings<'_>,
) -> Result<(), Diagnostic> {
    if let Some(tables) = family.fetch_pair(Axis::BOTH.map(Axis::name), companions)? {
        for (axis, file) in Axis::BOTH.into_iter().zip(&tables) {
            let rows = data_lines(file, is_numeric).map(|row| match Dialect::of(row) {
                Dialect::Characters => ItemList::new(file, row.span(), row.words(is_padding)),
                fields => ItemList::new(file, row.span(), fields.cells(row)),
            });
            build::set_signs(
                sudoku,
                axis,
                ItemList::new(file, Slice::whole(&file.text).trim().span(), rows),
            )?;
        }
    }
    if let Some([spaces, values]) = family.fetch_pair(["spaces", "values"], companions)? {
        let (spaces, values) = (items(&spaces, is_numeric), items(&values, is_numeric));
        sudoku.moves = build::placements(spaces, values, sudoku.shape(), warnings)?;
    }
    Ok(())
}

/// Files whose paths differ in one word: `NAME.maze.scm` and `NAME.moves.scm`.
struct Family<'a> {
    stem: &'a str,
    word: &'static str,
    extension: &'a str,
}

impl<'a> Family<'a> {
    fn of(path: &'a str, board: &Board) -> Option<Self> {
        let word = CourseTable::name_of_rows(board);
        let (stem, extension) = path.rsplit_once(&format!(".{word}"))?;
        let is_last =
            extension.is_empty() || extension.starts_with('.') && !extension.contains(['/', '\\']);
        is_last.then_some(Self { stem, word, extension })
    }

    fn path(&self, word: &str) -> String {
        format!("{}.{word}{}", self.stem, self.extension)
    }

    /// Two files of which one alone would be half a puzzle.
    fn fetch_pair(
        &self,
        [a, b]: [&str; 2],
        fetch: Companions<'_>,
    ) -> Result<Option<[Arc<Source>; 2]>, Diagnostic> {
        let (present, missing) = match (fetch(&self.path(a))?, fetch(&self.path(b))?) {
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

fn items(file: &Arc<Source>, belongs: fn(char) -> bool) -> ItemList<'_> {
    let items = data_lines(file, belongs).flat_map(|line| line.words(is_padding));
    ItemList::new(file, Slice::whole(&file.text).trim().span(), items)
}

/// The lines that are no titles or comments: those have words, and few characters that belong.
/// A list of words with no data under it, such as `up,up,left`, is no title either.
fn data_lines(file: &Source, belongs: fn(char) -> bool) -> impl Iterator<Item = Slice<'_>> {
    let is_plain = |line: Slice<'_>| {
        line.text.contains(belongs) && line.text.chars().all(|c| belongs(c) || is_padding(c))
    };
    let has_other_data = Slice::whole(&file.text).lines().any(is_plain);
    let is_data = move |line: &TextLine<'_>| {
        let fitting = line.slice.text.chars().filter(|&c| belongs(c)).count();
        let is_a_list =
            line.slice.text.split(',').filter(|item| !item.trim().is_empty()).count() > 2;
        let is_title = line.width() == 0
            || 3 * fitting < 2 * line.width()
                && line.has_a_word()
                && (!is_a_list || has_other_data);
        !is_title && !line.is_comment()
    };
    Slice::whole(&file.text).lines().map(TextLine::new).filter(is_data).map(|line| line.slice)
}

fn is_numeric(c: char) -> bool {
    matches!(Class::of(c), Class::Zero | Class::Digit | Class::Dash)
}
