//! The virtual machine's registers and its call stack.

use super::Value;
use super::quickening::WINDOW;

/// The frames of running functions. A callee's starts at its first argument.
#[derive(Default)]
pub(crate) struct Stack {
    pub values: Vec<Value>,
    pub callers: Vec<Caller>,
}

#[derive(Clone, Copy)]
pub(crate) struct Caller {
    pub pc: u32,
    pub base: u32,
}

impl Stack {
    /// Makes room for a frame, and for the fast path's window on it.
    #[inline]
    pub(crate) fn make_room(&mut self, base: usize, frame_size: usize) {
        let len = base + frame_size.max(WINDOW);
        if len > self.values.len() {
            self.values.resize(len, Value::None);
        }
    }
}
