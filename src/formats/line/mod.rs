//! Classic sudokus, one a line.

mod record;

use std::cell::LazyCell;

use super::build::{self, Row, letter};
use super::collector::Collector;
use super::text::{Census, Class, Dialect, Line, Role, Slice, is_digits, is_quote};
use super::unread;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::meter::Stop;
use crate::rules::{Board, Kind, Maze, Player, Shape, Sudoku};
use record::{Record, alike, fields, has_blanks, is_mostly_cells};

/// A 4×4 is the one puzzle whose line is no longer than a row of another.
const SMALLEST: usize = 16;
/// The longest that an ID before a puzzle is taken to be: a SHA-1 hash.
const LONGEST_ID: usize = 40;

/// Whether the lines of a text are whole puzzles, rather than the rows of one.
pub(crate) fn is_in(text: Slice<'_>, stop: &Stop) -> bool {
    let lines = || text.lines_until(stop).filter(|line| !line.text.is_empty()).map(Line::new);
    let sample = || lines().take(2 * Maze::MAX_SIDE);
    let first = lines()
        .find(|line| is_row(line) || !line.has_only_dashes() && puzzle_in(line).is_some())
        .or_else(|| sample().find(Line::has_only_dashes));
    let Some(puzzle) = first.and_then(|line| puzzle_in(&line)) else { return false };
    let is_too_long_for_a_row = match puzzle.text.chars().count() {
        SMALLEST => {
            are_small_puzzles(&Vec::from_iter(sample().filter_map(|line| puzzle_in(&line))))
        }
        cells => cells > *Shape::SIZES.end(),
    };
    is_too_long_for_a_row && !sample().any(|line| is_of_a_maze(&line))
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let stop = found.stop;
    let dashes_are_cells = LazyCell::new(|| {
        let lines = text.lines_until(stop).map(Line::new).filter(|line| !line.has_only_dashes());
        let first = lines.filter_map(|line| puzzle_in(&line)).find(has_blanks);
        first.is_none_or(|puzzle| Census::of(puzzle.text).has(Class::Dash))
    });
    let is_numbered = LazyCell::new(|| {
        let lines = || text.lines_until(stop).map(Slice::trim).filter(|line| !line.text.is_empty());
        3 * lines().filter(|&line| is_a_count(line)).count() > lines().count()
    });
    // The last puzzle's line, and an empty grid of its shape.
    let (mut last, mut blank) = (None::<Record<'_>>, None);
    for slice in text.lines() {
        if !found.wants_more() {
            break;
        }
        if last.is_some_and(|last| !last.has_solution)
            && let Some(blank) = &blank
            && let Some(sudoku) = build::sudoku_of_digits(slice.text.as_bytes(), blank)
        {
            found.add(Board::Sudoku(sudoku), slice.span())?;
            continue;
        }
        let line = Line::new(slice);
        let puzzle = match puzzle_in(&line) {
            Some(_) if line.has_only_dashes() && !*dashes_are_cells => continue,
            Some(puzzle) => puzzle,
            None if line.is_comment() => continue,
            None if is_row(&line) => line.content(),
            // Among puzzles that have no numbers, a long one is what is left of a puzzle.
            None if last.is_some()
                && is_a_count(line.content())
                && line.width() > 3
                && !*is_numbered =>
            {
                line.content()
            }
            None if last.is_some_and(|last| last.has_the_columns_of(&line)) => {
                return Err(unread::stray(&line));
            }
            None => {
                last = last.or_else(|| Record::headed_by(&line));
                continue;
            }
        };
        let mut sudoku = sudoku(puzzle, blank.as_ref(), found.kind)?;
        if found.is_called_the_solution(&sudoku, slice.before(puzzle)) {
            found.pass_over(slice.span())?;
            continue;
        }
        let record = Record::new(&line, puzzle, last)?;
        if let Some(title) = record.remark {
            sudoku.caption = sudoku.caption.with_title(title.text);
        }
        last = Some(record);
        blank = blank.filter(|blank| blank.shape() == sudoku.shape());
        blank.get_or_insert_with(|| Sudoku::blank(sudoku.shape()));
        found.warnings.note_typography(puzzle);
        found.add(Board::Sudoku(sudoku), puzzle.span())?;
    }
    Ok(())
}

/// Whether a line has a whole puzzle that can be nothing else: no rule, and no solution.
pub(crate) fn holds_a_puzzle(line: Slice<'_>) -> bool {
    let line = Line::new(line);
    let puzzle = puzzle_in(&line).filter(|_| !line.has_only_dashes());
    puzzle.is_some_and(|puzzle| side_of(puzzle.text.len()).is_some() && has_blanks(&puzzle))
}

pub(crate) fn write(sudoku: &Sudoku) -> String {
    sudoku.squares().iter().map(|square| square.value().map_or('.', letter)).chain(['\n']).collect()
}

fn sudoku(
    puzzle: Slice<'_>,
    blank: Option<&Sudoku>,
    kind: Option<Kind>,
) -> Result<Sudoku, Diagnostic> {
    if let Some(sudoku) =
        blank.and_then(|blank| build::sudoku_of_digits(puzzle.text.as_bytes(), blank))
    {
        return Ok(sudoku);
    }
    let cells = || -> Box<dyn Iterator<Item = Slice<'_>>> {
        if has_spaces_for_blanks(puzzle) {
            Box::new(puzzle.chars().map(|(_, cell)| cell.trim()))
        } else {
            Dialect::Characters.cells(puzzle)
        }
    };
    let length = cells().count();
    let Some(size) = side_of(length) else {
        return Err(Diagnostic::new(
            Code::BadRow,
            format!("this line has {}", count(length, "cell")),
        )
        .label(puzzle, "not a whole sudoku")
        .help("a 9×9 on one line has 81 cells, with `.` for an empty one"));
    };
    let cells: Vec<Slice<'_>> = cells().collect();
    let row = |cells: &[_]| Row {
        whole: puzzle.from(cells[0]).through(cells[size - 1]),
        cells: cells.to_vec(),
    };
    build::sudoku(&cells.chunks(size).map(row).collect::<Vec<_>>(), puzzle.span(), kind)
}

