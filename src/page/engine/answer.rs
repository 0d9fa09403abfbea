//! A level's answer. It is worked out when the page is written, because printing can't wait for a
//! search. Hints don't use it: they are searched for in the page, from where the player stands.

use serde::{Deserialize, Serialize};

use crate::meter::{Budget, Stopped};
use crate::rules::{Board, Direction};
use crate::session::{Par, givens};
use crate::solve::maze::{self, Objective};
use crate::solve::sudoku;

/// In steps, a few seconds: a page is worth having without an answer.
const ALLOWANCE: u64 = 500_000_000;

#[derive(Serialize, Deserialize)]
pub(crate) enum WorkedAnswer {
    /// A shortest way, with each player's number.
    Slides(Vec<(u8, Direction)>),
    Values {
        values: Vec<u8>,
        is_unique: bool,
    },
    Unsolvable,
    TooHard,
}

impl WorkedAnswer {
    pub(crate) fn of(board: &Board, budget: Budget<'_>) -> Result<Self, Stopped> {
        let search = |budget: Budget<'_>| {
            Ok(match board {
                Board::Maze(maze) => {
                    maze::solution(maze, Objective::of(maze), budget)?.map(|way| {
                        Self::Slides(
                            way.iter().map(|it| (it.player.number(), it.direction)).collect(),
                        )
                    })
                }
                // A value that has been placed may be wrong, and can be taken out again.
                Board::Sudoku(grid) => {
                    let found = sudoku::solutions(&givens(grid), Some(2), budget)?;
                    found
                        .first()
                        .map(|it| Self::Values { values: it.clone(), is_unique: found.len() == 1 })
                }
            })
        };
        Ok(budget
            .within(ALLOWANCE, search)?
            .map_or(Self::TooHard, |it| it.unwrap_or(Self::Unsolvable)))
    }

    /// Of a maze.
    pub(super) const fn par(&self) -> Par {
        match self {
            Self::Slides(slides) => Par::Known(slides.len()),
            Self::Unsolvable => Par::Unsolvable,
            Self::Values { .. } | Self::TooHard => Par::Unknown,
        }
    }
}
