//! Errors about names, each with the fix where one is plain.

use super::NameWalk;
use super::foreign::other_word;
use crate::diagnostic::{Code, Diagnostic, Span, nearest};
use crate::formats::Format;
use crate::resolve::signature::{BuiltinKind, ParamType};
use crate::resolve::top_level::Symbol;
use crate::rules::Direction;
use crate::syntax::foreign_command;
use crate::syntax::tree::{Assignment, CallArgument, Expr, ExprKind, Literal};

/// The reserved words that can stand where a variable does.
const VALUE_WORDS: [&str; 7] = ["true", "false", "none", "up", "down", "left", "right"];

const MAX_WARNINGS: usize = 20;

impl<'a> NameWalk<'a> {
    pub(super) fn unknown_name(&mut self, span: Span, wanted: ParamType) {
        let name = self.text(span);
        if self.is_ahead(name) {
            let error =
                Diagnostic::new(Code::UnsetVariable, format!("`{name}` is used before its `let`"));
            let error = error.label(span, "used here").label(
                self.top_level.globals[self.names.variables[name].id as usize].span,
                "defined here",
            );
            return self.report_unless_poisoned(name, error, |_| None);
        }
        let error =
            Diagnostic::at(Code::UnknownName, span, format!("there is no variable named `{name}`"));
        self.report_unless_poisoned(name, error, |this| {
            let near = || did_you_mean(name, this.variable_names().chain(VALUE_WORDS));
            let quoted = || Some(format!("if it is text, put it in quotes: \"{name}\""));
            let direction =
                Direction::ALL.into_iter().find(|way| way.name().starts_with(&name.to_lowercase()));
            match wanted {
                _ if this.names.aliases.iter().any(|alias| alias == name) => {
                    Some(format!("`{name}` is an import: write `{name}.NAME` for one of its names"))
                }
                ParamType::Key => {
                    Some(format!("a key that is text goes in quotes: `[\"{name}\": …]`"))
                }
                ParamType::Topic => Some(format!("write `help {name}`, with no parentheses")),
                ParamType::Direction | ParamType::Player if let Some(way) = direction => {
                    Some(format!("write `{way}`"))
                }
                ParamType::Path | ParamType::PathOrBoard if let "maze" | "sudoku" = name => {
                    Some(format!("write a path in quotes, or `sample_{name}()`"))
                }
                ParamType::PathOrBoard if this.function_named(name).is_some() => {
                    this.other_role(name)
                }
                _ if is_moves(name) && (wanted == ParamType::Word || name.len() > 2) => {
                    Some(format!("moves go in quotes: \"{name}\""))
                }
                ParamType::Direction => near()
                    .or_else(|| Some("the directions are `up`, `down`, `left` and `right`".into())),
                ParamType::Path | ParamType::PathOrBoard | ParamType::Word | ParamType::Format => {
                    near().or_else(quoted)
                }
                ParamType::Function => this.other_role(name).or_else(|| {
                    did_you_mean(name, this.function_names().chain(this.variable_names()))
                }),
                _ if Format::named(name).is_some() && wanted == ParamType::Board => {
                    Some(format!("a format follows `as`: `as {name}`"))
                }
                _ => this.other_role(name).or_else(near).or_else(|| other_word(name)),
            }
        });
    }

    /// A name alone as a statement, which may be meant as a command or as a value.
    pub(super) fn unknown_word(&mut self, span: Span) {
        let name = self.text(span);
        if self.is_ahead(name)
            || self.names.aliases.iter().any(|alias| alias == name)
            || nearest(name, self.variable_names()).is_some()
                && foreign_command(name, "").is_none()
                && nearest(name, self.command_names()).is_none()
        {
            return self.unknown_name(span, ParamType::Anything);
        }
        self.unknown_command(span, &[]);
    }

