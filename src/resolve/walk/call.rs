//! Commands and calls. Their arguments are checked here, before anything runs.

use super::Walk;
use crate::diagnostic::{Code, Diagnostic, Span, count};
use crate::resolve::arguments::Written;
use crate::resolve::resolution::Access;
use crate::resolve::signature::Takes;
use crate::resolve::top_level::{Definition, DefinitionKind, Symbol};
use crate::syntax::tree::{Argument, Call, Comparison, Expr, ExprKind};

impl Walk<'_> {
    /// An expression that stands as a statement may be a command: `show`, or `print(a, b)`.
    pub(super) fn as_command<'e>(&self, expr: &'e Expr) -> Option<(Span, &'e [Argument])> {
        let (name, arguments) = match &expr.kind {
            ExprKind::Name(name) if self.variable(*name).is_none() => (*name, &[][..]),
            ExprKind::Call(call) if self.function_named(self.text(call.name)).is_none() => {
                (call.name, &call.arguments[..])
            }
            _ => return None,
        };
        self.builtins.command(self.text(name)).map(|_| (name, arguments))
    }

    pub(super) fn command(&mut self, name: Span, arguments: &[Argument], span: Span) {
        let Some(command) = self.builtins.command(self.text(name)) else {
            self.unknown_command(name, arguments);
            return self.muted_if(true, |this| this.values(arguments));
        };
        self.note(name, Symbol::Builtin(command), Access::Call);
        self.builtin(command, arguments, span);
    }

    pub(super) fn call(&mut self, call: &Call, span: Span) {
        let callee = self.function_named(self.text(call.name));
        callee.into_iter().for_each(|callee| self.note(call.name, callee, Access::Call));
        if let Some(Symbol::Builtin(function)) = callee {
            return self.builtin(function, &call.arguments, span);
        }
        self.values(&call.arguments);
        match callee {
            Some(Symbol::Function(id)) => {
                self.check_call(&self.top_level.functions[id as usize], &call.arguments, span)
            }
            _ => self.unknown_function(call.name),
        }
    }

    fn values(&mut self, arguments: &[Argument]) {
        self.expressions(arguments.iter().map(|argument| &argument.value));
    }

    fn check_call(&mut self, function: &Definition, arguments: &[Argument], span: Span) {
        let DefinitionKind::Function { parameters } = &function.kind else { return };
        let (name, wanted, given) = (function.name(), parameters.len(), arguments.len());
        if let Some(label) = arguments.iter().find_map(|argument| argument.label) {
            let message = format!("`{name}` takes its arguments in order, without names");
            self.report(Diagnostic::new(Code::BadArguments, message).label(label, "remove this"));
        } else if wanted != given && !function.is_broken {
            let message =
                format!("`{name}` takes {}, but is given {given}", count(wanted, "argument"));
            let error = Diagnostic::new(Code::BadArguments, message).label(span, "here");
            self.report(error.label_in(&function.source, function.span, "defined here"));
        }
    }

    fn builtin(&mut self, id: u32, arguments: &[Argument], span: Span) {
        let signature = self.builtins.signature(id);
        match signature.pair(&Written::all(arguments), &self.source.text, span) {
            Ok(parameters) => {
                for (argument, parameter) in arguments.iter().zip(parameters) {
                    self.argument(&argument.value, signature.name, parameter.takes);
                }
            }
            Err(error) => {
                self.report(error);
                self.muted_if(true, |this| this.values(arguments));
            }
        }
    }

    fn argument(&mut self, value: &Expr, callee: &str, takes: Takes) {
        match (&value.kind, takes) {
            (ExprKind::Compare(Comparison::Less | Comparison::Greater, _), _) => {
                self.expression(value)
            }
            (_, Takes::Inequality) => {
                let message = format!("`{callee}` takes one comparison, with `<` or `>`");
                let error = Diagnostic::new(Code::BadArguments, message).label(value.span, "here");
                self.report(error.help(format!("write it as `{callee} r1c1 < r1c2`")));
                self.muted_if(true, |this| this.expression(value));
            }
            (ExprKind::Arithmetic(first, _), Takes::Path | Takes::PathOrBoard)
                if self.is_unquoted_path(first, value.span) =>
            {
                self.unquoted_path(value.span)
            }
            (ExprKind::Name(name), _) => self.name(*name, takes),
            _ => self.expression(value),
        }
    }
}
