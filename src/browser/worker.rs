//! What the module imports from its worker.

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
}

// Sound for any arguments: the worker only reads the module's memory, within its bounds.
#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn receive(channel: u32, text: *const u8, length: usize);
    /// Counted from any moment.
    pub(super) safe fn seconds() -> f64;
}

pub(super) fn send(channel: Channel, text: &str) {
    receive(channel as u32, text.as_ptr(), text.len());
}