    pub(super) fn unknown_command(&mut self, span: Span, arguments: &[CallArgument]) {
        let name = self.text(span);
        let noun = if arguments.is_empty() { "command or variable" } else { "command" };
        let error = Diagnostic::at(
            Code::UnknownCommand,
            span,
            format!("there is no {noun} named `{name}`"),
        );
        self.report_unless_poisoned(name, error, |this| {
            let [first, last] = [arguments.first(), arguments.last()]
                .map(|it| it.map_or("", |it| this.text(it.value.span)));
            match this.variable(span) {
                Some(_) if first.starts_with('-') => {
                    Some("to subtract, put a space on both sides of `-`".into())
                }
                Some(_) if first.starts_with('[') => {
                    Some(format!("an index takes no space before it: `{name}[…]`"))
                }
                _ => this
                    .other_role(name)
                    .or_else(|| foreign_command(name, last))
                    .or_else(|| other_word(name))
                    .or_else(|| did_you_mean(name, this.command_names())),
            }
            .or_else(|| {
                is_moves(name).then(|| format!("to play these moves, write `apply \"{name}\"`"))
            })
            .or_else(|| Some("`help` lists the commands".into()))
        });
    }

    pub(super) fn unknown_function(&mut self, span: Span) {
        let name = self.text(span);
        let error = Diagnostic::at(
            Code::UnknownFunction,
            span,
            format!("there is no function named `{name}`"),
        );
        self.report_unless_poisoned(name, error, |this| {
            let variables = this.visible.keys().copied().chain(this.names.variables.keys().map(String::as_str));
            let known = this.function_names().chain(this.command_names()).chain(variables);
            match this.variable(span) {
                Some(_) => Some(format!(
                    "`{name}` is read like a variable, without parentheses; for another board `b`, write `with b {{ {name} }}`"
                )),
                None if !this.closures.is_empty()
                    && this.unfinished.iter().any(|&it| this.text(it) == name) =>
                {
                    Some(format!(
                        "to call itself, it must stand at the top level: `fn {name}(…) {{ … }}`"
                    ))
                }
                None => this
                    .other_role(name)
                    .or_else(|| other_word(name))
                    .or_else(|| did_you_mean(name, known)),
            }
        });
    }

    pub(super) fn unknown_target(&mut self, span: Span, assignment: &Assignment) {
        let name = self.text(span);
        let is_plain = assignment.operator.is_none() && assignment.target.span == span;
        if !is_plain || self.is_ahead(name) {
            return self.unknown_name(span, ParamType::Anything);
        }
        let error = Diagnostic::at(
            Code::UnknownName,
            span,
            format!("there is no variable named `{name}` yet"),
        );
        self.report_unless_poisoned(name, error, |this| {
            let define = format!(
                "a new variable starts with `let`: `let {name} = {}`",
                this.excerpt(assignment.value.span)
            );
            Some(
                did_you_mean(name, this.variable_names())
                    .map_or(define.clone(), |near| format!("{near} If not, {define}")),
            )
        });
        if !self.is_muted {
            self.poisoned.names.insert(name);
        }
    }

    pub(super) fn unused_value(&mut self, expr: &Expr) {
        let errors = self.errors.count();
        self.expression(expr);
        let text = self.excerpt(expr.span);
        let help = match expr.kind {
            _ if self.errors.count() > errors => return,
            ExprKind::Literal(Literal::Direction(_)) => format!("to move, write `slide {text}`"),
            ExprKind::Comprehension(ref list) if list.item.is_condition() => {
                format!("to check every item, write `expect all({text})`")
            }
            _ if expr.is_condition() => {
                format!("to check it, write `expect {text}`; to see it, `print {text}`")
            }
            _ => format!("write `print {text}` to see it, or use it with `expect` or `load`"),
        };
        let error = Diagnostic::new(Code::UnusedValue, "nothing is done with this value");
        self.report(error.label(expr.span, "here").help(help));
    }

    pub(super) fn not_assignable(&mut self, target: &Expr) {
        let help = match target.kind {
            ExprKind::List(_) => "to take a list apart, write `let [a, b] = pair`",
            ExprKind::Literal(_) | ExprKind::Call(_) => {
                "to compare, write `==`; to change the board, use `place` or `edit`"
            }
            _ => "to compare, write `==`",
        };
        let error = Diagnostic::new(
            Code::BadAssignment,
            "only a variable, or a part of one, can be given a value",
        );
        self.report(error.label(target.span, "this is neither").help(help));
    }

