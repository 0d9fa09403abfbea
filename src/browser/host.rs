use core::time::Duration;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::worker::{self, Channel};
use crate::diagnostic::Diagnostic;
use crate::embed::Sandbox;
use crate::report::{self, Style, printable};
use crate::runtime::{Files, Host, Result};

/// The host of one run. It prints as the command does into a pipe.
pub(super) struct BrowserHost<'a> {
    files: &'a Sandbox,
    /// From the page, so that a run can be repeated.
    seed: DefaultHasher,
    test_name: String,
    pub(super) passed_tests: usize,
    pub(super) failed_tests: usize,
}

impl<'a> BrowserHost<'a> {
    pub(super) fn new(files: &'a Sandbox, seed: u64) -> Self {
        let mut hasher = DefaultHasher::new();
        seed.hash(&mut hasher);
        Self { files, seed: hasher, test_name: String::new(), passed_tests: 0, failed_tests: 0 }
    }
}

impl Host for BrowserHost<'_> {
    fn files(&self) -> &dyn Files {
        self.files
    }

    fn print(&mut self, text: &str) -> Result {
        worker::send(Channel::Output, text);
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        worker::send(Channel::Report, &report::render(&warning, Style::default()));
    }

    fn clock(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(worker::seconds()).ok()
    }

    fn entropy(&mut self) -> u64 {
        self.seed.write_u8(0);
        self.seed.finish()
    }

    fn test_starts(&mut self, name: &str) -> bool {
        self.test_name = printable(name);
        true
    }

    fn test_ended(&mut self, failure: Option<Diagnostic>) {
        let Some(failure) = failure else { return self.passed_tests += 1 };
        self.failed_tests += 1;
        let report = report::render(&failure, Style::default());
        worker::send(Channel::Report, &format!("test \"{}\" failed:\n{report}", self.test_name));
    }
}
