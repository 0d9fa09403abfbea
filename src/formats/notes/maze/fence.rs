//! A maze with thin walls is drawn with a place for one on every side of every cell.

use crate::diagnostic::{Code, Diagnostic, count};
use crate::formats::build::{maze_rows, quoted, too_many_rows};
use crate::formats::text::{Census, Class, Slice, is_space};
use crate::rules::{Cell, Direction, Maze};

const LAYOUT: &str =
    "lines such as `+-+ +` and `|1 .|` take turns, and a whole fence goes round them";

/// Whether lines that start with `+` and `|` are a maze, rather than a ruled sudoku.
pub(crate) fn is_fenced(lines: &[Slice<'_>]) -> bool {
    let Some(top) = lines.first().map(|line| line.trim().text).filter(|it| it.starts_with("+-+"))
    else {
        return false;
    };
    let census: Census = lines.iter().map(|line| Census::of(line.text)).sum();
    let (cols, rows) = (top.len() / 2, lines.iter().filter(|line| line.text.contains('|')).count());
    let has_gaps = lines.iter().any(|line| line.text.contains("+ +"));
    // From 16×16 on, `g` may be a value.
    census.shows_maze() || census.has(Class::Goal) && cols < 16 || has_gaps && rows != cols
}

/// A line's characters, without the selectors that ask for an emoji's coloured form.
pub(crate) fn marks(line: Slice<'_>) -> impl Iterator<Item = (char, Slice<'_>)> {
    line.chars().filter(|&(c, _)| c != '\u{fe0f}')
}

/// Checks every part of the fence, and gives the walls inside it.
pub(crate) fn walls(lines: &[Slice<'_>]) -> Result<Vec<(Cell, Direction)>, Diagnostic> {
    if let Some(&line) = lines.get(2 * Maze::MAX_SIDE + 1) {
        return Err(too_many_rows(line));
    }
    let width = lines.first().map_or(0, |&line| marks(line.trim()).count());
    let (last, mut walls) = (lines.len().saturating_sub(1), Vec::new());
    for (y, line) in lines.iter().map(|line| line.trim()).enumerate() {
        for (x, (mark, place)) in marks(line).enumerate().take(width.min(2 * Maze::MAX_SIDE + 1)) {
            let is_outer = x == 0 || y == 0 || x + 1 == width || y == last && y % 2 == 0;
            let (wanted, side) = match (y % 2, x % 2) {
                (0, 0) => ('+', None),
                (0, _) => ('-', Some(Direction::Down)),
                (_, 0) => ('|', Some(Direction::Right)),
                _ => continue,
            };
            let cell = Cell::new(y.div_ceil(2) as i16, x.div_ceil(2) as i16);
            match side.filter(|_| !is_outer) {
                Some(side) if mark == wanted => walls.push((cell, side)),
                Some(_) if is_space(mark) => {}
                Some(_) => return Err(misplaced(place, &format!("`{wanted}` or a space"))),
                None if mark == wanted => {}
                None => return Err(misplaced(place, &format!("`{wanted}`"))),
            }
        }
        match marks(line).count() {
            own if own != width => {
                return Err(broken(
                    line,
                    format!("this has {}, not {width}", count(own, "character")),
                ));
            }
            own if own < 3 || own % 2 == 0 => return Err(broken(line, "this ends with no `+`")),
            _ if y == last && (y == 0 || y % 2 == 1) => {
                return Err(broken(line, "no line such as `+-+-+` closes it below this"));
            }
            _ => {}
        }
    }
    Ok(walls)
}

fn misplaced(mark: Slice<'_>, wanted: &str) -> Diagnostic {
    let found = if mark.trim().text.is_empty() { "a gap".into() } else { quoted(mark) };
    broken(mark, format!("{wanted} belongs here, not {found}"))
}

fn broken(place: Slice<'_>, label: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadFence, "this maze's fence is broken").label(place, label).help(LAYOUT)
}

pub(crate) fn lines(maze: &Maze) -> Vec<String> {
    let terrain = maze.terrain();
    let mut lines = vec!["+-".repeat(maze.cols()) + "+"];
    for (symbols, row) in maze_rows(maze).zip(1..) {
        let (mut cells, mut below) = (String::from('|'), String::from('+'));
        for (symbol, col) in symbols.chars().zip(1..) {
            let cell = Cell::new(row, col);
            let is_shut = |side| !maze.contains(cell.step(side)) || terrain.has_wall(cell, side);
            cells.push(if symbol == '-' { '.' } else { symbol });
            cells.push(if is_shut(Direction::Right) { '|' } else { ' ' });
            below.push_str(if is_shut(Direction::Down) { "-+" } else { " +" });
        }
        lines.extend([cells, below]);
    }
    lines
}
