use std::path::Path;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::program::Run;
use super::shrink::simpler;
use super::{Case, Plan, Program, Verdict};
use crate::rules::Board;
use crate::runtime::{Files, Result};

/// How long a slow program is kept at shrinking. Each try at a hang takes the whole time-out.
const SHRINKING_TIME: Duration = Duration::from_secs(90);

/// A case that the program gets wrong, made as small as it would go.
pub struct Difference {
    /// Of the case that it came from.
    pub index: usize,
    pub board: Board,
    pub case: Case,
    pub run: Run,
}

/// Tries `count` cases, each written in `folder`, up to the first that the program gets wrong.
pub fn verify(
    plan: Plan,
    count: usize,
    program: &Program<'_>,
    files: &dyn Files,
    folder: &Path,
    progress: &dyn Fn(&str),
) -> Result<Option<Difference>> {
    let attempt = |program: &Program<'_>, index, board: Board| -> Result<Difference> {
        let (case, path) = (plan.case(&board)?, folder.join(plan.file_name(index)));
        files.write_bytes(&path, case.input.as_bytes())?;
        Ok(Difference { index, board, run: program.run(&path, &case.answer)?, case })
    };
    let mut slowest: Option<Duration> = None;
    for index in 0..count {
        progress(&format!("case {} of {count}", index + 1));
        let started = Instant::now();
        let found = attempt(program, index, plan.board(index))?;
        let (timeout, allowed) = match (found.run.verdict, slowest) {
            (Verdict::Right, _) => {
                slowest = slowest.max(Some(started.elapsed()));
                continue;
            }
            // A program that has never answered would only hang again.
            (Verdict::Hung, None) => return Ok(Some(found)),
            (Verdict::Hung, Some(slowest)) => {
                (program.timeout.min(slowest * 5 + Duration::from_millis(200)), program.timeout * 2)
            }
            _ => (program.timeout, SHRINKING_TIME),
        };
        let impatient = Program { timeout, ..*program };
        return shrink(found, plan, allowed, |board| {
            progress(&format!("case {} is wrong; making it smaller", index + 1));
            attempt(&impatient, index, board)
        })
        .map(Some);
    }
    Ok(None)
}

fn shrink(
    mut smallest: Difference,
    plan: Plan,
    allowed: Duration,
    attempt: impl Fn(Board) -> Result<Difference>,
) -> Result<Difference> {
    let (started, mut tried) = (Instant::now(), FxHashSet::default());
    'smaller: loop {
        for board in simpler(&smallest.board, plan.function) {
            if started.elapsed() > allowed {
                break;
            }
            if tried.insert(plan.case(&board)?.input) {
                let found = attempt(board)?;
                if found.run.verdict == smallest.run.verdict {
                    smallest = found;
                    continue 'smaller;
                }
            }
        }
        return Ok(smallest);
    }
}
