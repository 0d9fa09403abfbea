//! Classic sudokus, one a line.

use super::build::{self, Row, letter};
use super::collector::Collector;
use super::text::{Census, Class, Dialect, Line, Role, Slice, is_padding};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::rules::{Board, Kind, Maze, Player, Shape, Sudoku};

/// A 4×4 is the one puzzle whose line is no longer than a row of another.
const SMALLEST: usize = 16;
/// The longest that an ID before a puzzle is taken to be: a SHA-1 hash.
const LONGEST_ID: usize = 40;

/// Whether the lines of a text are whole puzzles, rather than the rows of one.
pub fn is_in(text: Slice<'_>) -> bool {
    let lines = || text.lines().filter(|line| !line.text.is_empty()).map(Line::new);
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

pub fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    for line in text.lines().map(Line::new) {
        let puzzle = match puzzle_in(&line) {
            _ if !found.wants_more() => break,
            Some(puzzle) => puzzle,
            None if is_row(&line) && !line.is_comment() => line.content(),
            None => continue,
        };
        let sudoku = sudoku(puzzle, found.kind)?;
        found.note_typography(puzzle);
        found.add(Board::Sudoku(sudoku), puzzle.span())?;
    }
    Ok(())
}

pub fn write(sudoku: &Sudoku) -> String {
    sudoku.squares().iter().map(|square| square.value().map_or('.', letter)).chain(['\n']).collect()
}

fn sudoku(puzzle: Slice<'_>, kind: Option<Kind>) -> Result<Sudoku, Diagnostic> {
    let length = Dialect::Characters.cells(puzzle).count();
    let Some(size) = side_of(length) else {
        return Err(Diagnostic::new(
            Code::BadRow,
            format!("this line has {}", count(length, "cell")),
        )
        .label(puzzle, "not a whole sudoku")
        .help("a 9×9 on one line has 81 cells, with `.` for an empty one"));
    };
    let cells: Vec<Slice<'_>> = Dialect::Characters.cells(puzzle).collect();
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

/// The part of a line that is meant as a puzzle: its first field, or a long one after an ID.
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
    let fields = || content.words(|c| is_padding(c) || matches!(c, ':' | '#'));
    let long = fields().find(|field| field.text.len() > LONGEST_ID).filter(is_mostly_cells);
    let first =
        || fields().next().filter(|field| field.text.len() >= SMALLEST).filter(is_mostly_cells);
    // The 81 cells of a 9×9 may also stand apart, or in groups.
    let is_spread_out = is_row(line) && line.width() == 81 && !line.census.has_signs();
    long.or_else(first).or(is_spread_out.then_some(content))
}

fn is_mostly_cells(field: &Slice<'_>) -> bool {
    use Class::{Bar, Cross, Dash, Digit, Dot, Other, SignAcross, Word, Zero};
    let census = Census::of(field.text);
    census.count(&[Bar, SignAcross]) < 2
        && 3 * census.count(&[Dot, Zero, Dash, Digit, Cross]) > census.marks()
        && 8 * census.count(&[Word, Other]) < census.marks()
}

/// Whether it is cells, rather than a line of dashes or the count that some collections start with.
fn is_row(line: &Line<'_>) -> bool {
    let is_count = line.width() < 8 && line.census.has_only(&[Class::Digit, Class::Zero]);
    line.role == Role::Row && !is_count && !line.has_only_dashes()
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
