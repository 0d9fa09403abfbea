//! Solves one puzzle for `pz solve`, and writes its line of output.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, RwLock};

use crate::cli::Console;
use crate::cli::arguments::{MazeMode, Solve};
use crate::cli::progress::ProgressLine;
use crate::diagnostic::{Code, Diagnostic, joined};
use crate::library::Question;
use crate::meter::{Budget, Stopped};
use crate::rules::{Board, Direction, Mode, Player};
use crate::runtime::{Result, Settings};
use crate::solve::maze::{self, Objective};
use crate::solve::sudoku;

/// Where counting stops unless `--limit` says otherwise.
const USUAL_LIMIT: u64 = 1_000_000;

pub(super) struct Solver<'a> {
    options: &'a Solve,
    settings: Settings,
    progress: Arc<ProgressLine>,
    /// Searches share the memory budget under a read lock. One that runs out tries again with all of
    /// it, under the write lock.
    memory: RwLock<()>,
}

/// The answers to a batch of puzzles. They share one text, since an easy puzzle is solved in about
/// the time of a few allocations.
pub(super) struct AnswerBatch {
    pub text: String,
    pub each: Vec<Result<AnswerLine>>,
}

pub(super) struct AnswerLine {
    /// Its place in the text, with the line's end.
    pub line: Range<usize>,
    pub is_solvable: bool,
}

impl<'a> Solver<'a> {
    pub(super) fn new(options: &'a Solve, console: &Console) -> Self {
        let (settings, progress) = (console.settings.clone(), Arc::clone(&console.progress));
        Self { options, settings, progress, memory: RwLock::new(()) }
    }

    /// Solves some boards, as one of so many `jobs` that run at once.
    pub(super) fn answers(&self, boards: &[Board], jobs: usize) -> AnswerBatch {
        let mut text = String::new();
        let answer = |board| {
            let start = text.len();
            let is_solvable = self.answer(board, jobs, &mut text)?;
            text.push('\n');
            Ok(AnswerLine { line: start..text.len(), is_solvable })
        };
        AnswerBatch { each: boards.iter().map(answer).collect(), text }
    }

    /// Adds a board's answer to the text, and tells whether it has a solution.
    fn answer(&self, board: &Board, jobs: usize, text: &mut String) -> Result<bool> {
        let stop = &self.settings.stop;
        stop.check()?;
        let question = self.question(board)?;
        let watch = |progress| {
            self.progress.update(progress);
            ControlFlow::Continue(())
        };
        let mut with = |memory| self.search(question, Budget { memory, stop, watch: &watch }, text);
        let mut answer = {
            let _shared = self.memory.read();
            with(self.settings.max_memory / jobs)
        };
        if jobs > 1 && matches!(answer, Err(Stopped::OutOfMemory(_))) {
            let _alone = self.memory.write();
            answer = with(self.settings.max_memory);
        }
        answer.map_err(|stopped| stop.explain(stopped))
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
        text: &mut String,
    ) -> std::result::Result<bool, Stopped> {
        if self.options.count {
            let limit = self.options.limit.map(u64::from);
            let count = question.count(limit.or(Some(USUAL_LIMIT + 1)), budget)?;
            let is_more = limit.is_none() && count > USUAL_LIMIT;
            *text += &if is_more { format!("{USUAL_LIMIT}+") } else { count.to_string() };
            return Ok(count > 0);
        }
        let written = match question {
            Question::Maze(maze, objective) => maze::solution(maze, objective, budget)?
                .map(|way| *text += &Direction::spell(way.iter().map(|slide| slide.direction))),
            Question::Sudoku(puzzle) => {
                sudoku::solution(puzzle, budget)?.map(|grid| *text += &spelled(grid, puzzle.size()))
            }
        };
        if written.is_none() {
            *text += "unsolvable";
        }
        Ok(written.is_some())
    }
}

fn spelled(mut values: Vec<u8>, size: usize) -> String {
    if size > 9 {
        return joined(values, " ");
    }
    values.iter_mut().for_each(|value| *value += b'0');
    String::from_utf8(values).unwrap_or_default()
}
