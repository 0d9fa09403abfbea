//! Runs a test's body on a copy of the variables and the game: once, or many times for a property.

use std::mem::replace;
use std::time::Duration;

use super::Machine;
use super::regions::CatchPoint;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Games, Revision};
use crate::runtime::bytecode::{Op, Register};
use crate::runtime::choices::{Choices, RecordedChoice};
use crate::runtime::shrink::{Replay, shrink};
use crate::runtime::{Argument, Result, Text, Value};
use crate::solve::Random;

/// After this long, shrinking settles for the smallest run so far.
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(30);

pub(crate) struct RunningTest {
    pub(super) phase: TestPhase,
    /// The game's revision when the body began.
    pub(super) start: Revision,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TestPhase {
    Plain,
    /// A property test looks for a run that fails,
    Searching,
    /// then for smaller ones,
    Shrinking,
    /// and runs the smallest again. Only this run's output is kept.
    Replaying,
}

impl Machine<'_, '_> {
    /// Runs the test at the present op. An error here ends the script.
    #[inline(never)]
    pub(super) fn test(&mut self) -> Result {
        let Op::Test { first, target } = self.program.ops[self.pc - 1] else { return Ok(()) };
        let (name, runs, skip) = match self.test_heading(first) {
            Ok(heading) => heading,
            Err(error) => return self.raise(error),
        };
        let exit = self.catch_point(first, target);
        if self.cx.host.test_starts(&name, skip.as_deref()) {
            match runs {
                Some(runs) => self.check_property(&exit, runs)?,
                None => {
                    let (failure, _) =
                        self.run_body(&exit, TestPhase::Plain, self.cx.random.clone())?;
                    self.cx.host.test_ended(failure);
                }
            }
        }
        self.pc = target as usize;
        Ok(())
    }

    pub(super) fn is_in_property_test(&self) -> bool {
        self.cx.test.as_ref().is_some_and(|test| test.phase != TestPhase::Plain)
    }

    /// A name that no earlier test has, the number of runs, and the reason to skip.
    fn test_heading(&mut self, first: Register) -> Result<(String, Option<usize>, Option<String>)> {
        let span = self.program.spans[self.pc - 1];
        let values = [0, 1, 2].map(|index| self.take(first.after(index)));
        let [name, runs, skip] = values.each_ref().map(|value| Argument { value, span });
        let runs = match runs.value {
            Value::None => None,
            Value::Integer(_) => Some(runs.within(1..=usize::MAX, "`runs`")?),
            _ => return Err(runs.is_not("a number of runs")),
        };
        let skip = match skip.value {
            Value::None | Value::Bool(false) => None,
            Value::Bool(true) => Some(String::new()),
            _ => Some(
                skip.text().map_err(|_| skip.is_not("the reason to skip, as a string"))?.into(),
            ),
        };
        let (written, names) = (name.text()?, &mut self.cx.test_names);
        let mut name = written.to_owned();
        while names.contains_key(&name)
            && let Some(repeats) = names.get_mut(written)
        {
            *repeats += 1;
            name = format!("{written} ({repeats})");
        }
        names.insert(name.clone(), 1);
        Ok((name, runs, skip))
    }

    /// Runs the body once, and puts back all that it changed. Gives its failure and its choices.
    fn run_body(
        &mut self,
        exit: &CatchPoint,
        phase: TestPhase,
        choices: Choices,
    ) -> Result<(Option<Diagnostic>, Vec<RecordedChoice>)> {
        let locals = self.stack.values[self.base..exit.floor].to_vec();
        let copy = self.cx.games.current().cloned().map(Games::holding).unwrap_or_default();
        self.cx.test = Some(RunningTest { phase, start: copy.revision() });
        let (games, random) = (replace(self.cx.games, copy), replace(self.cx.random, choices));
        let is_quiet = matches!(phase, TestPhase::Searching | TestPhase::Shrinking);
        self.cx.captures.extend(is_quiet.then(Text::default));
        self.cx.globals.begin_test();
        self.pc = exit.opened_at + 1;

        let failure = self.run().err();

        self.resume(exit);
        self.cx.globals.end_test();
        self.cx.captures.pop_if(|_| is_quiet);
        self.stack.values[self.base..exit.floor].clone_from_slice(&locals);
        (*self.cx.games, self.cx.test) = (games, None);
        let choices = replace(self.cx.random, random).into_record();
        match failure {
            Some(error) if self.ends_the_run(&error) => Err(error),
            _ => Ok((failure, choices)),
        }
    }

    fn check_property(&mut self, exit: &CatchPoint, runs: usize) -> Result {
        let mut seeds = Random::new(self.cx.random.clone().next_u64() ^ self.cx.settings.seed);
        for run in 1..=runs {
            let seed = seeds.next_u64();
            let recording = Choices::replaying(Vec::new(), seed);
            if let (Some(mut failure), choices) =
                self.run_body(exit, TestPhase::Searching, recording)?
            {
                let has_choices = !choices.is_empty();
                let outcome = self.minimise(exit, &mut failure, choices, seed);
                let summary = match outcome {
                    // The error that ends the run is this test's failure, as in a plain test.
                    Err(error) if self.cx.exit_status.is_some() => return Err(error),
                    Ok(true) if !has_choices => "it had made no random choice yet",
                    Ok(true) => "this is the smallest failing run that was found",
                    Ok(false) => {
                        "the same choices then passed, so something else affects this test"
                    }
                    Err(_) => "shrinking was cut short",
                };
                let (detail, seed) =
                    (failure.detail.take().unwrap_or_default(), self.cx.settings.seed);
                let detail =
                    format!("{detail}run {run} of {runs} failed, with --seed {seed}; {summary}\n");
                self.cx.host.test_ended(Some(failure.detail(detail)));
                return outcome.map(drop);
            }
        }
        self.cx.host.test_ended(None);
        Ok(())
    }

    /// Replaces `failure` with that of the smallest run that fails in the same way at the same place.
    /// Tells whether that run failed again when it was replayed.
    fn minimise(
        &mut self,
        exit: &CatchPoint,
        failure: &mut Diagnostic,
        choices: Vec<RecordedChoice>,
        seed: u64,
    ) -> Result<bool> {
        let origin = |error: &Diagnostic| -> (Code, _) {
            (error.code, error.labels.first().map(|it| it.span))
        };
        let (wanted, deadline) =
            (origin(failure), self.cx.host.clock().map(|now| now + MAX_SHRINKING_TIME));
        let smallest = shrink(choices, &mut |candidate| {
            if self.cx.host.clock() > deadline {
                return Ok(None);
            }
            let (error, made) =
                self.run_body(exit, TestPhase::Shrinking, Choices::replaying(candidate, seed))?;
            Ok(Some(Replay { fails: error.is_some_and(|error| origin(&error) == wanted), made }))
        })?;
        let (replayed, _) =
            self.run_body(exit, TestPhase::Replaying, Choices::replaying(smallest, seed))?;
        Ok(replayed.map(|error| *failure = error).is_some())
    }
}
