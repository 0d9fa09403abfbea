//! The shape of the table that holds every command, function and query.

use super::{Arguments, Context, Result, Value};
use crate::resolve::{BuiltinKind, Parameter, Signature};

pub(crate) type Handler = fn(&mut Context<'_>, Arguments<'_>) -> Result<Value>;

/// One row. It feeds argument checks, `help`, completion, hints and the reference page.
pub(crate) struct Builtin {
    pub name: &'static str,
    pub role: Role,
    /// One or more sentences; the first must stand alone.
    pub help: &'static str,
    /// A script, and what it prints. Tests hold it to that.
    pub example: (&'static str, &'static str),
    pub run: Handler,
}

pub(crate) enum Role {
    Command(&'static [Parameter]),
    /// A command that is one word, such as `breakpoint`. Any name of a script's own hides it.
    Word,
    Function(&'static [Parameter]),
    /// A function that is called for what it does, so that its `none` is no answer.
    Procedure(&'static [Parameter]),
    /// Read like a variable, such as `turn`. One with a handler of its own can be assigned too.
    Query(Option<Handler>),
    /// A query that `+=` adds to without reading it, so that a loop of that is linear.
    GrowingQuery {
        set: Handler,
        append: Handler,
    },
}

/// Rows that belong together in `help`.
pub(crate) struct Topic {
    pub title: &'static str,
    /// A line of things to type, for the overview.
    pub samples: &'static str,
    pub builtins: &'static [Builtin],
}

#[derive(Clone, Copy)]
pub(crate) struct Library(pub &'static [Topic]);

impl Builtin {
    pub(crate) const fn parameters(&self) -> &'static [Parameter] {
        match self.role {
            Role::Command(parameters)
            | Role::Function(parameters)
            | Role::Procedure(parameters) => parameters,
            Role::Word | Role::Query(_) | Role::GrowingQuery { .. } => &[],
        }
    }

    pub(crate) const fn signature(&self) -> Signature {
        let kind = match self.role {
            Role::Command(_) | Role::Word => BuiltinKind::Command,
            Role::Function(_) | Role::Procedure(_) => BuiltinKind::Function,
            Role::Query(setter) => BuiltinKind::Query { is_settable: setter.is_some() },
            Role::GrowingQuery { .. } => BuiltinKind::Query { is_settable: true },
        };
        let is_word = matches!(self.role, Role::Word);
        Signature { name: self.name, kind, parameters: self.parameters(), is_word }
    }

    pub(crate) const fn is_query(&self) -> bool {
        matches!(self.role, Role::Query(_) | Role::GrowingQuery { .. })
    }

    /// How it is written, such as `slide [PLAYER] DIRECTION` or `pad(n, width)`.
    pub(crate) fn form(&self) -> String {
        self.signature().form()
    }
}

impl Library {
    pub(crate) fn all(self) -> impl Iterator<Item = &'static Builtin> {
        self.0.iter().flat_map(|topic| topic.builtins)
    }

    pub(crate) fn commands(self) -> impl Iterator<Item = &'static Builtin> {
        self.all().filter(|builtin| builtin.signature().kind == BuiltinKind::Command)
    }

    pub(crate) fn functions(self) -> impl Iterator<Item = &'static Builtin> {
        self.all().filter(|builtin| builtin.signature().kind == BuiltinKind::Function)
    }

    pub(crate) fn queries(self) -> impl Iterator<Item = &'static Builtin> {
        self.all().filter(|builtin| builtin.is_query())
    }

    pub(crate) fn command(self, name: &str) -> Option<&'static Builtin> {
        self.commands().find(|builtin| builtin.name == name)
    }

    pub(crate) fn function(self, name: &str) -> Option<&'static Builtin> {
        self.functions().find(|builtin| builtin.name == name)
    }
}
