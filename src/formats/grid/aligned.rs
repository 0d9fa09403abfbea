//! Drawings whose empty cells are spaces, so that only its column tells where a cell is.

use super::block::Block;
use super::sketch::Sketch;
use crate::formats::build::Row;
use crate::formats::text::{Class, Line, Role, Slice, is_digits};
use crate::rules::Maze;

/// Nine rows, with signs or rules between them and a frame round them.
const MAX_LINES: usize = 20;

/// The sudoku that `block` is a part of, and its last line. `text` starts above the block.
pub(crate) fn sudoku<'a>(block: &Block<'a>, text: Slice<'a>) -> Option<(Sketch<'a>, Slice<'a>)> {
    let is_bare = block.lines.iter().all(|line| {
        line.census.has_only(&[Class::Digit, Class::SignAcross, Class::SignDown])
            || line.has_only_dashes() && line.width() > 9
    });
    if !is_bare || block.dialect.has_fields() {
        return None;
    }
    let first = block.lines[0].slice;
    let upward = text.before(first).lines_upward().take(MAX_LINES);
    let mut lines = Vec::from_iter(upward.take_while(|&line| fits(line) && !line.text.is_empty()));
    lines.reverse();
    let above = lines.len();
    lines.extend(text.from(first).lines().take_while(|&line| fits(line)).take(MAX_LINES + 1));
    if block.census.has(Class::Bar) {
        let end = lines.iter().position(|line| line.text.is_empty()).unwrap_or(lines.len());
        return Some((framed(&lines[..end])?, lines[end - 1]));
    }
    // An editor may have trimmed an empty row to nothing, so any empty line may be the end.
    let ends = (above + 1..=lines.len())
        .filter(|&end| lines.get(end).is_none_or(|line| line.text.is_empty()));
    let has_a_size = above == 0 && first.text.len() == 1 && is_digits(first.text);
    let starts = 0..=usize::from(has_a_size);
    let mut extents = ends.flat_map(|end| starts.clone().map(move |start| start..end));
    extents.find_map(|extent| Some((bare(&lines[extent.clone()])?, lines[extent.end - 1])))
}

/// The rows of a walled maze with spaces for floor, if its top wall is among the lines of `above`.
pub(crate) fn maze<'a>(above: Slice<'a>, text: Slice<'a>) -> Option<Vec<Slice<'a>>> {
    let is_barrier = |c| matches!(c, '#' | 'x' | 'X');
    let is_wall = |row: &Slice<'_>| row.text.len() > 2 && row.text.chars().all(is_barrier);
    let top = above.lines().map(Slice::trim).find(is_wall)?;
    let is_walled = |row: &Slice<'_>| {
        row.text.len() == top.text.len()
            && row.text.starts_with(is_barrier)
            && row.text.ends_with(is_barrier)
    };
    let rows: Vec<Slice<'a>> = text
        .from(top)
        .lines()
        .map(Slice::trim)
        .take_while(is_walled)
        .take(Maze::MAX_SIDE + 1)
        .collect();
    let has = |symbols: &[char]| rows.iter().any(|row| row.text.contains(symbols));
    let is_a_banner =
        || rows.iter().any(|&row| Line::new(row).has_a_word() && !row.text.contains("SF"));
    (rows.last().is_some_and(is_wall) && has(&[' ']) && has(&['g', 'G', 'F']) && !is_a_banner())
        .then_some(rows)
}

fn fits(line: Slice<'_>) -> bool {
    is_a_rule(line) || line.text.chars().all(|c| " 123456789<>^vV".contains(c) || is_bar(c))
}

fn is_a_rule(line: Slice<'_>) -> bool {
    let line = Line::new(line);
    line.role == Role::Rule || line.has_only_dashes()
}

fn is_bar(c: char) -> bool {
    Class::of(c) == Class::Bar
}

