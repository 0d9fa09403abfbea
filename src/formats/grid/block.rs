//! Finding where a drawing starts, and which of the labels that touch it are its rows.

use super::aligned;
use crate::diagnostic::Result;
use crate::formats::build::too_many_rows;
use crate::formats::collector::Collector;
use crate::formats::text::{CharCounts, Class, Dialect, LineRole, Slice, TextLine};
use crate::rules::{Kind, Maze};

/// The tallest board, with room for a spreadsheet's margins.
const MAX_LINES: usize = 2 * Maze::MAX_SIDE;

/// Rows and sign lines that touch: a drawing, or the first band of one.
pub(crate) struct GridBlock<'a> {
    /// Never empty. It has blank lines only if it is a sheet.
    pub lines: Vec<TextLine<'a>>,
    pub counts: CharCounts,
    pub dialect: Dialect,
    /// Whether it is CSV in which empty cells were left empty.
    pub is_a_sheet: bool,
    /// The nearest line above it that is not blank.
    pub above: Option<TextLine<'a>>,
    /// The game that a line above it names.
    pub heading: Option<Kind>,
}

impl<'a> GridBlock<'a> {
    /// Removes the next block from the text, along with the lines above it.
    pub(crate) fn take(rest: &mut Slice<'a>, found: &Collector<'_>) -> Result<Option<Self>> {
        let (text, mut above, mut heading) = (*rest, None, None);
        // The labels and empty CSV rows just above the line at hand.
        let mut pending: Vec<TextLine<'a>> = Vec::new();
        let first = loop {
            found.stop.check()?;
            let line = rest.take_line().map(TextLine::new);
            match line {
                Some(line) if matches!(line.role, LineRole::Row | LineRole::Signs) => break line,
                Some(line) if pending.len() == MAX_LINES => return Err(too_many_rows(line.slice)),
                Some(line) if line.role == LineRole::Label || is_an_empty_csv_row(&line) => {
                    pending.push(line);
                    continue;
                }
                _ => {}
            }
            let must_be_a_drawing = heading == Some(Kind::Maze)
                || found.boards.is_empty()
                    && !pending.last().is_some_and(TextLine::is_uniform)
                    && line.is_none_or(|it| it.role == LineRole::Blank)
                    && rest.trim().text.is_empty();
            let is_aligned = |line: &TextLine<'a>| aligned::sketch(line.slice, text).is_some();
            let aligned = pending.first().is_some_and(is_aligned).then_some(0);
            if let Some(at) = aligned.or_else(|| drawing_in(&pending, must_be_a_drawing)) {
                *rest = text.below(pending[at].slice);
                break pending.split_off(at)[0];
            }
            let Some(line) = line else { return Ok(None) };
            above = pending.drain(..).chain([line]).rfind(is_written).or(above);
            heading = line.heading().or(heading);
        };
        let dialect = Dialect::of(first.slice);
        let (lines, counts) = (Vec::with_capacity(32), CharCounts::default());
        let mut block =
            Self { lines, counts, is_a_sheet: dialect.has_fields(), dialect, above, heading };
        block.push(first);
        block.extend(rest, found)?;
        while let Some(line) = pending.pop_if(|line| block.takes(line, &first)) {
            block.push(line);
            block.lines.rotate_right(1);
        }
        block.above = pending.into_iter().rfind(is_written).or(above);
        if !block.is_a_sheet {
            block.lines.retain(is_written);
        }
        Ok(Some(block))
    }

    /// The dialect without the columns that are empty from top to bottom.
    pub(crate) fn dialect_without_margins(&self) -> Dialect {
        self.dialect.within(self.dialect.used_columns(self.lines.iter().map(|line| line.slice)))
    }

    pub(crate) fn push(&mut self, line: TextLine<'a>) {
        let is_a_written_blank = |cell: Slice<'_>| {
            cell.text.starts_with(['0', '.', '_', '·'])
                && !matches!(cell.text.as_bytes(), [b'0', b'1'..=b'9'])
        };
        let marks = [Class::Dash, Class::Wild, Class::SignAcross, Class::SignDown];
        self.is_a_sheet = self.is_a_sheet
            && line.counts.count(&marks) == 0
            && !self.dialect.cells(line.slice).any(is_a_written_blank);
        self.counts.add(&line.counts);
        self.lines.push(line);
    }

    fn extend(&mut self, rest: &mut Slice<'a>, found: &Collector<'_>) -> Result {
        let (first, mut ahead) = (self.lines[0], *rest);
        // A sheet's sudoku goes on past empty lines, until it is as tall as it is wide.
        let side = if self.is_a_sheet { self.dialect.cells(first.slice).count() } else { 0 };
        while let Some(line) = ahead.take_line().map(TextLine::new) {
            found.stop.check()?;
            let is_unfinished =
                self.is_a_sheet && self.lines.len() < side && !self.counts.shows_maze();
            if self.lines.len() >= MAX_LINES {
                return Err(too_many_rows(line.slice));
            } else if self.takes(&line, &first) {
                self.push(line);
                *rest = ahead;
            } else if is_written(&line) || !is_unfinished {
                break;
            }
        }
        Ok(())
    }

    /// Whether a line that touches the block is a part of it.
    fn takes(&self, line: &TextLine<'_>, model: &TextLine<'_>) -> bool {
        let (has_walls, is_as_wide) = (self.counts.has(Class::Hash), line.width() == model.width());
        let is_only = |class| line.counts.has_only(&[class]);
        let is_csv = || Dialect::of(line.slice) == self.dialect && line.numbers().is_none();
        match line.role {
            LineRole::Row | LineRole::Signs => true,
            LineRole::Blank => self.is_a_sheet && is_an_empty_csv_row(line),
            LineRole::Label if self.is_a_sheet && is_csv() => true,
            LineRole::Label if is_only(Class::Hash) => is_as_wide || has_walls && line.width() > 1,
            LineRole::Label if line.counts.has(Class::Hash) => {
                let [text, model] = [line, model].map(|line| line.slice.trim().text);
                has_walls && (is_as_wide || text.ends_with('#') && text.len() == model.len())
            }
            LineRole::Label if is_only(Class::Wild) => is_as_wide && self.counts.has(Class::Wild),
            LineRole::Label if line.is_uniform() => is_as_wide || self.counts.shows_maze(),
            LineRole::Label => is_as_wide && line.numbers().is_none_or(|(a, b)| Some(a) != b),
            LineRole::Rule | LineRole::Text => false,
        }
    }
}

/// Where labels with no row beside them start to be a drawing, as `123`, `231` and `312` are.
fn drawing_in(labels: &[TextLine<'_>], must_be_one: bool) -> Option<usize> {
    let is_cells = |line: &TextLine<'_>| line.role == LineRole::Label && !line.is_comment();
    let last = labels.last().filter(|line| is_cells(line))?;
    let height =
        labels.iter().rev().take_while(|it| is_cells(it) && it.width() == last.width()).count();
    (height > 1 && last.width() > 1 || must_be_one).then(|| labels.len() - height)
}

pub(crate) fn is_written(line: &TextLine<'_>) -> bool {
    line.role != LineRole::Blank
}

fn is_an_empty_csv_row(line: &TextLine<'_>) -> bool {
    line.role == LineRole::Blank && line.slice.text.contains([',', ';', '\t', '|'])
}
