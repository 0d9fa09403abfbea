use super::block::{Block, next_written};
use super::sheet;
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::Row;
use crate::formats::text::{Class, Dialect, Line, Role, Slice, is_padding};

/// The lines that draw one sudoku, without its box rules.
#[derive(Default)]
pub(crate) struct Sketch<'a> {
    pub rows: Vec<Row<'a>>,
    /// Each line of `^` and `v`, and how many rows stand above it.
    pub sign_lines: Vec<(usize, Slice<'a>)>,
    /// How many columns of text each cell takes, if empty cells are spaces.
    pub pitch: Option<usize>,
}

impl<'a> Sketch<'a> {
    /// Adds rows to the block until they make a square, across the gaps that signs and boxes leave.
    pub(crate) fn take(block: &Block<'a>, rest: &mut Slice<'a>) -> Result<Self, Diagnostic> {
        if block.is_sparse() {
            return Ok(Self { rows: sheet::rows(block)?, ..Self::default() });
        }
        let style = Style::of(block)?;
        let (rows, sign_lines) = (Vec::with_capacity(style.size), Vec::with_capacity(style.size));
        let mut sketch = Self { rows, sign_lines, pitch: None };
        for line in block.lines.iter().filter(|line| !style.is_rule(line)) {
            sketch.push(line, &style)?;
        }
        // A row that touches the last one belongs to this grid, even as one too many.
        let mut touches = false;
        while let Some((line, after)) = next_written(*rest) {
            touches &= rest.lines().next() == Some(line.slice);
            match line.role {
                _ if sketch.rows.len() > style.size => break,
                Role::Signs => sketch.push(&line, &style)?,
                _ if sketch.rows.len() == style.size && !touches => break,
                _ if style.is_rule(&line) => {}
                Role::Row | Role::Rule => sketch.push(&line, &style)?,
                _ => break,
            }
            touches = !style.is_rule(&line);
            *rest = after;
        }
        Ok(sketch)
    }

    fn push(&mut self, line: &Line<'a>, style: &Style) -> Result<(), Diagnostic> {
        let above = self.rows.len();
        if line.role != Role::Signs {
            self.rows.push(row(line, &style.dialect)?);
        } else if self.sign_lines.last().is_some_and(|&(earlier, _)| earlier == above) {
            return Err(adrift(line.content()));
        } else {
            self.sign_lines.push((above, line.slice));
        }
        Ok(())
    }
}

pub(super) fn adrift(sign: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::BadSigns, "this sign stands between no two cells")
        .label(sign, "which cells does it compare?")
        .help(
            "one `<` or `>` goes between two cells of a row, and a `^` or `v` right under its cell",
        )
}

/// How a grid writes its rows, as its first unmistakable one shows.
struct Style {
    dialect: Dialect,
    size: usize,
    spacing: Spacing,
    dashes_are_cells: bool,
    wildcards_are_cells: bool,
}

impl Style {
    fn of(block: &Block<'_>) -> Result<Self, Diagnostic> {
        let dialect = if block.census.has_signs() {
            Dialect::Characters
        } else {
            block.dialect_without_margins()
        };
        let model =
            block.lines.iter().find(|line| line.role == Role::Row && !line.has_only_dashes());
        let model = model.unwrap_or(&block.lines[0]);
        let has_other_blanks =
            block.census.count(&[Class::Dot, Class::Wild]) > 0 || block.has_blank_zero;
        Ok(Self {
            size: row(model, &dialect)?.cells.len(),
            dialect,
            spacing: Spacing::of(model),
            dashes_are_cells: model.census.has(Class::Dash) || !has_other_blanks,
            wildcards_are_cells: block.census.has(Class::Wild),
        })
    }

    /// A line of dashes is a row of empty cells if it is written like the other rows.
    fn is_rule(&self, line: &Line<'_>) -> bool {
        let is_like_a_row = || {
            self.dashes_are_cells
                && Spacing::of(line) == self.spacing
                && line.width() <= self.size + 1
        };
        match line.role {
            Role::Rule if line.has_only_wildcards() => {
                !(self.wildcards_are_cells
                    && Spacing::of(line) == self.spacing
                    && line.width() == self.size)
            }
            Role::Rule => {
                !(is_like_a_row() && line.census.has(Class::Dash) && line.width() == self.size)
            }
            _ => line.has_only_dashes() && !is_like_a_row(),
        }
    }
}

#[derive(PartialEq)]
struct Spacing {
    has_gaps: bool,
    has_bars: bool,
}

impl Spacing {
    fn of(line: &Line<'_>) -> Self {
        let has_gaps = line.content().text.contains(is_gap_between_cells);
        Self { has_gaps, has_bars: line.census.has(Class::Bar) }
    }
}

fn is_gap_between_cells(c: char) -> bool {
    is_padding(c) || Class::of(c) == Class::SignAcross
}

fn row<'a>(line: &Line<'a>, dialect: &Dialect) -> Result<Row<'a>, Diagnostic> {
    /// The most boxes that a row can be cut into.
    const MOST_BOXES: usize = 5;
    let is_gap = |c| {
        matches!(Class::of(c), Class::Space | Class::Separator | Class::SignAcross | Class::Bar)
    };
    // `12 - 3` has three cells, but `12 34` and `003 020 600` are cut into boxes.
    let is_cell = |word: Slice<'_>| {
        word.is_one_char() || word.text.len() == 2 && word.text.parse::<u8>().is_ok()
    };
    let has_a_cell_a_word = |words: &[Slice<'_>]| {
        // The census of a row of decimals counts none of their points.
        words.len() > MOST_BOXES
            || words.iter().any(|word| word.is_one_char()) && words.iter().copied().all(is_cell)
            || !line.census.has(Class::Dot) && line.slice.text.contains('.')
    };
    if !dialect.has_fields()
        && let words = Row::new(line.slice, line.slice.words(is_gap))?
        && has_a_cell_a_word(&words.cells)
    {
        Ok(words)
    } else {
        Row::new(
            line.slice,
            dialect.cells(line.slice).filter(|cell| !cell.text.starts_with(is_gap)),
        )
    }
}
