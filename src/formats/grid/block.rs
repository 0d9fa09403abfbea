use super::title::comment_is_row;
use crate::diagnostic::Diagnostic;
use crate::formats::build::too_many_rows;
use crate::formats::text::{Census, Class, Dialect, Line, Role, Slice, is_padding};
use crate::meter::Stop;
use crate::rules::{Kind, Maze};

/// The tallest board, with room for a spreadsheet's margins.
const MAX_LINES: usize = 2 * Maze::MAX_SIDE;
/// A 9×9 with signs.
const USUAL_LINES: usize = 17;

/// Lines of cells and signs with nothing between them: a board, or a band of one.
pub(crate) struct Block<'a> {
    /// Never empty. It has blank lines only where they could be rows of empty cells.
    pub lines: Vec<Line<'a>>,
    pub census: Census,
    pub has_blank_zero: bool,
    pub dialect: Dialect,
    /// The nearest title or comment above it.
    pub title: Option<Line<'a>>,
    /// The game that one of those names.
    pub heading: Option<Kind>,
}

impl<'a> Block<'a> {
    /// Removes the next block from the text, along with the titles above it.
    pub(crate) fn take(rest: &mut Slice<'a>, stop: &Stop) -> Result<Option<Self>, Diagnostic> {
        let (mut title, mut heading) = (None, None);
        // The lines just above the first row, which may turn out to be rows too.
        let mut undecided: Vec<Line<'a>> = Vec::new();
        while let Some(line) = rest.take_line().map(Line::new) {
            stop.check()?;
            match line.role {
                Role::Row if is_underline(&line, *rest) && !undecided.iter().any(is_written) => {
                    title.get_or_insert(line);
                }
                Role::Row | Role::Signs => {
                    let mut block = Self::starting_with(line, undecided, title, heading);
                    block.extend(rest, stop)?;
                    return Ok(Some(block));
                }
                _ if undecided.len() == MAX_LINES && line.role == Role::RowOrComment => {
                    return Err(too_many_rows(line.slice));
                }
                Role::RowOrComment => undecided.push(line),
                Role::Rule if line.has_only_wildcards() && undecided.len() < MAX_LINES => {
                    undecided.push(line);
                }
                Role::Blank if has_empty_cells(&line) && undecided.len() < MAX_LINES => {
                    undecided.push(line);
                }
                Role::Blank => title = undecided.drain(..).rfind(is_written).or(title),
                _ => {
                    undecided.clear();
                    (title, heading) = (Some(line), line.heading().or(heading));
                }
            }
        }
        Ok(None)
    }

    /// Whether it comes from a spreadsheet in which empty cells were left empty.
    pub(crate) fn is_sparse(&self) -> bool {
        let has_blanks =
            self.has_blank_zero || self.census.count(&[Class::Dash, Class::Dot, Class::Wild]) > 0;
        self.dialect.has_fields() && !has_blanks && !self.census.has_signs()
    }

    /// The dialect without the columns that are empty from top to bottom.
    pub(crate) fn dialect_without_margins(&self) -> Dialect {
        self.dialect.within(self.dialect.used_columns(self.lines.iter().map(|line| line.slice)))
    }

    fn starting_with(
        first: Line<'a>,
        mut above: Vec<Line<'a>>,
        title: Option<Line<'a>>,
        heading: Option<Kind>,
    ) -> Self {
        let last_comment =
            above.iter().rposition(|line| is_written(line) && !comment_is_row(line, &first));
        let mut lines = above.split_off(last_comment.map_or(0, |at| at + 1));
        lines.reserve(USUAL_LINES);
        lines.push(first);
        let census = lines.iter().map(|line| line.census).sum();
        Self {
            has_blank_zero: first.has_blank_zero(),
            lines,
            census,
            dialect: Dialect::of(first.slice),
            title: above.pop().or(title),
            heading,
        }
    }

    fn extend(&mut self, rest: &mut Slice<'a>, stop: &Stop) -> Result<(), Diagnostic> {
        let mut model = self.lines[self.lines.len() - 1];
        // A sheet's sudoku goes on past empty lines, until it is as tall as it is wide.
        let square = if self.is_sparse() { self.dialect.cells(model.slice).count() } else { 0 };
        let mut ahead = *rest;
        while let Some(line) = ahead.take_line().map(Line::new) {
            stop.check()?;
            match line.role {
                Role::Row if !model.census.shows_maze() => model = line,
                Role::Row | Role::Signs => {}
                Role::RowOrComment if comment_is_row(&line, &model) => {}
                Role::Blank if has_empty_cells(&line) && self.is_sparse() => {}
                Role::Blank
                    if self.lines.len() < square
                        && self.is_sparse()
                        && !self.census.shows_maze() =>
                {
                    continue;
                }
                _ => break,
            }
            if self.lines.len() >= MAX_LINES {
                return Err(too_many_rows(line.slice));
            }
            self.census += line.census;
            self.has_blank_zero = self.has_blank_zero || line.has_blank_zero();
            self.lines.push(line);
            *rest = ahead;
        }
        if !self.is_sparse() {
            self.lines.retain(is_written);
        }
        Ok(())
    }
}

/// The title or comment that comes next in the text, unless a row comes first.
pub(crate) fn footer(rest: Slice<'_>) -> Option<Line<'_>> {
    let (line, below) = next_written(rest)?;
    let is_no_row = match line.role {
        Role::Row => is_underline(&line, below),
        Role::RowOrComment => !goes_on(below),
        role => role != Role::Signs,
    };
    is_no_row.then_some(line)
}

/// The next line that is not blank, and the text after it.
pub(crate) fn next_written(mut rest: Slice<'_>) -> Option<(Line<'_>, Slice<'_>)> {
    loop {
        // No stop is heeded here, so a long gap is passed by its characters, which is far quicker.
        let mark = rest.find(|c| !is_padding(c) && Class::of(c) != Class::Bar)?;
        let start = rest.before(mark).text.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        rest = rest.cut(start..rest.text.len());
        let line = Line::new(rest.take_line()?);
        if is_written(&line) {
            return Some((line, rest));
        }
    }
}

pub(crate) fn is_written(line: &Line<'_>) -> bool {
    line.role != Role::Blank
}

fn has_empty_cells(blank: &Line<'_>) -> bool {
    blank.slice.text.contains([',', ';', '\t', '|'])
}

/// An unbroken line of dashes with no row below it.
fn is_underline(line: &Line<'_>, below: Slice<'_>) -> bool {
    line.content().text.bytes().all(|b| b == b'-') && !goes_on(below)
}

/// Whether the first line of a text could be part of a drawing.
fn goes_on(text: Slice<'_>) -> bool {
    text.lines()
        .next()
        .is_some_and(|line| !matches!(Line::new(line).role, Role::Blank | Role::Prose))
}
