//! Commands and calls. Their arguments are checked here, before anything runs.

use std::sync::Arc;

use super::NameWalk;
use super::function::InferredKind;
use super::statement::ValueUse;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::resolve::arguments::{ArgumentSpans, not_a_function};
use crate::resolve::resolution::{Access, VariableCall};
use crate::resolve::signature::ParamType;
use crate::resolve::top_level::Symbol;
use crate::syntax::tree::{Call, CallArgument, Comparison, Expr, ExprKind, Suffix};

/// A call that stands as a statement may be a command, as `print(a, b)` is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CallPosition {
    Alone,
    InValue,
}

impl NameWalk<'_> {
    /// A name that stands as a statement and is no variable: a command, or a function as a value.
    pub(super) fn word(&mut self, span: Span, value_use: ValueUse) {
        let name = self.text(span);
        let function = self.function_named(name).filter(|_| value_use == ValueUse::Wanted);
        let stands_alone = |&id: &u32| {
            let command = self.builtins.signature(id);
            !command.is_word && command.parameters.iter().all(|it| it.is_optional)
        };
        match (self.builtins.command(name), function) {
            (command, Some(function)) if !command.as_ref().is_some_and(stands_alone) => {
                self.note(span, function, Access::Read);
            }
            (Some(_), _) => self.command(span, &[], span),
            (None, _) if value_use == ValueUse::Wanted => {
                self.unknown_name(span, ParamType::Anything);
            }
            (None, _) => self.unknown_word(span),
        }
    }

    pub(super) fn command(&mut self, name: Span, arguments: &[CallArgument], span: Span) {
        let Some(command) = self.builtins.command(self.text(name)) else {
            self.unknown_command(name, arguments);
            return self.muted_if(true, |this| this.values(arguments));
        };
        self.check_spacing(arguments);
        self.note(name, Symbol::Builtin(command), Access::Call);
        self.arguments(Symbol::Builtin(command), arguments, span);
    }

    /// `print len (xs)` would print a function and a list.
    fn check_spacing(&mut self, arguments: &[CallArgument]) {
        for (before, after) in arguments.iter().zip(arguments.iter().skip(1)) {
            let gap = &self.source.text[before.value.span.end()..after.value.span.start()];
            if let ExprKind::Name(name) = before.value.kind
                && gap.trim().is_empty()
                && self.text(after.value.span).starts_with('(')
                && self.variable(name).is_none()
                && self.function_named(self.text(name)).is_some()
            {
                self.unknown_name(name, ParamType::Anything);
            }
        }
    }

    pub(super) fn call(&mut self, call: &Call, span: Span, position: CallPosition) {
        let name = self.text(call.name);
        let command = || self.builtins.command(name).filter(|_| position == CallPosition::Alone);
        let function = self.function_named(name).or_else(|| command().map(Symbol::Builtin));
        match (self.variable(call.name), function) {
            (Some(variable @ (Symbol::Local(_) | Symbol::Global(_))), fallback) => {
                self.call_variable(VariableCall { variable, fallback }, call, span);
            }
            (_, Some(function)) => {
                self.note(call.name, function, Access::Call);
                self.arguments(function, &call.arguments, span);
            }
            (_, None) => {
                self.values(&call.arguments);
                self.unknown_function(call.name);
            }
        }
    }

    fn call_variable(&mut self, callee: VariableCall, call: &Call, span: Span) {
        let VariableCall { variable, fallback } = callee;
        let likelier = fallback.filter(|_| !self.inference.is_function(variable));
        self.capture(variable);
        self.note(call.name, likelier.unwrap_or(variable), Access::Call);
        self.callees.insert(call.name, callee);
        self.values(&call.arguments);
        let error = match fallback {
            Some(function) => self.check_fit(function, &call.arguments, span).err(),
            None => Some(not_a_function(self.text(call.name)).label(call.name, "here")),
        };
        if let Some(error) = error.filter(|_| !self.is_poisoned(self.text(call.name))) {
            self.inference.fails_unless_function(variable, error);
        }
    }

    /// `2(a + b)` is most likely meant as a product.
    pub(super) fn check_callable(&mut self, callee: &Expr, suffixes: &[Suffix]) {
        if let [Suffix::Call(..), ..] = suffixes
            && InferredKind::of(callee) == InferredKind::Data
        {
            let error =
                Diagnostic::new(Code::Syntax, "this is not a function, so it can't be called");
            self.report(
                error.label(callee.span, "here").help("is an operator or a comma missing?"),
            );
        }
    }

    fn values(&mut self, arguments: &[CallArgument]) {
        self.expressions(arguments.iter().map(|argument| &argument.value));
    }

    fn arguments(&mut self, callee: Symbol, arguments: &[CallArgument], span: Span) {
        match self.check_fit(callee, arguments, span) {
            Ok(roles) => {
                for (argument, takes) in arguments.iter().zip(roles) {
                    self.argument(&argument.value, callee, takes);
                }
            }
            Err(error) => {
                self.report(error);
                self.muted_if(matches!(callee, Symbol::Builtin(_)), |this| this.values(arguments));
            }
        }
    }

    /// Pairs the arguments with a function's or a command's parameters, and tells what each is for.
    fn check_fit(
        &mut self,
        callee: Symbol,
        arguments: &[CallArgument],
        span: Span,
    ) -> Result<Vec<ParamType>, Diagnostic> {
        let (written, source) = (ArgumentSpans::all(arguments), &self.source.text);
        if let Symbol::Builtin(id) = callee {
            let parameters = self.builtins.signature(id).pair(&written, source, span)?;
            for (_, list) in parameters.iter().zip(arguments).filter(|(it, _)| it.name == "xs") {
                self.check_not_wrapped_range(&list.value);
            }
            return Ok(parameters.iter().map(|parameter| parameter.takes).collect());
        }
        if let Symbol::Function(id) = callee
            && let function = &self.top_level.functions[id as usize]
            && !function.is_broken
        {
            let parameters = function.pair(&written, source, span)?;
            let named = written.iter().zip(parameters).filter_map(|(argument, index)| {
                Some((argument.label?, function.parameters()[index].name))
            });
            self.labels.extend(named.filter(|_| Arc::ptr_eq(&function.source, self.source)));
        }
        Ok(vec![ParamType::Anything; arguments.len()])
    }

    fn argument(&mut self, value: &Expr, callee: Symbol, takes: ParamType) {
        match (&value.kind, takes) {
            (
                ExprKind::Compare(Comparison::Less | Comparison::Greater, _) | ExprKind::Broken,
                _,
            ) => {
                self.expression(value);
            }
            (_, ParamType::Inequality) if let Symbol::Builtin(id) = callee => {
                self.report(self.builtins.signature(id).lacks_comparison(value.span));
                self.muted_if(true, |this| this.expression(value));
            }
            _ if takes.is_path() && self.is_unquoted_path(value) => {
                self.unquoted_path(value.span, callee);
            }
            (ExprKind::Name(name), _) => self.name(*name, takes),
            _ => self.expression(value),
        }
    }
}
