//! Classic sudokus, one a line. A puzzle may have an ID, a solution, a rating or a remark beside it.

use std::cell::LazyCell;

use super::build::{self, Row, letter};
use super::collector::Collector;
use super::text::Class::{Bar, Cross, Dash, Digit, Dot, Other, SignAcross, Wild, Zero};
use super::text::{CharCounts, Class, Dialect, LineRole, Slice, TextLine, is_padding, is_quote};
use super::{foreign, remarks};
use crate::diagnostic::{Code, Diagnostic, Result, count};
use crate::meter::Stop;
use crate::rules::{Board, Kind, Maze, Player, Shape, Sudoku};

/// The cells of a 4×4. A line of this length could also be one row of a 16×16.
const SMALLEST: usize = 16;
/// The longest that an ID before a puzzle is taken to be: a SHA-1 hash.
const LONGEST_ID: usize = 40;
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Whether the lines of a text are whole puzzles, rather than the rows of one.
pub(crate) fn is_in(text: Slice<'_>, stop: &Stop) -> bool {
    let lines = || text.lines_until(stop).filter(|line| !line.text.is_empty()).map(TextLine::new);
    let sample = || lines().take(2 * Maze::MAX_SIDE);
    let first =
        lines().find(|line| is_row(line) || !line.is_uniform() && puzzle_in(line).is_some());
    let first = first.or_else(|| sample().find(TextLine::is_uniform));
    let Some(puzzle) = first.and_then(|line| puzzle_in(&line)) else { return false };
    let is_too_long_for_a_row = match puzzle.text.chars().count() {
        SMALLEST => are_small_puzzles(&Vec::from_iter(sample().filter_map(|it| puzzle_in(&it)))),
        cells => cells > *Shape::SIZES.end(),
    };
    is_too_long_for_a_row && !sample().any(|line| is_of_a_maze(&line))
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result {
    let stop = found.stop;
    let dashes_are_cells = LazyCell::new(|| {
        let lines = text.lines_until(stop).map(TextLine::new).filter(|line| !line.is_uniform());
        let first = lines.filter_map(|line| puzzle_in(&line)).find(has_blanks);
        first.is_none_or(|puzzle| CharCounts::of(puzzle.text).has(Dash))
    });
    // Of the last puzzle: an empty grid of its shape, and what stood beside it.
    let (mut blank, mut had_solution, mut columns) = (None::<Sudoku>, false, 0);
    for slice in text.lines() {
        let quick =
            |text: Slice<'_>| build::sudoku_of_digits(text.text.as_bytes(), blank.as_ref()?);
        if !found.wants_more() {
            break;
        } else if let Some(sudoku) = quick(slice).filter(|_| !had_solution) {
            found.add(Board::Sudoku(sudoku), slice.span())?;
            continue;
        }
        let line = TextLine::new(slice);
        let own_columns = || slice.words(|c| DELIMITERS.contains(&c)).count();
        let is_a_long_row = line.role == LineRole::Row && line.width() > 5 && !line.is_uniform();
        let has_a_number = line.counts.has(Digit) && !line.is_comment();
        let explained =
            |error| foreign::damage(&line).or_else(|| foreign::link(&line)).unwrap_or(error);
        let puzzle = match puzzle_in(&line) {
            Some(_) if line.is_uniform() && !*dashes_are_cells => continue,
            Some(puzzle) => puzzle,
            None if is_row(&line) || blank.is_some() && is_a_long_row => line.content(),
            // A row of the same table, which has lost its puzzle.
            None if columns > 1 && own_columns() == columns && has_a_number => {
                return Err(explained(remarks::stray(line.content(), found.format)));
            }
            None => continue,
        };
        let built = quick(puzzle).map_or_else(|| sudoku(puzzle, found.kind), Ok);
        let mut sudoku = built.map_err(explained)?;
        let after = slice.after(puzzle);
        let (data, remark) = after.text.split_once("# ").unwrap_or((after.text, ""));
        let has_solution = check_fields(slice.through(after.part(data)), puzzle)?;
        if had_solution && !has_solution && !has_blanks(&puzzle) {
            let error =
                Diagnostic::at(Code::BadRow, puzzle, "this line has a solution, but no puzzle");
            return Err(explained(error.help("put its puzzle back beside it, or remove the line")));
        } else if !remark.trim().is_empty() {
            sudoku.caption = sudoku.caption.with_title(remark.trim());
        }
        (had_solution, columns) = (has_solution, own_columns());
        blank.take_if(|it| it.shape() != sudoku.shape());
        blank.get_or_insert_with(|| Sudoku::blank(sudoku.shape()));
        found.warnings.note_typography(puzzle);
        // After a name and a colon, a grid may be the solution of the one above.
        match slice.before(puzzle).trim().text.ends_with(':') && line.has_a_word() {
            true => found.add_grid(sudoku, puzzle.span())?,
            false => found.add(Board::Sudoku(sudoku), puzzle.span())?,
        }
    }
    Ok(())
}

/// Whether a line surely has a whole puzzle, and not just dashes or a solution.
pub(crate) fn holds_a_puzzle(line: Slice<'_>) -> bool {
    let line = TextLine::new(line);
    let puzzle = puzzle_in(&line).filter(|_| !line.is_uniform());
    puzzle.is_some_and(|puzzle| side_of(puzzle.text.len()).is_some() && has_blanks(&puzzle))
}

pub(crate) fn write(sudoku: &Sudoku) -> String {
    sudoku.squares().iter().map(|square| square.value().map_or('.', letter)).chain(['\n']).collect()
}

fn sudoku(puzzle: Slice<'_>, kind: Option<Kind>) -> Result<Sudoku> {
    let dialect =
        if has_spaces_for_blanks(puzzle) { Dialect::Columns } else { Dialect::Characters };
    let length = dialect.cells(puzzle).count();
    if side_of(length).is_none() {
        let message = format!("this line has {}", count(length, "cell"));
        return Err(Diagnostic::at(Code::BadRow, puzzle, message)
            .help("in the `line` format a 9×9 has 81 cells, with `.` for an empty one"));
    }
    let rows = Row { whole: puzzle, cells: dialect.cells(puzzle).collect() }.into_square();
    build::sudoku(&rows, puzzle.span(), kind)
}

/// The size of the grid with boxes that has this many cells.
fn side_of(cells: usize) -> Option<usize> {
    let shape = Shape::sudoku(cells.isqrt())?;
    (shape.cell_count() == cells && shape.boxes().is_some()).then_some(shape.size())
}

/// The part of a line that is meant as a puzzle: its first field, or a long one after an ID, but
/// not a solution where another field has empty cells.
fn puzzle_in<'a>(line: &TextLine<'a>) -> Option<Slice<'a>> {
    let (content, unquoted) = (line.content(), line.slice.trim_by(is_quote));
    let is_a_remark = line.is_comment() || content.text.starts_with('#');
    if line.width() < SMALLEST || is_a_remark || line.role == LineRole::Rule {
        return None;
    } else if line.is_uniform() {
        return Some(content)
            .filter(|it| side_of(it.text.len()).is_some() && !it.text.contains(' '));
    } else if has_spaces_for_blanks(unquoted) {
        return Some(unquoted);
    }
    let long = fields(content).find(|field| field.text.len() > LONGEST_ID).filter(is_mostly_cells);
    let first =
        || fields(content).next().filter(|it| it.text.len() >= SMALLEST).filter(is_mostly_cells);
    // The 81 cells of a 9×9 may also stand apart, or in groups.
    let is_spread_out = is_row(line) && line.width() == 81 && !line.counts.has_signs();
    let unsolved = |field: Slice<'a>| alike(content, field).find(has_blanks).unwrap_or(field);
    long.or_else(first).map(unsolved).or(is_spread_out.then_some(content))
}

