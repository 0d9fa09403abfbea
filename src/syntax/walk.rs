//! A pre-order traversal of the syntax tree.

use super::tree::{Block, Call, Clause, Expr, ExprKind, FunctionDecl, Statement, StatementKind};
use crate::diagnostic::Span;

#[derive(Clone, Copy)]
pub(crate) enum SyntaxNode<'a> {
    Statement(&'a Statement),
    Expr(&'a Expr),
}

/// Visits each node before its parts, and those only if `enter` says so.
pub(crate) fn walk<'a>(statements: &'a [Statement], enter: &mut dyn FnMut(SyntaxNode<'a>) -> bool) {
    TreeWalker { enter }.statements(statements);
}

impl<'a> SyntaxNode<'a> {
    pub(crate) const fn span(self) -> Span {
        match self {
            Self::Statement(statement) => statement.span,
            Self::Expr(expr) => expr.span,
        }
    }

    /// The command or the call that it is.
    pub(crate) const fn as_call(self) -> Option<&'a Call> {
        match self {
            Self::Statement(Statement { kind: StatementKind::Command(call), .. })
            | Self::Expr(Expr { kind: ExprKind::Call(call), .. }) => Some(call),
            _ => None,
        }
    }
}

struct TreeWalker<'a, 'visitor> {
    enter: &'visitor mut dyn FnMut(SyntaxNode<'a>) -> bool,
}

impl<'a> TreeWalker<'a, '_> {
    fn statements(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            if (self.enter)(SyntaxNode::Statement(statement)) {
                self.statement_parts(&statement.kind);
            }
        }
    }

    fn statement_parts(&mut self, kind: &'a StatementKind) {
        match kind {
            StatementKind::Let(binding) => self.expr(&binding.1),
            StatementKind::Assign(assignment) => {
                self.exprs([&assignment.target, &assignment.value]);
            }
            StatementKind::For(each) => self.headed(&each.1, &each.2),
            StatementKind::While(headed) => self.headed(&headed.0, &headed.1),
            StatementKind::Test(test) => {
                self.exprs(test.options.iter().map(|(_, value)| value));
                self.headed(&test.name, &test.body);
            }
            StatementKind::Return(value) => self.exprs(value.as_deref()),
            StatementKind::Function(function) => self.function(function),
            StatementKind::Import { path, .. } => self.expr(path),
            StatementKind::Expect { condition, note } => {
                self.expr(condition);
                self.exprs(note.as_deref());
            }
            StatementKind::ExpectError { text, body } => {
                self.exprs(text.as_deref());
                self.block(body);
            }
            StatementKind::Command(call) => self.exprs(call.arguments.iter().map(|it| &it.value)),
            StatementKind::Expression(expr) => self.expr(expr),
            StatementKind::Break | StatementKind::Continue | StatementKind::Broken => {}
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        if !(self.enter)(SyntaxNode::Expr(expr)) {
            return;
        }
        match &expr.kind {
            ExprKind::Comprehension(comprehension) => {
                self.expr(&comprehension.item);
                self.exprs(&comprehension.value);
                for Clause::For(_, part) | Clause::If(part) in &comprehension.clauses {
                    self.expr(part);
                }
            }
            ExprKind::If { branches, otherwise } => {
                branches.iter().for_each(|(condition, body)| self.headed(condition, body));
                otherwise.iter().for_each(|body| self.block(body));
            }
            ExprKind::With(headed) => self.headed(&headed.0, &headed.1),
            ExprKind::Function(function) => self.function(function),
            ExprKind::Capture(body) => self.block(body),
            ExprKind::Try(it) => {
                [&it.body, &it.handler].into_iter().for_each(|body| self.block(body));
            }
            _ => expr.for_each_operand(&mut |operand| self.expr(operand)),
        }
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn function(&mut self, function: &'a FunctionDecl) {
        self.exprs(function.parameters.iter().filter_map(|parameter| parameter.default.as_ref()));
        self.block(&function.body);
    }

    fn headed(&mut self, heading: &'a Expr, body: &'a Block) {
        self.expr(heading);
        self.block(body);
    }

    fn block(&mut self, block: &'a Block) {
        self.statements(&block.statements);
    }
}
