//! What running a test, or a file of them, found.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use crate::diagnostic::{Code, Diagnostic};

/// The name under which a file's `expect`s outside any test, and its errors there, are counted.
pub(super) const TOP_LEVEL: &str = "(top level)";

pub(crate) struct TestResult {
    pub name: String,
    /// The reason, if it was not run.
    pub skipped: Option<String>,
    /// Empty if it passed.
    pub failures: Vec<Diagnostic>,
    pub output: String,
    pub time: Duration,
}

impl TestResult {
    pub(crate) fn has_failed(&self) -> bool {
        !self.failures.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct FileResult {
    pub tests: Vec<TestResult>,
    pub warnings: Vec<Diagnostic>,
    /// What `--bless` changed, as a diff.
    pub blessed: Option<String>,
    pub paths_read: BTreeSet<PathBuf>,
}

impl FileResult {
    pub(super) fn was_cut_short(&self) -> bool {
        let mut failures = self.tests.iter().flat_map(|test| &test.failures);
        failures.any(|failure| matches!(failure.code, Code::Timeout | Code::Interrupted))
    }
}
