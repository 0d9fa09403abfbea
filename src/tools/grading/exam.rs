//! Runs one program on cases, and shrinks a case that it fails: a greedy search that moves to the
//! first simpler case on which the program fails in the same way.

use std::path::Path;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::{Case, Oracle};
use crate::runtime::Result;
use crate::solve::course::simpler;
use crate::tools::{Run, Subprocess, Termination};

pub(crate) struct Exam<'a> {
    pub program: Subprocess<'a>,
    pub oracle: &'a Oracle<'a>,
    /// A temporary folder for the inputs.
    pub scratch: &'a Path,
    /// Whether trailing spaces and a missing last line break are accepted.
    pub is_lenient: bool,
    pub timeout: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaseVerdict {
    Right,
    Wrong,
    Crashed,
    Flooded,
    Hung,
}

impl CaseVerdict {
    /// In the order in which feedback shows them.
    pub(crate) const FAILURES: [Self; 4] = [Self::Wrong, Self::Crashed, Self::Flooded, Self::Hung];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
            Self::Flooded => "flooded",
            Self::Hung => "timeout",
        }
    }
}

/// One run of a program on a case.
#[derive(Clone)]
pub(crate) struct Attempt {
    pub verdict: CaseVerdict,
    pub run: Run,
}

/// A case that a program fails.
pub(crate) struct Counterexample {
    pub case: Case,
    pub attempt: Attempt,
    pub shrinking: Shrinking,
}

impl Counterexample {
    pub(crate) fn unshrunk(case: &Case, attempt: &Attempt) -> Self {
        Self { case: case.clone(), attempt: attempt.clone(), shrinking: Shrinking::None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shrinking {
    /// It is the case as it was given.
    None,
    /// It is smaller, but time ran out.
    Partial,
    /// No simpler case fails in the same way.
    Complete,
}

impl Exam<'_> {
    pub(crate) fn attempt(&self, case: &Case) -> Result<Attempt> {
        self.attempt_within(case, self.timeout)
    }

    /// Searches for a smaller case that fails with the same verdict, for about the time `allowed`.
    /// Each try gets ten times as long as the slowest `earlier` attempt, so a hang is soon recognised.
    pub(crate) fn shrink<'e>(
        &self,
        case: &Case,
        attempt: &Attempt,
        earlier: impl IntoIterator<Item = &'e Attempt>,
        allowed: Duration,
    ) -> Result<Counterexample> {
        let mut smallest = Counterexample::unshrunk(case, attempt);
        let ended = earlier.into_iter().filter(|attempt| attempt.verdict != CaseVerdict::Hung);
        // A program that has never answered would seem to hang on anything.
        let Some(slowest) = ended.map(|attempt| attempt.run.time).max() else {
            return Ok(smallest);
        };
        let limit = self.timeout.min(slowest * 10 + Duration::from_millis(300));
        if !self.oracle.would_make(case, self.scratch) {
            return Ok(smallest);
        }
        let (started, mut tried, mut last_cut) = (Instant::now(), FxHashSet::default(), 0);
        'smaller: while let Some(boards) =
            smallest.case.board.as_ref().and_then(|board| simpler(board, self.oracle.plan))
        {
            // The cuts before the last one that worked will mostly fail again, so they go last.
            let mut boards: Vec<_> = boards.into_iter().enumerate().collect();
            boards.sort_by_key(|&(place, _)| place < last_cut);
            for (place, board) in boards {
                if started.elapsed() > allowed {
                    break 'smaller;
                }
                self.program.stop.check()?;
                // A teacher's script need not have an answer to every board.
                let Ok(case) = self.oracle.case(&case.name, board, self.scratch) else { continue };
                if tried.insert(case.inputs.clone()) {
                    let attempt = self.attempt_within(&case, limit)?;
                    if attempt.verdict == smallest.attempt.verdict {
                        smallest = Counterexample { case, attempt, shrinking: Shrinking::Partial };
                        last_cut = place;
                        continue 'smaller;
                    }
                }
            }
            smallest.shrinking = Shrinking::Complete;
            break;
        }
        Ok(smallest)
    }

    fn attempt_within(&self, case: &Case, limit: Duration) -> Result<Attempt> {
        let mut run = self.program.run(Some(&case.lay_out(self.scratch)?), limit)?;
        let verdict = match run.termination {
            Termination::Hung(_) => CaseVerdict::Hung,
            Termination::Flooded => CaseVerdict::Flooded,
            _ if !run.is_success() => CaseVerdict::Crashed,
            _ if self.accepts(&run.output, &case.answer) => CaseVerdict::Right,
            _ => CaseVerdict::Wrong,
        };
        // A class's worth of floods would fill the memory, and only their start is ever shown.
        if verdict == CaseVerdict::Flooded {
            for text in [&mut run.output, &mut run.errors] {
                *text = text[..text.floor_char_boundary(4096)].into();
            }
        }
        Ok(Attempt { verdict, run })
    }

    fn accepts(&self, output: &str, answer: &str) -> bool {
        let trimmed = |line| str::trim_end_matches(line, [' ', '\t']);
        output == answer
            || (self.is_lenient && output.lines().map(trimmed).eq(answer.lines().map(trimmed)))
    }
}
