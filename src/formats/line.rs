//! Classic sudokus, one a line.

use super::build::{self, Row, letter};
use super::collector::Collector;
use super::text::{Class, Layout, Line, Role, Slice, Tally, is_padding};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::rules::{Board, Kind, Maze, Shape, Sudoku};

/// A 4×4 is the one puzzle whose line is no longer than a row of another.
const SMALLEST: usize = 16;
/// The longest that an ID before a puzzle is taken to be: a SHA-1 hash.
const LONGEST_ID: usize = 40;

/// Whether the lines of a text are whole puzzles, rather than the rows of one.
pub fn is_in(text: Slice<'_>) -> bool {
    let lines = || text.lines().map(Line::new).filter(|line| line.role != Role::Blank);
    let is_plain = |line: &Line<'_>| line.role == Role::Row && !line.has_only_dashes();
    let first = lines()
        .filter(|line| !is_count(line) && !line.has_only_dashes())
        .find(|line| is_plain(line) || puzzle_in(line).is_some());
    let puzzle =
        first.or_else(|| lines().find(Line::has_only_dashes)).and_then(|line| puzzle_in(&line));
    let sample = || lines().take(2 * Maze::MAX_SIDE);
    match puzzle.map(|puzzle| puzzle.text.chars().count()) {
        None => false,
        Some(_) if sample().any(|line| is_of_a_maze(&line)) => false,
        Some(SMALLEST) => {
            are_small_puzzles(&sample().filter_map(|line| puzzle_in(&line)).collect::<Vec<_>>())
        }
        Some(cells) => cells > *Shape::SIZES.end(),
    }
}

pub fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    for line in text.lines().map(Line::new) {
        let puzzle = match puzzle_in(&line) {
            _ if !found.wants_more() => break,
            Some(puzzle) => puzzle,
            None if line.role == Role::Row && !is_count(&line) && !line.has_only_dashes() => {
                line.content()
            }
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
    let length = Layout::Characters.cells(puzzle).count();
    let Some(size) = side_of(length) else {
        return Err(Diagnostic::new(
            Code::BadRow,
            format!("this line has {}", count(length, "cell")),
        )
        .label(puzzle, "not a whole sudoku")
        .help("a 9×9 on one line has 81 cells, with `.` for an empty one"));
    };
    let cells: Vec<Slice<'_>> = Layout::Characters.cells(puzzle).collect();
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
    if line.is_marked_as_comment()
        || content.text.starts_with(['#', '%'])
        || line.role == Role::Rule
    {
        return None;
    }
    if line.has_only_dashes() {
        return side_of(line.width())
            .map(|_| content)
            .filter(|_| !content.text.contains(is_padding));
    }
    let is_made_of_cells = |field: &Slice<'_>| {
        let tally = Tally::of(field.text);
        let cells =
            tally.count(&[Class::Dot, Class::Zero, Class::Dash, Class::Digit, Class::Cross]);
        !tally.has(Class::Bar)
            && 3 * cells > tally.marks()
            && 8 * tally.count(&[Class::Word, Class::Other]) < tally.marks()
    };
    let fields = || content.words(|c| is_padding(c) || matches!(c, ':' | '#'));
    let long = fields().find(|field| field.text.len() > LONGEST_ID).filter(is_made_of_cells);
    let first =
        fields().next().filter(|field| field.text.len() >= SMALLEST && is_made_of_cells(field));
    // Cells may also stand apart, or in groups, along the whole line.
    let spread = || {
        Some(content).filter(|_| {
            line.role == Role::Row
                && line.width() == 81
                && !line.tally.has_signs()
                && !line.tally.has(Class::Bar)
        })
    };
    long.or(first).or_else(spread)
}

/// Some collections start with how many puzzles they have.
fn is_count(line: &Line<'_>) -> bool {
    line.content().text.parse::<u32>().is_ok() && line.width() < 8
}

fn is_of_a_maze(line: &Line<'_>) -> bool {
    let tally = &line.tally;
    let has_16_for_a_value = line.width() >= 256
        && tally.has(Class::Dot)
        && line.slice.text.contains('G')
        && tally.count(&[Class::Cross, Class::Hash]) == 0;
    line.heading() == Some(Kind::Maze)
        || line.role == Role::Row
            && tally.count(&[Class::Digit]) <= 9
            && (tally.shows_maze() && !has_16_for_a_value || tally.shows_ice())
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
