use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::status;
use crate::runtime::Stop;

static IS_AT_PROMPT: AtomicBool = AtomicBool::new(false);

/// Ctrl-C asks the running work to stop. Outside the prompt, work that does not is soon ended.
pub fn install(stop: &Arc<Stop>) {
    let stop = Arc::clone(stop);
    // If either of these fails, the signal keeps its usual effect.
    ctrlc::set_handler(move || {
        stop.interrupt();
        if !IS_AT_PROMPT.load(Relaxed) {
            std::thread::sleep(Duration::from_millis(700));
            std::process::exit(status::INTERRUPTED.into());
        }
    })
    .ok();
    // Passing `ulimit -f` must be an error like a full disk, which leaves no draft behind.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
}

/// From now on, Ctrl-C never ends the process.
pub fn survive_interrupts() {
    IS_AT_PROMPT.store(true, Relaxed);
}
