use std::fmt::Display;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::terminal::{self, Terminal};

const QUIET_AT_FIRST: Duration = Duration::from_millis(400);
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);

/// One line on standard error that tells of long work, and is wiped when that ends.
pub(crate) struct ProgressLine {
    is_wanted: bool,
    work: Mutex<Option<Work>>,
}

struct Work {
    started: Instant,
    shown: Option<Instant>,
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
        let work = work.get_or_insert_with(|| Work { started: Instant::now(), shown: None });
        if work.started.elapsed() > QUIET_AT_FIRST
            && work.shown.is_none_or(|shown| shown.elapsed() > BETWEEN_UPDATES)
        {
            work.shown = Some(Instant::now());
            let line = format!("{} s: {news} (Ctrl-C stops)", work.started.elapsed().as_secs());
            terminal::to_stderr(&format!(
                "\r\x1b[K{line:.width$}",
                width = terminal::window().0 - 1
            ));
        }
    }

    pub(crate) fn clear(&self) {
        if let Some(mut work) = self.work()
            && work.take().is_some_and(|work| work.shown.is_some())
        {
            terminal::to_stderr("\r\x1b[K");
        }
    }
}
