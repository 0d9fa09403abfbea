//! Signal handling. pz cleans up and then dies of the signal itself, because only then does a shell
//! know to leave its loop, or that a pipe was closed.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::status;
use crate::meter::Stop;
use crate::tools::clean_up_and;

/// How long work has to notice Ctrl-C and report where it was, before the process is ended.
const TIME_TO_STOP: Duration = Duration::from_millis(300);
/// Cleaning up may block, on a terminal that takes no output.
const TIME_TO_CLEAN_UP: Duration = Duration::from_secs(3);

static IS_AT_PROMPT: AtomicBool = AtomicBool::new(false);
static WAS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Ctrl-C asks the running work to stop. Outside the prompt, work that does not is soon ended.
pub(crate) fn install(stop: &Arc<Stop>) {
    let stop = Arc::clone(stop);
    let on_interrupt = move || {
        interrupt(&stop);
        if is_ending() {
            std::thread::sleep(TIME_TO_STOP);
        }
        if is_ending() {
            end_with(status::INTERRUPTED);
        }
    };
    // If this fails, each signal keeps its usual effect.
    platform::listen(on_interrupt).ok();
}

/// Does what Ctrl-C does, for a terminal that hands it over as a key.
pub(crate) fn interrupt(stop: &Stop) {
    WAS_INTERRUPTED.store(true, SeqCst);
    stop.interrupt();
}

/// Sets whether Ctrl-C only stops the present work, as at the prompt, and leaves the process alive.
pub(crate) fn survive_interrupts(survives: bool) {
    WAS_INTERRUPTED.fetch_and(survives, SeqCst);
    IS_AT_PROMPT.store(survives, SeqCst);
}

/// Whether Ctrl-C has asked for the end of the process.
pub(crate) fn is_ending() -> bool {
    WAS_INTERRUPTED.load(SeqCst) && !IS_AT_PROMPT.load(SeqCst)
}

/// Cleans up and ends the process, from any thread. A status above 128 names a signal, as it does
/// in a shell.
pub(crate) fn end_with(status: u8) -> ! {
    let end = move || -> ! {
        if let Some(signal) = status.checked_sub(status::SIGNALLED) {
            platform::die_of(signal);
        }
        std::process::exit(status.into())
    };
    let at_the_latest = move || {
        std::thread::sleep(TIME_TO_CLEAN_UP);
        end()
    };
    std::thread::Builder::new().spawn(at_the_latest).ok();
    clean_up_and(end)
}

#[cfg(unix)]
mod platform {
    use std::io::{self, IsTerminal};
    use std::sync::Arc;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use super::{WAS_INTERRUPTED, end_with, status};

    pub(super) fn listen(on_interrupt: impl Fn() + Send + 'static) -> io::Result<()> {
        // Passing `ulimit -f` must be an error like a full disk, which leaves no draft behind.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        let mut signals = Signals::new([0; 0])?;
        let handle = signals.handle();
        // The thread comes first: a signal that arrives before it listens would be lost.
        std::thread::Builder::new().spawn(move || {
            for signal in &mut signals {
                match signal {
                    SIGINT => on_interrupt(),
                    _ => end_with(status::SIGNALLED + signal as u8),
                }
            }
        })?;
        let ignored = ignored_signals();
        let fatal = [SIGTERM, SIGHUP].into_iter().filter(|signal| ignored & bit(*signal) == 0);
        fatal.chain([SIGINT]).try_for_each(|signal| handle.add_signal(signal))?;
        // A short run may be over before the thread has woken.
        signal_hook::flag::register(SIGINT, Arc::clone(&WAS_INTERRUPTED)).map(drop)
    }

    pub(super) fn die_of(signal: u8) {
        signal_hook::low_level::emulate_default_handler(signal.into()).ok();
    }

    /// A handler would undo `nohup`. Only Linux tells what is ignored without unsafe code;
    /// elsewhere, a hang-up is left as it was whenever the output is no terminal, as under `nohup`.
    fn ignored_signals() -> u64 {
        let about = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = about.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
            .unwrap_or_else(|| if io::stdout().is_terminal() { 0 } else { bit(SIGHUP) })
    }

    const fn bit(signal: i32) -> u64 {
        1 << (signal - 1)
    }
}

#[cfg(not(unix))]
mod platform {
    pub(super) fn listen(on_interrupt: impl Fn() + Send + 'static) -> Result<(), ctrlc::Error> {
        ctrlc::set_handler(on_interrupt)
    }

    pub(super) fn die_of(_: u8) {}
}
