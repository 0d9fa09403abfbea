//! Statements and blocks.

use indexmap::IndexSet;

use super::Compiler;
use super::emit::LATER;
use crate::diagnostic::Span;
use crate::resolve::{Access, Mode, Symbol};
use crate::runtime::Role;
use crate::runtime::bytecode::{Op, RegionKind, Register};
use crate::syntax::tree::{Block, Expr, ExprKind, Statement, StatementKind, Suffix};

impl Compiler<'_> {
    /// Compiles a block, and puts its value in `to` if that is wanted.
    pub(super) fn block(&mut self, block: &Block, to: Option<Register>) {
        self.scoped(|this| match (block.statements.split_last(), to) {
            (
                Some((Statement { kind: StatementKind::Expression(last), .. }, earlier)),
                Some(to),
            ) => {
                this.statements(earlier);
                this.expression(last, to);
            }
            _ => {
                this.statements(&block.statements);
                to.into_iter().for_each(|to| this.load(to, ().into(), Span::default()));
            }
        });
    }

    pub(super) fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        if let StatementKind::Let(binding) = &statement.kind {
            return self.define(&binding.0, &binding.1);
        }
        self.with_temporaries(|this| match &statement.kind {
            StatementKind::Assign(assignment) => this.assign(assignment, span),
            StatementKind::For(each) => this.for_loop(&each.0, &each.1, &each.2),
            StatementKind::While(repeat) => this.while_loop(&repeat.0, &repeat.1),
            StatementKind::Break => this.break_or_continue(true, span),
            StatementKind::Continue => this.break_or_continue(false, span),
            StatementKind::Return(value) => this.return_value(value.as_deref(), span),
            StatementKind::Import(path) => this.import(path.span, span),
            StatementKind::Test(test) => this.test(&test.0, &test.1),
            StatementKind::Expect { condition, note } => this.expect(condition, note.as_deref()),
            StatementKind::ExpectError { text, body } => {
                let (first, head) = match text {
                    Some(text) => (this.fresh(text), Span::new(span.start(), text.span.end())),
                    None => (this.constant_operand("".into(), span), span),
                };
                this.region(RegionKind::ExpectError, first, head, |this| this.block(body, None));
            }
            StatementKind::Command(call) => {
                let result = this.temporary();
                this.call(call.name, &call.arguments, result, span);
            }
            StatementKind::Expression(expr) if this.mode != Mode::File && this.frame.depth == 0 => {
                let from = this.operand(expr);
                let shows_none = this.mode == Mode::Prompt && this.is_question(expr);
                this.emit(Op::Echo { from, shows_none }, expr.span);
            }
            StatementKind::Expression(expr) => this.discard(expr),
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
            Symbol::Builtin(id) => {
                Some(!matches!(self.row(id).role, Role::Command(_) | Role::Procedure(_)))
            }
            _ => None,
        };
        match &expr.kind {
            ExprKind::Name(name) => is_answered_by(*name).unwrap_or(true),
            // A script's own function may be called for what it does.
            ExprKind::Call(call) => is_answered_by(call.name).unwrap_or(false),
            ExprKind::With(with) => with.1.statements.last().is_some_and(|last| {
                matches!(&last.kind, StatementKind::Expression(last) if self.is_question(last))
            }),
            ExprKind::If { .. } => false,
            ExprKind::Invoke(_, suffixes) => !matches!(suffixes.last(), Some(Suffix::Call(..))),
            _ => true,
        }
    }

    fn discard(&mut self, expr: &Expr) {
        self.with_temporaries(|this| match &expr.kind {
            ExprKind::If { branches, otherwise } => {
                this.conditional(branches, otherwise.as_deref(), None);
            }
            ExprKind::With(with) => {
                let first = this.fresh(&with.0);
                this.region(RegionKind::With, first, with.0.span, |this| this.block(&with.1, None));
            }
            _ => {
                let result = this.fresh(expr);
                this.clear_from(result.index());
            }
        });
    }

    /// The machine puts the top-level variables back after a test; the locals are put back here.
    fn test(&mut self, name: &Expr, body: &Block) {
        let title = self.fresh(name);
        let written = self.file.uses_in(body.span).iter().filter(|it| it.access == Access::Write);
        let locals: IndexSet<_> =
            written.filter_map(|it| self.frame.locals.get(&it.symbol).copied()).collect();
        let mut copy_of = |from| {
            let to = self.temporary();
            self.emit(Op::Move { to, from }, name.span);
            to
        };
        let copies: Vec<_> = locals.into_iter().map(|local| (local, copy_of(local))).collect();
        let first = copy_of(title);
        self.region(RegionKind::Test, first, name.span, |this| {
            let (last, end) = (this.temporary(), body.statements.last());
            this.block(body, Some(last));
            this.emit(Op::JudgeTest { last }, end.map_or(body.span, |end| end.span));
        });
        for (to, from) in copies {
            self.emit(Op::Move { to, from }, name.span);
        }
    }

    fn expect(&mut self, condition: &Expr, note: Option<&Expr>) {
        let (first, site) = match &condition.kind {
            ExprKind::Compare(comparison, sides) => (
                (self.fresh(&sides.0), self.fresh(&sides.1)).0,
                Some((*comparison, sides.0.span, sides.1.span)),
            ),
            _ => ((self.fresh(condition), self.temporary()).0, None),
        };
        self.program.expect_sites.push(site);
        let site = self.program.expect_sites.len() as u32 - 1;
        let holds = self.emit(Op::Expect { site, first, target: LATER }, condition.span);
        match note {
            Some(note) => self.fresh(note),
            None => self.constant_operand(().into(), condition.span),
        };
        self.emit(Op::FailExpect { site, first }, condition.span);
        self.land([holds]);
    }
}
