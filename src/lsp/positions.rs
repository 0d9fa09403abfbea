//! From byte offsets to the protocol's lines and characters, and back.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Span;

/// What a client counts as one character.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(super) enum Encoding {
    #[serde(rename = "utf-8")]
    Utf8,
    #[default]
    #[serde(rename = "utf-16")]
    Utf16,
    #[serde(rename = "utf-32")]
    Utf32,
}

impl Encoding {
    pub(super) const fn units(self, c: char) -> usize {
        match self {
            Self::Utf8 => c.len_utf8(),
            Self::Utf16 => c.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(super) struct Position {
    pub(super) line: usize,
    pub(super) character: usize,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Range {
    pub(super) start: Position,
    pub(super) end: Position,
}

pub(super) struct LineIndex<'a> {
    text: &'a str,
    encoding: Encoding,
    line_starts: Vec<usize>,
    /// The end of each character past ASCII, with how many more bytes than units come before that.
    surplus: Vec<(usize, usize)>,
}

impl<'a> LineIndex<'a> {
    pub(super) fn new(text: &'a str, encoding: Encoding) -> Self {
        let (mut line_starts, mut surplus, mut total) = (vec![0], Vec::new(), 0);
        for (offset, c) in text.char_indices() {
            let end = offset + c.len_utf8();
            if c == '\n' || (c == '\r' && !text[end..].starts_with('\n')) {
                line_starts.push(end);
            } else if !c.is_ascii() {
                total += c.len_utf8() - encoding.units(c);
                surplus.push((end, total));
            }
        }
        Self { text, encoding, line_starts, surplus }
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let character = self.units_before(offset) - self.units_before(self.line_starts[line]);
        Position { line, character }
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    /// A position past its line's end is at that end, and one inside a character is before it.
    pub(super) fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(&start) = self.line_starts.get(line) else { return self.text.len() };
        let mut units = 0;
        let is_reached = |c| {
            units += self.encoding.units(c);
            units > character || matches!(c, '\r' | '\n')
        };
        self.text[start..].find(is_reached).map_or(self.text.len(), |length| start + length)
    }

    pub(super) fn span(&self, range: Range) -> Span {
        Span::new(self.offset(range.start), self.offset(range.end))
    }

    fn units_before(&self, offset: usize) -> usize {
        let earlier = &self.surplus[..self.surplus.partition_point(|&(end, _)| end <= offset)];
        offset - earlier.last().map_or(0, |&(_, total)| total)
    }
}
