//! The flag that ends a run: Ctrl-C, a time-out or the step limit sets it.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use super::{Progress, Stopped, memory};
use crate::diagnostic::{Code, Diagnostic};

const RUNNING: u8 = 0;
const INTERRUPTED: u8 = 1;
const TIMED_OUT: u8 = 2;
const OUT_OF_STEPS: u8 = 3;

const NO_LIMIT: u64 = u64::MAX;

thread_local! {
    static CURRENT: RefCell<Option<Arc<Stop>>> = const { RefCell::new(None) };
}

/// [`Stop::check`] for the run that this thread is doing. It serves code that may take long but is
/// handed no meter, such as the parser.
pub(crate) fn poll() -> Result<(), Diagnostic> {
    CURRENT.with_borrow(|stop| {
        stop.as_ref().inspect(|stop| stop.listen()).map_or(Ok(()), |stop| stop.check())
    })
}

/// Whether a run must end, and why. All its work shares one, loaded scripts too, and any thread may
/// set it.
#[derive(Debug)]
pub struct Stop {
    state: AtomicU8,
    steps_left: AtomicU64,
    /// Where no other thread can interrupt, this is asked now and then whether to.
    ask: Option<fn() -> bool>,
}

impl Stop {
    pub const fn new() -> Self {
        Self { state: AtomicU8::new(RUNNING), steps_left: AtomicU64::new(NO_LIMIT), ask: None }
    }

    #[allow(dead_code, reason = "only the playground has no second thread")]
    pub const fn asking(ask: fn() -> bool) -> Self {
        Self { ask: Some(ask), ..Self::new() }
    }

    pub(super) fn listen(&self) {
        if self.ask.is_some_and(|ask| ask()) {
            self.interrupt();
        }
    }

    pub fn interrupt(&self) {
        self.state.store(INTERRUPTED, Relaxed);
    }

    pub fn time_out(&self) {
        self.state.store(TIMED_OUT, Relaxed);
    }

    pub fn clear(&self) {
        self.state.store(RUNNING, Relaxed);
    }

    /// Starts a run that ends once its meters have counted more than `steps`.
    pub fn restart(&self, steps: u64) {
        self.steps_left.store(steps, Relaxed);
        self.clear();
    }

    #[inline(always)]
    pub fn is_requested(&self) -> bool {
        self.state.load(Relaxed) != RUNNING
    }

    /// Does `work` with this as the stop that [`poll`] checks.
    pub fn govern<T>(self: &Arc<Self>, work: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(Some(Arc::clone(self)));
        let result = work();
        CURRENT.set(outer);
        result
    }

    /// Fails if the run must end, or has passed its memory limit.
    pub fn check(&self) -> Result<(), Diagnostic> {
        self.check_requested().and_then(|()| memory::afford(0))
    }

    /// Fails only if the run must end. A script that is over its memory limit can still free some.
    #[inline]
    pub fn check_requested(&self) -> Result<(), Diagnostic> {
        if self.is_requested() { Err(self.reason()) } else { Ok(()) }
    }

    /// The error for work that ended with no answer.
    #[cold]
    pub fn explain(&self, stopped: Stopped) -> Diagnostic {
        match stopped {
            Stopped::OutOfMemory(Progress::Unknown) => memory::out_of_memory(),
            Stopped::OutOfMemory(progress) => Diagnostic::new(
                Code::OutOfMemory,
                format!("the search reached its memory budget: {progress}"),
            )
            .help("allow it more with --max-memory, such as `--max-memory 8G`"),
            Stopped::Cancelled(Progress::Unknown) => self.reason(),
            Stopped::Cancelled(progress) => {
                let mut error = self.reason();
                error.message += &format!(" ({progress})");
                error
            }
        }
    }

    #[cold]
    fn reason(&self) -> Diagnostic {
        let (code, message) = match self.state.load(Relaxed) {
            INTERRUPTED => (Code::Interrupted, "interrupted"),
            TIMED_OUT => (Code::Timeout, "timed out: the time that --timeout allows is up"),
            _ => (Code::Timeout, "the script used up its budget of steps"),
        };
        Diagnostic::new(code, message)
    }

    pub(super) fn steps_left(&self) -> u64 {
        self.steps_left.load(Relaxed)
    }

    /// Only single-threaded runs have a step limit, so the load and the store need not be one step.
    pub(super) fn spend(&self, steps: u64) {
        let left = self.steps_left();
        if left == NO_LIMIT {
            return;
        }
        self.steps_left.store(left.saturating_sub(steps), Relaxed);
        if steps > left && !self.is_requested() {
            self.state.store(OUT_OF_STEPS, Relaxed);
        }
    }
}

impl Default for Stop {
    fn default() -> Self {
        Self::new()
    }
}
