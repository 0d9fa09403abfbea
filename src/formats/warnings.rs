use std::sync::Arc;

use super::text::{Slice, is_typographic};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::rules::Sudoku;

/// For one file.
pub(crate) const MAX_WARNINGS: usize = 20;

/// The first warnings about one text.
#[derive(Clone)]
pub(crate) struct Warnings<'a> {
    source: &'a Arc<Source>,
    list: Vec<Diagnostic>,
}

impl<'a> Warnings<'a> {
    pub(crate) const fn new(source: &'a Arc<Source>) -> Self {
        Self { source, list: Vec::new() }
    }

    pub(crate) fn into_list(self) -> Vec<Diagnostic> {
        self.list
    }

    pub(crate) fn add(&mut self, warning: Diagnostic) {
        if self.list.len() < MAX_WARNINGS {
            self.list.push(warning.in_source(self.source));
        }
    }

    /// Adds it, unless the same has been said of another place.
    pub(crate) fn add_once(&mut self, warning: Diagnostic) {
        if self.list.iter().all(|earlier| earlier.message != warning.message) {
            self.add(warning);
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
            self.add(
                Diagnostic::new(Code::PastedText, message)
                    .label(mark, "here, for one")
                    .help("compare the board with the original, then `save` a clean copy"),
            );
        }
    }

    pub(crate) fn check_givens(&mut self, sudoku: &Sudoku, place: Span) {
        if self.list.len() < MAX_WARNINGS
            && sudoku.has_conflicts()
            && let Some((a, b)) = sudoku.conflicts().first()
        {
            let message = format!("the values in {a} and {b} already break a rule");
            self.add(
                Diagnostic::new(Code::ClashingGivens, message)
                    .label(place, "this grid has no solution")
                    .help("check those two cells against the original"),
            );
        }
    }

    /// Takes back what was said of the givens of the grid at `place`.
    pub(crate) fn forget_givens(&mut self, place: Span) {
        self.list.retain(|it| it.code != Code::ClashingGivens || it.labels[0].span != place);
    }
}
