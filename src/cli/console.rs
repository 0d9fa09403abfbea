//! The real [`Host`]: standard output, standard error, the disk and the terminal.

use std::cell::RefCell;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::Arc;
use std::time::Duration;

use super::arguments::Common;
use super::progress::ProgressLine;
use super::screen::{self, FullScreen};
use super::terminal::{self, Terminal};
use super::{prompt, signals, status};
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Games, Revision};
use crate::library::Loader;
use crate::meter::Progress;
use crate::meter::memory::Account;
use crate::picture::Scene;
use crate::play::Screen;
use crate::report::{self, printable};
use crate::rules::Board;
use crate::runtime::{
    Files, Host, Pause, ProgramCall, ProgramOutput, Result, Resume, RunOutcome, Runtime, Settings,
};
use crate::tools::{self, Disk, Timer};

/// What the process needs besides a search, which `--max-memory` must leave room for.
const OWN_MEMORY: usize = 8 << 20;

/// With less, `pz solve` spends its time on a long list in writing.
const OUTPUT_BUFFER: usize = 64 << 10;

/// How long work has to notice a time-out and report where it was, before the process is ended.
const TIME_OUT_GRACE: Duration = Duration::from_millis(300);

/// The real host: results go to standard output, and all else to standard error.
pub(crate) struct Console {
    pub settings: Settings,
    pub timeout: Option<Duration>,
    pub stdout: Terminal,
    pub stderr: Terminal,
    pub progress: Arc<ProgressLine>,
    pub is_at_prompt: bool,
    /// The games' revision when the current board was last drawn.
    pub drawn_revision: Option<Revision>,
    /// `--debug` was given, and nothing has failed yet.
    pub pauses_at_failure: bool,
    /// How the user last left the debugger.
    pub last_resume: Option<Resume>,
    disk: Disk,
    out: RefCell<BufWriter<Stdout>>,
    /// The reader of standard output has gone.
    is_pipe_closed: bool,
    /// The exit status is the result of a check, so a closed pipe must not change it.
    has_verdict: bool,
    test_name: String,
    pub has_failed_test: bool,
}

impl Console {
    pub(crate) fn new(common: &Common) -> Self {
        let max_memory = common.max_memory - OWN_MEMORY.min(common.max_memory / 2);
        let settings = Settings {
            max_memory,
            max_script_memory: common.max_script_memory,
            trace: common.trace,
            ..Settings::default()
        };
        let stderr = Terminal::of(&io::stderr(), common.color);
        Self {
            disk: Disk::new(&settings.stop),
            settings,
            timeout: common.timeout,
            stdout: Terminal::of(&io::stdout(), common.color),
            stderr,
            progress: Arc::new(ProgressLine::on(stderr)),
            is_at_prompt: false,
            drawn_revision: None,
            pauses_at_failure: false,
            last_resume: None,
            out: BufWriter::with_capacity(OUTPUT_BUFFER, io::stdout()).into(),
            is_pipe_closed: false,
            has_verdict: false,
            test_name: String::new(),
            has_failed_test: false,
        }
    }

    /// Starts the clock of `--timeout`, which runs until the result is dropped.
    pub(crate) fn start_timer(&self) -> Option<impl Sized + use<>> {
        let (limit, stop, style) =
            (self.timeout?, Arc::clone(&self.settings.stop), self.stderr.report_style());
        let progress = Arc::clone(&self.progress);
        // Some work never looks at the clock, such as a write to a pipe that nobody reads.
        let last_resort = move || {
            let report = stop.check().err().map(|error| report::render(&error, style));
            std::thread::spawn(move || {
                progress.clear();
                terminal::to_stderr(&report.unwrap_or_default());
            });
            std::thread::sleep(TIME_OUT_GRACE / 5);
            signals::end_with(status::ERROR)
        };
        let last_resort =
            (!self.is_at_prompt).then(|| Timer::after(limit + TIME_OUT_GRACE, last_resort));
        Some((Timer::start(&self.settings.stop, limit), last_resort))
    }

    /// Writes to standard error, after all that was printed before.
    pub(crate) fn tell(&mut self, text: &str) {
        self.progress.clear();
        // A broken standard output is reported when it is next printed to, or at the end.
        self.out.get_mut().flush().ok();
        terminal::to_stderr(text);
    }

    pub(crate) fn flush(&mut self) -> Result {
        self.out.get_mut().flush().map_err(|cause| self.output_error(&cause))
    }

    /// Prints part of a check's report. The check goes on to its exit status even if the pipe is closed.
    pub(crate) fn account(&mut self, text: &str) {
        self.has_verdict = true;
        self.print(text).and_then(|()| self.flush()).ok();
    }

    pub(crate) const fn was_cut_off(&self) -> bool {
        self.is_pipe_closed && !self.has_verdict
    }

    /// A closed pipe is a reader that has seen enough: the run ends as quietly as after `quit`.
    fn output_error(&mut self, cause: &io::Error) -> Diagnostic {
        self.is_pipe_closed = cause.kind() == io::ErrorKind::BrokenPipe;
        let code = if self.is_pipe_closed { Code::Quit } else { Code::CannotWrite };
        Diagnostic::new(code, format!("can't write to standard output: {}", cause.kind()))
    }

