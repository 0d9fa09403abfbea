//! The few lines that a report shows, made fit for ariadne: cleaned, cut short, and measured in
//! characters. It never sees a whole file, so a report costs little however large that is.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::printing::{printable, printable_char};
use crate::diagnostic::{Label, Source};

/// Labels at most this many lines apart share an excerpt.
const NEAR_LINES: usize = 40;
const MAX_LINE_BYTES: usize = 160;
/// Separates the true `file:line:column` from the excerpt's, which ariadne appends. No printable text
/// holds this character.
pub(crate) const END_OF_PLACE: char = '\u{2028}';

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ExcerptId {
    /// The file, line and column.
    place: String,
    index: usize,
}

impl fmt::Display for ExcerptId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{END_OF_PLACE}", self.place)
    }
}

pub(crate) struct Excerpt {
    pub id: ExcerptId,
    pub text: String,
    /// From the top down, and on each line from the right, which keeps the arrows from crossing.
    pub marks: Vec<ExcerptLabel>,
    /// The first label's place, which heads the excerpt.
    pub heading: Range<usize>,
    pub line_numbers: Vec<LineNumber>,
}

/// A line's number in the excerpt, and in its file.
pub(crate) struct LineNumber {
    pub drawn: usize,
    pub real: usize,
}

pub(crate) struct ExcerptLabel {
    pub chars: Range<usize>,
    pub text: String,
    pub is_primary: bool,
}

/// A label, clipped to the line that it starts on.
struct LineLabel<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    is_primary: bool,
    line_index: usize,
    line: &'a str,
    /// Within the line.
    bytes: Range<usize>,
}

impl<'a> LineLabel<'a> {
    fn of(label: &'a Label, is_primary: bool) -> Option<Self> {
        let source = label.source.as_ref()?;
        let text = &source.text;
        let (line_index, Range { start: line_start, end: line_end }) =
            source.line_at(label.span.start());
        let start = text.floor_char_boundary(label.span.start()).min(line_end);
        let end = text.ceil_char_boundary(label.span.end()).clamp(start, line_end);
        let (line, bytes) = (&text[line_start..line_end], start - line_start..end - line_start);
        Some(Self { source, text: &label.text, is_primary, line_index, line, bytes })
    }

    fn column(&self) -> usize {
        self.line[..self.bytes.start].chars().count() + 1
    }

    /// The part of the line to show.
    fn window(&self) -> Range<usize> {
        let is_early = self.line.len() <= MAX_LINE_BYTES || self.bytes.start < MAX_LINE_BYTES / 2;
        let start = if is_early {
            0
        } else {
            self.line.floor_char_boundary(self.bytes.start - MAX_LINE_BYTES / 4)
        };
        let width =
            if self.line.len() <= MAX_LINE_BYTES { MAX_LINE_BYTES } else { MAX_LINE_BYTES * 2 / 3 };
        start..self.line.ceil_char_boundary(start + width)
    }

    fn goes_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.source, other.source)
            && self.line_index.abs_diff(other.line_index) <= NEAR_LINES
            && (self.line_index != other.line_index || self.window() == other.window())
    }
}

/// Where a label starts, counted from 1.
pub(crate) fn line_and_column(label: &Label) -> Option<(usize, usize)> {
    LineLabel::of(label, true).map(|label| (label.line_index + 1, label.column()))
}

impl Excerpt {
    /// One for each group of labels, in their order, so that the first names the error's own place.
    pub(crate) fn all(labels: &[Label]) -> Vec<Self> {
        let mut groups: Vec<Vec<LineLabel<'_>>> = Vec::new();
        for label in
            labels.iter().enumerate().filter_map(|(index, label)| LineLabel::of(label, index == 0))
        {
            let is_next = |last: &LineLabel<'_>| {
                last.goes_with(&label) && last.line_index <= label.line_index
            };
            match groups.last_mut() {
                Some(group) if group.last().is_some_and(is_next) => group.push(label),
                _ => groups.push(vec![label]),
            }
        }
        groups.iter().enumerate().map(|(index, labels)| Self::of(index, labels)).collect()
    }

    fn of(index: usize, labels: &[LineLabel<'_>]) -> Self {
        let (first, name) = (&labels[0], printable(&labels[0].source.name).replace('\n', "␊"));
        let place = format!("{name}:{}:{}", first.line_index + 1, first.column());
        let (text, marks, heading, line_numbers) = Default::default();
        let mut excerpt =
            Self { id: ExcerptId { place, index }, text, marks, heading, line_numbers };
        let (left_out, mut line_index) = (first.line_index, first.line_index);
        for on_one_line in labels.chunk_by(|a, b| a.line_index == b.line_index) {
            let real = on_one_line[0].line_index;
            excerpt.text += &"\n".repeat(real - std::mem::replace(&mut line_index, real));
            excerpt.add_line(on_one_line, real + 1 - left_out);
        }
        excerpt
    }

    /// Adds the line that these labels share, which ariadne will take for line `number`.
    fn add_line(&mut self, labels: &[LineLabel<'_>], number: usize) {
        let (first, window) = (&labels[0], labels[0].window());
        let line_start = self.text.chars().count();
        let cut = if window.start > 0 { "…" } else { "" };
        let at = |byte: usize| {
            let before = &first.line[window.start..byte.clamp(window.start, window.end)];
            line_start + cut.chars().count() + before.chars().count()
        };
        let chars = |label: &LineLabel<'_>| {
            at(label.bytes.start)..at(label.bytes.end).max(at(label.bytes.start) + 1)
        };
        if self.marks.is_empty() {
            self.heading = chars(first);
        }
        self.line_numbers.push(LineNumber { drawn: number, real: first.line_index + 1 });

        let mut marks: Vec<ExcerptLabel> = labels
            .iter()
            .map(|label| ExcerptLabel {
                chars: chars(label),
                text: label.text.replace('\n', "␊"),
                is_primary: label.is_primary,
            })
            .collect();
        marks.sort_by_key(|mark| std::cmp::Reverse(mark.chars.start + mark.chars.end));
        self.marks.extend(marks);
        self.text += cut;
        self.text.extend(first.line[window.clone()].chars().map(printable_char));
        // The space gives a label at the end of the line something to point at.
        self.text += if window.end < first.line.len() { "…" } else { " " };
    }
}
