//! The Rust library's public interface: an interpreter whose files are all in memory.

mod error;
mod sandbox;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;

pub use error::Error;
pub(crate) use sandbox::Sandbox;

use crate::diagnostic::Source;
use crate::library::LIBRARY;
use crate::runtime::{self, RunMode, RunOutcome, Settings};

/// Runs pz code. Each run sees the variables, functions and game that the last one left.
///
/// A script reaches nothing outside it: its files are those given to [`add_file`](Self::add_file)
/// and those that it writes, all held in memory.
///
/// The most deeply nested script needs 2 MiB of the thread's stack, or 4 MiB in a build with no
/// optimisation.
pub struct Interpreter {
    inner: runtime::Runtime,
    sandbox: Sandbox,
    step_limit: u64,
}

impl Interpreter {
    /// An interpreter with no game and no files.
    #[must_use]
    pub fn new() -> Self {
        Self {
            inner: runtime::Runtime::new(LIBRARY, Settings::default()),
            sandbox: Sandbox::default(),
            step_limit: u64::MAX,
        }
    }

    /// Gives scripts a file to `load`, `read` or `import`.
    pub fn add_file(&mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) {
        let replaced = self.sandbox.put(path.as_ref(), content.into());
        self.inner.memory.run(usize::MAX, || drop(replaced));
    }

    /// A file that was added, or that a script has written.
    #[must_use]
    pub fn file(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.sandbox.get(path.as_ref())
    }

    /// Ends each later run with the error `timeout` once it has taken about this many steps.
    ///
    /// A step is a round of a loop or a call, or a like amount of a built-in's or a solver's work.
    /// Loaded scripts share the run's steps.
    pub fn set_step_limit(&mut self, steps: u64) {
        self.step_limit = steps;
    }

    /// Ends each later run with the error `out-of-memory` once its scripts hold about this many
    /// bytes. Their values, games, history, output and the files that they write all count. The
    /// limit is 4 GiB to start with.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.inner.settings.max_script_memory = bytes;
    }

    /// Runs code as `pz -e` does, and returns what it printed.
    ///
    /// # Errors
    ///
    /// If the code has an error, an `expect` or a test fails, or it quits with a status other than 0.
    pub fn run(&mut self, code: &str) -> Result<String, Error> {
        self.inner.settings.stop.restart(self.step_limit);
        let mut memory = self.inner.memory;
        let result = memory.run(usize::MAX, || self.run_counted(code));
        // The caller gets a copy, so that what it keeps is not charged to later runs.
        let copy = result.clone();
        memory.run(usize::MAX, || drop(result));
        self.inner.memory = memory;
        copy
    }

    fn run_counted(&mut self, code: &str) -> Result<String, Error> {
        let ending =
            self.inner.run(&Source::new("<code>", code), RunMode::CommandLine, &mut self.sandbox);
        let (output, mut failures) = self.sandbox.take_results();
        match ending {
            RunOutcome::Finished | RunOutcome::Quit(0, _) => {}
            RunOutcome::Quit(_, place) => failures.push(place),
            RunOutcome::Failed(errors) => failures.extend(errors),
        }
        if failures.is_empty() { Ok(output) } else { Err(Error::new(failures, output)) }
    }
}

impl Default for Interpreter {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Interpreter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interpreter").finish_non_exhaustive()
    }
}
