//! Statements and blocks.

use super::emit::UNPATCHED;
use super::{Compiler, Destination};
use crate::diagnostic::Span;
use crate::resolve::{RunMode, Symbol};
use crate::runtime::Role;
use crate::runtime::bytecode::{Op, RegionKind};
use crate::syntax::tree::{Block, Expr, ExprKind, Statement, StatementKind, Suffix, TestDecl};

impl Compiler<'_> {
    pub(super) fn block(&mut self, block: &Block, to: Destination) {
        self.scoped(|this| {
            let last = block.statements.split_last().map(|(last, earlier)| {
                earlier.iter().for_each(|it| this.statement(it, Destination::Discard));
                this.statement(last, to);
                &last.kind
            });
            if let Destination::Register(to) = to
                && !matches!(last, Some(StatementKind::Expression(_)))
            {
                this.load(to, ().into(), Span::default());
            }
        });
    }

    /// Notes a place where the debugger's `next` stops. A breakpoint stops by itself.
    fn start_statement(&mut self, span: Span) {
        if &self.file.source.text[span.range()] != "breakpoint" {
            let here = self.here();
            self.program.debug.statements.push((here, span));
        }
    }

    pub(super) fn statement(&mut self, statement: &Statement, to: Destination) {
        let span = statement.span;
        if !matches!(statement.kind, StatementKind::Function(_)) {
            self.start_statement(span);
        }
        if let StatementKind::Let(binding) = &statement.kind {
            return self.define(&binding.0, &binding.1);
        }
        // A loop has no value, but one that ends a test has that of each round checked.
        let round = if let Destination::Check = to { to } else { Destination::Discard };
        self.with_temporaries(|this| match &statement.kind {
            StatementKind::Assign(assignment) => this.assign(assignment, span),
            StatementKind::For(each) => this.for_loop(&each.0, &each.1, &each.2, round),
            StatementKind::While(repeat) => this.while_loop(&repeat.0, &repeat.1, round),
            StatementKind::Break => this.break_or_continue(true, span),
            StatementKind::Continue => this.break_or_continue(false, span),
            StatementKind::Return(value) => this.return_value(value.as_deref(), span),
            StatementKind::Import { path, .. } => this.import(path.span, span),
            StatementKind::Test(test) => this.test(test),
            StatementKind::Expect { condition, note } => {
                this.expect(condition, note.as_deref(), false);
            }
            StatementKind::ExpectError { text, body } => {
                let (first, head) = match text {
                    Some(text) => (this.fresh(text), Span::new(span.start(), text.span.end())),
                    None => (this.constant_operand("".into(), span), span),
                };
                this.region(RegionKind::ExpectError, first, head, body, Destination::Discard);
            }
            StatementKind::Command(call) => {
                let result = this.temporary();
                this.call(call.name, &call.arguments, result, span);
            }
            StatementKind::Expression(expr)
                if this.mode != RunMode::File && this.frame.depth == 0 =>
            {
                let from = this.operand(expr);
                let shows_none = this.mode == RunMode::Prompt && this.is_question(expr);
                this.emit(Op::Echo { from, shows_none }, expr.span);
            }
            StatementKind::Expression(expr) => this.deliver(expr, to),
            StatementKind::Let(_) | StatementKind::Function(_) | StatementKind::Broken => {}
        });
    }

    fn import(&mut self, path: Span, span: Span) {
        let import = self.file.imports.iter().find(|import| import.path == path);
        if let Some(file) = import.and_then(|import| import.runs) {
            let (proto, first) = (self.earlier_files[file], self.temporary());
            self.emit(Op::Call { proto, first, count: 0 }, span);
        }
    }

    /// Whether an expression is there for its value, so that `none` is an answer worth printing.
    fn is_question(&self, expr: &Expr) -> bool {
        let is_answered_by = |name| match self.symbol(name) {
            Symbol::Builtin(id) => Some(!matches!(
                self.builtin(id).role,
                Role::Command(_) | Role::Word | Role::Procedure(_)
            )),
            _ => None,
        };
        match &expr.kind {
            ExprKind::Name(name) => is_answered_by(*name).unwrap_or(true),
            // A script's own function may be called for what it does.
            ExprKind::Call(call) => is_answered_by(call.name).unwrap_or(false),
            ExprKind::With(with) => with.1.statements.last().is_some_and(|last| {
                matches!(&last.kind, StatementKind::Expression(last) if self.is_question(last))
            }),
            ExprKind::If { .. } | ExprKind::Try(_) => false,
            ExprKind::Invoke(_, suffixes) => !matches!(suffixes.last(), Some(Suffix::Call(..))),
            _ => true,
        }
    }

    /// Passes the destination on to the blocks that give the expression its value.
    fn deliver(&mut self, expr: &Expr, to: Destination) {
        match (&expr.kind, to) {
            (_, Destination::Register(to)) => self.expression(expr, to),
            (ExprKind::If { branches, otherwise }, _) => {
                self.conditional(branches, otherwise.as_deref(), to);
            }
            (ExprKind::With(with), _) => self.with_board(with, to),
            (ExprKind::Try(it), _) => self.try_catch(it, expr.span, to),
            (ExprKind::Capture(body), Destination::Check) => self.capture(body, expr.span, to),
            (_, Destination::Check) => self.expect(expr, None, true),
            (_, Destination::Discard) => {
                let result = self.fresh(expr);
                self.clear_from(result.index());
            }
        }
    }

    fn test(&mut self, TestDecl { name, options, body }: &TestDecl) {
        let (first, text) = (self.fresh(name), &self.file.source.text);
        for wanted in TestDecl::OPTIONS {
            match options.iter().find(|(label, _)| &text[label.range()] == wanted) {
                Some((_, value)) => self.fresh(value),
                None => self.constant_operand(().into(), name.span),
            };
        }
        let heading = options.last().map_or(name.span, |(_, value)| name.span.to(value.span));
        let entry = self.emit(Op::Test { first, target: UNPATCHED }, heading);
        self.frame.is_in_test = true;
        self.block(body, Destination::Check);
        self.frame.is_in_test = false;
        self.emit(Op::EndTest { last: first }, name.span);
        self.patch_to_here([entry]);
    }
}
