use std::fmt;
use std::ops::ControlFlow;

/// What a piece of long work may use, and who watches it.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// The most bytes that it may hold at any moment, growing tables and the answer included.
    pub memory: usize,
    /// Hears of progress every few milliseconds, and breaks to cancel.
    pub watch: &'a dyn Fn(Progress) -> ControlFlow<()>,
}

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// No solution is shorter than `depth` moves.
    Maze {
        depth: usize,
        positions: u64,
    },
    Sudoku {
        solutions: u64,
        guesses: u64,
    },
    /// How much of its allowance of work a generator has used.
    Generating {
        percent: u8,
    },
}

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    Cancelled(Progress),
    OutOfMemory(Progress),
}

/// Why a generator made no puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unmet {
    Stopped(Stopped),
    /// A phrase that names the nearest puzzle found, or says why there can be none.
    Nearest(String),
}

impl From<Stopped> for Unmet {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl Budget<'_> {
    pub const DEFAULT_MEMORY: usize = 2 << 30;

    /// Reports progress, and stops if the watcher says so.
    pub fn check(&self, progress: Progress) -> Result<(), Stopped> {
        match (self.watch)(progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stopped::Cancelled(progress)),
        }
    }

    /// Stops unless the work may hold `bytes` in all. Ask before allocating.
    pub fn afford(&self, bytes: usize, progress: Progress) -> Result<(), Stopped> {
        if bytes <= self.memory { Ok(()) } else { Err(Stopped::OutOfMemory(progress)) }
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self { memory: Self::DEFAULT_MEMORY, watch: &|_| ControlFlow::Continue(()) }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Maze { depth: 0, positions } => write!(f, "{positions} positions seen"),
            Self::Maze { depth, positions } => {
                write!(f, "{positions} positions seen, no solution under {depth} moves")
            }
            Self::Sudoku { solutions, guesses } => {
                write!(f, "{solutions} found after {guesses} guesses")
            }
            Self::Generating { percent } => write!(f, "{percent}% of the search's budget used"),
        }
    }
}
