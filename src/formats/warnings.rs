//! The warnings of one text, up to a limit.

use std::sync::Arc;

use super::text::{Slice, is_typographic};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::rules::Board;

/// For one file.
pub(crate) const MAX_WARNINGS: usize = 20;

pub(crate) struct Warnings<'a> {
    source: &'a Arc<Source>,
    pub list: Vec<Diagnostic>,
}

impl<'a> Warnings<'a> {
    pub(crate) const fn new(source: &'a Arc<Source>) -> Self {
        Self { source, list: Vec::new() }
    }

    pub(crate) fn add(&mut self, warning: Diagnostic) {
        if self.list.len() < MAX_WARNINGS {
            self.list.push(warning.in_source(self.source));
        }
    }

    /// Warns once of each kind of text that was skipped. `save` relies on this, so no limit holds.
    pub(crate) fn note_unread(&mut self, place: Span, what: &str, help: &str) {
        let warning = Diagnostic::at(Code::ScratchText, place, format!("{what} was left unread"));
        if self.list.iter().all(|earlier| earlier.message != warning.message) {
            self.list.push(warning.help(help).in_source(self.source));
        }
    }

    /// Warns if a part of a puzzle has a PDF's quotes or dashes in it.
    pub(crate) fn note_typography(&mut self, part: Slice<'_>) {
        if !part.text.is_ascii()
            && let Some(mark) = part.find(is_typographic)
        {
            self.note_repair(mark);
        }
    }

    /// Warns, once for the whole text, that a pasted character was read as what it once was.
    pub(crate) fn note_repair(&mut self, mark: Slice<'_>) {
        if self.list.iter().all(|warning| warning.code != Code::PastedText) {
            let message =
                "this looks pasted from a PDF; its quotes, dashes and spaces were repaired";
            let help = "compare the board with the original, then `save` a clean copy";
            self.add(Diagnostic::at(Code::PastedText, mark, message).help(help));
        }
    }

    /// Warns once of a grid whose values already break a rule.
    pub(crate) fn check_givens(&mut self, board: &Board, place: Span) {
        let is_told =
            |it: &Diagnostic| it.code == Code::ClashingGivens && it.labels[0].span == place;
        if let Board::Sudoku(sudoku) = board
            && self.list.len() < MAX_WARNINGS
            && sudoku.has_conflicts()
            && !self.list.iter().any(is_told)
            && let Some(&(a, b)) = sudoku.conflicts().first()
        {
            let clue = sudoku.clue_conflicts().into_iter().find(|&(_, pair)| pair == (a, b));
            let rule = clue.map_or("a rule".to_owned(), |(at, _)| sudoku.clues()[at].name());
            let message = match a == b {
                true => format!("the value in {a} already breaks {rule}"),
                false => format!("the values in {a} and {b} already break {rule}"),
            };
            let warning = Diagnostic::new(Code::ClashingGivens, message);
            self.add(
                warning
                    .label(place, "this grid has no solution")
                    .help("compare it with the original"),
            );
        }
    }
}
