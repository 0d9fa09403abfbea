//! The line on standard error that tells of long work, and is wiped when that ends.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::terminal::Terminal;

/// Work that ends sooner shows nothing.
const QUIET_AT_FIRST: Duration = Duration::from_millis(400);
const TEMPLATE: &str = "{elapsed} (Ctrl-C stops): {wide_msg}";

/// When the present work began, and its line once that is shown.
type Work = (Instant, Option<ProgressBar>);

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
        let (started, line) = work.get_or_insert_with(|| (Instant::now(), None));
        if started.elapsed() > QUIET_AT_FIRST {
            let style = || ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
            let start =
                || ProgressBar::no_length().with_style(style()).with_elapsed(started.elapsed());
            line.get_or_insert_with(start).set_message(news.to_string());
        }
    }

    pub(crate) fn clear(&self) {
        if let Some((_, Some(line))) = self.work().and_then(|mut work| work.take()) {
            line.finish_and_clear();
        }
    }
}
