//! What a script can do in the playground. It prints as the command does into a pipe.

use core::time::Duration;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;
use std::rc::Rc;

use super::board::BoardView;
use super::files::Folder;
use super::workbench::Workbench;
use super::worker::{self, Channel};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Games, Revision};
use crate::meter;
use crate::report::{self, Style, printable};
use crate::runtime::{Files, Host, Result};
use crate::session::PlayOptions;

/// The host of one run.
pub(super) struct BrowserHost {
    folder: Rc<Folder>,
    /// From the page, so that a run can be repeated.
    seed: DefaultHasher,
    is_at_prompt: bool,
    /// While the run waits in `play`, this borrows its games and answers the page.
    stand_in: Workbench,
    /// The games as the page last saw them.
    shown: Revision,
    /// What a `play` at the prompt has set up, for after the run.
    pub(super) board: Option<BoardView>,
    test_name: String,
    pub(super) passed_tests: usize,
    pub(super) failed_tests: usize,
}

impl BrowserHost {
    pub(super) fn new(folder: Rc<Folder>, seed: u64, is_at_prompt: bool) -> Self {
        let mut hasher = DefaultHasher::new();
        seed.hash(&mut hasher);
        Self {
            stand_in: Workbench::new(folder.clone()),
            folder,
            seed: hasher,
            is_at_prompt,
            shown: Revision::default(),
            board: None,
            test_name: String::new(),
            passed_tests: 0,
            failed_tests: 0,
        }
    }
}

impl Host for BrowserHost {
    fn files(&self) -> &dyn Files {
        &*self.folder
    }

    fn print(&mut self, text: &str) -> Result {
        worker::send(Channel::Output, text);
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        worker::send(Channel::Report, &report::render(&warning, Style::default()));
    }

    fn is_at_prompt(&self) -> bool {
        self.is_at_prompt
    }

    fn clear_screen(&mut self) -> Result {
        worker::send(Channel::Clear, "");
        Ok(())
    }

    fn play(&mut self, games: &mut Games, start: Option<PlayOptions>) -> Result<bool> {
        let redraws = start.is_some() || games.revision() != self.shown;
        if let Some(options) = start {
            // The board is always there to be played, so the prompt need not wait for it.
            if self.is_at_prompt && !options.has_own_win {
                self.board = Some(BoardView::new(games, options));
                return Ok(false);
            }
            self.stand_in.board = BoardView::new(games, options);
        }
        if !worker::can_wait() {
            let message = "this browser can't pause a script to `play`";
            return Err(Diagnostic::new(Code::Misplaced, message)
                .help("leave `play` out: the board can be played once the script has ended"));
        }
        let goes_on = worker::wait(redraws);
        if goes_on {
            mem::swap(games, &mut self.stand_in.interpreter.games);
            self.stand_in.serve();
            mem::swap(games, &mut self.stand_in.interpreter.games);
        }
        self.shown = games.revision();
        meter::poll().map(|()| goes_on)
    }

    fn clock(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(worker::seconds()).ok()
    }

    fn entropy(&mut self) -> u64 {
        self.seed.write_u8(0);
        self.seed.finish()
    }

    fn test_starts(&mut self, name: &str, skip: Option<&str>) -> bool {
        self.test_name = printable(name);
        skip.is_none()
    }

    fn test_ended(&mut self, failure: Option<Diagnostic>) {
        let Some(failure) = failure else { return self.passed_tests += 1 };
        self.failed_tests += 1;
        let report = report::render(&failure, Style::default());
        worker::send(Channel::Report, &format!("test \"{}\" failed:\n{report}", self.test_name));
    }
}