    /// Reports errors, and returns the status that they call for.
    pub(crate) fn fail(&mut self, errors: &[Diagnostic]) -> u8 {
        let code = errors.first().map(|error| error.code);
        if code != Some(Code::Quit) {
            self.tell(&report::render_all(errors, self.stderr.report_style()));
        }
        match code {
            Some(Code::Quit) => self.status_of(RunOutcome::Finished),
            Some(Code::ExpectFailed) => status::NEGATIVE,
            Some(Code::Interrupted) => status::INTERRUPTED,
            _ => status::ERROR,
        }
    }

    /// Reports how a script ended, and returns its status.
    pub(crate) fn status_of(&mut self, ending: RunOutcome) -> u8 {
        match ending {
            RunOutcome::Finished | RunOutcome::Quit(0, _) if self.has_failed_test => {
                status::NEGATIVE
            }
            RunOutcome::Finished => status::SUCCESS,
            RunOutcome::Quit(status, _) => status,
            RunOutcome::Failed(errors) => self.fail(&errors),
        }
    }

    pub(crate) fn finish(&mut self, status: u8) -> u8 {
        let _timer = self.start_timer();
        match self.flush() {
            Err(error) if status < status::ERROR => self.fail(&[error]).max(status),
            _ => status,
        }
    }

    /// Reads puzzle files, and reports their warnings.
    pub(crate) fn load<T>(&mut self, read: impl FnOnce(&mut Loader<'_>) -> Result<T>) -> Result<T> {
        let (settings, mut warnings) = (self.settings.clone(), Vec::new());
        let mut loader = Loader { host: self, settings: &settings, warnings: &mut warnings };
        let result = settings.limit(&mut Account::default(), || read(&mut loader));
        warnings.into_iter().for_each(|warning| self.warn(warning));
        result
    }
}

impl Host for Console {
    fn files(&self) -> &dyn Files {
        // A file may be standard output under another name, and what was printed comes first.
        self.out.borrow_mut().flush().ok();
        &self.disk
    }

    fn print(&mut self, text: &str) -> Result {
        if self.stdout.is_terminal {
            if screen::hold_back(text) {
                return Ok(());
            }
            self.progress.clear();
        }
        self.out.get_mut().write_all(text.as_bytes()).map_err(|cause| self.output_error(&cause))?;
        if self.stdout.is_terminal { self.flush() } else { Ok(()) }
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.tell(&report::render(&warning, self.stderr.report_style()));
    }

    fn trace(&mut self, line: &str) {
        self.tell(&format!("{line}\n"));
    }

    fn progress(&self, progress: Option<Progress>) {
        match progress {
            Some(progress) => self.progress.update(progress),
            None => self.progress.clear(),
        }
    }

    fn picture(&mut self, board: &Board, games: Option<&Games>) -> Option<String> {
        self.drawn_revision = games.map(Games::revision).or(self.drawn_revision);
        if !self.stdout.is_terminal {
            return None;
        }
        let last_step = games.and_then(|games| games.current()?.steps().last());
        let scene = Scene::new(board, last_step);
        // Away from the prompt, all of a board is shown, even if only its plain drawing fits.
        if self.is_at_prompt {
            Some(self.stdout.board_in_window(&scene, 2))
        } else {
            self.stdout.whole_board(&scene)
        }
    }

    fn line_width(&self) -> Option<usize> {
        self.stdout.is_terminal.then(|| terminal::window().0)
    }

    fn screen(&self) -> Option<Result<Box<dyn Screen>>> {
        self.progress.clear();
        let screen = FullScreen::take(self.stdout, &self.settings.stop, self.is_at_prompt)?;
        Some(screen.map(|screen| Box::new(screen) as _))
    }

    fn is_at_prompt(&self) -> bool {
        self.is_at_prompt
    }

    fn clear_screen(&mut self) -> Result {
        if self.stdout.can_redraw() { self.print("\x1b[H\x1b[2J") } else { Ok(()) }
    }

    fn run_program(&mut self, call: ProgramCall<'_>) -> Result<ProgramOutput> {
        self.flush().and_then(|()| tools::testing::run_program(call))
    }

    fn can_pause(&self, at_failure: bool) -> bool {
        (self.pauses_at_failure || !at_failure)
            && !matches!(self.last_resume, Some(Resume::Quit(_)))
            && io::stdin().is_terminal()
            && terminal::is_in_foreground()
    }

    fn pause(&mut self, paused: &mut Runtime, at: Pause<'_>) -> Result<Resume> {
        self.pauses_at_failure &= at.failure.is_none();
        prompt::debug(paused, at, self).inspect(|&resume| self.last_resume = Some(resume))
    }

    fn test_starts(&mut self, name: &str, skip: Option<&str>) -> bool {
        self.test_name = printable(name);
        if let Some(reason) = skip {
            self.tell(&format!("test \"{}\" skipped: {}\n", self.test_name, printable(reason)));
        }
        skip.is_none()
    }

    fn clock(&self) -> Option<Duration> {
        Some(tools::clock())
    }

    fn test_ended(&mut self, failure: Option<Diagnostic>) {
        if let Some(failure) = failure {
            self.has_failed_test = true;
            self.tell(&format!(
                "test \"{}\" failed:\n{}",
                self.test_name,
                report::render(&failure, self.stderr.report_style())
            ));
        }
    }
}
