//! Which cases to make, and what the course calls them.

use std::ops::RangeInclusive;

use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Board, CourseFunction, Player, Shape};
use crate::solve::Random;

/// The largest maze that is worth reading as a test case.
const MAX_MAZE_SIDE: usize = 200;
const MAX_MOVES: usize = 1000;

/// Which cases to make. A case depends on the plan and its index, never on how many are made.
pub(crate) struct CasePlan {
    pub function: CourseFunction,
    pub seed: u64,
    /// Rows, and columns.
    pub size: Option<[RangeInclusive<usize>; 2]>,
    pub players: Option<RangeInclusive<usize>>,
    pub moves: Option<RangeInclusive<usize>>,
    /// Whether to make inputs that the assignment does not define.
    pub is_beyond: bool,
}

impl CasePlan {
    /// The default cases of a function.
    pub(crate) const fn new(function: CourseFunction, seed: u64) -> Self {
        Self { function, seed, size: None, players: None, moves: None, is_beyond: false }
    }

    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        let usage = |message: String| Diagnostic::new(Code::Usage, message);
        let within =
            |flag: &str, asked: Option<&RangeInclusive<usize>>, allowed: RangeInclusive<usize>| {
                match asked {
                    Some(asked)
                        if !allowed.contains(asked.start()) || !allowed.contains(asked.end()) =>
                    {
                        let (least, most) = allowed.into_inner();
                        Err(usage(format!("{flag} must be from {least} to {most} here")))
                    }
                    _ => Ok(()),
                }
            };
        let is_maze = self.function.is_for_mazes();
        if !is_maze && self.players.is_some() {
            return Err(usage("--players is for the maze functions".into()));
        }
        if !is_maze && self.size.as_ref().is_some_and(|[rows, cols]| rows != cols) {
            return Err(usage("a sudoku is square: give --size one number, or one range".into()));
        }
        within("--players", self.players.as_ref(), 1..=Player::COUNT)?;
        within("--moves", self.moves.as_ref(), 1..=MAX_MOVES)?;
        // Room inside the walls for every piece, with some to slide in.
        let least_side = if *self.players().end() > 4 { 6 } else { 5 };
        let sides = if is_maze { least_side..=MAX_MAZE_SIDE } else { Shape::SIZES };
        self.size
            .iter()
            .flatten()
            .try_for_each(|side| within("--size", Some(side), sides.clone()))?;
        if self
            .moves
            .as_ref()
            .is_some_and(|moves| *moves.end() < self.least_moves(*self.players().start()))
        {
            return Err(usage("--moves leaves a player without a move".into())
                .help("the assignment gives each player one; --beyond allows fewer"));
        }
        Ok(())
    }

    /// How many cases it takes to try every rule. With a single move, each way of refusing it needs
    /// a case, and as many cases again must place a value.
    pub(crate) fn usual_count(&self) -> usize {
        if self.function == CourseFunction::OnePlayerOneMove { 50 } else { 25 }
    }

    /// Whether a board is larger or longer than any in the assignment, though nobody asked for that.
    pub(crate) fn is_beyond_the_figures(&self, board: &Board) -> bool {
        match board {
            Board::Maze(maze) => {
                (self.size.is_none() && (maze.rows() > 17 || maze.cols() > 21))
                    || (self.moves.is_none() && maze.moves.len() > 20)
            }
            Board::Sudoku(sudoku) => self.size.is_none() && sudoku.size() > 4,
        }
    }

    pub(super) fn players(&self) -> RangeInclusive<usize> {
        self.players.clone().unwrap_or(if self.function.takes_turns() { 2..=4 } else { 1..=1 })
    }

    /// The fewest moves that an input with so many players may have.
    pub(super) fn least_moves(&self, players: usize) -> usize {
        let needs_a_round = self.function == CourseFunction::ManyPlayersOneSlide && !self.is_beyond;
        if needs_a_round { players } else { 1 }
    }

    /// The course's number for the function, such as `04`.
    pub(crate) fn part(&self) -> String {
        let siblings = CourseFunction::ALL
            .into_iter()
            .filter(|other| other.is_for_mazes() == self.function.is_for_mazes());
        format!("{:02}", siblings.take_while(|&other| other != self.function).count() + 1)
    }

    pub(crate) fn case_prefix(&self) -> String {
        format!("part{}", self.part())
    }

    /// What the course would call the case at `index`, such as `part04test07`.
    pub(crate) fn case_name(&self, index: usize) -> String {
        format!("{}test{:02}", self.case_prefix(), index + 1)
    }

    /// The reverse of [`Self::case_name`].
    pub(crate) fn case_index(&self, name: &str) -> Option<usize> {
        let index = name.split_once("test")?.1.parse::<usize>().ok()?.checked_sub(1)?;
        (self.case_name(index) == name).then_some(index)
    }

    pub(crate) const fn extension(&self) -> &'static str {
        if self.function.is_for_mazes() { "scm" } else { "gts" }
    }
}

/// A random number in a range. A range of one number takes nothing from `random`.
pub(super) fn draw(range: &RangeInclusive<usize>, random: &mut Random) -> usize {
    match range.end() - range.start() {
        0 => *range.start(),
        spread => range.start() + random.below(spread + 1),
    }
}
