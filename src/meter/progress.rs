//! How far a long piece of work has come, and the words for that.

use std::fmt;

pub(super) const WORK_BETWEEN_REPORTS: u64 = 1 << 14;

/// What a meter measures, which decides how its progress is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Running a script. It shows no progress, and its memory limit is the script's.
    Plain,
    Maze,
    Sudoku,
    /// A generator that means to give up after this many steps, its searches included.
    Generating {
        allowance: u64,
    },
}

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The work has no measure of its own.
    Unknown,
    /// No solution is shorter than `depth` moves.
    Maze {
        depth: usize,
        positions: u64,
    },
    Sudoku {
        solutions: u64,
        guesses: u64,
    },
    /// How much of a file has been read.
    Reading {
        percent: u8,
    },
    /// How much of its allowance of work a generator has used.
    Generating {
        percent: u8,
    },
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("still working"),
            Self::Maze { depth: 0, positions } => write!(f, "{positions} positions seen"),
            Self::Maze { depth, positions } => {
                write!(f, "{positions} positions seen, no solution under {depth} moves")
            }
            Self::Sudoku { solutions, guesses } => {
                write!(f, "{solutions} found after {guesses} guesses")
            }
            Self::Reading { percent } => write!(f, "{percent}% of the file read"),
            Self::Generating { percent } => write!(f, "{percent}% of the search's budget used"),
        }
    }
}
