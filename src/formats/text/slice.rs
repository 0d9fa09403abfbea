//! Parts of a text that know their place in the file, so that any error can point at them.

use std::iter;
use std::ops::Range;

use super::{is_padding, is_space};
use crate::diagnostic::Span;
use crate::meter::Stop;

/// A part of a file's text, and where in the file it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice<'a> {
    pub text: &'a str,
    start: usize,
}

impl<'a> Slice<'a> {
    pub const fn whole(text: &'a str) -> Self {
        Self::at(0, text)
    }

    pub const fn at(start: usize, text: &'a str) -> Self {
        Self { text, start }
    }

    pub fn span(self) -> Span {
        Span::new(self.start, self.end())
    }

    pub fn cut(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range] }
    }

    /// Places `inner`, which must be borrowed from this text.
    pub fn part(self, inner: &'a str) -> Self {
        Self::at(self.start + (inner.as_ptr().addr() - self.text.as_ptr().addr()), inner)
    }

    /// What comes before one of its parts.
    pub fn before(self, part: Self) -> Self {
        self.cut(0..part.start - self.start)
    }

    /// What comes before one of its parts, and that part.
    pub fn through(self, part: Self) -> Self {
        self.cut(0..part.end() - self.start)
    }

    /// One of its parts, and all that follows.
    pub fn from(self, part: Self) -> Self {
        self.cut(part.start - self.start..self.text.len())
    }

    /// What follows one of its parts.
    pub fn after(self, part: Self) -> Self {
        self.cut(part.end() - self.start..self.text.len())
    }

    /// The lines below the one that a part ends in.
    pub fn below(self, part: Self) -> Self {
        let mut rest = self.after(part);
        rest.take_line();
        rest
    }

    pub fn is_one_char(self) -> bool {
        !self.text.is_empty() && self.text.chars().nth(1).is_none()
    }

    /// Whether it has only white space, or a spreadsheet's empty cells.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(is_padding)
    }

    pub fn trim(self) -> Self {
        self.trim_by(is_space)
    }

    pub fn trim_by(self, is_trimmed: impl Fn(char) -> bool) -> Self {
        self.part(self.text.trim_start_matches(&is_trimmed).trim_end_matches(&is_trimmed))
    }

    /// The first character that is wanted.
    pub fn find(self, is_wanted: impl Fn(char) -> bool) -> Option<Self> {
        self.chars().find(|&(c, _)| is_wanted(c)).map(|(_, slice)| slice)
    }

    pub fn chars(self) -> impl Iterator<Item = (char, Self)> {
        self.text.char_indices().map(move |(at, c)| (c, self.cut(at..at + c.len_utf8())))
    }

    /// The runs of characters between gaps.
    pub fn words(self, is_gap: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        let mut chars = self.text.char_indices();
        iter::from_fn(move || {
            let (start, _) = chars.find(|&(_, c)| !is_gap(c))?;
            let end = chars.find(|&(_, c)| is_gap(c)).map_or(self.text.len(), |(end, _)| end);
            Some(self.cut(start..end))
        })
    }

    pub fn lines(mut self) -> impl Iterator<Item = Self> {
        iter::from_fn(move || self.take_line())
    }

    /// The lines, up to the moment when the run is stopped.
    pub fn lines_until(self, stop: &Stop) -> impl Iterator<Item = Self> {
        self.lines().take_while(|_| !stop.is_requested())
    }

    /// The lines of a text that ends where a line starts, from the last to the first.
    pub fn lines_upward(mut self) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let endings = ["\r\r\n", "\r\n", "\n", "\r"];
            let text = endings.iter().find_map(|ending| self.text.strip_suffix(ending))?;
            let start = text.rfind(['\n', '\r']).map_or(0, |at| at + 1);
            let line = self.cut(start..text.len());
            self = self.cut(0..start);
            Some(line)
        })
    }

    /// Removes the first line and its ending: LF, CR, CRLF, or the CRCRLF of a file converted twice.
    pub fn take_line(&mut self) -> Option<Self> {
        let bytes = Some(self.text.as_bytes()).filter(|bytes| !bytes.is_empty())?;
        let end = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
        let ending = match bytes[end..] {
            [] => 0,
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let line = self.cut(0..end);
        *self = self.cut(end + ending..bytes.len());
        Some(line)
    }

    /// The whole lines within a range.
    pub fn lines_within(self, range: Range<usize>) -> Self {
        let mut inner = self.cut(range.clone());
        if range.start > 0 {
            inner.take_line();
        }
        if range.end == self.text.len() {
            return inner;
        }
        inner.cut(0..inner.text.rfind(['\n', '\r']).map_or(0, |at| at + 1))
    }

    const fn end(self) -> usize {
        self.start + self.text.len()
    }
}

impl From<Slice<'_>> for Span {
    fn from(slice: Slice<'_>) -> Self {
        slice.span()
    }
}
