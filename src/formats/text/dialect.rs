//! Cutting a row into cells.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{Slice, is_padding, is_quote, is_space};

/// How a row is cut into cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialect {
    /// Each character is a cell, and padding is skipped.
    Characters,
    /// The same, in a program's list: brackets and `'` are skipped too.
    Bracketed,
    /// Each character is a cell, even a space.
    Columns,
    /// Every second character is a cell, as in `|1 .|g|`.
    Fenced,
    /// CSV. An empty field is a cell only within `columns`.
    Fields { delimiter: u8, columns: Range<usize> },
}

impl Dialect {
    pub(crate) const fn fields(delimiter: u8) -> Self {
        Self::Fields { delimiter, columns: 0..usize::MAX }
    }

    /// CSV if some delimiter cuts the row into single cells, and else characters.
    pub(crate) fn of(row: Slice<'_>) -> Self {
        // Fewer than five bars are the rules between boxes.
        let is_used = |&(delimiter, least): &(u8, usize)| {
            memchr::memchr_iter(delimiter, row.text.as_bytes()).nth(least - 1).is_some()
        };
        let used = [(b';', 1), (b'\t', 1), (b',', 1), (b'|', 5)].into_iter().filter(is_used);
        let has_cells = |dialect: &Self| {
            dialect.cells(row).all(is_one_cell) && dialect.cells(row).any(|it| !it.text.is_empty())
        };
        used.map(|it| Self::fields(it.0)).find(has_cells).unwrap_or(Self::Characters)
    }

    pub(crate) const fn has_fields(&self) -> bool {
        matches!(self, Self::Fields { .. })
    }

    /// The same dialect, where empty fields outside these columns are margins.
    pub(crate) fn within(&self, columns: Range<usize>) -> Self {
        let &Self::Fields { delimiter, .. } = self else { return self.clone() };
        Self::Fields { delimiter, columns }
    }

    /// From the first column in which one of the rows has something to the last.
    pub(crate) fn used_columns<'a>(&self, rows: impl Iterator<Item = Slice<'a>>) -> Range<usize> {
        let cells =
            rows.take_while(|_| self.has_fields()).flat_map(|row| self.cells(row).enumerate());
        let used = cells.filter(|(_, cell)| !cell.text.is_empty()).map(|(at, _)| at..at + 1);
        used.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
    }

    pub(crate) fn cells<'a>(&self, row: Slice<'a>) -> Box<dyn Iterator<Item = Slice<'a>> + 'a> {
        let cell = |(_, cell): (char, Slice<'a>)| cell.trim();
        match self.clone() {
            Self::Characters => Box::new(characters(row)),
            Self::Bracketed => Box::new(characters(row).filter(|it| !"[]{}()'".contains(it.text))),
            Self::Columns => Box::new(visible_chars(row).map(cell)),
            Self::Fenced => Box::new(visible_chars(row.trim()).skip(1).step_by(2).map(cell)),
            Self::Fields { delimiter, columns } => {
                let fields = fields(row, delimiter).into_iter().zip(0..);
                let cells =
                    fields.filter(move |(it, at)| !it.text.is_empty() || columns.contains(at));
                Box::new(cells.map(|(cell, _)| cell))
            }
        }
    }
}

/// A line's characters, without the selectors that ask for an emoji's coloured form.
pub(crate) fn visible_chars(line: Slice<'_>) -> impl Iterator<Item = (char, Slice<'_>)> {
    line.chars().filter(|&(c, _)| c != '\u{fe0f}')
}

/// A PDF sets three dashes as `—` and two as `–`, so each of those is several cells.
fn characters(row: Slice<'_>) -> impl Iterator<Item = Slice<'_>> {
    let (mut chars, mut cell, mut repeats) = (visible_chars(row), row, 0);
    // `flat_map` would say the same, but slows the reading of grids by a fifth.
    iter::from_fn(move || {
        if repeats == 0 {
            let (c, slice) = chars.find(|&(c, _)| !is_padding(c))?;
            (cell, repeats) = (slice, 1 + 2 * u8::from(c == '—') + u8::from(c == '–'));
        }
        repeats -= 1;
        Some(cell)
    })
}

/// The csv crate's core parser tells where each field ends, which errors need.
fn fields(row: Slice<'_>, delimiter: u8) -> Vec<Slice<'_>> {
    thread_local! {
        /// Building a parser takes far longer than reading a row.
        static PARSERS: RefCell<BTreeMap<u8, Reader>> = RefCell::default();
    }
    // The bars at the two ends of a Markdown table's row part no cells.
    let inner = row.trim().text.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let row = inner.filter(|_| delimiter == b'|').map_or(row, |inner| row.part(inner));
    PARSERS.with_borrow_mut(|parsers| {
        let build = || ReaderBuilder::new().delimiter(delimiter).build();
        let parser = parsers.entry(delimiter).or_insert_with(build);
        parser.reset();
        let (mut fields, mut start, mut end) = (Vec::new(), 0, 0);
        loop {
            let (result, read, _) = parser.read_field(&row.text.as_bytes()[end..], &mut [0; 16]);
            end += read;
            match result {
                ReadFieldResult::Field { record_end } => {
                    let field = row.cut(start..end - usize::from(!record_end));
                    fields.push(field.trim_by(|c| is_space(c) || is_quote(c)));
                    start = end;
                }
                ReadFieldResult::End => return fields,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        }
    })
}

/// A number below 100, also as a spreadsheet or numpy writes it: `5.0`, `5,0`, `5.` or `5.000e+00`.
pub(crate) fn whole_number(text: &str) -> Option<u8> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    if !matches!(whole.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']) {
        return None;
    } else if fraction.is_empty() {
        return whole.parse().ok().filter(|_| !text.ends_with(','));
    }
    let number: f64 = format!("{whole}.{fraction}").parse().ok()?;
    (number.fract() == 0.0 && number < 100.0).then_some(number as u8)
}

/// Whether it is at most one character, or a number, or a word for a missing one.
pub(crate) fn is_one_cell(Slice { text, .. }: Slice<'_>) -> bool {
    text.chars().nth(1).is_none()
        || whole_number(text).is_some()
        || text == "-1"
        || is_missing(text)
}

/// Whether it is a program's word for a missing number.
pub(crate) fn is_missing(text: &str) -> bool {
    ["nan", "none", "null", "nil"].iter().any(|word| text.eq_ignore_ascii_case(word))
}
