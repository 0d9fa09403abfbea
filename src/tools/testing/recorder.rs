//! The host that a file runs under in `pz test`.

use std::mem::take;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::bless::Observations;
use super::options::TestOptions;
use super::results::{FileResult, TOP_LEVEL, TestResult};
use crate::diagnostic::{Diagnostic, Source};
use crate::runtime::{
    Expectation, Files, Host, Pause, ProgramCall, ProgramOutput, Result, Resume, Runtime,
};
use crate::tools::{self, Disk};

/// How much of one test's output is kept, so that an endless loop can't fill the memory.
const MAX_OUTPUT: usize = 32 << 10;
const MAX_WARNINGS: usize = 20;

/// The host of a file under test: it keeps each test's output and verdict.
pub(crate) struct Recorder<'a> {
    disk: Disk,
    source: &'a Arc<Source>,
    options: &'a TestOptions<'a>,
    result: FileResult,
    top_level: Running,
    top_level_expects: bool,
    /// More than one only if a test loads a script that has tests.
    running: Vec<Running>,
    observations: Observations,
}

struct Running {
    name: String,
    output: String,
    started: Instant,
}

impl Running {
    fn new(name: &str) -> Self {
        Self { name: name.into(), output: String::new(), started: Instant::now() }
    }

    fn end(self, failures: Vec<Diagnostic>) -> TestResult {
        // Only a failure's output is ever shown.
        let output = if failures.is_empty() { String::new() } else { self.output };
        TestResult {
            name: self.name,
            skipped: None,
            failures,
            output,
            time: self.started.elapsed(),
        }
    }
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(disk: Disk, source: &'a Arc<Source>, options: &'a TestOptions<'a>) -> Self {
        let (result, running, observations) = Default::default();
        Self {
            disk,
            source,
            options,
            result,
            top_level: Running::new(TOP_LEVEL),
            top_level_expects: false,
            running,
            observations,
        }
    }

    /// `failures` are what ended the run. They count against the test that was under way.
    pub(crate) fn finish(mut self, failures: Vec<Diagnostic>) -> (FileResult, Observations) {
        let is_selected = self.options.selection.includes(TOP_LEVEL);
        let failures = match self.running.pop() {
            Some(cut_short) => {
                self.result.tests.push(cut_short.end(failures));
                Vec::new()
            }
            None => failures,
        };
        if !failures.is_empty() || (self.top_level_expects && is_selected) {
            self.result.tests.push(self.top_level.end(failures));
        }
        self.result.paths_read.extend(self.disk.into_paths_read());
        (self.result, self.observations)
    }
}

impl Host for Recorder<'_> {
    fn files(&self) -> &dyn Files {
        &self.disk
    }

    fn print(&mut self, text: &str) -> Result {
        let output = &mut self.running.last_mut().unwrap_or(&mut self.top_level).output;
        if let Some(room) = MAX_OUTPUT.checked_sub(output.len()) {
            *output += &text[..text.floor_char_boundary(room)];
            *output +=
                if text.len() > room { "\n(the rest of the output is left out)\n" } else { "" };
        }
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        if self.result.warnings.len() < MAX_WARNINGS {
            self.result.warnings.push(warning);
        }
    }

    fn trace(&mut self, line: &str) {
        self.print(&format!("{line}\n")).ok();
    }

    fn run_program(&mut self, call: ProgramCall<'_>) -> Result<ProgramOutput> {
        // So that `--watch` runs the test again when the program or its input changes.
        let paths = call.words.iter().map(|word| call.settings.folder.join(word));
        self.result.paths_read.extend(paths.filter(|path| path.is_file()));
        super::run_program(call)
    }

    fn can_pause(&self, at_failure: bool) -> bool {
        let mut can = false;
        (self.options.with_console)(&mut |console| can = console.can_pause(at_failure));
        can
    }

    fn pause(&mut self, paused: &mut Runtime, at: Pause<'_>) -> Result<Resume> {
        let output = take(&mut self.running.last_mut().unwrap_or(&mut self.top_level).output);
        let mut resume = Ok(Resume::Continue);
        (self.options.with_console)(&mut |console| {
            resume = console.print(&output).and_then(|()| console.pause(paused, at));
        });
        resume
    }

    fn test_starts(&mut self, name: &str, skip: Option<&str>) -> bool {
        let has_failed = || self.result.tests.last().is_some_and(TestResult::has_failed);
        if !self.options.selection.includes(name) || (self.options.fail_fast && has_failed()) {
            return false;
        }
        if self.options.only_list || skip.is_some() {
            let result = Running::new(name).end(Vec::new());
            self.result.tests.push(TestResult { skipped: skip.map(String::from), ..result });
            return false;
        }
        self.running.push(Running::new(name));
        true
    }

    fn clock(&self) -> Option<Duration> {
        Some(tools::clock())
    }

    fn test_ended(&mut self, failure: Option<Diagnostic>) {
        if let Some(test) = self.running.pop() {
            self.result.tests.push(test.end(failure.into_iter().collect()));
        }
    }

    fn accepts(&mut self, expectation: &Expectation<'_>) -> bool {
        self.top_level_expects |= self.running.is_empty();
        match &expectation.equality {
            Some(equality)
                if self.options.bless && Arc::ptr_eq(expectation.source, self.source) =>
            {
                self.observations.note(equality, &self.source.text) || expectation.holds
            }
            _ => expectation.holds || self.options.only_list,
        }
    }
}
