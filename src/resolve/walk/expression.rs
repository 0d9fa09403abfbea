use super::call::Standing;
use super::statement::Worth;
use super::{Around, Walk};
use crate::diagnostic::Span;
use crate::resolve::resolution::Access;
use crate::resolve::signature::Takes;
use crate::resolve::top_level::Symbol;
use crate::syntax::tree::{Clause, Comprehension, Expr, ExprKind};

impl Walk<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) {
        self.valued(expr, Worth::Wanted);
    }

    pub(super) fn expressions<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|expr| self.expression(expr));
    }

    /// An expression that passes `worth` on to the blocks that give it its value.
    pub(super) fn valued(&mut self, expr: &Expr, worth: Worth) {
        match &expr.kind {
            ExprKind::Name(name) => self.name(*name, Takes::Anything),
            ExprKind::Call(call) => self.call(call, expr.span, Standing::InValue),
            ExprKind::Function(function) => self.closure(function),
            ExprKind::Invoke(callee, suffixes) => {
                self.check_callable(callee, suffixes);
                expr.for_each_operand(&mut |operand| self.expression(operand));
            }
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, expr.span),
            ExprKind::If { branches, otherwise } => {
                for (condition, body) in branches {
                    self.expression(condition);
                    self.block(body, worth);
                }
                otherwise.iter().for_each(|body| self.block(body, worth));
            }
            ExprKind::With(with) => {
                self.expression(&with.0);
                self.block_in(Around::Block, &with.1, worth);
            }
            ExprKind::Capture(body) => self.block_in(Around::Block, body, Worth::Unwanted),
            _ => expr.for_each_operand(&mut |operand| self.expression(operand)),
        }
    }

    /// Reads a name. `wanted` is what it stands in for, which shapes the advice if it is unknown.
    pub(super) fn name(&mut self, name: Span, wanted: Takes) {
        let function = || {
            self.function_named(self.text(name)).filter(|function| match wanted {
                Takes::Anything | Takes::Function => true,
                Takes::Word => matches!(function, Symbol::Function(_)),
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