/// Refuses a field with a second puzzle or with signs. Returns whether a field has the solution.
fn check_fields(line: Slice<'_>, puzzle: Slice<'_>) -> Result<bool> {
    let is_signs = |it: &Slice<'_>| {
        it.text.matches(['<', '>']).count() > 1 && !it.text.contains(char::is_alphabetic)
    };
    let is_no_solution = |other: &Slice<'_>| {
        let agrees =
            puzzle.text.chars().zip(other.text.chars()).all(|(a, b)| a == b || is_blank(a));
        let row = &other.text.as_bytes()[..other.text.len().isqrt()];
        !agrees && (has_blanks(other) || (1..row.len()).any(|at| row[at..].contains(&row[at - 1])))
    };
    let mut others = alike(line, puzzle).filter(|&other| other != puzzle).peekable();
    let has_solution = others.peek().is_some();
    let extra = others.find(is_no_solution).or_else(|| fields(line.after(puzzle)).find(is_signs));
    let Some(field) = extra else { return Ok(has_solution) };
    Err(Diagnostic::new(Code::BadRow, "this line has a second grid, which is not its solution")
        .label(field, "another puzzle, or its regions or signs?")
        .help(format!("put each puzzle on a line of its own; {}", foreign::NO_TABLES)))
}

fn fields(text: Slice<'_>) -> impl Iterator<Item = Slice<'_>> {
    text.words(|c| is_padding(c) || matches!(c, ':' | '#'))
}

/// The fields that could be a grid of the same size as `model`.
fn alike<'a>(text: Slice<'a>, model: Slice<'_>) -> impl Iterator<Item = Slice<'a>> {
    let length = model.text.len();
    fields(text).filter(move |field| field.text.len() == length && is_mostly_cells(field))
}

fn is_mostly_cells(field: &Slice<'_>) -> bool {
    let counts = CharCounts::of(field.text);
    counts.count(&[Bar, SignAcross]) < 2
        && 3 * counts.count(&[Dot, Zero, Dash, Digit, Cross, Wild]) > counts.marks()
        && 8 * counts.count(&[Other]) < counts.marks()
}

fn has_blanks(field: &Slice<'_>) -> bool {
    field.text.contains(is_blank)
}

fn is_blank(c: char) -> bool {
    c == ' ' || matches!(Class::of(c), Dot | Zero | Dash | Wild | Cross)
}

fn has_spaces_for_blanks(text: Slice<'_>) -> bool {
    text.text.len() == 81
        && text.text.contains("  ")
        && text.text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
}

/// Whether it is cells, rather than a line of dashes or the count that some collections start with.
fn is_row(line: &TextLine<'_>) -> bool {
    let is_count = line.width() < 8 && line.counts.has_only(&[Digit, Zero]);
    let is_a_heading = line.is_uniform() || line.content().text.starts_with('#');
    line.role == LineRole::Row && !is_count && !is_a_heading
}

fn is_of_a_maze(line: &TextLine<'_>) -> bool {
    let text = line.content().text;
    let without_remark =
        text.split_once('#').filter(|(it, _)| side_of(it.trim_end().len()).is_some());
    let counts = without_remark.map_or(line.counts, |(puzzle, _)| CharCounts::of(puzzle));
    let has_the_value_g =
        side_of(text.len()) >= Some(16) && text.contains('G') && text.contains('.');
    let is_maze_row = line.role == LineRole::Row && counts.count(&[Digit]) <= Player::COUNT;
    line.heading() == Some(Kind::Maze)
        || is_maze_row && (counts.shows_maze() && !has_the_value_g || counts.shows_ice())
}

/// Sixteen lines of 16 cells are one grid, unless that would repeat a value along a row.
fn are_small_puzzles(lines: &[Slice<'_>]) -> bool {
    let repeats = |line: &Slice<'_>| ('1'..='4').any(|value| line.text.matches(value).count() > 1);
    let is_large = |line: &&Slice<'_>| {
        line.text.len() == SMALLEST && line.text.contains(|c: char| c.is_alphanumeric() && c > '4')
    };
    (2 * lines.iter().filter(is_large).count() < lines.len() || lines.len() == 1)
        && (lines.len() != SMALLEST || lines.iter().any(repeats))
}
