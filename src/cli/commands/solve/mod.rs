//! `pz solve`.

mod puzzles;
mod solver;

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::cli::arguments::Solve;
use crate::cli::{Console, status};
use crate::diagnostic::Code;
use crate::rules::Board;
use crate::runtime::{Host, Result};
use crate::tools::in_order;
use puzzles::Puzzles;
use solver::{AnswerBatch, AnswerLine, Solver};

/// Small puzzles go to a thread in batches: one takes less time than handing it over.
const BATCH: usize = 64;

/// The totals of the run so far.
struct Tally {
    /// The worst exit status of any puzzle or file.
    status: u8,
    solving: Duration,
    /// How many of the current file's puzzles have been answered.
    answered: usize,
}

pub(crate) fn run(options: &Solve, console: &mut Console) -> Result<u8> {
    let (solver, jobs) = (Solver::new(options, console), options.jobs.count());
    let hint = options.reading.hint()?;
    let mut tally = Tally { status: status::SUCCESS, solving: Duration::ZERO, answered: 0 };
    for path in &options.files {
        console.settings.stop.check()?;
        tally.answered = 0;
        let mut puzzles = Puzzles::new(path, hint);
        while let Some(boards) = puzzles.next(console) {
            match boards {
                Ok(boards) => tally.answer_all(&boards, path, &solver, jobs, console)?,
                Err(error) if console.settings.stop.is_requested() => return Err(error),
                Err(error) => tally.status = tally.status.max(console.fail(&[error])),
            }
        }
    }
    console.progress.clear();
    if options.time {
        console.tell(&format!("{:.6} seconds solving\n", tally.solving.as_secs_f64()));
    }
    Ok(tally.status)
}

impl Tally {
    fn answer_all(
        &mut self,
        boards: &[Board],
        path: &Path,
        solver: &Solver<'_>,
        jobs: usize,
        console: &mut Console,
    ) -> Result {
        let jobs = jobs.min(boards.len()).max(1);
        let batches: Vec<&[Board]> =
            boards.chunks((boards.len() / (BATCH * jobs)).clamp(1, BATCH)).collect();
        let work = |batch: &&[Board]| {
            let started = Instant::now();
            (solver.answers(batch, jobs), started.elapsed())
        };
        let mut ending = Ok(());
        in_order(&batches, jobs, work, |_, (answers, time)| {
            self.solving += time;
            ending = self.print(answers, path, console);
            if ending.is_ok() {
                return ControlFlow::Continue(());
            }
            // The other threads must not go on with answers that nobody will take.
            console.settings.stop.interrupt();
            ControlFlow::Break(())
        });
        ending
    }

    fn print(&mut self, answers: AnswerBatch, path: &Path, console: &mut Console) -> Result {
        for answer in answers.each {
            self.answered += 1;
            let status = match answer {
                Ok(AnswerLine { line, is_solvable }) => {
                    console.print(&answers.text[line])?;
                    if is_solvable { status::SUCCESS } else { status::NEGATIVE }
                }
                Err(mut error) => {
                    let place = format!("{}, puzzle {}", path.display(), self.answered);
                    error.message = format!("{place}: {}", error.message);
                    if matches!(error.code, Code::Timeout | Code::Interrupted) {
                        return Err(error);
                    }
                    // Each puzzle keeps its line, so that the later ones still match theirs.
                    console.print("unknown\n")?;
                    console.fail(&[error])
                }
            };
            self.status = self.status.max(status);
        }
        Ok(())
    }
}
