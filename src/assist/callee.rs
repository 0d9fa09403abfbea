//! Describes built-ins and script functions in one way, for completion and signature help.

use crate::diagnostic::Span;
use crate::library::LIBRARY;
use crate::resolve::{
    BuiltinKind, Definition, DefinitionKind, ParamType, Parameter, Resolution, Symbol,
};
use crate::runtime::Builtin;
use crate::syntax::KEYWORDS;
use crate::syntax::tree::{CallArgument, ExprKind, Literal};

pub(super) struct Callee {
    pub(super) name: String,
    pub(super) is_command: bool,
    pub(super) parameters: Vec<CalleeParameter>,
    pub(super) help: String,
}

/// One parameter of a callee.
pub(super) struct CalleeParameter {
    /// As the form shows it.
    pub(super) form: String,
    /// The label that its argument may have, such as `as` or `seed`.
    pub(super) label: Option<String>,
    /// Its entry in the table of built-ins. For a script's function, that is only whether it is optional.
    pub(super) row: Parameter,
}

impl CalleeParameter {
    /// Whether its label is `as`, `at` or `apply`, and so takes no colon.
    pub(super) fn follows_keyword(&self) -> bool {
        self.row.label.is_some_and(|label| KEYWORDS.contains(&label))
    }
}

impl Callee {
    /// `None` for a variable or a query.
    pub(super) fn of(symbol: Symbol, resolution: &Resolution) -> Option<Self> {
        match resolution.definition(symbol) {
            Some(definition) => Self::own(definition),
            None => Self::builtin(row_of(symbol)?),
        }
    }

    fn builtin(row: &Builtin) -> Option<Self> {
        let signature = row.signature();
        let parameters = signature.parameters.iter().map(|parameter| CalleeParameter {
            form: signature.form_of(parameter),
            label: parameter.label.map(String::from),
            row: *parameter,
        });
        (!matches!(signature.kind, BuiltinKind::Query { .. })).then(|| Self {
            name: row.name.into(),
            is_command: signature.kind == BuiltinKind::Command,
            parameters: parameters.collect(),
            help: row.help.into(),
        })
    }

    fn own(definition: &Definition) -> Option<Self> {
        let DefinitionKind::Function { parameters } = &definition.kind else { return None };
        let text = |span: Span| definition.source.text[span.range()].to_owned();
        let parameters = parameters.iter().map(|parameter| CalleeParameter {
            form: text(parameter.default.map_or(parameter.name, |it| parameter.name.to(it))),
            label: Some(text(parameter.name)),
            row: Parameter { is_optional: parameter.default.is_some(), ..Parameter::new("") },
        });
        Some(Self {
            name: definition.name().into(),
            is_command: false,
            parameters: parameters.collect(),
            help: comment_above(definition),
        })
    }

    /// What its form has before, between and after its parameters.
    pub(super) const fn punctuation(&self) -> [&'static str; 3] {
        if self.is_command { [" ", " ", ""] } else { ["(", ", ", ")"] }
    }

    pub(super) fn form(&self) -> String {
        let [before, between, after] = self.punctuation();
        let forms: Vec<&str> =
            self.parameters.iter().map(|parameter| parameter.form.as_str()).collect();
        [&self.name, before, &forms.join(between), after].concat().trim_end().into()
    }

    pub(super) fn labelled(&self, label: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.label.as_deref() == Some(label))
    }

    /// The parameters that `arguments`, the first of a call in `text`, leave to fill. Unlike the
    /// resolver, this can't count the arguments to tell whether an optional one was left out.
    pub(super) fn unfilled(&self, arguments: &[CallArgument], text: &str) -> Vec<usize> {
        let mut unfilled: Vec<usize> = (0..self.parameters.len()).collect();
        for argument in arguments {
            if let Some(label) = argument.label {
                let named = self.labelled(&text[label.range()]);
                let is_open = |parameter: &CalleeParameter| {
                    parameter.label.is_some() || !parameter.row.is_optional
                };
                unfilled.retain(|&index| Some(index) != named && is_open(&self.parameters[index]));
                continue;
            }
            let is_direction =
                matches!(argument.value.kind, ExprKind::Literal(Literal::Direction(_)));
            // `slide up` leaves its player out.
            let fits = |row: Parameter| {
                !(is_direction && row.is_optional && row.takes == ParamType::Player)
            };
            let filled = unfilled.iter().position(|&index| fits(self.parameters[index].row));
            let passed = filled.map_or(0, |filled| {
                filled + usize::from(!self.parameters[unfilled[filled]].row.repeats)
            });
            unfilled.drain(..passed);
        }
        unfilled
    }
}

pub(super) fn row_of(symbol: Symbol) -> Option<&'static Builtin> {
    let Symbol::Builtin(id) = symbol else { return None };
    LIBRARY.all().nth(id as usize)
}

/// The comment lines right above a definition's line, as one text.
pub(super) fn comment_above(definition: &Definition) -> String {
    let before = &definition.source.text[..definition.span.start()];
    let above = before[..before.rfind('\n').map_or(0, |end| end + 1)].lines().rev();
    let mut lines: Vec<&str> =
        above.map_while(|line| Some(line.trim().strip_prefix('#')?.trim())).collect();
    lines.reverse();
    lines.join("\n")
}
