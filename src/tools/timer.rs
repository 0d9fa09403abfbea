use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::meter::Stop;

/// The clock of `--timeout`, which is called off when it is dropped.
pub struct Timer {
    _cancel: Sender<()>,
}

impl Timer {
    pub fn start(stop: &Arc<Stop>, limit: Duration) -> Self {
        let (cancel, cancelled) = mpsc::channel();
        let stop = Arc::clone(stop);
        std::thread::spawn(move || {
            if cancelled.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                stop.time_out();
            }
        });
        Self { _cancel: cancel }
    }
}
