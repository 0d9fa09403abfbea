//! `expect CONDITION`, and the report that tells which part of it was false.

use super::Machine;
use super::failure::{FailureNotes, shown};
use super::step::not_a_condition;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::meter::Meter;
use crate::runtime::bytecode::Register;
use crate::runtime::debug_info::{ExprProbe, ProbeParts};
use crate::runtime::{Equality, Expectation, Result, Value, mismatch};
use crate::syntax::tree::Comparison;

impl Machine<'_, '_> {
    /// Whether the script may go past the condition, which has been worked out.
    pub(super) fn expect(&mut self, site: u32, ends_test: bool) -> Result<bool> {
        let (probe, frame) =
            (&self.program.expect_sites[site as usize], &self.stack.values[self.base..]);
        let value = |probe: &ExprProbe| &frame[probe.register.index()];
        let holds = match value(probe) {
            &Value::Bool(holds) => holds,
            _ if ends_test => return Ok(true),
            other => return Err(not_a_condition(other)),
        };
        let equality = match &probe.parts {
            ProbeParts::Compare(Comparison::Equal, sides) => Some(Equality {
                actual: value(&sides[0]),
                expected: value(&sides[1]),
                place: sides[1].span,
            }),
            _ => None,
        };
        let source = self.program.source_at(self.pc - 1);
        Ok(self.cx.host.accepts(&Expectation { holds, source, equality }))
    }

    /// Tells the host of an `expect error`, which nothing can excuse.
    pub(super) fn note_expectation(&mut self, holds: bool) {
        let source = self.program.source_at(self.pc - 1);
        self.cx.host.accepts(&Expectation { holds, source, equality: None });
    }

    pub(super) fn failed_expectation(&mut self, site: u32, note: Register) -> Diagnostic {
        let message = match self.peek(note) {
            Value::None => "expectation failed".into(),
            Value::Text(note) => format!("expectation failed: {}", &***note),
            other => format!("expectation failed: {}", other.preview(200)),
        };
        let script = &self.program.source_at(self.pc - 1).text;
        let scope = self.program.debug.scope_at(self.pc - 1);
        let described = scope.filter(|local| self.lead_of(local.role).is_some());
        let mut explainer = ConditionExplainer {
            script,
            shown_with_frame: described.map(|local| &script[local.name.range()]).collect(),
            meter: &mut self.cx.meter,
            labels: Vec::new(),
            notes: FailureNotes::default(),
        };
        let registers = ProbeValues { values: &self.stack.values[self.base..], first: 0 };
        explainer.condition(&self.program.expect_sites[site as usize], registers);
        let mut error = Diagnostic::new(Code::ExpectFailed, message);
        error.detail = explainer.notes.into_detail();
        explainer.labels.into_iter().fold(error, |error, (span, text)| error.label(span, text))
    }
}

/// The values of the registers from `first` up: a frame, or a witness's snapshot.
#[derive(Clone, Copy)]
struct ProbeValues<'v> {
    values: &'v [Value],
    first: usize,
}

impl<'v> ProbeValues<'v> {
    fn at(self, register: Register) -> &'v Value {
        &self.values[register.index() - self.first]
    }
}

struct ConditionExplainer<'e, 'a> {
    script: &'e str,
    /// The variables that the frame's description will show below, such as a loop's.
    shown_with_frame: Vec<&'e str>,
    meter: &'e mut Meter<'a>,
    labels: Vec<(Span, String)>,
    notes: FailureNotes,
}

impl ConditionExplainer<'_, '_> {
    /// Tells why a condition came out as it did.
    fn condition(&mut self, probe: &ExprProbe, values: ProbeValues<'_>) {
        let outcome = matches!(values.at(probe.register), Value::Bool(true));
        let is = |value: &Value, wanted: bool| matches!(*value, Value::Bool(it) if it == wanted);
        match &probe.parts {
            ProbeParts::Not(inner) => self.condition(inner, values),
            &ProbeParts::Logical { decisive, ref parts } => {
                let decider = parts.iter().position(|part| is(values.at(part.register), decisive));
                let reasons = decider.map_or(&parts[..], |at| &parts[at..=at]);
                reasons.iter().for_each(|part| self.condition(part, values));
            }
            ProbeParts::Compare(comparison, sides) => {
                let [left, right] = [0, 1].map(|side| values.at(sides[side].register));
                if matches!(
                    (comparison, outcome),
                    (Comparison::Equal, false) | (Comparison::Unequal, true)
                ) {
                    self.notes
                        .add_block(&mismatch::explain(left, right, self.meter).unwrap_or_default());
                }
                sides.iter().for_each(|side| self.value(side, values));
            }
            &ProbeParts::Quantifier { decisive, ref list, ref witness } => {
                let mut items = values.at(list.register).items().into_iter().flatten();
                let Some(at) = items.position(|item| is(&item, decisive)) else {
                    return self
                        .labels
                        .push((probe.span, format!("this is {outcome}: no item is {decisive}")));
                };
                let reason = format!("item {} is the first that is {decisive}", at + 1);
                let Some((witness, Value::List(snapshot))) =
                    witness.as_ref().map(|it| (it, values.at(it.snapshot)))
                else {
                    return self.labels.push((list.span, reason));
                };
                let values = ProbeValues { values: snapshot, first: witness.snapshot.index() + 1 };
                self.notes.add_line(&reason);
                for &(name, register) in &witness.variables {
                    self.notes.add_value("where", &self.script[name.range()], values.at(register));
                }
                self.condition(&witness.item, values);
            }
            ProbeParts::Operands(_) => self.value(probe, values),
        }
    }

    fn value(&mut self, probe: &ExprProbe, values: ProbeValues<'_>) {
        self.labels
            .push((probe.span, format!("this is {}", shown(values.at(probe.register), 100))));
        self.operands(probe, values);
    }

    fn operands(&mut self, probe: &ExprProbe, values: ProbeValues<'_>) {
        let ProbeParts::Operands(operands) = &probe.parts else { return };
        for operand in operands {
            let code = &self.script[operand.span.range()];
            if !self.shown_with_frame.contains(&code) {
                self.notes.add_value("where", code, values.at(operand.register));
            }
            self.operands(operand, values);
        }
    }
}