/// The size of the grid with boxes that has this many cells.
fn side_of(cells: usize) -> Option<usize> {
    let shape = Shape::sudoku(cells.isqrt())?;
    (shape.cell_count() == cells && shape.boxes().is_some()).then_some(shape.size())
}

/// The part of a line that is meant as a puzzle: its first field, or a long one after an ID, but
/// not a solution where another field has empty cells.
fn puzzle_in<'a>(line: &Line<'a>) -> Option<Slice<'a>> {
    let content = line.content();
    if line.width() < SMALLEST || line.is_comment() || line.role == Role::Rule {
        return None;
    }
    if line.has_only_dashes() {
        return side_of(content.text.len())
            .filter(|_| !content.text.contains(' '))
            .map(|_| content);
    }
    let unquoted = line.slice.trim_by(is_quote);
    if has_spaces_for_blanks(unquoted) {
        return Some(unquoted);
    }
    let fields = || fields(content);
    let long = fields().find(|field| field.text.len() > LONGEST_ID).filter(is_mostly_cells);
    let first =
        || fields().next().filter(|field| field.text.len() >= SMALLEST).filter(is_mostly_cells);
    // The 81 cells of a 9×9 may also stand apart, or in groups.
    let is_spread_out = is_row(line) && line.width() == 81 && !line.census.has_signs();
    let unsolved = |field: Slice<'a>| alike(content, field).find(has_blanks).unwrap_or(field);
    long.or_else(first).map(unsolved).or(is_spread_out.then_some(content))
}

fn has_spaces_for_blanks(text: Slice<'_>) -> bool {
    text.text.len() == 81
        && text.text.contains("  ")
        && text.text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
}

/// Whether it is cells, rather than a line of dashes or the count that some collections start with.
fn is_row(line: &Line<'_>) -> bool {
    let is_count = line.width() < 8 && line.census.has_only(&[Class::Digit, Class::Zero]);
    line.role == Role::Row && !is_count && !line.has_only_dashes()
}

fn is_a_count(text: Slice<'_>) -> bool {
    text.text.len() < 8 && is_digits(text.text)
}

fn is_of_a_maze(line: &Line<'_>) -> bool {
    let text = line.content().text;
    let without_remark =
        text.split_once('#').filter(|(puzzle, _)| side_of(puzzle.trim_end().len()).is_some());
    let census = without_remark.map_or(line.census, |(puzzle, _)| Census::of(puzzle));
    let has_the_value_g =
        side_of(text.len()) >= Some(16) && text.contains('G') && text.contains('.');
    let is_maze_row = line.role == Role::Row && census.count(&[Class::Digit]) <= Player::COUNT;
    line.heading() == Some(Kind::Maze)
        || is_maze_row && (census.shows_maze() && !has_the_value_g || census.shows_ice())
}

/// Sixteen lines of 16 cells are one grid, unless that would repeat a value along a row.
fn are_small_puzzles(lines: &[Slice<'_>]) -> bool {
    let repeats = |line: &Slice<'_>| ('1'..='4').any(|value| line.text.matches(value).count() > 1);
    let is_large = |line: &Slice<'_>| {
        line.text.len() == SMALLEST && line.text.contains(|c: char| c.is_alphanumeric() && c > '4')
    };
    let large = lines.iter().filter(|line| is_large(line)).count();
    (2 * large < lines.len() || lines.len() == 1)
        && (lines.len() != SMALLEST || lines.iter().any(repeats))
}
