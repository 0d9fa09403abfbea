//! Test cases for the course's six functions, and checking someone's program against them.
//!
//! Every case is an input such as the course hands out: a walled maze with a goal and the players
//! 1 to k, or a sudoku with every sign and no clash, and at least one move.

mod maze_cases;
mod program;
mod shrink;
mod sudoku_cases;
#[cfg(test)]
mod tests;
mod verify;

use std::path::Path;

pub use program::{Program, Verdict};
pub use verify::{Difference, verify};

use crate::diagnostic::{Code, Diagnostic};
use crate::formats::{self, Format};
use crate::rules::{Board, CourseFunction, Player, Shape};
use crate::runtime::{Files, Result};
use crate::solve::Random;

/// The largest maze that is worth reading as a test case.
const MAX_MAZE_SIDE: usize = 200;

/// Which cases to make. Each depends only on its number and these, never on how many are made.
#[derive(Clone, Copy)]
pub struct Plan {
    pub function: CourseFunction,
    pub seed: u64,
    pub size: Option<usize>,
    pub players: Option<usize>,
}

/// An input, and the answer to it.
pub struct Case {
    pub input: String,
    pub answer: String,
}

impl Case {
    /// Writes the input to `path`, and the answer beside it.
    pub fn save(&self, path: &Path, files: &dyn Files) -> Result {
        files.write_bytes(path, self.input.as_bytes())?;
        files.write_bytes(&path.with_extension("solution"), self.answer.as_bytes())
    }
}

impl Plan {
    pub fn check(self) -> Result<Self> {
        let usage = |message: String| Err(Diagnostic::new(Code::Usage, message));
        let is_maze = self.function.is_for_mazes();
        // Room inside the walls for every piece, with some to slide in.
        let least_side = if self.players.unwrap_or(0) > 4 { 6 } else { 5 };
        let sizes = if is_maze { least_side..=MAX_MAZE_SIDE } else { Shape::SIZES };
        match (self.size, self.players) {
            (_, Some(_)) if !is_maze => usage("--players is for the maze functions".into()),
            (_, Some(players)) if !(1..=Player::COUNT).contains(&players) => {
                usage(format!("--players must be from 1 to {}", Player::COUNT))
            }
            (Some(size), _) if !sizes.contains(&size) => {
                usage(format!("--size must be from {} to {} here", sizes.start(), sizes.end()))
            }
            _ => Ok(self),
        }
    }

    /// The board and moves of the case at `index`, from 0.
    pub fn board(self, index: usize) -> Board {
        let mut random = Random::new(Random::new(self.seed).next_u64().wrapping_add(index as u64));
        if self.function.is_for_mazes() {
            Board::Maze(maze_cases::make(self, index, &mut random))
        } else {
            Board::Sudoku(sudoku_cases::make(self, index, &mut random))
        }
    }

    pub fn case(self, board: &Board) -> Result<Case> {
        let result = self.function.result(board).unwrap_or_else(|| board.clone());
        Ok(Case {
            input: formats::write(board, Format::Tuple)?,
            answer: formats::write(&result, Format::Result)?,
        })
    }

    /// The input's name as the course would give it, such as `part04test07.scm`.
    pub fn file_name(self, index: usize) -> String {
        let siblings = CourseFunction::ALL
            .into_iter()
            .filter(|other| other.is_for_mazes() == self.function.is_for_mazes());
        let part = siblings.take_while(|&other| other != self.function).count() + 1;
        format!(
            "part{part:02}test{:02}.{}",
            index + 1,
            if self.function.is_for_mazes() { "scm" } else { "gts" }
        )
    }
}
