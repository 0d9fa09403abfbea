//! The view model: all that a front end shows around and over the board.

use serde::Serialize;

use super::grid::is_shown;
use super::{Par, PencilMode, Session, givens};
use crate::diagnostic::{count, one_of};
use crate::game::{Game, Mark};
use crate::rules::{Board, Cell, Ending, Maze, Mode, Player, Sudoku};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Mood {
    Good,
    Bad,
    Neutral,
}

pub(crate) struct ViewModel {
    /// Such as "moves 3, par 7, 2 left".
    pub score: String,
    /// How the game has ended, or that it is stuck.
    pub verdict: Option<(Mood, String)>,
    /// What the last action did, or the advice that it asked for.
    pub news: String,
    /// Sentences that tell a maze's rules as they now stand, or a grid's.
    pub rules: Vec<String>,
    /// A sentence that says what par is, if there is one.
    pub par_in_words: Option<String>,
    /// The cells that the keys act on, the cursor last. In a maze, that of the player to move.
    pub selection: Vec<Cell>,
    /// Where a hint says to look.
    pub lit: Vec<Cell>,
    /// Values that break a rule, or that a check found wrong.
    pub wrong: Vec<Cell>,
    /// Those that no placed value hides, in order.
    pub marks: Vec<Mark>,
    pub pencil: PencilMode,
    /// Whom the arrows slide, and whether another can be picked.
    pub mover: Option<Player>,
    pub can_pick: bool,
    pub is_computers_turn: bool,
    /// Whether the computer plays, if the player can choose that.
    pub opponent: Option<bool>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_restart: bool,
    pub is_thinking: bool,
}

impl Session {
    pub(crate) fn view(&self, game: &Game) -> ViewModel {
        let maze = game.board().maze();
        let mut view = ViewModel {
            score: self.score(game),
            verdict: self.verdict(game),
            news: self.news.clone(),
            rules: Vec::new(),
            par_in_words: self.par().map(|_| match maze {
                Some(_) => "Par is the fewest moves that win.".into(),
                None => "Par is one move for each empty cell.".into(),
            }),
            selection: Vec::new(),
            lit: self.counsel.lit.clone(),
            wrong: self.counsel.wrong.clone(),
            marks: Vec::new(),
            pencil: self.pencil,
            mover: maze.map(|maze| self.mover(maze)),
            can_pick: maze
                .is_some_and(|it| it.rules().mode == Mode::Team && it.players().count() > 1),
            is_computers_turn: self.is_computers_turn(game.board()),
            opponent: self.offers_opponent().then_some(!self.options.against.is_empty()),
            can_undo: self.last_action(game).is_some(),
            can_redo: game.redoable() > 0,
            can_restart: self.can_restart(game),
            is_thinking: self.asked.is_some(),
        };
        match game.board() {
            Board::Maze(maze) => {
                // The first rule is the aim, which a script may replace.
                view.rules
                    .extend(maze.key().rules.into_iter().skip(self.options.has_own_win.into()));
                let against = Some(&self.options.against).filter(|players| !players.is_empty());
                view.rules
                    .extend(against.map(|it| format!("The computer moves {}.", one_of(it, "and"))));
                view.selection.extend(maze.position(self.mover(maze)).filter(|_| !maze.is_over()));
            }
            Board::Sudoku(grid) => {
                let bare = givens(grid);
                view.rules = grid.rules_in_words();
                view.selection.clone_from(&self.selection);
                view.marks.extend(game.marks().iter().filter(|&&mark| is_shown(mark, grid, &bare)));
                view.wrong.extend(grid.conflicts().into_iter().flat_map(<[Cell; 2]>::from));
            }
        }
        view
    }

    /// The moves since the start, blocked and refused ones too.
    pub(super) fn moves(&self, game: &Game) -> usize {
        game.moves_since(self.start).count()
    }

    /// Against the computer it has no meaning.
    fn par(&self) -> Option<usize> {
        self.par?.moves().filter(|_| self.options.against.is_empty())
    }

    fn score(&self, game: &Game) -> String {
        let left = game.board().maze().and_then(|maze| maze.rules().within);
        let parts = [
            Some(format!("moves {}", self.moves(game))),
            self.par().map(|par| format!("par {par}")),
            (self.par == Some(Par::Unsolvable)).then(|| "no solution".into()),
            left.map(|left| format!("{left} left")),
            game.board().maze().and_then(Maze::counts_in_words),
            self.best.map(|best| format!("best {}", best.moves)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn verdict(&self, game: &Game) -> Option<(Mood, String)> {
        let maze = game.board().maze();
        let is_computer = |player| self.options.against.contains(&player);
        let (mood, words) = match maze.and_then(Maze::ending) {
            _ if let Board::Sudoku(grid) = game.board()
                && !grid.is_over() =>
            {
                (Mood::Bad, dead_end(grid)?)
            }
            _ if !game.board().is_over() => return None,
            Some(Ending::Won(winner)) if is_computer(winner) => (Mood::Bad, "The computer wins."),
            Some(Ending::Fell(player)) if is_computer(player) => (Mood::Good, "The computer fell."),
            Some(Ending::NoGoal) => (Mood::Neutral, "This maze has no goal."),
            _ if !self.is_won(game) => (Mood::Bad, "Lost. Undo, or start again."),
            _ if self.options.has_own_win => (Mood::Neutral, "The game is over."),
            _ if !self.options.against.is_empty() => (Mood::Good, "You win!"),
            _ => {
                let race =
                    maze.filter(|it| it.rules().mode == Mode::Turns && it.players().count() > 1);
                let winner = race.and_then(Maze::winner).map(|it| format!("{it} wins. "));
                return Some((Mood::Good, winner.unwrap_or_default() + &self.praise(game)));
            }
        };
        Some((mood, words.into()))
    }

    fn praise(&self, game: &Game) -> String {
        let over = self.par().map(|par| self.moves(game).saturating_sub(par));
        match over {
            _ if self.hinted.contains(&self.attempt(game)) => "Solved, helped by hints.".into(),
            Some(0) => "★ Solved at par!".into(),
            Some(over) => format!("Solved, {} over par.", count(over, "move")),
            None => "Solved!".into(),
        }
    }
}

/// Why nothing more can be placed in an unsolved grid, if that is so.
fn dead_end(grid: &Sudoku) -> Option<&'static str> {
    if grid.is_full() {
        return Some("The grid is full, but the marked values break a rule.");
    }
    let is_stuck = grid.shape().cells().all(|cell| grid.candidates(cell).next().is_none());
    is_stuck.then_some("No value fits the cells that are left. A check finds the mistake.")
}
