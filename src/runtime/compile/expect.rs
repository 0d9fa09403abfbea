//! `expect`. Its condition compiles as any other, but each part's value is also copied to a probe.

use super::Compiler;
use super::emit::UNPATCHED;
use crate::resolve::Symbol;
use crate::runtime::Value;
use crate::runtime::bytecode::{Op, Operand};
use crate::runtime::debug_info::{ExprProbe, ProbeParts, Witness};
use crate::syntax::tree::{Call, Clause, Comparison, Expr, ExprKind};

impl Compiler<'_> {
    pub(super) fn expect(&mut self, condition: &Expr, note: Option<&Expr>, ends_test: bool) {
        self.scoped(|this| {
            let (probe, span) = (this.probe_condition(condition), condition.span);
            let site = this.program.expect_sites.len() as u32;
            this.program.expect_sites.push(probe);
            this.fresh(condition);
            let holds = this.emit(Op::Expect { site, ends_test, target: UNPATCHED }, span);
            this.with_temporaries(|this| {
                let note = match note {
                    Some(note) => this.fresh(note),
                    None => this.constant_operand(Value::None, span),
                };
                this.emit(Op::FailExpect { site, note }, span);
            });
            this.patch_to_here([holds]);
        });
    }

    pub(super) fn is_probed(&self, expr: &Expr) -> bool {
        self.frame.probes.contains_key(&expr.span)
    }

    fn probe_condition(&mut self, expr: &Expr) -> ExprProbe {
        let parts = match &expr.kind {
            ExprKind::Not(inner) => ProbeParts::Not(Box::new(self.probe_condition(inner))),
            ExprKind::And(parts) | ExprKind::Or(parts) => ProbeParts::Logical {
                decisive: matches!(expr.kind, ExprKind::Or(_)),
                parts: parts.iter().map(|part| self.probe_condition(part)).collect(),
            },
            ExprKind::Compare(comparison, sides) => {
                let sides = [&sides.0, &sides.1].map(|side| self.probe_value(side));
                ProbeParts::Compare(*comparison, Box::new(sides))
            }
            ExprKind::Call(call) if let Some(decisive) = self.decisive_item(call) => {
                let list = &call.arguments[0].value;
                let witness = self.witness(list, decisive).map(Box::new);
                ProbeParts::Quantifier { decisive, list: Box::new(self.probe_value(list)), witness }
            }
            _ => return self.probe_value(expr),
        };
        self.probe(expr, parts)
    }

    fn probe_value(&mut self, expr: &Expr) -> ExprProbe {
        use ExprKind::{Arithmetic, Call, Function, Index, Invoke, Literal, Negate};
        let mut operands = Vec::new();
        if matches!(expr.kind, Call(_) | Invoke(..) | Index(..) | Arithmetic(..) | Negate(_)) {
            expr.for_each_operand(&mut |operand| {
                if !matches!(operand.kind, Literal(_) | Function(_)) {
                    operands.push(self.probe_value(operand));
                }
            });
        }
        self.probe(expr, ProbeParts::Operands(operands))
    }

    fn probe(&mut self, expr: &Expr, parts: ProbeParts) -> ExprProbe {
        let register = self.variable();
        self.frame.probes.insert(expr.span, register);
        ExprProbe { span: expr.span, register, parts }
    }

    /// The item that settles a call of the built-in `all` or `any`.
    fn decisive_item(&self, call: &Call) -> Option<bool> {
        match self.symbol(call.name) {
            _ if self.file.callees.contains_key(&call.name) => None,
            Symbol::Builtin(id) if let name @ ("all" | "any") = self.builtin(id).name => {
                Some(name == "any")
            }
            _ => None,
        }
    }

    fn witness(&mut self, list: &Expr, decisive: bool) -> Option<Witness> {
        let ExprKind::Comprehension(it) = &list.kind else { return None };
        it.value.is_none().then_some(())?;
        let snapshot = self.variable();
        let names = it.clauses.iter().flat_map(|clause| match clause {
            Clause::For(pattern, _) => pattern.names(),
            Clause::If(_) => Vec::new(),
        });
        let variables = names.map(|name| (name, self.variable())).collect();
        let item = self.probe_condition(&it.item);
        let count = (self.frame.next - snapshot.index() - 1) as u32;
        let witness = Witness { snapshot, count, variables, item };
        self.frame.witnesses.insert(it.item.span, (decisive, witness.clone()));
        Some(witness)
    }

    /// Precedes a comprehension's code.
    pub(super) fn reset_witness(&mut self, item: &Expr) {
        if let Some((_, witness)) = self.frame.witnesses.get(&item.span) {
            self.load(witness.snapshot, Value::None, item.span);
        }
    }

    /// Follows the code for a comprehension's item. The first that is decisive gets a snapshot.
    pub(super) fn keep_witness(&mut self, item: &Expr) {
        let Some((decisive, witness)) = self.frame.witnesses.remove(&item.span) else { return };
        let (span, target, first) = (item.span, UNPATCHED, witness.snapshot.after(1));
        let (left, right) = (witness.snapshot, Operand::Constant(self.constant(Value::None)));
        let is_taken =
            Op::JumpIfCompared { comparison: Comparison::Equal, when: false, left, right, target };
        let is_ordinary = Op::JumpIf { when: !decisive, value: witness.item.register, target };
        let skips = [is_ordinary, is_taken].map(|jump| self.emit(jump, span));
        for &(name, to) in &witness.variables {
            self.read(self.symbol(name), name, to);
        }
        self.emit(Op::MakeList { first, count: witness.count }, span);
        self.emit(Op::Move { to: witness.snapshot, from: first }, span);
        self.patch_to_here(skips);
    }
}
