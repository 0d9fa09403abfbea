//! Cleanup that runs however pz ends, even by a signal: for drafts, temporary folders, child
//! processes and the terminal's mode.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

type CleanupAction = Box<dyn FnOnce() + Send>;

/// Work that must not be interrupted takes a read lock, and the process's end takes the write lock.
static GATE: RwLock<()> = RwLock::new(());
/// Keyed by the order of registration.
static PENDING: Mutex<BTreeMap<u64, CleanupAction>> = Mutex::new(BTreeMap::new());

/// An action that runs when this is dropped, or before a signal ends the process.
#[must_use]
pub(crate) struct Cleanup(u64);

impl Cleanup {
    pub(crate) fn new(action: impl FnOnce() + Send + 'static) -> Self {
        uninterrupted(|| Self::register(Box::new(action)))
    }

    /// Creates something and registers its cleanup, with no signal able to end pz between the two.
    /// Neither closure may use another `Cleanup`.
    pub(crate) fn with<T, A: FnOnce() + Send + 'static>(
        make: impl FnOnce() -> io::Result<(T, A)>,
    ) -> io::Result<(T, Self)> {
        uninterrupted(|| {
            let (made, action) = make()?;
            Ok((made, Self::register(Box::new(action))))
        })
    }

    fn register(action: CleanupAction) -> Self {
        let mut pending = pending();
        let key = pending.last_key_value().map_or(0, |(last, _)| last + 1);
        pending.insert(key, action);
        Self(key)
    }

    /// Skips the cleanup, and keeps what was created.
    pub(crate) fn cancel(self) {
        uninterrupted(|| pending().insert(self.0, Box::new(|| ())));
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        uninterrupted(|| {
            let action = pending().remove(&self.0);
            if let Some(action) = action {
                action();
            }
        });
    }
}

/// Does some brief work whole, or not at all if the process is ending.
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _open = GATE.read();
    work()
}

/// Runs every pending action, the latest first, and then `end`. From here on, a thread that makes
/// or drops a [`Cleanup`] waits for the end, so it never mistakes these actions for a failure.
pub(crate) fn clean_up_and<T>(end: impl FnOnce() -> T) -> T {
    let _shut = GATE.write();
    std::mem::take(&mut *pending()).into_values().rev().for_each(|action| action());
    end()
}

fn pending() -> MutexGuard<'static, BTreeMap<u64, CleanupAction>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}
