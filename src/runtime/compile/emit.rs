//! Allocates registers, emits ops and back-patches jumps.

use super::Compiler;
use crate::diagnostic::Span;
use crate::runtime::Value;
use crate::runtime::bytecode::{CodeAddress, Op, Register};

/// The target of a jump that has not been given one yet.
pub(crate) const UNPATCHED: CodeAddress = CodeAddress::MAX;

impl Compiler<'_> {
    pub(super) fn here(&self) -> CodeAddress {
        self.program.ops.len() as CodeAddress
    }

    pub(super) fn emit(&mut self, op: Op, span: Span) -> CodeAddress {
        self.program.ops.push(op);
        self.program.spans.push(span);
        self.program.debug.scopes.push(self.frame.scope);
        self.here() - 1
    }

    /// Patches these jumps to lead to the next op.
    pub(super) fn patch_to_here(&mut self, jumps: impl IntoIterator<Item = CodeAddress>) {
        let here = self.here();
        for jump in jumps {
            if let Op::Jump { target }
            | Op::JumpIf { target, .. }
            | Op::JumpIfCompared { target, .. }
            | Op::JumpUnlessFunction { target, .. }
            | Op::ForStart { target, .. }
            | Op::Enter { target, .. }
            | Op::Test { target, .. }
            | Op::Expect { target, .. } = &mut self.program.ops[jump as usize]
            {
                *target = here;
            }
        }
    }

    /// Takes the lowest free register.
    pub(super) fn temporary(&mut self) -> Register {
        self.frame.next += 1;
        self.frame.size = self.frame.size.max(self.frame.next);
        Register::temporary(self.frame.next - 1)
    }

    /// The same, for a register that reading does not empty.
    pub(super) fn variable(&mut self) -> Register {
        Register::variable(self.temporary().index())
    }

    /// Frees the temporaries that `body` takes.
    pub(super) fn with_temporaries<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let next = self.frame.next;
        let result = body(self);
        self.frame.next = next;
        result
    }

    /// Ends the variables that `body` binds.
    pub(super) fn scoped(&mut self, body: impl FnOnce(&mut Self)) {
        let (next, scope) = (self.frame.next, self.frame.scope);
        self.frame.depth += 1;
        body(self);
        self.frame.scope = scope;
        self.frame.depth -= 1;
        self.clear_from(next);
        self.frame.next = next;
    }

    pub(super) fn clear_from(&mut self, first: usize) {
        if let count @ 1.. = (self.frame.next - first) as u32 {
            self.emit(Op::Clear { first: Register::variable(first), count }, Span::default());
        }
    }

    pub(super) fn constant(&mut self, value: Value) -> u32 {
        self.program.constants.push(value);
        self.program.constants.len() as u32 - 1
    }

    pub(super) fn load(&mut self, to: Register, value: Value, span: Span) {
        let constant = self.constant(value);
        self.emit(Op::Load { to, constant }, span);
    }

    pub(super) fn constant_operand(&mut self, value: Value, span: Span) -> Register {
        let register = self.temporary();
        self.load(register, value, span);
        register
    }

    /// Gives `body` the lowest free register, to start a run of operands at and to leave a result
    /// in, and then moves that result to `to`. If `to` is the topmost temporary, it serves itself.
    pub(super) fn in_new_run(
        &mut self,
        to: Register,
        span: Span,
        body: impl FnOnce(&mut Self, Register),
    ) {
        let next = self.frame.next;
        self.frame.next -= usize::from(to.is_temporary() && to.index() + 1 == next);
        let first = self.temporary();
        self.frame.next -= 1;
        body(self, first);
        self.frame.next = next;
        if first != to {
            self.emit(Op::Move { to, from: first }, span);
        }
    }
}
