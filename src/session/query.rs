//! The searches that a session needs, as plain data that another thread or a worker can answer.

use serde::{Deserialize, Serialize};

use super::{PlayOptions, Session, advice};
use crate::game::{Game, Step};
use crate::meter::{Budget, Stopped};
use crate::rules::{Board, Cell, Direction, Played, Player, Slide, Square};
use crate::solve::maze::best_move;

/// In steps, a few seconds.
const ALLOWANCE_FOR_PAR: u64 = 300_000_000;

/// The fewest moves that win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Par {
    Known(usize),
    Unsolvable,
    /// It has no meaning here, or takes too long to find.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum QueryKind {
    Par,
    ComputersMove,
    Hint,
    Check,
}

/// A question about a board, which `B` holds in any form.
#[derive(Serialize, Deserialize)]
pub(crate) struct Query<B = Board> {
    pub board: B,
    pub about: QueryDetails,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct QueryDetails {
    question: QueryKind,
    /// Which state of the game it is about.
    serial: u64,
    /// The numbers of the players that the computer moves.
    against: Vec<u8>,
    /// For a hint in a maze, the board is the puzzle, and these lead from it to the position.
    slides: Vec<(u8, Direction)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct QueryResult {
    question: QueryKind,
    serial: u64,
    finding: Finding,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Finding {
    Par(Par),
    Slide(Option<Direction>),
    Counsel(Counsel),
}

/// What a hint or a check tells.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Counsel {
    /// Each gives more away than the one before.
    pub stages: Vec<String>,
    /// Where to look.
    pub lit: Vec<Cell>,
    /// Placed values that no solution has.
    pub wrong: Vec<Cell>,
    /// The cell to fill, or that of the player to move.
    pub target: Option<Cell>,
}

impl<T: Into<String>> From<T> for Counsel {
    fn from(words: T) -> Self {
        Self { stages: vec![words.into()], ..Self::default() }
    }
}

impl Par {
    pub(super) fn without_search(puzzle: &Board, options: &PlayOptions) -> Option<Self> {
        match puzzle {
            _ if options.has_own_win || puzzle.is_over() => Some(Self::Unknown),
            Board::Maze(_) => None,
            Board::Sudoku(grid) => {
                Some(Self::Known(grid.squares().iter().filter(|&&it| it == Square::Empty).count()))
            }
        }
    }

    pub(crate) const fn moves(self) -> Option<usize> {
        if let Self::Known(moves) = self { Some(moves) } else { None }
    }
}

impl Query {
    /// Whether the player waits for it, and may give up. The other searches go on unasked.
    pub(crate) const fn is_advice(&self) -> bool {
        matches!(self.about.question, QueryKind::Hint | QueryKind::Check)
    }

    pub(crate) const fn is_computers_move(&self) -> bool {
        matches!(self.about.question, QueryKind::ComputersMove)
    }

    /// Whether the computer moves every player.
    pub(crate) fn has_no_human(&self) -> bool {
        let is_computers = |player: Player| self.about.against.contains(&player.number());
        self.board.maze().is_some_and(|maze| maze.players().all(is_computers))
    }

    pub(crate) fn run(&self, budget: Budget<'_>) -> Result<QueryResult, Stopped> {
        let QueryDetails { question, serial, .. } = self.about;
        let finding = match self.search(budget) {
            Err(Stopped::OutOfMemory(_)) if self.is_advice() => {
                Finding::Counsel("That search needs more memory than it may use.".into())
            }
            finding => finding?,
        };
        Ok(QueryResult { question, serial, finding })
    }

    fn search(&self, budget: Budget<'_>) -> Result<Finding, Stopped> {
        let player = |number: u8| Player::new(number.into());
        let against: Vec<Player> = self.about.against.iter().copied().filter_map(player).collect();
        let slides = (self.about.slides.iter())
            .filter_map(|&(number, direction)| Some(Slide { player: player(number)?, direction }));
        Ok(Finding::Counsel(match (self.about.question, &self.board) {
            (QueryKind::Par, Board::Maze(maze)) => {
                let way = budget.within(ALLOWANCE_FOR_PAR, |budget| advice::way(maze, budget))?;
                let par = way.map(|way| way.map_or(Par::Unsolvable, |way| Par::Known(way.len())));
                return Ok(Finding::Par(par.unwrap_or(Par::Unknown)));
            }
            (QueryKind::ComputersMove, Board::Maze(maze)) => {
                let choice = best_move(maze, &against, None, budget)?;
                return Ok(Finding::Slide(choice.map(|choice| choice.slide.direction)));
            }
            (QueryKind::Hint, Board::Maze(maze)) if against.is_empty() => {
                advice::next_slide(maze, &slides.collect::<Vec<_>>(), budget)?
            }
            (QueryKind::Hint, Board::Maze(maze)) => advice::best_reply(maze, &against, budget)?,
            (QueryKind::Check, Board::Maze(maze)) => {
                advice::chances(maze, &against, budget)?.into()
            }
            (QueryKind::Hint, Board::Sudoku(grid)) => advice::next_value(grid, budget)?,
            (_, Board::Sudoku(grid)) => advice::mistakes(grid, budget)?,
        }))
    }
}

impl Session {
    /// The search that the session needs most. It stays the same until that need is met or passes.
    pub(crate) fn query(&self, game: &Game) -> Option<Query> {
        let (question, serial) = self.question(game)?;
        let against: Vec<u8> = self.options.against.iter().map(|it| it.number()).collect();
        let (mut board, mut slides) = (game.board(), Vec::new());
        if question == QueryKind::Par {
            board = &self.puzzle;
        } else if question == QueryKind::Hint && board.maze().is_some() && against.is_empty() {
            board = &self.puzzle;
            slides.extend(game.moves_since(self.start).filter_map(|played| match played {
                Played::Slid(slid) => Some((slid.slide.player.number(), slid.slide.direction)),
                Played::Placed(_) => None,
            }));
            slides.reverse();
        }
        Some(Query {
            board: board.clone(),
            about: QueryDetails { question, serial, against, slides },
        })
    }

    fn question(&self, game: &Game) -> Option<(QueryKind, u64)> {
        if self.is_computers_turn(game.board()) {
            return Some((QueryKind::ComputersMove, game.changes()));
        }
        let needs_par = self.par.is_none() && self.options.against.is_empty();
        let asked = self.asked.map(|question| (question, game.changes()));
        asked.or(needs_par.then_some((QueryKind::Par, self.began)))
    }

    /// Takes in what a search found, unless the game has moved on since.
    pub(crate) fn hear(&mut self, result: QueryResult, game: &mut Game) {
        if self.question(game) != Some((result.question, result.serial)) {
            return;
        }
        match result.finding {
            Finding::Par(par) => self.set_par(par),
            Finding::Slide(direction) => {
                let Some((player, direction)) = game.board().turn().zip(direction) else { return };
                let before = game.steps().len();
                self.slide(Slide { player, direction }, game);
                game.join_from(self.start.max(before.saturating_sub(1)));
            }
            Finding::Counsel(counsel) => {
                if result.question == QueryKind::Hint {
                    self.hinted.insert(self.attempt(game));
                }
                (self.asked, self.counsel, self.stages_told) = (None, counsel, 0);
                self.tell_more(game);
            }
        }
    }

    /// For a front end that knows it already.
    pub(crate) fn set_par(&mut self, par: Par) {
        self.par.get_or_insert(par);
    }

    pub(super) fn ask(&mut self, question: QueryKind, game: &Game) {
        if self.is_won(game) || self.is_computers_turn(game.board()) {
            return;
        }
        if self.options.has_own_win && game.board().maze().is_some() {
            self.news = "The script decides what wins here, so there is no advice.".into();
        } else if question == QueryKind::Hint && self.counsel.stages.len() > 1 {
            self.tell_more(game);
        } else {
            (self.asked, self.news) = (Some(question), "Thinking…".into());
        }
    }

    fn tell_more(&mut self, game: &Game) {
        let Counsel { stages, target, .. } = &self.counsel;
        self.stages_told = stages.len().min(self.stages_told + 1);
        self.news = stages[..self.stages_told].last().cloned().unwrap_or_default();
        match (target, game.board()) {
            _ if self.stages_told < stages.len() => self.news += " The next hint tells more.",
            (&Some(cell), Board::Maze(maze)) => self.picked = maze.pieces().player_at(cell),
            (&Some(cell), _) => self.selection = vec![cell],
            (None, _) => {}
        }
    }

    /// How many restarts have come before.
    pub(super) fn attempt(&self, game: &Game) -> usize {
        let steps = game.steps().range(self.start..game.steps().len());
        steps.filter(|step| matches!(step, Step::Restart { .. })).count()
    }
}
