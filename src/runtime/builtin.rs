//! The shape of the table that holds every command, function and query.

use super::{Arguments, Context, Result, Value};

pub type Handler = fn(&mut Context<'_>, Arguments<'_>) -> Result<Value>;

/// One row. It feeds argument checks, `help`, completion, hints and the reference page.
pub struct Builtin {
    pub name: &'static str,
    pub role: Role,
    /// One or more sentences; the first must stand alone.
    pub help: &'static str,
    /// A script, and what it prints. Tests hold it to that.
    pub example: (&'static str, &'static str),
    pub run: Handler,
}

pub enum Role {
    Command(&'static [Parameter]),
    Function(&'static [Parameter]),
    /// Read like a variable, such as `turn`. One with a handler of its own can be assigned too.
    Query(Option<Handler>),
}

/// Rows that belong together in `help`.
pub struct Topic {
    pub title: &'static str,
    /// A line of things to type, for the overview.
    pub taste: &'static str,
    pub builtins: &'static [Builtin],
}

#[derive(Clone, Copy)]
pub struct Library(pub &'static [Topic]);

/// A row lists its parameters, and its handler asks for their arguments with the same constants.
#[derive(Clone, Copy)]
pub struct Parameter {
    pub id: ParameterId,
    pub name: &'static str,
    pub takes: Takes,
    /// The word that brings it in: `as`, `at` or `apply` in a command, its own name in a call.
    pub label: Option<&'static str>,
    pub is_optional: bool,
    pub repeats: bool,
}

/// Tells a row's parameters apart faster than their names would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParameterId(u64);

impl ParameterId {
    /// FNV-1a.
    const fn of(name: &str) -> Self {
        let (mut hash, mut rest) = (0xcbf2_9ce4_8422_2325_u64, name.as_bytes());
        while let [byte, later @ ..] = rest {
            (hash, rest) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3), later);
        }
        Self(hash)
    }
}

/// What an argument is for, as far as completion and the advice on slips care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Anything,
    Board,
    Path,
    Format,
    Player,
    Direction,
    /// A string that people forget to quote.
    Word,
    /// The name of a built-in.
    Topic,
    /// `a < b` or `a > b`, passed unevaluated as `[lesser, greater]`.
    Inequality,
}

impl Parameter {
    /// The value that is assigned to a query.
    pub const ASSIGNED: Self = Self::new("value");

    pub const fn new(name: &'static str) -> Self {
        let id = ParameterId::of(name);
        Self { id, name, takes: Takes::Anything, label: None, is_optional: false, repeats: false }
    }

    /// An optional argument that is written `name: value`.
    pub const fn option(name: &'static str) -> Self {
        Self::new(name).by_name()
    }

    /// This parameter as an option.
    pub const fn by_name(self) -> Self {
        self.after(self.name).optional()
    }

    /// A second parameter of the same name, for one row.
    pub const fn another(self) -> Self {
        Self { id: ParameterId(self.id.0.wrapping_add(1)), ..self }
    }

    pub const fn takes(self, takes: Takes) -> Self {
        Self { takes, ..self }
    }

    pub const fn after(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub const fn repeated(self) -> Self {
        Self { repeats: true, ..self }
    }
}

impl Builtin {
    pub const fn parameters(&self) -> &'static [Parameter] {
        match self.role {
            Role::Command(parameters) | Role::Function(parameters) => parameters,
            Role::Query(_) => &[],
        }
    }

    /// How it is written, such as `slide [PLAYER] DIRECTION` or `pad(n, width)`.
    pub fn form(&self) -> String {
        let parts = self.parameters().iter().map(|parameter| self.form_of(parameter));
        match self.role {
            Role::Command(_) => {
                [self.name.into()].into_iter().chain(parts).collect::<Vec<_>>().join(" ")
            }
            Role::Function(_) => format!("{}({})", self.name, parts.collect::<Vec<_>>().join(", ")),
            Role::Query(_) => self.name.into(),
        }
    }

    pub fn form_of(&self, parameter: &Parameter) -> String {
        let mut form = match (parameter.label, &self.role) {
            (None, _) => parameter.name.into(),
            (Some(label), Role::Command(_)) => format!("{label} {}", parameter.name),
            (Some(label), _) => format!("{label}:"),
        };
        form += if parameter.repeats { "…" } else { "" };
        if parameter.is_optional { format!("[{form}]") } else { form }
    }
}

impl Library {
    pub fn all(self) -> impl Iterator<Item = &'static Builtin> {
        self.0.iter().flat_map(|topic| topic.builtins)
    }

    pub fn commands(self) -> impl Iterator<Item = &'static Builtin> {
        self.all().filter(|builtin| matches!(builtin.role, Role::Command(_)))
    }

    pub fn functions(self) -> impl Iterator<Item = &'static Builtin> {
        self.all().filter(|builtin| matches!(builtin.role, Role::Function(_)))
    }

    pub fn queries(self) -> impl Iterator<Item = &'static Builtin> {
        self.all().filter(|builtin| matches!(builtin.role, Role::Query(_)))
    }

    pub fn command(self, name: &str) -> Option<&'static Builtin> {
        self.commands().find(|builtin| builtin.name == name)
    }

    pub fn function(self, name: &str) -> Option<&'static Builtin> {
        self.functions().find(|builtin| builtin.name == name)
    }

    pub fn query(self, name: &str) -> Option<&'static Builtin> {
        self.queries().find(|builtin| builtin.name == name)
    }
}
