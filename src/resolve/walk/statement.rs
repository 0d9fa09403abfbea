//! Statements and blocks: what each defines, and whether it may stand where it does.

use super::call::CallPosition;
use super::function::InferredKind;
use super::{Construct, NameWalk, RunMode};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::resolve::resolution::Access;
use crate::resolve::signature::BuiltinKind;
use crate::resolve::top_level::{DefinitionKind, Symbol};
use crate::syntax::tree::{
    Assignment, Block, Expr, ExprKind, Literal, Pattern, Statement, StatementKind, TestDecl,
};

/// What becomes of a block's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueUse {
    Wanted,
    Unwanted,
    /// It ends a test, which fails if it is `false`.
    Checked,
}

impl ValueUse {
    /// The use for the body of a loop or a `capture`, whose value matters only if it ends a test.
    pub(super) fn if_checked(self) -> Self {
        if self == Self::Checked { self } else { Self::Unwanted }
    }
}

impl NameWalk<'_> {
    pub(super) fn block_in(&mut self, around: Construct, block: &Block, value_use: ValueUse) {
        self.inside(around, |this| this.block(block, value_use));
    }

    pub(super) fn block(&mut self, block: &Block, value_use: ValueUse) {
        self.scoped(block.span.end(), |this| {
            let Some((last, earlier)) = block.statements.split_last() else { return };
            earlier.iter().for_each(|statement| this.statement(statement, ValueUse::Unwanted));
            // Only now is it known whether a `let` of the block's own hides a command.
            match &last.kind {
                StatementKind::Expression(result) if !last.is_broken => {
                    this.result(result, value_use);
                }
                _ => this.statement(last, value_use.if_checked()),
            }
        });
    }

    /// `round` is what becomes of the value of each round, if it is a loop.
    pub(super) fn statement(&mut self, statement: &Statement, round: ValueUse) {
        let (span, is_nested) = (statement.span, self.scope_end.is_some());
        self.muted_if(statement.is_broken, |this| match &statement.kind {
            StatementKind::Let(binding) => this.define(&binding.0, &binding.1, span),
            StatementKind::Assign(assignment) => this.assign(assignment),
            StatementKind::For(each) => this.scoped(span.end().max(each.2.span.end()), |this| {
                this.loop_head(&each.0, &each.1, each.1.span.end());
                this.block_in(Construct::Loop, &each.2, round);
            }),
            StatementKind::While(repeat) => {
                this.expression(&repeat.0);
                this.block_in(Construct::Loop, &repeat.1, round);
            }
            StatementKind::Break | StatementKind::Continue => this.leave_loop(span),
            StatementKind::Return(value) => this.return_value(value.as_deref(), span),
            StatementKind::Function(function) if is_nested => {
                this.poisoned.names.insert(this.text(function.name));
                let value =
                    format!(", or write `let {} = fn(…) {{ … }}`", this.text(function.name));
                this.belongs_at_top_level("a named function", function.name, &value);
                this.muted_if(true, |this| this.function(function));
            }
            StatementKind::Import { .. } if is_nested => {
                this.poisoned.is_every_name = true;
                this.belongs_at_top_level("an import", span, "");
            }
            StatementKind::Test(test) => this.test(test),
            StatementKind::Expect { condition, note } => {
                this.expressions([&**condition].into_iter().chain(note.as_deref()));
            }
            StatementKind::ExpectError { text, body } => {
                this.expressions(text.as_deref());
                this.block_in(Construct::ExpectError, body, ValueUse::Unwanted);
            }
            StatementKind::Command(call) => this.command(call.name, &call.arguments, span),
            StatementKind::Expression(expr) => this.bare(expr),
            StatementKind::Function(_) | StatementKind::Import { .. } | StatementKind::Broken => {}
        });
    }

    fn define(&mut self, pattern: &Pattern, value: &Expr, statement: Span) {
        let names = pattern.names();
        self.check_distinct(&names);
        let unfinished = self.unfinished.len();
        self.unfinished.extend(&names);
        self.expression(value);
        self.unfinished.truncate(unfinished);
        if self.scope_end.is_some() {
            self.bind(&names, &DefinitionKind::Local, statement.end());
        }
        let holds = if matches!(pattern, Pattern::Name(_)) {
            InferredKind::of(value)
        } else {
            InferredKind::Either
        };
        for name in names {
            if self.scope_end.is_none() {
                self.ahead.remove(self.text(name));
            }
            self.variable(name).into_iter().for_each(|it| self.inference.define(it, holds));
        }
    }

    /// The `PATTERN in ITEMS` of a loop, whose variables are in scope from `start`.
    pub(super) fn loop_head(&mut self, pattern: &Pattern, items: &Expr, start: usize) {
        let names = pattern.names();
        self.expression(items);
        self.check_not_wrapped_range(items);
        self.check_distinct(&names);
        self.bind(&names, &DefinitionKind::Local, start);
    }

    fn assign(&mut self, assignment: &Assignment) {
        let (root, keys) = assignment.place();
        let variable =
            if let ExprKind::Name(name) = root.kind { self.variable(name) } else { None };
        let is_assignable = match (&root.kind, variable) {
            (&ExprKind::Name(name), Some(variable)) => {
                self.note(name, variable, Access::Write);
                self.check_not_captured(variable, name);
                if keys.is_empty() && assignment.operator.is_none() {
                    self.inference.assign(variable, InferredKind::of(&assignment.value));
                }
                self.check_settable(variable, name)
            }
            (ExprKind::Name(_), None) => true,
            _ => {
                self.not_assignable(root);
                self.muted_if(true, |this| this.expression(root));
                false
            }
        };
        self.muted_if(!is_assignable, |this| this.expression(&assignment.value));
        self.muted_if(!is_assignable || variable.is_none(), |this| this.expressions(keys));
        if let (&ExprKind::Name(name), None) = (&root.kind, variable) {
            self.unknown_target(name, assignment);
        }
    }

    fn check_settable(&mut self, variable: Symbol, span: Span) -> bool {
        let is_fixed = matches!(variable, Symbol::Builtin(query)
            if self.builtins.signature(query).kind != BuiltinKind::Query { is_settable: true });
        if is_fixed {
            let name = self.text(span);
            let message = format!("`{name}` is built in, and can only be read");
            let help = format!("for a variable of your own, write `let {name} = …`");
            self.report(Diagnostic::at(Code::BadAssignment, span, message).help(help));
        }
        !is_fixed
    }

    /// An expression that stands as a statement, and is no block's result.
    fn bare(&mut self, expr: &Expr) {
        let is_echoed = self.scope_end.is_none() && self.mode != RunMode::File;
        let is_lone_move = self.mode == RunMode::Prompt
            && matches!(expr.kind, ExprKind::Literal(Literal::Direction(_)));
        match &expr.kind {
            ExprKind::Call(call) => self.call(call, expr.span, CallPosition::Alone),
            &ExprKind::Name(name) if self.variable(name).is_none() => {
                // At the prompt, a function's name alone most likely lacks its parentheses.
                let is_function = self.function_named(self.text(name)).is_some();
                let is_value = is_function && is_echoed && self.mode != RunMode::Prompt;
                self.word(name, if is_value { ValueUse::Wanted } else { ValueUse::Unwanted });
            }
            _ if is_echoed && !is_lone_move => self.expression(expr),
            ExprKind::Invoke(..)
            | ExprKind::If { .. }
            | ExprKind::With(_)
            | ExprKind::Capture(_)
            | ExprKind::Try(_)
            | ExprKind::Broken => self.valued(expr, ValueUse::Unwanted),
            _ => self.unused_value(expr),
        }
    }

    /// The last expression of a block.
    fn result(&mut self, expr: &Expr, value_use: ValueUse) {
        match expr.kind {
            ExprKind::Call(ref call) => self.call(call, expr.span, CallPosition::Alone),
            ExprKind::Name(name) if self.variable(name).is_none() => self.word(name, value_use),
            _ if value_use == ValueUse::Wanted => self.expression(expr),
            // In `expect error`, a comparison may be there for the error that it raises.
            _ if expr.is_condition()
                && value_use == ValueUse::Unwanted
                && !self.around().any(|around| around == Construct::ExpectError) =>
            {
                self.unused_value(expr);
            }
            ExprKind::Comprehension(ref list)
                if list.item.is_condition() && value_use == ValueUse::Checked =>
            {
                self.unused_value(expr);
            }
            _ => self.valued(expr, value_use),
        }
    }

    fn test(&mut self, TestDecl { name, options, body }: &TestDecl) {
        if self.around.iter().any(|&around| around != Construct::Loop) {
            let error = misplaced("a test must stand at the top level, or in a loop there");
            self.report(error.label(name.span, "this one is inside something else"));
        }
        self.expression(name);
        self.check_distinct(&options.iter().map(|&(label, _)| label).collect::<Vec<_>>());
        for (label, value) in options {
            let word = self.text(*label);
            if !TestDecl::OPTIONS.contains(&word) {
                let error =
                    Diagnostic::new(Code::BadArguments, format!("a test takes no `{word}`"));
                self.report(error.label(*label, "here").help("its options are `runs` and `skip`"));
            }
            self.expression(value);
        }
        self.block_in(Construct::Test, body, ValueUse::Checked);
    }

    fn leave_loop(&mut self, span: Span) {
        let innermost =
            self.around().find(|around| matches!(around, Construct::Loop | Construct::Test));
        let fault = match innermost {
            Some(Construct::Loop) => return,
            Some(_) => "can't leave a test",
            None => "works only inside a loop",
        };
        self.report(misplaced(format!("`{}` {fault}", self.text(span))).label(span, "here"));
    }

    fn return_value(&mut self, value: Option<&Expr>, span: Span) {
        if !self.around.contains(&Construct::Function) {
            let error =
                Diagnostic::at(Code::Misplaced, span, "`return` works only inside a function");
            self.report(error.help("`quit` ends the script"));
        }
        self.expressions(value);
    }

    fn belongs_at_top_level(&mut self, what: &str, span: Span, or_else: &str) {
        let error = misplaced(format!("{what} must stand at the top level"))
            .label(span, "this one is inside a block");
        self.report(error.help(format!("move it out of the braces{or_else}")));
    }
}

fn misplaced(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Misplaced, message)
}
