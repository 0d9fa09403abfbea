//! Stack traces: labels an error with its place in the script and the calls that led there.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Machine;
use crate::diagnostic::{Diagnostic, count};
use crate::runtime::bytecode::Op;

/// How many different calls a report shows: the innermost, and the one that began it all.
const MAX_CALLS_SHOWN: usize = 8;

impl Machine<'_, '_> {
    /// Points at the present op, unless the error already points into the script.
    pub(super) fn placed(&self, mut error: Diagnostic) -> Diagnostic {
        let at = self.pc - 1;
        let source = self.program.source_at(at);
        if error.labels.iter().all(|label| label.source.is_some()) {
            let text = match self.program.ops[at] {
                _ if error.labels.is_empty() => "here",
                Op::Enter { .. } => "expected here",
                _ => "asked for here",
            };
            error = error.label(self.program.spans[at], text);
        }
        error.in_source(source)
    }

    pub(super) fn with_trace(&self, error: Diagnostic) -> Diagnostic {
        let mut error = self.placed(error);
        let mut calls: IndexMap<usize, usize> = IndexMap::new();
        for caller in self.stack.callers.iter().rev() {
            *calls.entry(caller.pc as usize - 1).or_default() += 1;
        }
        if calls.len() > MAX_CALLS_SHOWN {
            calls.drain(MAX_CALLS_SHOWN - 1..calls.len() - 1);
        }
        for (at, times) in calls {
            let text: String = if times == 1 {
                "reached from here".into()
            } else {
                format!("reached from here, {times} calls deep")
            };
            match error.labels.first_mut().filter(|_| at == self.pc - 1) {
                Some(same_call) => {
                    same_call.text = format!("here, {} deep", count(times + 1, "call"));
                }
                None => {
                    error =
                        error.label_in(self.program.source_at(at), self.program.spans[at], &text);
                }
            }
        }
        without_repeats(error)
    }
}

/// An error that passes through many callbacks gets the calls of each.
fn without_repeats(mut error: Diagnostic) -> Diagnostic {
    let mut seen = FxHashSet::default();
    error.labels.retain(|label| {
        seen.insert((label.source.as_ref().map(Arc::as_ptr), label.span, label.text.clone()))
    });
    let count = error.labels.len();
    if count > 2 * MAX_CALLS_SHOWN {
        error.labels.drain(2 * MAX_CALLS_SHOWN - 1..count - 1);
    }
    error
}
