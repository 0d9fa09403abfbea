//! One game in play, with no user interface: [`Action`]s go in, and a [`ViewModel`] and [`Event`]s
//! come out. The terminal, pages and the playground are thin views of it.
//!
//! A session never searches. When it needs a solver it offers a [`Query`], which the front end runs
//! wherever it can be abandoned, and hands back as a [`QueryResult`].

pub(crate) mod advice;
mod grid;
mod identity;
mod keys;
mod maze;
mod migration;
mod progress;
mod query;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub(crate) use grid::{PencilMode, givens};
pub(crate) use identity::identity;
pub(crate) use keys::Key;
pub(crate) use migration::{OldPageRecord, OldTerminalRecord};
pub(crate) use progress::{Achievement, SavedProgress};
pub(crate) use query::{Par, Query, QueryResult};
pub(crate) use view::{Mood, ViewModel};

use crate::game::{Game, Step, narrate};
use crate::rules::{Board, Cell, Direction, Edit, Maze, Played, Player, Slide};
use query::{Counsel, QueryKind};

#[derive(Clone, Default)]
pub(crate) struct PlayOptions {
    /// The players that the computer moves.
    pub against: Vec<Player>,
    /// A script judges the win, so the board's par and hints say nothing of it.
    pub has_own_win: bool,
    /// The moves made so far set the puzzle up, and are not the player's to take back.
    pub starts_here: bool,
}

/// What a player does. One that belongs to the other game does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Action {
    /// Slides the player on `from`, if one is there, or else the one who is to move.
    Slide {
        direction: Direction,
        from: Option<Cell>,
    },
    /// In a maze, picks the player there, or else slides toward the cell. In a grid, selects it.
    Touch {
        cell: Cell,
        extends: bool,
    },
    /// Picks who moves, by number.
    Pick(u8),
    /// Has the computer take the other players over, or hand them back.
    SwitchOpponent,
    MoveCursor {
        direction: Direction,
        extends: bool,
    },
    SelectAll,
    /// Writes in the selected cells, with this pencil or else the current one.
    Write {
        value: u8,
        pencil: Option<PencilMode>,
    },
    /// Turns the value that was just written into one of two digits.
    Rewrite(u8),
    Clear,
    TakePencil(PencilMode),
    MarkAll,
    Undo,
    Redo,
    Restart,
    Hint,
    Check,
    /// Gives up waiting for a hint or a check.
    Abandon,
}

/// What a front end may animate.
pub(crate) enum Event {
    Slid {
        before: Maze,
        slide: Slide,
    },
    /// A rule kept a value out of a cell, perhaps because of another cell.
    Refused {
        cell: Cell,
        value: u8,
        clash: Option<Cell>,
    },
}

/// All about a game in play that is not in its journal.
pub(crate) struct Session {
    options: PlayOptions,
    /// How many steps made the puzzle. The player can't take those back.
    start: usize,
    /// The board after those steps.
    puzzle: Board,
    /// `None` until it has been searched for.
    par: Option<Par>,
    news: String,
    events: Vec<Event>,
    /// The game's `changes` when the session last looked, and when it began.
    seen: u64,
    began: u64,
    /// The hint or the check that the player waits for.
    asked: Option<QueryKind>,
    /// The last hint or check, and how many of its stages have been told.
    counsel: Counsel,
    stages_told: usize,
    /// The attempts in which a hint was given. Each restart begins another, counted from 0.
    hinted: BTreeSet<usize>,
    best: Option<progress::BestResult>,
    /// In a maze, who moves instead of the player whose turn it is.
    picked: Option<Player>,
    /// In a grid. It is never empty, and its last cell is the cursor.
    selection: Vec<Cell>,
    pencil: PencilMode,
    /// The value that the last action tried, and how many steps the game had before.
    just_written: Option<(u8, usize)>,
}

impl Session {
    pub(crate) fn new(game: &Game, options: PlayOptions) -> Self {
        let start = if options.starts_here { game.steps().len() } else { setup_length(game) };
        let puzzle = game.undone(game.steps().len() - start).into_board();
        Self {
            par: Par::without_search(&puzzle, &options),
            options,
            start,
            puzzle,
            news: String::new(),
            events: Vec::new(),
            seen: game.changes(),
            began: game.changes(),
            asked: None,
            counsel: Counsel::default(),
            stages_told: 0,
            hinted: BTreeSet::new(),
            best: None,
            picked: None,
            selection: vec![Cell::new(1, 1)],
            pencil: PencilMode::Off,
            just_written: None,
        }
    }

