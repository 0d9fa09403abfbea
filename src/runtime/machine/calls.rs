//! Calls, of a script's own functions and of the table's.

use super::{MAX_CALL_DEPTH, Machine};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::runtime::program::Register;
use crate::runtime::{Arguments, List, Result, Value};

impl Machine<'_> {
    /// Clears away what kept `hot` from making a call, and has it try again.
    pub(super) fn prepare_call(&mut self, function: u32, first: Register, given: u32) -> Result {
        self.may_go_on()?;
        let callee = self.program.functions[function as usize];
        if given != callee.parameters {
            let message = format!(
                "this function now takes {}, not {given}",
                count(callee.parameters, "argument")
            );
            return Err(Diagnostic::new(Code::BadArguments, message));
        }
        let needed = self.base + first.index() + callee.frame_size as usize;
        if self.callers.len() >= MAX_CALL_DEPTH || needed > List::MAX_LEN {
            let limit = if needed > List::MAX_LEN {
                "20 million values on the stack"
            } else {
                "10,000 levels"
            };
            return Err(Diagnostic::new(
                Code::Limit,
                format!("the call depth has passed the limit of {limit}"),
            )
            .help("does the recursion have a case that ends it?"));
        }
        self.stack.resize(needed.max(self.stack.len()), Value::None);
        self.pc -= 1;
        Ok(())
    }

    pub(super) fn call_builtin(&mut self, site: u32, first: Register) -> Result {
        // Straight-line code has no other place to stop in; a finished command must not fail.
        self.cx.settings.stop.check()?;
        let site = &self.program.call_sites[site as usize];
        let values = &mut self.stack[self.base + first.index()..][..site.arguments.len()];
        let script = &self.program.source_at(self.pc - 1).text;
        let result = (site.handler)(&mut self.cx, Arguments { site, values, script });
        values.iter_mut().for_each(|value| value.set(Value::None));
        if !self.cx.warnings.is_empty() {
            for warning in std::mem::take(&mut self.cx.warnings) {
                let warning = self.placed(warning);
                self.cx.host.warn(warning);
            }
        }
        self.slot(first).set(result?);
        Ok(())
    }
}
