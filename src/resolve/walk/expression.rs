//! Resolves the names in expressions.

use super::call::CallPosition;
use super::statement::ValueUse;
use super::{Construct, NameWalk};
use crate::diagnostic::Span;
use crate::resolve::resolution::Access;
use crate::resolve::signature::ParamType;
use crate::resolve::top_level::{DefinitionKind, Symbol};
use crate::syntax::tree::{Clause, Comparison, Comprehension, Expr, ExprKind};

impl NameWalk<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) {
        self.valued(expr, ValueUse::Wanted);
    }

    pub(super) fn expressions<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|expr| self.expression(expr));
    }

    /// An expression that passes `value_use` on to the blocks that give it its value.
    pub(super) fn valued(&mut self, expr: &Expr, value_use: ValueUse) {
        match &expr.kind {
            ExprKind::Name(name) => self.name(*name, ParamType::Anything),
            ExprKind::Call(call) => self.call(call, expr.span, CallPosition::InValue),
            ExprKind::Function(function) => self.closure(function),
            ExprKind::Invoke(callee, suffixes) => {
                self.check_callable(callee, suffixes);
                expr.for_each_operand(&mut |operand| self.expression(operand));
            }
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, expr.span),
            ExprKind::If { branches, otherwise } => {
                for (condition, body) in branches {
                    self.expression(condition);
                    self.block(body, value_use);
                }
                otherwise.iter().for_each(|body| self.block(body, value_use));
            }
            ExprKind::With(with) => {
                self.expression(&with.0);
                self.block_in(Construct::Block, &with.1, value_use);
            }
            ExprKind::Capture(body) => {
                self.block_in(Construct::Block, body, value_use.if_checked());
            }
            ExprKind::Try(it) => {
                self.block_in(Construct::Block, &it.body, value_use);
                self.scoped(it.handler.span.end(), |this| {
                    this.bind(it.error.as_slice(), &DefinitionKind::Local, it.handler.span.start());
                    this.block_in(Construct::Block, &it.handler, value_use);
                });
            }
            ExprKind::Map(entries) => {
                for (key, value) in entries {
                    match key.kind {
                        ExprKind::Name(name) => self.name(name, ParamType::Key),
                        _ => self.expression(key),
                    }
                    self.expression(value);
                }
            }
            ExprKind::Compare(Comparison::In | Comparison::NotIn, sides) => {
                self.expressions([&sides.0, &sides.1]);
                // A range may itself be what is looked for.
                if !matches!(sides.0.kind, ExprKind::Range(_) | ExprKind::List(_)) {
                    self.check_not_wrapped_range(&sides.1);
                }
            }
            _ => expr.for_each_operand(&mut |operand| self.expression(operand)),
        }
    }

    /// Reads a name. `wanted` is what it stands in for, which shapes the advice if it is unknown.
    pub(super) fn name(&mut self, name: Span, wanted: ParamType) {
        let function = || {
            self.function_named(self.text(name)).filter(|function| match wanted {
                ParamType::Anything | ParamType::Function => true,
                ParamType::Word => matches!(function, Symbol::Function(_)),
                // As in `load sample_maze`, where it can only be a call that lacks its parentheses.
                _ => false,
            })
        };
        match self.variable(name).or_else(function) {
            Some(symbol) => self.note(name, symbol, Access::Read),
            None => self.unknown_name(name, wanted),
        }
    }

    fn comprehension(&mut self, comprehension: &Comprehension, span: Span) {
        self.scoped(span.end(), |this| {
            for clause in &comprehension.clauses {
                match clause {
                    Clause::For(pattern, items) => this.loop_head(pattern, items, span.start()),
                    Clause::If(condition) => this.expression(condition),
                }
            }
            this.expression(&comprehension.item);
            this.expressions(&comprehension.value);
        });
    }
}
