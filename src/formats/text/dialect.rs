use std::iter;
use std::ops::Range;

use super::{Class, Slice, is_padding, is_quote, is_space, whole_decimal};

/// How rows are parted into cells.
#[derive(Clone, Debug)]
pub(crate) enum Dialect {
    /// Each character is a cell, and padding is skipped.
    Characters,
    /// As a spreadsheet saves them. An empty field is a cell only within `columns`.
    Fields { delimiter: u8, columns: Range<usize> },
}

impl Dialect {
    /// Fields parted by commas, every one of them a cell.
    pub(crate) const COMMAS: Self = Self::Fields { delimiter: b',', columns: 0..usize::MAX };

    /// The dialect that one row shows, with every field a cell.
    pub(crate) fn of(row: Slice<'_>) -> Self {
        let is_one_cell = |field: Slice<'_>| match field.text.as_bytes() {
            [] | [_] | [b'0'..=b'9' | b'-', b'0'..=b'9'] | [b'n' | b'N', b'a', b'n' | b'N'] => true,
            _ => field.is_one_char() || whole_decimal(field.text).is_some(),
        };
        if !row.text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'|')) {
            return Self::Characters;
        }
        // A few bars are the rules between boxes, rather than between cells.
        [(b',', 1), (b';', 1), (b'\t', 1), (b'|', 5)]
            .into_iter()
            .filter(|&(delimiter, least)| {
                row.text.bytes().filter(|&b| b == delimiter).count() >= least
            })
            .map(|(delimiter, _)| Self::Fields { delimiter, columns: 0..usize::MAX })
            .find(|dialect| dialect.cells(row).all(is_one_cell))
            .unwrap_or(Self::Characters)
    }

    pub(crate) const fn has_fields(&self) -> bool {
        matches!(self, Self::Fields { .. })
    }

    /// The same dialect, where empty fields outside these columns are margins.
    pub(crate) const fn within(&self, columns: Range<usize>) -> Self {
        match *self {
            Self::Characters => Self::Characters,
            Self::Fields { delimiter, .. } => Self::Fields { delimiter, columns },
        }
    }

    /// From the first column in which one of the rows has something to the last.
    pub(crate) fn used_columns<'a>(&self, rows: impl Iterator<Item = Slice<'a>>) -> Range<usize> {
        let &Self::Fields { delimiter, .. } = self else { return 0..0 };
        let count = |part: Slice<'_>| part.text.bytes().filter(|&b| b == delimiter).count();
        rows.map(|row| unframed(row, delimiter))
            .map(|row| (row, row.trim_by(|c| is_padding(c) || c == delimiter.into())))
            .filter(|(_, used)| !used.text.is_empty())
            .map(|(row, used)| count(row.before(used))..count(row.before(used)) + count(used) + 1)
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
            .unwrap_or(0..0)
    }

    pub(crate) fn cells<'a>(&self, row: Slice<'a>) -> Box<dyn Iterator<Item = Slice<'a>> + 'a> {
        match self.clone() {
            Self::Characters => Box::new(characters(row)),
            Self::Fields { delimiter, columns } => Box::new(
                fields(unframed(row, delimiter), delimiter)
                    .enumerate()
                    .filter(move |(at, field)| !field.text.is_empty() || columns.contains(at))
                    .map(|(_, field)| field),
            ),
        }
    }
}

/// A PDF sets three dashes as `—` and two as `–`, so each of those is several cells.
fn characters(row: Slice<'_>) -> impl Iterator<Item = Slice<'_>> {
    let (mut chars, mut cell, mut repeats) = (row.chars(), row, 0);
    iter::from_fn(move || {
        if repeats > 0 {
            repeats -= 1;
        } else {
            let (c, slice) = chars.find(|&(c, _)| !is_padding(c))?;
            (cell, repeats) = (slice, 2 * u8::from(c == '—') + u8::from(c == '–'));
        }
        Some(cell)
    })
}

fn fields(row: Slice<'_>, delimiter: u8) -> impl Iterator<Item = Slice<'_>> {
    let mut start = 0;
    row.text.as_bytes().split(move |&b| b == delimiter).map(move |bytes| {
        let field = row.cut(start..start + bytes.len());
        start += bytes.len() + 1;
        match *bytes {
            [byte] if !is_padding(byte.into()) => field,
            _ => field.trim_by(|c| is_space(c) || is_quote(c)),
        }
    })
}

/// The bars at the two ends of a table's row part no cells.
fn unframed(row: Slice<'_>, delimiter: u8) -> Slice<'_> {
    let inner = row.trim().text.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    inner.filter(|_| Class::of(delimiter.into()) == Class::Bar).map_or(row, |inner| row.part(inner))
}
