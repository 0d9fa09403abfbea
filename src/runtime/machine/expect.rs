//! `expect CONDITION`.

use super::Machine;
use super::step::not_a_condition;
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::bytecode::{CodeAddress, Register};
use crate::runtime::{Equality, Expectation, Result, Value, mismatch};
use crate::syntax::tree::Comparison;

impl Machine<'_, '_> {
    /// The condition stands at `first`, or its two sides do; the note will stand after them.
    pub(super) fn expect(&mut self, site: u32, first: Register, target: CodeAddress) -> Result {
        let sides = &self.stack.values[self.base + first.index()..];
        let (holds, equality) = match (self.program.expect_sites[site as usize], &sides[0]) {
            (Some((comparison, _, place)), left) => {
                let equality = Equality { actual: left, expected: &sides[1], place };
                (
                    left.compare(comparison, &sides[1], &mut self.cx.meter)?,
                    (comparison == Comparison::Equal).then_some(equality),
                )
            }
            (None, &Value::Bool(holds)) => (holds, None),
            (None, other) => return Err(not_a_condition(other)),
        };
        let source = self.program.source_at(self.pc - 1);
        if self.cx.host.accepts(&Expectation { holds, source, equality }) {
            self.run_of(first, 2).fill(Value::None);
            self.pc = target as usize;
        }
        Ok(())
    }

    /// Tells the host of an `expect error`, which nothing can excuse.
    pub(super) fn note_expectation(&mut self, holds: bool) {
        let source = self.program.source_at(self.pc - 1);
        self.cx.host.accepts(&Expectation { holds, source, equality: None });
    }

    pub(super) fn failed_expectation(&mut self, site: u32, first: Register) -> Diagnostic {
        let sides = &self.stack.values[self.base + first.index()..];
        let (left, right, note) = (&sides[0], &sides[1], &sides[2]);
        let message = match note {
            Value::None => "expectation failed".into(),
            Value::Text(note) => format!("expectation failed: {}", &***note),
            other => format!("expectation failed: {}", other.preview(200)),
        };
        let error = Diagnostic::new(Code::ExpectFailed, message);
        let Some((comparison, left_span, right_span)) = self.program.expect_sites[site as usize]
        else {
            return error.label(self.program.spans[self.pc - 1], "this is false");
        };
        let shown = |value: &Value| match value {
            Value::Board(board) => format!("this is a {}", board.kind().name()),
            _ => format!("this is {}", value.preview(100)),
        };
        let error = error.label(left_span, shown(left)).label(right_span, shown(right));
        match (comparison == Comparison::Equal)
            .then(|| mismatch::explain(left, right, &mut self.cx.meter))
            .flatten()
        {
            Some(detail) => error.detail(detail),
            None => error,
        }
    }
}
