//! Collects a file's errors, up to a limit.

use super::Diagnostic;

/// The errors of one file. A file that is no script at all can have millions, so past the few that
/// could ever be shown they are only counted.
#[derive(Default)]
pub(crate) struct Errors {
    kept: Vec<Diagnostic>,
    count: usize,
}

impl Errors {
    const MAX_KEPT: usize = 200;

    pub(crate) fn push(&mut self, error: Diagnostic) {
        self.count += 1;
        match self.kept.last_mut().filter(|_| self.count > Self::MAX_KEPT) {
            Some(last) => last.unkept_errors += 1,
            None => self.kept.push(error),
        }
    }

    pub(crate) const fn count(&self) -> usize {
        self.count
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether the next error will be kept, and so is worth finding advice for.
    pub(crate) const fn has_room(&self) -> bool {
        self.count < Self::MAX_KEPT
    }

    /// These and `more`, in the order of the file.
    pub(crate) fn sorted_with(mut self, more: Self) -> Vec<Diagnostic> {
        self.kept.extend(more.kept);
        self.kept.sort_by_key(|error| error.labels.first().map(|label| label.span));
        self.kept
    }
}
