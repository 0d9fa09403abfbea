//! A maze with thin walls is drawn with a place for one on every side of every cell.

use crate::diagnostic::{Code, Diagnostic, Result, count};
use crate::formats::build::{maze_rows, quoted, too_many_rows};
use crate::formats::text::{CharCounts, Class, Slice, is_space, visible_chars};
use crate::rules::{Cell, Direction, Maze};

const MAX_LINES: usize = 2 * Maze::MAX_SIDE + 1;
const LAYOUT: &str =
    "lines such as `+-+ +` and `|1 .|` take turns, and a whole fence goes round them";

/// The lines that start with `+` or `|` above and below one such `line` of a text, and that line.
pub(crate) fn frame_around<'a>(text: Slice<'a>, line: Slice<'a>) -> Option<Slice<'a>> {
    let is_framed =
        |line: &Slice<'_>| line.text.trim_start_matches(is_space).starts_with(['+', '|']);
    let last = text.from(line).lines().take_while(is_framed).take(MAX_LINES + 1).last()?;
    let first = text.before(line).lines_upward().take_while(is_framed).take(MAX_LINES).last();
    Some(text.from(first.unwrap_or(line)).through(last))
}

/// The frame around a line, if it is a maze with fences rather than a ruled sudoku.
pub(crate) fn fenced<'a>(text: Slice<'a>, line: Slice<'a>) -> Option<Slice<'a>> {
    let frame = frame_around(text, line).filter(|frame| frame.trim().text.starts_with("+-+"))?;
    let (counts, cols) = (CharCounts::of(frame.text), frame.lines().next()?.trim().text.len() / 2);
    let rows = frame.lines().filter(|line| line.text.contains('|')).count();
    // From 16×16 on, `g` may be a value.
    let has_a_goal = counts.has(Class::Goal) && cols < 16;
    (counts.shows_maze() || has_a_goal || frame.text.contains("+ +") && rows != cols)
        .then_some(frame)
}

/// Checks every part of the fence, and gives the walls inside it.
pub(crate) fn walls(lines: &[Slice<'_>]) -> Result<Vec<(Cell, Direction)>> {
    if let Some(&line) = lines.get(MAX_LINES) {
        return Err(too_many_rows(line));
    }
    let width = lines.first().map_or(0, |&line| visible_chars(line.trim()).count());
    let (last, mut walls) = (lines.len().saturating_sub(1), Vec::new());
    for (y, line) in lines.iter().map(|line| line.trim()).enumerate() {
        for (x, (mark, place)) in visible_chars(line).enumerate().take(width.min(MAX_LINES)) {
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
        match visible_chars(line).count() {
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
