//! The clock behind `--timeout` and `clock()`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, LazyLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::meter::Stop;

static ARE_OFF: AtomicBool = AtomicBool::new(false);

/// Runs an action after a delay, unless it is dropped first.
pub(crate) struct Timer(Option<(Sender<()>, JoinHandle<()>)>);

/// Waits for an action that has begun, so that a time-out is never followed by a normal end.
impl Drop for Timer {
    fn drop(&mut self) {
        if let Some((cancel, thread)) = self.0.take() {
            drop(cancel);
            thread.join().ok();
        }
    }
}

impl Timer {
    /// The clock of `--timeout`.
    pub(crate) fn start(stop: &Arc<Stop>, limit: Duration) -> Self {
        let stop = Arc::clone(stop);
        Self::after(limit, move || stop.time_out())
    }

    /// No timer fires from now on. Time spent in the debugger is no fault of the script.
    pub(crate) fn switch_all_off() {
        ARE_OFF.store(true, Relaxed);
    }

    pub(crate) fn after(delay: Duration, action: impl FnOnce() + Send + 'static) -> Self {
        let (cancel, cancelled) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            if cancelled.recv_timeout(delay) == Err(RecvTimeoutError::Timeout)
                && !ARE_OFF.load(Relaxed)
            {
                action();
            }
        });
        Self(Some((cancel, thread)))
    }
}

/// The time since it was first asked for.
pub(crate) fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
