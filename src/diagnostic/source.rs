//! Source texts, and spans of bytes in them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The text of a script or a puzzle file, and the name that reports give it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Found when they are first asked for.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), line_starts: OnceLock::new() })
    }

    /// The line that holds a byte: its index, and its bytes without the line end.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let text = &self.text;
        let starts = self.line_starts.get_or_init(|| {
            let ends = text.match_indices(['\r', '\n']).map(|(at, _)| at);
            let ends = ends.filter(|&at| !text[at..].starts_with("\r\n"));
            [0].into_iter().chain(ends.map(|at| at as u32 + 1)).collect()
        });
        let index = starts.partition_point(|&start| start as usize <= offset) - 1;
        let (start, end) = (
            starts[index] as usize,
            starts.get(index + 1).map_or(text.len(), |&next| next as usize),
        );
        (index, start..start + text[start..end].trim_end_matches(['\r', '\n']).len())
    }
}

/// A stretch of a text, in bytes. The limits on files keep every offset within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// A parser's empty match can end before it starts; that becomes an empty span.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start.min(end) as u32, end: end as u32 }
    }

    pub const fn start(self) -> usize {
        self.start as usize
    }

    pub const fn end(self) -> usize {
        self.end as usize
    }

    pub const fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}
