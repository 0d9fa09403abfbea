//! The results of all the files in a run.

use std::path::PathBuf;

use crate::tools::testing::{FileResult, TestResult};

/// Every file that was run, in order.
#[derive(Default)]
pub(super) struct Results {
    pub files: Vec<(PathBuf, FileResult)>,
}

impl Results {
    pub(super) fn tests(&self) -> impl Iterator<Item = (&PathBuf, &TestResult)> {
        self.files.iter().flat_map(|(path, file)| file.tests.iter().map(move |test| (path, test)))
    }

    /// How many passed, how many failed, and how many were skipped.
    pub(super) fn counts(&self) -> [usize; 3] {
        let failed = self.tests().filter(|(_, test)| test.has_failed()).count();
        let skipped = self.tests().filter(|(_, test)| test.skipped.is_some()).count();
        [self.tests().count() - failed - skipped, failed, skipped]
    }
}
