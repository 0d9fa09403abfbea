//! The results as JUnit XML.

use super::results::Results;
use crate::cli::commands::junit::{self, Failure, JunitCase};
use crate::report::{Style, render_all};
use crate::runtime::Result;
use crate::tools::testing::TestResult;

/// A suite for each file.
pub(crate) fn document(results: &Results) -> Result<String> {
    let files = results.files.iter().filter(|(_, file)| !file.tests.is_empty());
    junit::document(files.map(|(path, file)| {
        (path.to_string_lossy().into(), file.tests.iter().map(entry).collect())
    }))
}

fn entry(test: &TestResult) -> JunitCase<'_> {
    let failure = test.failures.first().map(|failure| Failure {
        kind: failure.code.name(),
        message: failure.message.clone(),
        description: render_all(&test.failures, Style::default()),
    });
    let skipped = test.skipped.clone().map(|message| Failure {
        kind: Failure::SKIPPED,
        message,
        description: String::new(),
    });
    let failure = failure.or(skipped);
    JunitCase { name: &test.name, time: test.time, output: &test.output, failure }
}
