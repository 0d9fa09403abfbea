//! The line on standard error that shows the progress of long work, and is erased when that ends.
//!
//! indicatif pads its line to the window's edge. The `^C` that a terminal echoes then wraps to the
//! next line, and the wrong one is erased. So this draws its own, and leaves room for that.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::terminal::{self, Terminal};
use crate::tools::{Cleanup, uninterrupted};

/// Work that ends sooner shows nothing.
const QUIET_AT_FIRST: Duration = Duration::from_millis(400);
const BETWEEN_DRAWS: Duration = Duration::from_millis(100);
const ERASE_LINE: &str = "\r\x1b[K";

struct Work {
    started: Instant,
    next_draw: Duration,
    /// Erases the line, even if a signal ends pz. `None` until the line is drawn.
    eraser: Option<Cleanup>,
}

pub(crate) struct ProgressLine {
    is_wanted: bool,
    work: Mutex<Option<Work>>,
}

impl ProgressLine {
    pub(crate) const fn on(stderr: Terminal) -> Self {
        Self { is_wanted: stderr.can_redraw(), work: Mutex::new(None) }
    }

    fn work(&self) -> Option<MutexGuard<'_, Option<Work>>> {
        self.is_wanted.then(|| self.work.lock().ok())?
    }

    pub(crate) fn update(&self, news: impl Display) {
        let Some(mut work) = self.work() else { return };
        let start = || Work { started: Instant::now(), next_draw: QUIET_AT_FIRST, eraser: None };
        let Work { started, next_draw, eraser } = work.get_or_insert_with(start);
        let elapsed = started.elapsed();
        if elapsed >= *next_draw && terminal::is_in_foreground() {
            *next_draw = elapsed + BETWEEN_DRAWS;
            eraser.get_or_insert_with(|| Cleanup::new(|| terminal::to_stderr(ERASE_LINE)));
            let line = format!("{}s (Ctrl-C stops): {news}", elapsed.as_secs());
            let width = terminal::window().0.saturating_sub("^C ".len());
            uninterrupted(|| terminal::to_stderr(&format!("{ERASE_LINE}{line:.width$}")));
        }
    }

    pub(crate) fn clear(&self) {
        drop(self.work().and_then(|mut work| work.take()));
    }
}
