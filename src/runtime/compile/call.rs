//! Commands and calls. Their arguments are checked against the table here, before anything runs.

use super::Compiler;
use crate::diagnostic::{Code, Diagnostic, Span, count};
use crate::runtime::program::{ArgumentSite, CallSite, Op, Register};
use crate::runtime::{Builtin, Handler, Parameter, Result, Role, Takes};
use crate::syntax::tree::{Argument, Call, Comparison, Expr, ExprKind};

impl Compiler<'_> {
    /// Whether an expression that stands as a statement is a command: `show`, or `print(a, b)`.
    pub(super) fn is_command(&self, expr: &Expr) -> bool {
        let name = match &expr.kind {
            ExprKind::Name(name) if self.variable(*name).is_none() => *name,
            ExprKind::Call(Call { name, .. }) if !self.is_function(self.text(*name)) => *name,
            _ => return false,
        };
        self.library.command(self.text(name)).is_some()
    }

    pub(super) fn is_function(&self, name: &str) -> bool {
        self.names.functions.contains_key(name) || self.library.function(name).is_some()
    }

    pub(super) fn command(&mut self, name: Span, arguments: &[Argument], span: Span) {
        let Some(command) = self.library.command(self.text(name)) else {
            return self.unknown_command(name, arguments);
        };
        let result = self.temporary();
        self.builtin(command, arguments, result, span);
    }

    pub(super) fn call(&mut self, call: &Call, to: Register, span: Span) {
        let name = self.text(call.name);
        if !self.names.functions.contains_key(name)
            && let Some(function) = self.library.function(name)
        {
            return self.builtin(function, &call.arguments, to, span);
        }
        self.by_way_of_top(to, span, |this, first| {
            for argument in &call.arguments {
                this.fresh(&argument.value);
            }
            let Some(definition) = this.names.functions.get(name) else {
                return this.unknown_function(call.name);
            };
            let (wanted, given) = (
                this.program.functions[definition.id as usize].parameters,
                call.arguments.len() as u32,
            );
            if let Some(label) = call.arguments.iter().find_map(|argument| argument.label) {
                let error = Diagnostic::new(
                    Code::BadArguments,
                    format!("`{name}` takes its arguments in order, without names"),
                );
                this.errors.push(error.label(label, "remove this"));
            } else if wanted != given {
                let message =
                    format!("`{name}` takes {}, but is given {given}", count(wanted, "argument"));
                let error = Diagnostic::new(Code::BadArguments, message).label(span, "here");
                this.errors.push(error.label_in(
                    &definition.source,
                    definition.span,
                    "defined here",
                ));
            }
            this.emit(Op::Call { function: definition.id, first, count: given }, span);
        });
    }

    fn builtin(&mut self, builtin: &Builtin, arguments: &[Argument], to: Register, span: Span) {
        let parameters = match self.match_arguments(builtin, arguments, span) {
            Ok(parameters) => parameters,
            Err(mut error) => {
                error.help.get_or_insert_with(|| format!("write it as `{}`", builtin.form()));
                return self.errors.push(error);
            }
        };
        self.by_way_of_top(to, span, |this, first| {
            let mut sites = Vec::new();
            for (Argument { value, .. }, parameter) in arguments.iter().zip(parameters) {
                this.argument(value, builtin, builtin.parameters()[parameter].takes);
                sites.push(ArgumentSite {
                    parameter: builtin.parameters()[parameter].id,
                    span: value.span,
                    is_literal_text: value.as_text().is_some(),
                });
            }
            this.emit_builtin(builtin.run, builtin.parameters(), sites, first, span);
        });
    }

    pub(super) fn emit_builtin(
        &mut self,
        handler: Handler,
        parameters: &'static [Parameter],
        arguments: Vec<ArgumentSite>,
        first: Register,
        span: Span,
    ) {
        self.program.call_sites.push(CallSite { handler, parameters, arguments: arguments.into() });
        self.emit(Op::CallBuiltin { site: self.program.call_sites.len() as u32 - 1, first }, span);
    }

    fn argument(&mut self, value: &Expr, builtin: &Builtin, takes: Takes) {
        let to = self.temporary();
        match (&value.kind, takes) {
            (
                ExprKind::Compare(order @ (Comparison::Less | Comparison::Greater), sides),
                Takes::Inequality,
            ) => {
                let (lesser, greater) = if *order == Comparison::Less {
                    (&sides.0, &sides.1)
                } else {
                    (&sides.1, &sides.0)
                };
                self.expression(lesser, to);
                self.with_temporaries(|this| this.fresh(greater));
                self.emit(Op::MakeList { first: to, count: 2 }, value.span);
            }
            (_, Takes::Inequality) => {
                let error = Diagnostic::new(
                    Code::BadArguments,
                    format!("`{}` takes one comparison, with `<` or `>`", builtin.name),
                );
                self.errors.push(
                    error
                        .label(value.span, "here")
                        .help(format!("write it as `{} r1c1 < r1c2`", builtin.name)),
                );
            }
            (ExprKind::Arithmetic(first, _), Takes::Path)
                if self.is_unquoted_path(first, value.span) =>
            {
                self.unquoted_path(value.span)
            }
            (ExprKind::Name(name), _) => self.name(*name, to, takes),
            _ => self.expression(value, to),
        }
    }

    /// For each argument, the index of the parameter that it fills.
    fn match_arguments(
        &self,
        builtin: &Builtin,
        arguments: &[Argument],
        span: Span,
    ) -> Result<Vec<usize>> {
        let (name, parameters) = (builtin.name, builtin.parameters());
        let error = |message: String, place| {
            Diagnostic::new(Code::BadArguments, message).label(place, "here")
        };
        let is_needed =
            |parameter: &&Parameter| !parameter.is_optional && parameter.label.is_none();
        let mut matched: Vec<usize> = Vec::new();
        let mut is_filled = vec![false; parameters.len()];
        let mut unlabelled = arguments.iter().filter(|argument| argument.label.is_none()).count();
        for argument in arguments {
            let index = if let Some(label) = argument.label {
                let word = self.text(label);
                let index = parameters
                    .iter()
                    .position(|parameter| parameter.label == Some(word))
                    .ok_or_else(|| {
                    let labels = parameters.iter().filter_map(|parameter| parameter.label);
                    error(format!("`{name}` takes no `{word}`"), label).suggest(word, labels)
                })?;
                if is_filled[index] {
                    return Err(error(format!("`{word}` is given twice"), label));
                }
                index
            } else {
                // An optional parameter before a needed one is filled only by an argument to spare.
                let is_spare = |index: usize| {
                    unlabelled > parameters[index + 1..].iter().filter(is_needed).count()
                };
                let fits = |&index: &usize| {
                    (!is_filled[index] || parameters[index].repeats)
                        && (!parameters[index].is_optional || is_spare(index))
                };
                let index = (0..parameters.len()).find(fits);
                unlabelled -= 1;
                index.ok_or_else(|| {
                    error(format!("`{name}` is given too many arguments"), argument.value.span)
                })?
            };
            is_filled[index] = true;
            matched.push(index);
        }
        match parameters
            .iter()
            .zip(is_filled)
            .find(|(parameter, is_filled)| !parameter.is_optional && !is_filled)
        {
            Some((missing, _)) if matches!(builtin.role, Role::Command(_)) => {
                Err(error(format!("`{name}` lacks its {}", missing.name), span))
            }
            Some((missing, _)) => {
                Err(error(format!("`{name}` lacks its argument `{}`", missing.name), span))
            }
            None => Ok(matched),
        }
    }
}