    /// Whether an expression such as `levels/first` or `maze.txt` is a path that has lost its quotes.
    pub(super) fn is_unquoted_path(&self, whole: &Expr) -> bool {
        let mut first = whole;
        while let ExprKind::Arithmetic(inner, _) | ExprKind::Index(inner, _) = &first.kind {
            first = inner;
        }
        let is_own = matches!(first.kind, ExprKind::Name(name)
            if matches!(self.variable(name), Some(Symbol::Local(_) | Symbol::Global(_))));
        first.span != whole.span
            && !is_own
            && !self.text(whole.span).contains([' ', '"', '\'', '+', '[', '('])
    }

    pub(super) fn unquoted_path(&mut self, span: Span, callee: Symbol) {
        let help = match (callee, self.excerpt(span)) {
            (Symbol::Builtin(id), path)
                if let row = self.builtins.signature(id)
                    && row.kind == BuiltinKind::Command =>
            {
                format!("write `{} \"{path}\"`", row.name)
            }
            (_, path) => format!("write \"{path}\""),
        };
        let error = Diagnostic::new(Code::Syntax, "a path needs quotes");
        self.report(error.label(span, "this looks like a path").help(help));
    }

    /// Warns of `[1..4]` where a list of numbers was most likely meant.
    pub(super) fn check_not_wrapped_range(&mut self, list: &Expr) {
        if let ExprKind::List(items) = &list.kind
            && let [range @ Expr { kind: ExprKind::Range(_), .. }] = &items[..]
            && self.warnings.len() < MAX_WARNINGS
        {
            let warning =
                Diagnostic::new(Code::WrappedRange, "this list has one item, which is a range");
            let help = format!("a range needs no brackets: write `{}`", self.excerpt(range.span));
            self.warnings.push(warning.label(list.span, "here").help(help));
        }
    }

    pub(super) fn is_poisoned(&self, name: &str) -> bool {
        self.is_muted || self.poisoned.is_every_name || self.poisoned.names.contains(name)
    }

    fn report_unless_poisoned(
        &mut self,
        name: &str,
        mut error: Diagnostic,
        help: impl FnOnce(&Self) -> Option<String>,
    ) {
        if !self.is_poisoned(name) {
            error.help = if self.errors.has_room() { help(self) } else { None };
            self.errors.push(error);
        }
    }

    /// Advice for a name that exists, but in another namespace.
    fn other_role(&self, name: &str) -> Option<String> {
        if let Some(function) = self.function_named(name) {
            let form = match function {
                Symbol::Builtin(id) => self.builtins.signature(id).form(),
                _ => format!("{name}(…)"),
            };
            return Some(format!(
                "`{name}` is a function: call it as `{form}`, with no space before the `(`"
            ));
        }
        let command = self.builtins.signature(self.builtins.command(name)?);
        Some(format!(
            "`{name}` is a command and has no value: start a statement with `{}`",
            command.form()
        ))
    }

    fn variable_names(&self) -> impl Iterator<Item = &str> {
        let globals = self.names.variables.keys().map(String::as_str);
        let queries = self.builtins.names(|kind| matches!(kind, BuiltinKind::Query { .. }));
        self.visible.keys().copied().chain(globals).chain(queries)
    }

    fn function_names(&self) -> impl Iterator<Item = &str> {
        let own = self.names.functions.keys().map(String::as_str);
        own.chain(self.builtins.names(|kind| kind == BuiltinKind::Function))
    }

    fn command_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.builtins
            .names(|kind| kind == BuiltinKind::Command)
            .chain(["let", "expect", "import", "return", "break", "continue"])
    }

    /// Source text that is short enough to repeat in advice.
    fn excerpt(&self, span: Span) -> &'a str {
        Some(self.text(span))
            .filter(|text| text.len() <= 40 && !text.contains(['\r', '\n']))
            .unwrap_or("…")
    }
}

fn is_moves(name: &str) -> bool {
    name.chars().all(|letter| Direction::from_letter(letter).is_some())
}

fn did_you_mean<'n>(name: &str, known: impl Iterator<Item = &'n str>) -> Option<String> {
    nearest(name, known).map(|near| format!("did you mean `{near}`?"))
}
