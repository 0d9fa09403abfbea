//! Pausing for the debugger. The host gets an interpreter of its own, a copy of this one in which
//! the locals are top-level variables. What the user changes there is copied back.

use super::Machine;
use super::testing::TestPhase;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::runtime::bytecode::Op;
use crate::runtime::debug_info::LocalRole;
use crate::runtime::{Context, Pause, Result, Resume, Runtime};

/// While it is set, every op goes through `step`.
#[derive(Clone, Copy)]
pub(crate) enum Stepping {
    /// The last op was a `breakpoint`.
    AtBreakpoint,
    /// Pause at the start of a statement, `depth` calls deep or less, after passing `to_pass` such.
    Next { depth: usize, to_pass: u8 },
}

impl Context<'_> {
    /// Opens the debugger as soon as the running handler returns.
    pub(crate) fn break_here(&mut self) -> Result {
        if !self.host.can_pause(false) {
            let error = Diagnostic::new(
                Code::Misplaced,
                "`breakpoint` needs a terminal to open the prompt on",
            );
            return Err(error.help("remove it, or run the script with pz in a terminal"));
        }
        if self.test.as_ref().is_none_or(|test| test.phase != TestPhase::Shrinking) {
            self.stepping = Some(Stepping::AtBreakpoint);
        }
        Ok(())
    }
}

impl Machine<'_, '_> {
    /// Moves on to the next op, and pauses before it if that is due.
    #[cold]
    pub(super) fn advance_stepping(&mut self) -> Result {
        let (next, depth) = (self.pc, self.call_depth());
        let statement = self.program.debug.statement_starting_at(next);
        self.pc += 1;
        let resume = match (&mut self.cx.stepping, statement) {
            (Some(Stepping::AtBreakpoint), _) => {
                // The statement after the breakpoint is the one that is shown, and that `next` runs.
                let to_pass = statement.is_none().into();
                let clears =
                    self.program.ops[next..].iter().take_while(|op| matches!(op, Op::Clear { .. }));
                let following = self.program.debug.statement_starting_at(next + clears.count());
                let shown = following.unwrap_or(self.program.spans[next - 1]);
                (self.pause(next - 1, shown, None)?, to_pass)
            }
            (Some(Stepping::Next { depth: most, to_pass }), Some(span)) if depth <= *most => {
                if let Some(fewer) = to_pass.checked_sub(1) {
                    *to_pass = fewer;
                    return Ok(());
                }
                (self.pause(next, span, None)?, 0)
            }
            _ => return Ok(()),
        };
        match resume {
            (Resume::Continue, _) => {}
            (Resume::Next, to_pass) => self.cx.stepping = Some(Stepping::Next { depth, to_pass }),
            (Resume::Quit(_), _) => {
                return Err(Diagnostic::new(Code::Quit, "the run was ended in the debugger"));
            }
        }
        Ok(())
    }

    /// For `--debug`. The failure then takes its course.
    pub(super) fn pause_at_failure(&mut self, failure: &Diagnostic) {
        let phase = self.cx.test.as_ref().map(|test| test.phase);
        if matches!(phase, None | Some(TestPhase::Plain | TestPhase::Replaying))
            && !self.ends_the_run(failure)
            && self.cx.host.can_pause(true)
            && let Ok(Resume::Next) =
                self.pause(self.pc - 1, self.program.spans[self.pc - 1], Some(failure))
        {
            self.cx.stepping = Some(Stepping::Next { depth: self.call_depth(), to_pass: 0 });
        }
    }

    fn pause(
        &mut self,
        address: usize,
        span: Span,
        failure: Option<&Diagnostic>,
    ) -> Result<Resume> {
        let (source, cx) = (self.program.source_at(address), &mut *self.cx);
        let mut locals: Vec<_> = self.program.debug.scope_at(address).collect();
        locals.retain(|local| local.role != LocalRole::Function);
        locals.reverse();
        let slots: Vec<usize> = locals.iter().map(|it| self.base + it.register.index()).collect();
        let top_level = cx.top_level.inside(source, locals.iter().map(|local| local.name));
        let globals =
            cx.globals.extended(slots.iter().map(|&slot| self.stack.values[slot].clone()));
        let mut paused = Runtime::continuing(cx, top_level, globals);

        std::mem::swap(cx.games, &mut paused.games);
        let resume = cx.host.pause(&mut paused, Pause { source, span, failure });
        std::mem::swap(cx.games, &mut paused.games);

        let known = self.program.global_names.len();
        for global in 0..known + slots.len() {
            // A function may have been compiled at the prompt, and this machine lacks its code.
            let value =
                paused.global(global as u32).filter(|it| it.check_data("", &mut cx.meter).is_ok());
            match (value.cloned(), global.checked_sub(known)) {
                (Some(value), Some(local)) => self.stack.values[slots[local]] = value,
                (Some(value), None) => *cx.globals.get_mut(global as u32) = Some(value),
                (None, _) => {}
            }
        }
        cx.stepping = None;
        resume.inspect(|resume| {
            cx.exit_status = if let Resume::Quit(status) = *resume { Some(status) } else { None }
        })
    }
}
