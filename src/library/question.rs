use super::convert::present;
use crate::diagnostic::Code;
use crate::rules::{Address, Board, Maze, Move, Placement, Sudoku};
use crate::runtime::{Argument, Result};
use crate::solve::maze::{self, Mode};
use crate::solve::sudoku::{self};
use crate::solve::{Budget, Stopped};

pub const MODES: [&str; 3] = ["alone", "turns", "team"];

/// What is to be solved, and by whose rules.
#[derive(Clone, Copy)]
pub enum Question<'a> {
    Maze(&'a Maze, Mode),
    Sudoku(&'a Sudoku),
}

pub type Searched<T> = std::result::Result<T, Stopped>;

impl<'a> Question<'a> {
    /// The question of `solution()`.
    pub const fn plain(board: &'a Board) -> Self {
        match board {
            Board::Maze(maze) => Self::Maze(maze, Mode::Turns(None)),
            Board::Sudoku(sudoku) => Self::Sudoku(sudoku),
        }
    }

    pub fn asked(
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
        let mode =
            match (mode.map_or(Ok("alone"), |mode| mode.choice(&MODES, |name| name))?, player) {
                ("turns", _) => Mode::Turns(player),
                ("team", Some(player)) => Mode::Team(player),
                (_, Some(player)) => Mode::Alone(player),
                (name, None) => {
                    let error =
                        first.error(Code::BadArguments, format!("mode \"{name}\" needs a player"));
                    return Err(error
                        .help(format!("name one first, as in `solution(p1, mode: \"{name}\")`")));
                }
            };
        Ok(Self::Maze(maze, mode))
    }

    pub fn solution(self, budget: Budget<'_>) -> Searched<Option<Vec<Move>>> {
        Ok(match self {
            Self::Maze(maze, mode) => maze::solution(maze, mode, budget)?
                .map(|way| way.into_iter().map(Move::Slide).collect()),
            Self::Sudoku(sudoku) => {
                sudoku::solution(sudoku, budget)?.map(|grid| filling(sudoku, grid).collect())
            }
        })
    }

    pub fn count(self, limit: Option<u64>, budget: Budget<'_>) -> Searched<u64> {
        match self {
            Self::Maze(maze, mode) => maze::count_solutions(maze, mode, limit, budget),
            Self::Sudoku(sudoku) => sudoku::count_solutions(sudoku, limit, budget),
        }
    }
}

/// The moves that make a full grid of a sudoku.
pub fn filling(sudoku: &Sudoku, grid: Vec<u8>) -> impl Iterator<Item = Move> {
    let empty = sudoku.shape().cells().zip(grid).filter(|&(cell, _)| sudoku.value(cell).is_none());
    empty.map(|(cell, value)| {
        Move::Place(Placement { address: Address::Cell(cell), value: value.into() })
    })
}
