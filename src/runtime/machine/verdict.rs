//! The end of a test's block. A boolean there is checked as though `expect` stood before it.

use super::Machine;
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::bytecode::Register;
use crate::runtime::{Result, Value};

impl Machine<'_, '_> {
    /// `last` holds the value of the block's last statement.
    pub(super) fn judge_test(&mut self, last: Register) -> Result {
        self.cx.settings.stop.check()?;
        match self.take(last) {
            Value::Bool(false) => {
                Err(Diagnostic::new(Code::ExpectFailed, "the test ends in `false`")
                    .label(self.program.spans[self.pc - 1], "this is false"))
            }
            _ => Ok(()),
        }
    }
}
