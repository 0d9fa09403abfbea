//! `pz solve`.

mod puzzles;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use crate::cli::arguments::{MazeMode, Solve};
use crate::cli::progress::ProgressLine;
use crate::cli::{Console, status};
use crate::diagnostic::{Code, Diagnostic};
use crate::library::Question;
use crate::meter::{Budget, Stopped};
use crate::rules::{Board, Direction, Mode, Player};
use crate::runtime::{Host, Result, Settings};
use crate::solve::maze::{self, Objective};
use crate::solve::sudoku;
use crate::tools::in_order;
use puzzles::Puzzles;

/// Where counting stops unless `--limit` says otherwise.
const USUAL_LIMIT: u64 = 1_000_000;
/// Small puzzles go to a thread in batches: one takes less time than handing it over.
const BATCH: usize = 64;

struct Answer {
    line: String,
    is_solvable: bool,
}

/// How the run has gone so far.
struct Account {
    /// The worst that any puzzle or file called for.
    status: u8,
    solving: Duration,
    /// The puzzles of the file at hand that have their line.
    answered: usize,
}

struct Solver<'a> {
    options: &'a Solve,
    jobs: usize,
    settings: Settings,
    progress: Arc<ProgressLine>,
    /// Held shared by each search in its share of the memory, and alone by one that needs it all.
    memory: RwLock<()>,
}

pub(crate) fn run(options: &Solve, console: &mut Console) -> Result<u8> {
    let solver = Solver {
        options,
        jobs: options.jobs.count(),
        settings: console.settings.clone(),
        progress: Arc::clone(&console.progress),
        memory: RwLock::new(()),
    };
    let hint = options.reading.hint()?;
    let mut account = Account { status: status::SUCCESS, solving: Duration::ZERO, answered: 0 };
    for path in &options.files {
        console.settings.stop.check()?;
        account.answered = 0;
        let mut puzzles = Puzzles::new(path, hint);
        while let Some(boards) = puzzles.next(console) {
            match boards {
                Ok(boards) => answer_all(&boards, path, &solver, &mut account, console)?,
                Err(error) => account.status = account.status.max(console.fail(&[error])),
            }
        }
    }
    console.progress.clear();
    if options.time {
        console.tell(&format!("{:.6} seconds solving\n", account.solving.as_secs_f64()));
    }
    Ok(account.status)
}

fn answer_all(
    boards: &[Board],
    path: &Path,
    solver: &Solver<'_>,
    account: &mut Account,
    console: &mut Console,
) -> Result {
    let jobs = solver.jobs.min(boards.len());
    let batches: Vec<&[Board]> =
        boards.chunks((boards.len() / (BATCH * jobs.max(1))).clamp(1, BATCH)).collect();
    let work = |batch: &&[Board]| {
        let started = Instant::now();
        (
            batch.iter().map(|board| solver.answer(board, jobs)).collect::<Vec<_>>(),
            started.elapsed(),
        )
    };
    let mut ending = Ok(());
    in_order(&batches, jobs, work, |_, (answers, time)| {
        account.solving += time;
        ending = answers.into_iter().try_for_each(|answer| {
            account.answered += 1;
            let place = || format!("{}, puzzle {}", path.display(), account.answered);
            account.status = account.status.max(print(answer, place, console)?);
            Ok(())
        });
        if ending.is_ok() {
            return ControlFlow::Continue(());
        }
        // The other threads must not go on with answers that nobody will take.
        solver.settings.stop.interrupt();
        ControlFlow::Break(())
    });
    ending
}

/// Prints one puzzle's line, and returns the status that it calls for.
fn print(answer: Result<Answer>, place: impl Fn() -> String, console: &mut Console) -> Result<u8> {
    match answer {
        Ok(Answer { line, is_solvable }) => {
            console.print(&line)?;
            console.print("\n")?;
            Ok(if is_solvable { status::SUCCESS } else { status::NEGATIVE })
        }
        Err(mut error) => {
            error.message = format!("{}: {}", place(), error.message);
            if matches!(error.code, Code::Timeout | Code::Interrupted) {
                return Err(error);
            }
            // Each puzzle keeps its line, so that the later ones still match theirs.
            console.print("unknown\n")?;
            Ok(console.fail(&[error]))
        }
    }
}

impl Solver<'_> {
    fn answer(&self, board: &Board, jobs: usize) -> Result<Answer> {
        self.settings.stop.check()?;
        let question = self.question(board)?;
        let watch = |progress| {
            self.progress.update(progress);
            ControlFlow::Continue(())
        };
        let with = |memory| {
            self.search(question, Budget { memory, stop: &self.settings.stop, watch: &watch })
        };
        let shared = (self.memory.read(), with(self.settings.max_memory / jobs)).1;
        match shared {
            Err(Stopped::OutOfMemory(_)) if jobs > 1 => {
                (self.memory.write(), with(self.settings.max_memory)).1
            }
            answer => answer,
        }
        .map_err(|stopped| self.settings.explain(stopped))
    }

    fn question<'b>(&self, board: &'b Board) -> Result<Question<'b>> {
        let Board::Maze(maze) = board else { return Ok(Question::plain(board)) };
        let mode = self.options.mode.map(|mode| match mode {
            MazeMode::Alone => Mode::Alone,
            MazeMode::Turns => Mode::Turns,
            MazeMode::Team => Mode::Team,
        });
        // A course maze does not say who moves alone, or whom a team is to help.
        let needs_player = maze.is_course() && mode.is_some_and(|mode| mode != Mode::Turns);
        match self.options.player.or(needs_player.then_some(Player::FIRST)) {
            Some(player) if maze.position(player).is_none() => {
                Err(Diagnostic::new(Code::AbsentPlayer, format!("{player} is not in this maze"))
                    .help("name another with --player"))
            }
            player => Ok(Question::Maze(maze, Objective::named(maze, player, mode))),
        }
    }

    fn search(
        &self,
        question: Question<'_>,
        budget: Budget<'_>,
    ) -> std::result::Result<Answer, Stopped> {
        if self.options.count {
            let count = question
                .count(Some(self.options.limit.map_or(USUAL_LIMIT + 1, u64::from)), budget)?;
            let is_more = self.options.limit.is_none() && count > USUAL_LIMIT;
            return Ok(Answer {
                line: if is_more { format!("{USUAL_LIMIT}+") } else { count.to_string() },
                is_solvable: count > 0,
            });
        }
        let line = match question {
            Question::Maze(maze, objective) => maze::solution(maze, objective, budget)?
                .map(|way| Direction::spell(way.iter().map(|slide| slide.direction))),
            Question::Sudoku(puzzle) => {
                sudoku::solution(puzzle, budget)?.map(|grid| match puzzle.size() {
                    ..=9 => grid.iter().map(|value| char::from(b'0' + value)).collect(),
                    _ => grid.iter().map(u8::to_string).collect::<Vec<_>>().join(" "),
                })
            }
        };
        Ok(Answer {
            is_solvable: line.is_some(),
            line: line.unwrap_or_else(|| "unsolvable".into()),
        })
    }
}
