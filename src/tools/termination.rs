use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

struct Flags {
    may_end_now: Arc<AtomicBool>,
    is_requested: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { may_end_now: Arc::new(true.into()), is_requested: Arc::default() };
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP] {
        // If this fails, the signal ends the process at once, as it always would.
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&flags.may_end_now))
            .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&flags.is_requested)))
            .ok();
    }
    flags
});

/// Holds off `kill` and a closed terminal until it is dropped, so that there is time to clean up.
pub struct Termination(());

impl Termination {
    pub fn defer() -> Self {
        FLAGS.may_end_now.store(false, SeqCst);
        Self(())
    }

    pub fn is_requested(&self) -> bool {
        FLAGS.is_requested.load(SeqCst)
    }
}

impl Drop for Termination {
    fn drop(&mut self) {
        FLAGS.may_end_now.store(true, SeqCst);
        #[cfg(unix)]
        if self.is_requested() {
            signal_hook::low_level::raise(signal_hook::consts::SIGTERM).ok();
        }
    }
}
