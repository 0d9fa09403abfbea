//! The terminal as a game's screen.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{
    self as tty, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::terminal::{self, Terminal, broken_terminal};
use super::{signals, status};
use crate::diagnostic::Diagnostic;
use crate::meter::Stop;
use crate::picture::Line;
use crate::play::{Key, Screen};
use crate::report::printable;
use crate::rules::Direction;
use crate::runtime::Result;
use crate::tools::Cleanup;

/// How often a wait for a key checks for a time-out or a closed terminal.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// While the screen is taken: what a script has printed meanwhile.
static HELD_BACK: Mutex<Option<String>> = Mutex::new(None);

#[derive(Clone, Copy)]
enum TerminalEvent {
    Key(Key),
    Redraw,
    Interrupt,
    Suspend,
}

/// The terminal in raw mode on its alternate screen. Both are restored however the game ends.
pub(crate) struct FullScreen {
    terminal: Terminal,
    stop: Arc<Stop>,
    is_at_prompt: bool,
    next: Cell<Option<TerminalEvent>>,
    /// Only the lines that differ from these are drawn, so nothing flickers.
    shown: RefCell<Vec<String>>,
    restoration: Arc<Cleanup>,
}

impl FullScreen {
    /// `None` if no terminal is there to type on and draw in.
    pub(crate) fn take(
        terminal: Terminal,
        stop: &Arc<Stop>,
        is_at_prompt: bool,
    ) -> Option<Result<Self>> {
        let is_free = held_back().is_none();
        (is_free && terminal.can_redraw() && io::stdin().is_terminal()).then(|| {
            let restoration = Arc::new(Cleanup::new(give_back));
            *held_back() = Some(String::new());
            let (next, shown) = Default::default();
            let screen =
                Self { terminal, stop: Arc::clone(stop), is_at_prompt, next, shown, restoration };
            enter()
                .and_then(|()| watch_for_hang_up(Arc::downgrade(&screen.restoration)))
                .map_err(failure)?;
            Ok(screen)
        })
    }

    fn poll(&self, timeout: Duration) -> io::Result<bool> {
        let deadline = Instant::now() + timeout;
        while self.next.get().is_none()
            && event::poll(deadline.saturating_duration_since(Instant::now()))?
        {
            self.next.set(match event::read()? {
                Event::Key(key) if !key.is_release() => input(key),
                Event::Resize(..) => Some(TerminalEvent::Redraw),
                _ => None,
            });
        }
        Ok(self.next.get().is_some())
    }

    fn draw(&self, lines: &[Line]) -> io::Result<()> {
        let ((width, height), mut shown) = (self.size(), self.shown.borrow_mut());
        let is_fresh = shown.len() != height;
        shown.resize(height, String::new());
        let mut out = Vec::new();
        for (row, old) in shown.iter_mut().enumerate() {
            let safe = |line: &Line| {
                line.runs()
                    .map(|(look, text)| look.on(printable(text).replace(['\n', '\t'], " ")))
                    .collect::<Line>()
            };
            let new = lines
                .get(row)
                .map(|line| self.terminal.render(&safe(line).clipped(width)))
                .unwrap_or_default();
            if is_fresh || new != *old {
                queue!(out, MoveTo(0, row as u16), Clear(ClearType::UntilNewLine))?;
                out.extend(new.trim_end().bytes());
                *old = new;
            }
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&out).and_then(|()| stdout.flush())
    }
}

impl Screen for FullScreen {
    fn size(&self) -> (usize, usize) {
        terminal::window()
    }

    fn show(&self, lines: &[Line]) -> Result {
        self.draw(lines).map_err(failure)
    }

    fn wait(&self, milliseconds: u64) -> bool {
        // An error comes again from `read`, which reports it.
        self.poll(Duration::from_millis(milliseconds)).unwrap_or(true)
    }

    fn read(&self) -> Result<Option<Key>> {
        while !self.poll(POLL_INTERVAL).map_err(failure)? {
            self.stop.check()?;
        }
        match self.next.take() {
            Some(TerminalEvent::Key(key)) => return Ok(Some(key)),
            Some(TerminalEvent::Interrupt) if self.is_at_prompt => return Ok(Some(Key::Escape)),
            // A script may well call `play` again, and Ctrl-C must get out of that.
            Some(TerminalEvent::Interrupt) => signals::interrupt(&self.stop),
            Some(TerminalEvent::Suspend) => suspend().map_err(failure)?,
            Some(TerminalEvent::Redraw) | None => {}
        }
        self.shown.take();
        self.stop.check().map(|()| None)
    }
}

fn input(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<TerminalEvent> {
    let arrow = if modifiers.is_empty() { Key::Arrow } else { Key::Scroll };
    // With Alt too it is AltGr, which types characters.
    let is_control =
        modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    Some(TerminalEvent::Key(match code {
        KeyCode::Char(letter) if is_control => match letter {
            'c' => return Some(TerminalEvent::Interrupt),
            'z' => return Some(TerminalEvent::Suspend),
            'l' => return Some(TerminalEvent::Redraw),
            'd' => Key::Escape,
            'h' => Key::Backspace,
            'j' => Key::Enter,
            _ => return None,
        },
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::Up => arrow(Direction::Up),
        KeyCode::Down => arrow(Direction::Down),
        KeyCode::Left => arrow(Direction::Left),
        KeyCode::Right => arrow(Direction::Right),
        KeyCode::PageUp => Key::Scroll(Direction::Up),
        KeyCode::PageDown => Key::Scroll(Direction::Down),
        KeyCode::Home => Key::Scroll(Direction::Left),
        KeyCode::End => Key::Scroll(Direction::Right),
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Delete => Key::Delete,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::F(1) => Key::Help,
        KeyCode::Esc => Key::Escape,
        _ => return None,
    }))
}

fn enter() -> io::Result<()> {
    tty::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Hide)
}

/// Keeps text until the game is over, if one has the screen.
pub(crate) fn hold_back(text: &str) -> bool {
    held_back().as_mut().map(|held| *held += text).is_some()
}

fn held_back() -> MutexGuard<'static, Option<String>> {
    HELD_BACK.lock().unwrap_or_else(PoisonError::into_inner)
}

fn give_back() {
    leave();
    let text = held_back().take().unwrap_or_default();
    io::stdout().write_all(text.as_bytes()).ok();
}

/// These fail only if the terminal is gone.
fn leave() {
    if terminal::is_in_foreground() {
        execute!(io::stdout(), Show, LeaveAlternateScreen).ok();
        tty::disable_raw_mode().ok();
    }
}

/// Hands the terminal to the shell, until `fg`.
fn suspend() -> io::Result<()> {
    leave();
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    enter()
}

/// A terminal that has been closed ends pz as a hang-up does, whether or not that signal comes.
fn failure(cause: io::Error) -> Diagnostic {
    #[cfg(unix)]
    if rustix::io::Errno::from_io_error(&cause) == Some(rustix::io::Errno::IO)
        || !io::stdin().is_terminal()
    {
        signals::end_with(status::HUNG_UP);
    }
    broken_terminal(cause)
}

/// crossterm spins for ever on a terminal that is gone, and SIGHUP may never come.
fn watch_for_hang_up(while_alive: Weak<Cleanup>) -> io::Result<()> {
    let watch = move || {
        while while_alive.strong_count() > 0 {
            if !io::stdin().is_terminal() {
                signals::end_with(status::HUNG_UP);
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
