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

    /// How many passed, and how many failed.
    pub(super) fn counts(&self) -> (usize, usize) {
        let failed = self.tests().filter(|(_, test)| test.has_failed()).count();
        (self.tests().count() - failed, failed)
    }
}
