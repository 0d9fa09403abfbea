use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use super::Result;
use crate::diagnostic::{Code, Diagnostic};

const RUNNING: u8 = 0;
const INTERRUPTED: u8 = 1;
const TIMED_OUT: u8 = 2;

/// A request to stop, made from another thread. The machine looks at it in every loop and call.
#[derive(Debug, Default)]
pub struct Stop(AtomicU8);

/// Calls its time-out off when dropped.
pub struct Timer {
    _cancel: Sender<()>,
}

impl Stop {
    pub fn interrupt(&self) {
        self.0.store(INTERRUPTED, Relaxed);
    }

    /// Asks to stop once `limit` has passed.
    pub fn after(self: &Arc<Self>, limit: Duration) -> Timer {
        let (cancel, cancelled) = mpsc::channel();
        let stop = Arc::clone(self);
        std::thread::spawn(move || {
            if cancelled.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                stop.0.store(TIMED_OUT, Relaxed);
            }
        });
        Timer { _cancel: cancel }
    }

    pub fn clear(&self) {
        self.0.store(RUNNING, Relaxed);
    }

    #[inline(always)]
    pub fn is_requested(&self) -> bool {
        self.0.load(Relaxed) != RUNNING
    }

    #[inline]
    pub fn check(&self) -> Result {
        match self.0.load(Relaxed) {
            RUNNING => Ok(()),
            INTERRUPTED => Err(Diagnostic::new(Code::Interrupted, "interrupted")),
            _ => Err(Diagnostic::new(
                Code::Timeout,
                "timed out: the time that --timeout allows is up",
            )),
        }
    }
}
