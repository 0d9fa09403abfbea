//! The end of a test's block, where a test could pass that should not.

use super::Machine;
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::program::Register;
use crate::runtime::{Result, Value};

impl Machine<'_, '_> {
    /// `last` holds what the block's last statement came to.
    pub(super) fn judge_test(&mut self, last: Register) -> Result {
        self.cx.settings.stop.check()?;
        let Value::Bool(holds) = self.take(last) else { return Ok(()) };
        let forgot_expect = |code, message| {
            let error = Diagnostic::new(code, message).help("write `expect` before it");
            error.label(self.program.spans[self.pc - 1], format!("this is {holds}"))
        };
        if !holds && !self.cx.has_expected {
            return Err(forgot_expect(
                Code::ExpectFailed,
                "the test checks nothing, and comes out false",
            ));
        }
        if self.cx.warned_at.insert(self.pc) {
            let warning = forgot_expect(
                Code::UnusedBoolean,
                "the test ends in a condition that nothing checks",
            );
            self.cx.host.warn(self.with_trace(warning));
        }
        Ok(())
    }
}
