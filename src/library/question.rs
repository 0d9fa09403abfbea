//! One interface to the solvers of both games.

use super::convert::present;
use crate::diagnostic::Code;
use crate::meter::{Budget, Stopped};
use crate::rules::{Address, Board, Maze, Mode, Move, Placement, Sudoku};
use crate::runtime::{Argument, Result};
use crate::solve::maze::{self, Objective};
use crate::solve::sudoku::{self};

/// What is to be solved, and by whose rules.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    Maze(&'a Maze, Objective),
    Sudoku(&'a Sudoku),
}

pub(crate) type Searched<T> = std::result::Result<T, Stopped>;

impl<'a> Question<'a> {
    /// The question of `solution()`.
    pub(crate) const fn plain(board: &'a Board) -> Self {
        match board {
            Board::Maze(maze) => Self::Maze(maze, Objective::of(maze)),
            Board::Sudoku(sudoku) => Self::Sudoku(sudoku),
        }
    }

    pub(crate) fn asked(
        board: &'a Board,
        player: Option<Argument<'_>>,
        mode: Option<Argument<'_>>,
    ) -> Result<Self> {
        let Some(first) = player.or(mode) else { return Ok(Self::plain(board)) };
        let Board::Maze(maze) = board else {
            let error = first.error(Code::WrongGame, "a sudoku has no players and no modes");
            return Err(error.help("a limit is written `limit: 2`"));
        };
        let player = player.map(|player| present(maze, player)).transpose()?;
        let mode = mode.map(|mode| mode.choice(&Mode::ALL, Mode::name)).transpose()?;
        Ok(Self::Maze(maze, Objective::named(maze, player, mode)))
    }

    pub(crate) fn solution(self, budget: Budget<'_>) -> Searched<Option<Vec<Move>>> {
        Ok(match self {
            Self::Maze(maze, objective) => maze::solution(maze, objective, budget)?
                .map(|way| way.into_iter().map(Move::Slide).collect()),
            Self::Sudoku(sudoku) => {
                sudoku::solution(sudoku, budget)?.map(|grid| filling(sudoku, grid).collect())
            }
        })
    }

    pub(crate) fn count(self, limit: Option<u64>, budget: Budget<'_>) -> Searched<u64> {
        match self {
            Self::Maze(maze, objective) => maze::count_solutions(maze, objective, limit, budget),
            Self::Sudoku(sudoku) => sudoku::count_solutions(sudoku, limit, budget),
        }
    }
}

/// The moves that make a full grid of a sudoku.
pub(crate) fn filling(sudoku: &Sudoku, grid: Vec<u8>) -> impl Iterator<Item = Move> {
    let empty = sudoku.shape().cells().zip(grid).filter(|&(cell, _)| sudoku.value(cell).is_none());
    empty.map(|(cell, value)| {
        Move::Place(Placement { address: Address::Cell(cell), value: value.into() })
    })
}