    /// Takes in steps that something else, such as a prompt, has made or undone in this game. After
    /// an edit the game is a new puzzle.
    pub(crate) fn follow(&mut self, game: &Game) {
        if game.changes() == self.seen {
            return;
        }
        let (length, setup) = (game.steps().len(), setup_length(game));
        let is_same_puzzle = (setup..=length).contains(&self.start)
            && (self.options.starts_here || setup == self.start)
            && *game.undone(length - self.start).board() == self.puzzle;
        if !is_same_puzzle {
            let selection = std::mem::take(&mut self.selection);
            *self =
                Self { selection, pencil: self.pencil, ..Self::new(game, self.options.clone()) };
        }
        self.changed(game, String::new());
    }

    pub(crate) fn act(&mut self, action: Action, game: &mut Game) {
        let just_written = self.just_written.take();
        // A hint stays while the cursor goes to where it points.
        if self.counsel.lit.is_empty() && self.asked.is_none() {
            self.news.clear();
        }
        match action {
            Action::Undo => self.undo(game),
            Action::Redo => self.redo(game),
            Action::Restart => self.restart(game),
            Action::Hint => self.ask(QueryKind::Hint, game),
            Action::Check => self.ask(QueryKind::Check, game),
            Action::Abandon if self.asked.take().is_some() => {
                self.news = "Stopped thinking.".into();
            }
            _ if game.board().maze().is_some() => self.act_in_maze(action, game),
            Action::Rewrite(value) => {
                game.undo(just_written.map_or(0, |(_, before)| game.steps().len() - before));
                self.changed(game, String::new());
                self.act_in_grid(Action::Write { value, pencil: None }, game);
            }
            _ => self.act_in_grid(action, game),
        }
    }

    /// The board as it was set.
    pub(crate) const fn puzzle(&self) -> &Board {
        &self.puzzle
    }

    /// What has happened since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Whether the player has won, by the board's own rules.
    pub(crate) fn is_won(&self, game: &Game) -> bool {
        match game.board().maze() {
            Some(maze) => maze.winner().is_some_and(|it| !self.options.against.contains(&it)),
            None => game.board().is_over(),
        }
    }

    /// The index of the first step of the last action, if the player may take that back.
    fn last_action(&self, game: &Game) -> Option<usize> {
        let first = (self.start..game.steps().len()).rfind(|&index| !game.is_joined(index))?;
        // Taking back the computer's move alone would only have it make that move again.
        let is_computers = matches!(&game.steps()[first],
            Step::Move(Played::Slid(slid)) if self.options.against.contains(&slid.slide.player));
        (!is_computers).then_some(first)
    }

    fn undo(&mut self, game: &mut Game) {
        let Some(first) = self.last_action(game) else {
            return self.news = "there is nothing to undo".into();
        };
        game.undo(game.steps().len() - first);
        self.changed(game, "took back 1 step".into());
    }

    fn redo(&mut self, game: &mut Game) {
        if game.redoable() == 0 {
            return self.news = "there is nothing to redo".into();
        }
        let joined = (game.steps().len() + 1..).take_while(|&index| game.is_joined(index));
        game.redo(1 + joined.count());
        self.changed(game, narrate(game));
    }

    fn can_restart(&self, game: &Game) -> bool {
        game.steps().in_effect(self.start..game.steps().len()).next().is_some()
    }

    fn restart(&mut self, game: &mut Game) {
        if !self.can_restart(game) {
            return self.news = "this is the start".into();
        }
        game.restart(self.start);
        self.changed(game, "back at the start; undo takes that back".into());
    }

    /// Tells of a change to the game, which outdates all advice.
    fn changed(&mut self, game: &Game, news: String) {
        (self.news, self.seen) = (news, game.changes());
        (self.asked, self.counsel, self.picked) = (None, Counsel::default(), None);
        self.just_written = None;
    }
}

/// How many steps there are up to the last edit of the puzzle itself.
fn setup_length(game: &Game) -> usize {
    let steps = game.steps();
    let is_setup = |&index: &usize| matches!(&steps[index], Step::Edit(it) if !matches!(it.edit, Edit::Erase(_)));
    steps.in_effect(0..steps.len()).find(is_setup).map_or(0, |last| last + 1)
}
