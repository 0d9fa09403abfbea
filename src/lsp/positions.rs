//! Converts between byte offsets and the protocol's lines and characters.

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{Position, Range};

use crate::diagnostic::Span;

pub(super) struct Lines<'a> {
    text: &'a str,
    /// What the client counts as one character; `None` is a byte.
    encoding: Option<WideEncoding>,
    index: LineIndex,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, encoding: Option<WideEncoding>) -> Self {
        // The protocol ends a line at a lone CR too, and `LineIndex` only at LF.
        let index = LineIndex::new(&text.replace("\r\n", " \n").replace('\r', "\n"));
        Self { text, encoding, index }
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let at = self.index.line_col(TextSize::new(self.text.floor_char_boundary(offset) as u32));
        let wide = self.encoding.and_then(|encoding| self.index.to_wide(encoding, at));
        Position::new(at.line, wide.map_or(at.col, |wide| wide.col))
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    /// A position past its line's end is at that end.
    pub(super) fn offset(&self, Position { line, character: col }: Position) -> usize {
        let Some(bytes) = self.index.line(line) else { return self.text.len() };
        let at = self.encoding.and_then(|it| self.index.to_utf8(it, WideLineCol { line, col }));
        let line = self.text[bytes].trim_end_matches(['\r', '\n']);
        usize::from(bytes.start()) + line.floor_char_boundary(at.map_or(col, |at| at.col) as usize)
    }

    pub(super) fn span(&self, range: Range) -> Span {
        Span::new(self.offset(range.start), self.offset(range.end))
    }
}
