//! The terminal's view of a play [`Session`]: keys in, and pages of markup out. A front end supplies
//! the [`Screen`], and the caller the loop.

mod animation;
mod layout;
pub(crate) mod menu;
mod page;
mod screen;
mod scrolling;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub(crate) use screen::Screen;

use crate::diagnostic::Result;
use crate::game::Game;
use crate::meter::Budget;
use crate::picture::View;
use crate::rules::Cell;
pub(crate) use crate::session::Key;
use crate::session::{Action, Event, Query, QueryResult, Session};

/// In reports of progress, about a tenth of a second: keys typed ahead don't stop quick work.
const DEAF_AT_FIRST: u32 = 600;
/// In milliseconds, between the moves of a game that the computer plays against itself.
const TIME_TO_LOOK: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Left,
    /// From a finished game.
    WentOn,
}

/// What the session is to take in next.
pub(crate) enum Stimulus {
    Action(Action),
    Found(QueryResult),
}

pub(crate) struct TerminalPlayer<'a> {
    pub session: Session,
    /// What heads the screen, if not the puzzle's title.
    pub heading: Option<String>,
    /// A warning to show with the news.
    pub warning: Option<String>,
    screen: &'a dyn Screen,
    budget: Budget<'a>,
    /// Whether the last step's trail or clash is drawn, as it is until the next key.
    shows_step: bool,
    /// Where the player has scrolled to.
    focus: Option<Cell>,
    /// The part of the board that was last shown, unless all was.
    view: Option<View>,
    /// Whether a key has stopped the search for par before. From then on any key stops it at once.
    has_put_off_par: bool,
}

impl<'a> TerminalPlayer<'a> {
    pub(crate) const fn new(session: Session, screen: &'a dyn Screen, budget: Budget<'a>) -> Self {
        Self {
            session,
            heading: None,
            warning: None,
            screen,
            budget,
            shows_step: false,
            focus: None,
            view: None,
            has_put_off_par: false,
        }
    }

    /// Shows the game until a key or the end of a search gives the session something to do.
    pub(crate) fn wait(&mut self, game: &Game) -> Result<ControlFlow<Exit, Stimulus>> {
        loop {
            self.show(game)?;
            if let Some(query) = self.session.query(game)
                && let Some(stimulus) = self.search(&query)?
            {
                return Ok(ControlFlow::Continue(stimulus));
            }
            let Some(key) = self.screen.read()? else { continue };
            match (key, self.session.action_for(key, game.board())) {
                _ if leaves(key) => return Ok(ControlFlow::Break(Exit::Left)),
                (Key::Enter, _) if game.board().is_over() => {
                    return Ok(ControlFlow::Break(Exit::WentOn));
                }
                (Key::Scroll(direction), _) => self.scroll(direction),
                (_, Some(action)) => return Ok(ControlFlow::Continue(Stimulus::Action(action))),
                (Key::Help | Key::Char('i'), None) => self.explain(game)?,
                _ => {}
            }
        }
    }

    /// It neither searches nor waits, so the caller may hold a lock around it.
    pub(crate) fn take(&mut self, stimulus: Stimulus, game: &mut Game) {
        let steps = game.steps().len();
        match stimulus {
            Stimulus::Action(action) => {
                self.session.act(action, game);
                (self.focus, self.shows_step) = (None, game.steps().len() > steps);
            }
            Stimulus::Found(result) => {
                self.session.hear(result, game);
                self.shows_step |= game.steps().len() > steps;
            }
        }
    }

    /// Runs a search that a key stops, unless it is for the computer's move against the player.
    fn search(&mut self, query: &Query) -> Result<Option<Stimulus>> {
        let explain = |stopped| self.budget.stop.explain(stopped);
        if query.is_computers_move() {
            if query.has_no_human() && self.screen.wait(TIME_TO_LOOK) {
                return Ok(None);
            }
            return Ok(Some(Stimulus::Found(query.run(self.budget).map_err(explain)?)));
        }
        let deaf_for = if self.has_put_off_par && !query.is_advice() { 0 } else { DEAF_AT_FIRST };
        let reports = std::cell::Cell::new(0);
        let watch = |_| {
            let is_listening = reports.replace(reports.get() + 1) >= deaf_for;
            let must_stop = is_listening && self.screen.wait(0);
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let result = query.run(Budget { watch: &watch, ..self.budget });
        self.budget.stop.check()?;
        self.has_put_off_par |= result.is_err() && !query.is_advice();
        let abandon = || query.is_advice().then_some(Stimulus::Action(Action::Abandon));
        Ok(result.ok().map(Stimulus::Found).or_else(abandon))
    }

    fn show(&mut self, game: &Game) -> Result {
        for event in self.session.take_events() {
            if let Event::Slid { before, slide } = event {
                self.show_travel(game, before, slide)?;
            }
        }
        self.show_board(game, &self.session.view(game))
    }
}

const fn leaves(key: Key) -> bool {
    matches!(key, Key::Escape | Key::Char('q'))
}