/// With no frame the grid starts in the first column, and its longest line must reach the last.
fn bare<'a>(lines: &[Slice<'a>]) -> Option<Sketch<'a>> {
    let width = lines.iter().map(|line| line.text.len()).max()?;
    let has_signs = lines.iter().any(|line| line.text.contains(['<', '>', '^', 'v', 'V']));
    let step = if has_signs { 2 } else { 1 };
    let size = lines.len().div_ceil(step);
    let spans =
        |pitch: usize| (0..pitch.min(2)).any(|spare| (size - 1) * pitch + 1 + spare == width);
    let pitch = [step, 2 * step].into_iter().find(|&pitch| size > 2 && spans(pitch))?;
    let columns: Vec<usize> = (0..size).map(|col| col * pitch).collect();
    let rows =
        lines.iter().step_by(step).map(|&line| row(line, &columns)).collect::<Option<Vec<_>>>()?;
    let between = lines.iter().copied().enumerate().filter(|(at, _)| at % step == 1);
    let sign_lines: Vec<_> = between.map(|(at, line)| (at.div_ceil(2), line)).collect();
    let has_only_signs =
        |(_, line): &(usize, Slice<'_>)| line.text.chars().all(|c| " ^vV".contains(c));
    // Trimmed lines may hide an empty last row and column, unless there is no room for more values
    // or there would be signs in them.
    let shows_its_size =
        size == 9 || has_signs || lines.iter().all(|line| line.text.len() == width);
    // Values that all stand two apart, each way, may be a smaller grid with room for signs.
    let is_spread = pitch == 1
        && rows.iter().enumerate().all(|(at, row)| {
            row.cells
                .iter()
                .enumerate()
                .all(|(col, cell)| cell.text.is_empty() || (at | col) % 2 == 0)
        });
    let is_clear = shows_its_size && !is_spread && has_inner_blanks(&rows);
    let sketch = Sketch { rows, sign_lines, pitch: Some(pitch) };
    (is_clear && sketch.sign_lines.iter().all(has_only_signs)).then_some(sketch)
}

/// Bars cut each row into boxes, and the cells of a box are evenly spaced about its middle.
fn framed<'a>(lines: &[Slice<'a>]) -> Option<Sketch<'a>> {
    let lines: Vec<Slice<'a>> = lines.iter().copied().filter(|&line| !is_a_rule(line)).collect();
    let bars_in = |line: Slice<'_>| -> Vec<usize> {
        line.text.chars().enumerate().filter(|&(_, c)| is_bar(c)).map(|(at, _)| at).collect()
    };
    let (size, bars) = (lines.len(), bars_in(*lines.first()?));
    let span = bars.get(1)? - bars[0];
    let is_open = bars[0] + 2 >= span && bars.len() == 2 && size == 9;
    let boxes = if is_open { bars.len() + 1 } else { bars.len() - 1 };
    let in_a_box = size / boxes;
    let pitch = (span - 1).checked_div(in_a_box).filter(|&pitch| pitch > 0 && size % boxes == 0)?;
    let lead = (span - (in_a_box - 1) * pitch).div_ceil(2);
    let first = (bars[0] + lead).checked_sub(if is_open { span } else { 0 })?;
    let columns =
        Vec::from_iter((0..size).map(|col| first + col / in_a_box * span + col % in_a_box * pitch));
    let rows = lines.iter().map(|&line| row(line, &columns).filter(|_| bars_in(line) == bars));
    let rows = rows.collect::<Option<Vec<_>>>().filter(|rows| has_inner_blanks(rows))?;
    Some(Sketch { rows, ..Sketch::default() })
}

/// `None` if a value stands in any other column.
fn row<'a>(line: Slice<'a>, columns: &[usize]) -> Option<Row<'a>> {
    let end = line.cut(line.text.len()..line.text.len());
    let mut cells = vec![end; columns.len()];
    for (at, (c, cell)) in line.chars().enumerate() {
        match (columns.binary_search(&at), c) {
            (Ok(col), '1'..='9') => cells[col] = cell,
            (Ok(col), ' ') => cells[col] = cell.cut(0..0),
            (Err(_), ' ' | '<' | '>') => {}
            (Err(_), _) if is_bar(c) => {}
            _ => return None,
        }
    }
    Some(Row { whole: line, cells })
}

/// Rows that merely end early are a full grid with some digits lost.
fn has_inner_blanks(rows: &[Row<'_>]) -> bool {
    let is_a_gap = |pair: &[Slice<'_>]| pair[0].text.is_empty() && !pair[1].text.is_empty();
    rows.iter().any(|row| row.cells.windows(2).any(is_a_gap))
}
