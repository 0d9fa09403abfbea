//! Sudokus whose empty cells are spaces, so that only its column tells where a cell is.

use super::sudoku::Sketch;
use crate::formats::build::Row;
use crate::formats::text::{Class, LineRole, Slice, TextLine};

/// Nine rows, with signs or rules between them and a frame round them.
const MAX_LINES: usize = 20;

/// The sudoku that has the line `known` of `text`, and its last line.
pub(crate) fn sketch<'a>(known: Slice<'a>, text: Slice<'a>) -> Option<(Sketch<'a>, Slice<'a>)> {
    let fits = |line: &Slice<'_>| {
        line.text.chars().all(|c| " 123456789<>^vV".contains(c) || is_bar(c)) || is_a_rule(line)
    };
    let upward = text.before(known).lines_upward().take_while(|it| fits(it) && !it.text.is_empty());
    let mut lines = Vec::from_iter(upward.take(MAX_LINES));
    let above = lines.len();
    lines.reverse();
    lines.extend(text.from(known).lines().take_while(fits).take(MAX_LINES + 1));
    // An editor may have trimmed an empty row to nothing, so any empty line may be the end.
    let mut ends =
        (above + 1..=lines.len()).filter(|&end| lines.get(end).is_none_or(|it| it.text.is_empty()));
    let has_a_size = above == 0 && known.text.len() == 1;
    ends.find_map(|end| {
        let read = |lines| if known.text.contains(is_bar) { framed(lines) } else { bare(lines) };
        let sketch = read(&lines[..end]).or_else(|| has_a_size.then(|| read(&lines[1..end]))?)?;
        // Rows that merely end early are a full grid with some digits lost.
        let is_a_gap = |pair: &[Slice<'_>]| pair[0].text.is_empty() && !pair[1].text.is_empty();
        let has_gaps = sketch.rows.iter().any(|row| row.cells.windows(2).any(is_a_gap));
        has_gaps.then(|| (sketch, lines[end - 1]))
    })
}

fn is_a_rule(line: &Slice<'_>) -> bool {
    let line = TextLine::new(*line);
    line.role == LineRole::Rule || line.is_uniform()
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
    let rows: Vec<_> =
        lines.iter().step_by(step).map(|&it| row(it, &columns)).collect::<Option<_>>()?;
    let between = (1..lines.len()).filter(|at| at % step == 1);
    let sign_lines = Vec::from_iter(between.map(|at| (at.div_ceil(2), lines[at])));
    // Trimmed lines may hide an empty last row and column, unless there is no room for more values
    // or there would be signs in them.
    let shows_its_size = size == 9 || has_signs || lines.iter().all(|it| it.text.len() == width);
    // Values that all stand two apart, each way, may be a smaller grid with room for signs.
    let mut cells = rows.iter().flat_map(|row| &row.cells).enumerate();
    let is_spread = pitch == 1
        && cells.all(|(at, it)| it.text.is_empty() || ((at / size) | (at % size)) % 2 == 0);
    let has_only_signs =
        sign_lines.iter().all(|(_, it)| it.text.chars().all(|c| " ^vV".contains(c)));
    let sketch = Sketch { rows, sign_lines, pitch: Some(pitch) };
    (shows_its_size && !is_spread && has_only_signs).then_some(sketch)
}

/// Bars cut each row into boxes, and the cells of a box are evenly spaced about its middle.
fn framed<'a>(lines: &[Slice<'a>]) -> Option<Sketch<'a>> {
    let lines: Vec<Slice<'a>> = lines.iter().copied().filter(|line| !is_a_rule(line)).collect();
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
    Some(Sketch { rows: rows.collect::<Option<_>>()?, ..Sketch::default() })
}

/// `None` if a value stands in any other column.
fn row<'a>(line: Slice<'a>, columns: &[usize]) -> Option<Row<'a>> {
    let mut cells = vec![line.after(line); columns.len()];
    for (at, (c, cell)) in line.chars().enumerate() {
        match (columns.binary_search(&at), c) {
            (Ok(col), '1'..='9' | ' ') => cells[col] = cell.trim(),
            (Err(_), _) if " <>".contains(c) || is_bar(c) => {}
            _ => return None,
        }
    }
    Some(Row { whole: line, cells })
}
