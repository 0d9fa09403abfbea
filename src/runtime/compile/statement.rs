//! Statements and blocks.

use super::emit::LATER;
use super::{Around, Compiler, Mode};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::runtime::program::{Op, RegionKind, Register};
use crate::syntax::tree::{Block, Expr, ExprKind, Literal, Statement, StatementKind};

impl Compiler<'_> {
    /// Compiles a block, and puts its worth in `to` if that is wanted.
    pub(super) fn block(&mut self, block: &Block, to: Option<Register>) {
        self.scoped(|this| {
            let (result, statements) = match block.statements.split_last() {
                Some((
                    Statement { kind: StatementKind::Expression(last), is_broken: false, .. },
                    earlier,
                )) if !this.is_command(last) => (Some(last), earlier),
                _ => (None, &block.statements[..]),
            };
            statements.iter().for_each(|statement| this.statement(statement));
            match (result, to) {
                (Some(result), Some(to)) => this.expression(result, to),
                (Some(result), None) => this.unwanted_result(result),
                (None, Some(to)) => this.load(to, ().into(), Span::default()),
                (None, None) => {}
            }
        });
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        if statement.is_broken {
            return;
        }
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
            StatementKind::Function(function) if this.frame.depth > 0 => {
                this.doubtful.insert(this.text(function.name));
                this.belongs_at_top_level("a function", function.name);
            }
            StatementKind::Import(_) if this.frame.depth > 0 => {
                this.all_doubtful = true;
                this.belongs_at_top_level("an import", span);
            }
            StatementKind::Import(_) => {
                if let Some(&(_, function)) = this.imports.iter().find(|(place, _)| *place == span)
                {
                    let first = this.temporary();
                    this.emit(Op::Call { function, first, count: 0 }, span);
                }
            }
            StatementKind::Test(test) => this.test(&test.0, &test.1),
            StatementKind::Expect { condition, note } => this.expect(condition, note.as_deref()),
            StatementKind::ExpectError { text, body } => {
                let (first, head) = match text {
                    Some(text) => (this.fresh(text), Span::new(span.start(), text.span.end())),
                    None => (this.constant_operand("".into(), span), span),
                };
                this.region(RegionKind::ExpectError, first, head, |this| this.block(body, None));
            }
            StatementKind::Command(call) => this.command(call.name, &call.arguments, span),
            StatementKind::Expression(expr) => this.bare(expr),
            StatementKind::Let(_) | StatementKind::Function(_) | StatementKind::Broken => {}
        });
    }

    /// An expression that stands as a statement, and is no block's result.
    fn bare(&mut self, expr: &Expr) {
        let is_echoed = self.frame.depth == 0 && self.mode != Mode::File;
        let is_lone_move = self.mode == Mode::Prompt
            && matches!(expr.kind, ExprKind::Literal(Literal::Direction(_)));
        match &expr.kind {
            ExprKind::Name(name) if self.is_command(expr) => self.command(*name, &[], expr.span),
            ExprKind::Call(call) if self.is_command(expr) => {
                self.command(call.name, &call.arguments, expr.span)
            }
            ExprKind::Name(name) if self.variable(*name).is_none() => self.unknown_word(*name),
            _ if is_echoed && !is_lone_move => {
                let from = self.operand(expr);
                self.emit(Op::Echo { from }, expr.span);
            }
            ExprKind::Call(_)
            | ExprKind::If { .. }
            | ExprKind::With(_)
            | ExprKind::Capture(_)
            | ExprKind::Broken => self.discard(expr),
            _ => self.unused_value(expr),
        }
    }

    /// The last expression of a block whose worth nobody takes.
    fn unwanted_result(&mut self, expr: &Expr) {
        let may_be_meant_to_fail = self
            .frame
            .around
            .iter()
            .any(|around| matches!(around, Around::Region(RegionKind::ExpectError, _)));
        match expr.kind {
            // `test "x" { a == b }` would pass whatever `a` is.
            ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_)
                if !may_be_meant_to_fail =>
            {
                self.unused_value(expr)
            }
            ExprKind::Name(name) if self.variable(name).is_none() => self.unknown_word(name),
            _ => self.discard(expr),
        }
    }

    fn discard(&mut self, expr: &Expr) {
        self.with_temporaries(|this| match &expr.kind {
            ExprKind::If { branches, otherwise } => {
                this.conditional(branches, otherwise.as_deref(), None)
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

    fn test(&mut self, name: &Expr, body: &Block) {
        if self.frame.is_function
            || self.frame.around.iter().any(|around| matches!(around, Around::Region(..)))
        {
            let error = Diagnostic::new(
                Code::Misplaced,
                "a test must stand at the top level, or in a loop there",
            );
            self.errors.push(error.label(name.span, "this one is inside something else"));
        }
        let first = self.fresh(name);
        self.region(RegionKind::Test, first, name.span, |this| this.block(body, None));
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
        self.emit(Op::Disappoint { site, first }, condition.span);
        self.land([holds]);
    }

    fn belongs_at_top_level(&mut self, what: &str, span: Span) {
        let error = Diagnostic::new(Code::Misplaced, format!("{what} must stand at the top level"));
        self.errors.push(
            error.label(span, "this one is inside a block").help("move it out of the braces"),
        );
    }
}
