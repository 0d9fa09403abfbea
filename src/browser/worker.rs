//! What the module imports from its worker.

use std::cell::RefCell;

/// Where a text goes. `worker.js` knows these by their numbers.
#[derive(Clone, Copy)]
pub(super) enum Channel {
    Answer,
    /// What the command would write to standard output.
    Output,
    /// What it would write to standard error.
    Report,
    /// What the prompt tells of the game.
    News,
    /// Wipes the log.
    Clear,
}

thread_local! {
    /// What the worker has written for the module to take.
    pub(super) static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

// Sound for any arguments: the worker reads the module's memory within its bounds, and writes only
// where `pz_reserve` tells it to.
#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn receive(channel: u32, text: *const u8, length: usize);
    safe fn keep(name: *const u8, name_length: usize, bytes: *const u8, length: usize);
    safe fn fetch_engine();
    /// Counted from any moment.
    pub(super) safe fn seconds() -> f64;
    /// Whether the user has pressed Stop.
    pub(super) safe fn is_stopped() -> bool;
    pub(super) safe fn can_wait() -> bool;
    /// Suspends the run until the inbox has a request, or gives `false` if the user stops playing.
    pub(super) safe fn wait(redraws: bool) -> bool;
}

pub(super) fn send(channel: Channel, text: &str) {
    receive(channel as u32, text.as_ptr(), text.len());
}

pub(super) fn send_file(name: &str, bytes: &[u8]) {
    keep(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
}

pub(super) fn page_engine() -> Option<Vec<u8>> {
    fetch_engine();
    Some(INBOX.take()).filter(|module| !module.is_empty())
}
