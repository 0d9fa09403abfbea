//! A long list of puzzles, one a line, read a part at a time so that memory does not grow with it.
//!
//! Each part ends with a puzzle's line, and the next starts with that line again. So whatever
//! stands above or below a puzzle is read together with it.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::decode::{count_lines, decode_part};
use super::detect::detect;
use super::text::Slice;
use super::warnings::MAX_WARNINGS;
use super::{Format, Hint, ReadOptions, Reading, line, read, unequal};
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::meter::Stop;

/// No part is shorter, so a file of this size is refused before any of it is answered.
const FIRST_PART: usize = 1 << 20;
/// How many bytes from a part's end its last puzzle is looked for.
const REACH: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct Stream {
    name: String,
    hint: Hint,
    stop: Arc<Stop>,
    /// What has come and is not yet read.
    bytes: Vec<u8>,
    /// The format of the list, once a part has been taken.
    format: Option<Format>,
    is_no_list: bool,
    lines_before: usize,
    warnings_given: usize,
}

/// What is left when the last bytes have come.
pub(crate) enum Rest {
    /// The text was short, or no list.
    Whole(Vec<u8>),
    LastPart(Result<Reading>),
}

impl Stream {
    pub(crate) fn new(name: String, hint: Hint, stop: Arc<Stop>) -> Self {
        Self { name, hint, stop, ..Self::default() }
    }

    /// How many bytes wait to be read.
    pub(crate) fn pending(&self) -> usize {
        self.bytes.len()
    }

    /// Takes more bytes, and reads the puzzles that are now known to be whole, if any.
    pub(crate) fn push(&mut self, more: &[u8]) -> Option<Result<Reading>> {
        self.bytes.extend_from_slice(more);
        let format = self.format.or_else(|| self.detect())?;
        let (start, end) = last_puzzle(&self.bytes, format)?;
        self.format = Some(format);
        let mut reading = self.read(self.bytes[..end].to_vec(), end - start);
        reading.iter_mut().for_each(|reading| drop(reading.boards.pop()));
        self.lines_before += count_lines(&self.bytes[..start]);
        self.bytes.drain(..start);
        Some(reading)
    }

    pub(crate) fn finish(mut self) -> Rest {
        let bytes = std::mem::take(&mut self.bytes);
        if self.format.is_none() { Rest::Whole(bytes) } else { Rest::LastPart(self.read(bytes, 0)) }
    }

    fn detect(&mut self) -> Option<Format> {
        if self.is_no_list || self.bytes.len() < FIRST_PART {
            return None;
        }
        let sample = &self.bytes[..FIRST_PART / 16];
        let text = String::from_utf8_lossy(&sample[..=memchr::memrchr2(b'\n', b'\r', sample)?]);
        let detected = || detect(Slice::whole(&text), self.hint.kind, &self.stop).ok();
        let format = self.hint.format.or_else(detected);
        // UTF-16 has zeros, and can't be cut between any two bytes.
        self.is_no_list =
            !matches!(format, Some(Format::Line | Format::Unequal)) || text.contains('\0');
        format.filter(|_| !self.is_no_list)
    }

    /// Reads a part, whose last `repeated` bytes will be read again.
    fn read(&mut self, part: Vec<u8>, repeated: usize) -> Result<Reading> {
        let source = Source::new(&self.name, decode_part(&part, self.lines_before)?);
        let hint = Hint { format: self.format, ..self.hint };
        let options = ReadOptions { hint, stop: &self.stop, ..ReadOptions::default() };
        let mut reading = read(&source, options).map_err(|error| self.placed(error, &source))?;
        let is_repeated = |warning: &Diagnostic| {
            warning.labels.iter().any(|label| label.span.start() + repeated >= source.text.len())
        };
        let warnings = reading.warnings.into_iter().filter(|warning| !is_repeated(warning));
        let warnings = warnings.take(MAX_WARNINGS - self.warnings_given);
        reading.warnings = warnings.map(|it| self.placed(it, &source)).collect();
        self.warnings_given += reading.warnings.len();
        Ok(reading)
    }

    /// Puts empty lines before a part, so that a report numbers its lines as the file does.
    fn placed(&self, mut diagnostic: Diagnostic, part: &Arc<Source>) -> Diagnostic {
        let shift = self.lines_before;
        let source = Source::new(&self.name, "\n".repeat(shift) + &part.text);
        for label in &mut diagnostic.labels {
            label.span = Span::new(label.span.start() + shift, label.span.end() + shift);
            label.source = Some(Arc::clone(&source));
        }
        diagnostic
    }
}

/// Where the last whole line that holds a puzzle starts and ends, unless it is the first line.
fn last_puzzle(bytes: &[u8], format: Format) -> Option<(usize, usize)> {
    let holds_a_puzzle =
        if format == Format::Line { line::holds_a_puzzle } else { unequal::starts };
    let tail = bytes.len().saturating_sub(REACH);
    let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes[tail..]).rev().map(|at| tail + at);
    let mut lines = ends.clone().skip(1).map(|before| before + 1).zip(ends);
    lines.find(|&(start, end)| {
        str::from_utf8(&bytes[start..end]).is_ok_and(|line| holds_a_puzzle(Slice::whole(line)))
    })
}
