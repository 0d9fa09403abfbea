use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::meter::Stop;

/// A clock that is called off when it is dropped.
pub(crate) struct Timer {
    _cancel: Sender<()>,
}

impl Timer {
    /// The clock of `--timeout`.
    pub(crate) fn start(stop: &Arc<Stop>, limit: Duration) -> Self {
        let stop = Arc::clone(stop);
        Self::after(limit, move || stop.time_out())
    }

    pub(crate) fn after(delay: Duration, action: impl FnOnce() + Send + 'static) -> Self {
        let (cancel, cancelled) = mpsc::channel();
        std::thread::spawn(move || {
            if cancelled.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                action();
            }
        });
        Self { _cancel: cancel }
    }
}

/// The time since it was first asked for.
pub(crate) fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
