use super::par::Par;
use super::timeline::Timeline;
use super::{Key, Result, Screen};
use crate::game::{Game, Games, Step, narrate};
use crate::meter::Budget;
use crate::picture::{Line, Overlay, View};
use crate::rules::{Board, Cell, Edit, Player};
use crate::solve::sudoku::Advice;

#[derive(Clone, Default)]
pub(crate) struct Options {
    /// The players that the computer moves.
    pub against: Vec<Player>,
    /// A script judges the win, so the board's par and hints say nothing of it.
    pub has_own_win: bool,
    /// The moves made so far set the puzzle up, and are not the player's to take back.
    pub starts_here: bool,
    /// What heads the screen, if not the puzzle's title.
    pub heading: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Left,
    /// From a finished game.
    WentOn,
}

/// One game in play. Its other files add the keys of each game, the advice and the page.
pub(crate) struct Session<'a> {
    pub(super) screen: &'a dyn Screen,
    pub(super) budget: Budget<'a>,
    pub(super) options: Options,
    pub(super) timeline: Timeline,
    /// The puzzle as it was set.
    pub(super) puzzle: Board,
    pub(super) par: Par,
    pub(super) news: Line,
    /// Whether the last step's trail or clash is drawn, as it is until the next key.
    pub(super) shows_step: bool,
    pub(super) overlay: Overlay,
    /// The part of the board that was last shown, unless all was.
    pub(super) view: Option<View>,
    /// In a maze, who moves instead of the player whose turn it is.
    pub(super) picked: Option<Player>,
    pub(super) cursor: Cell,
    pub(super) is_pencilling: bool,
    /// The hint under way, and how many of its stages have been told.
    pub(super) hint: Option<(Advice, usize)>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        game: &Game,
        options: Options,
        screen: &'a dyn Screen,
        budget: Budget<'a>,
    ) -> Self {
        let steps = game.steps();
        let is_setup = |step: &Step| match step {
            Step::Edit(edited) if !matches!(edited.edit, Edit::Erase(_)) => true,
            _ => options.starts_here,
        };
        let start = steps.iter().rposition(is_setup).map_or(0, |last| last + 1);
        let puzzle = game.undone(steps.len() - start).into_board();
        Self {
            screen,
            budget,
            par: Par::of(&puzzle, &options),
            options,
            timeline: Timeline::starting_at(start),
            puzzle,
            news: Line::default(),
            shows_step: false,
            overlay: Overlay::default(),
            view: None,
            picked: None,
            cursor: Cell::new(1, 1),
            is_pencilling: false,
            hint: None,
        }
    }

    /// Shows the game, and then acts on one key or makes the computer's move.
    pub(crate) fn advance(&mut self, games: &mut Games) -> Result<Option<Exit>> {
        let Some(game) = games.current() else { return Ok(Some(Exit::Left)) };
        self.show(game)?;
        if self.seek_par()? {
            return Ok(None);
        }
        if self.is_computers_turn(game.board()) && !self.is_stopped_by_onlooker(game.board()) {
            return self.answer(games).map(|()| None);
        }
        match self.screen.read()? {
            Some(key) if key.leaves() => Ok(Some(Exit::Left)),
            Some(Key::Enter) => Ok(game.board().is_over().then_some(Exit::WentOn)),
            Some(key) => self.press(key, games).map(|()| None),
            None => Ok(None),
        }
    }

    /// The moves since the start, blocked and refused ones too.
    pub(crate) fn moves(&self, game: &Game) -> usize {
        let steps = game.steps().iter().skip(self.timeline.start);
        steps.filter(|step| matches!(step, Step::Move(_))).count()
    }

    fn press(&mut self, key: Key, games: &mut Games) -> Result {
        let Some(game) = games.current() else { return Ok(()) };
        let grid = if let Board::Sudoku(sudoku) = game.board() { Some(sudoku) } else { None };
        if let Key::Scroll(direction) = key {
            self.scroll(direction);
            return Ok(());
        }
        (self.overlay.focus, self.shows_step) = (None, false);
        // A hint stays while the cursor goes to where it points.
        if self.hint.is_none() {
            self.news = Line::default();
        }
        match (key, grid) {
            (Key::Char(digit), Some(sudoku))
                if let Some(value) = digit.to_digit(36).filter(|&n| sudoku.is_value(n as u8)) =>
            {
                self.enter(value as u8, games);
            }
            (Key::Help | Key::Char('i'), _) => self.explain(game)?,
            (Key::Char('u' | 'U' | 'z'), _) | (Key::Backspace, None) => self.undo(games),
            (Key::Char('r'), _) => {
                let could = self.timeline.redo(games);
                self.changed(
                    games
                        .current()
                        .filter(|_| could)
                        .map_or("there is nothing to redo".into(), narrate),
                );
            }
            (Key::Char('R'), _) => {
                self.timeline.start_again(games);
                self.changed("back at the start; u takes that back");
            }
            (Key::Char('?' | '!'), _) if game.board().is_over() => {}
            (Key::Char('?'), _) => self.give_hint(game)?,
            (Key::Char('!'), _) => self.check(game)?,
            (_, Some(_)) => self.press_in_grid(key, games),
            (_, None) => self.press_in_maze(key, games)?,
        }
        Ok(())
    }

    fn undo(&mut self, games: &mut Games) {
        // Taking back the computer's move alone would only have it make that move again.
        let may = self.options.against.is_empty() || self.timeline.has_past();
        let could = may && self.timeline.undo(games);
        self.changed(if could { "took back 1 step" } else { "there is nothing to undo" });
    }

    /// Tells of a change to the game, which outdates all advice.
    pub(super) fn changed(&mut self, news: impl Into<Line>) {
        (self.news, self.overlay, self.hint, self.picked) =
            (news.into(), Overlay::default(), None, None);
    }
}
