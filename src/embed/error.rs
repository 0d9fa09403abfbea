//! The error of a failed run, as the Rust library returns it.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::report::{self, Style};

/// Why a run failed. It displays as the reports that `pz` would print, without colour.
#[derive(Clone)]
pub struct Error {
    /// Never empty.
    failures: Vec<Diagnostic>,
    output: String,
}

impl Error {
    pub(super) const fn new(failures: Vec<Diagnostic>, output: String) -> Self {
        Self { failures, output }
    }

    /// The lasting code of the first error, such as `absent-player`. Later releases may add codes.
    #[must_use]
    pub fn code(&self) -> &str {
        self.failures[0].code.name()
    }

    /// What the run printed before it failed.
    #[must_use]
    pub fn output(&self) -> &str {
        &self.output
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(report::render_all(&self.failures, Style::default()).trim_end())
    }
}

/// The reports too, as that is what `unwrap` and a failing `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
