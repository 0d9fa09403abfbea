//! How each built-in is called, which is all that resolving knows of the table.

use rustc_hash::FxHashMap;

use crate::rules;
use crate::syntax::KEYWORDS;

#[derive(Clone, Copy)]
pub(crate) struct Signature {
    pub name: &'static str,
    pub kind: BuiltinKind,
    pub parameters: &'static [Parameter],
    /// It is a command that a script's function of the same name hides, as a variable would.
    pub is_word: bool,
}

/// Each kind has names of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BuiltinKind {
    Command,
    Function,
    Query { is_settable: bool },
}

/// A row lists its parameters, and its handler asks for their arguments with the same constants.
#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub id: ParameterId,
    pub name: &'static str,
    pub takes: ParamType,
    /// The strings that it takes, if they are a list.
    pub words: fn() -> Vec<&'static str>,
    /// The word that brings it in: its own name, or a command's `as`, `at` or `apply`.
    pub label: Option<&'static str>,
    pub is_optional: bool,
    pub repeats: bool,
}

/// Tells a row's parameters apart faster than their names would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ParameterId(u64);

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
pub(crate) enum ParamType {
    Anything,
    Board,
    Path,
    PathOrBoard,
    /// A text that holds a board of this game.
    Drawing(rules::Kind),
    Format,
    Player,
    Direction,
    /// A string that people forget to quote.
    Word,
    /// A key in a map's literal.
    Key,
    /// The name of a built-in.
    Topic,
    /// `a < b` or `a > b`, passed unevaluated as `[lesser, greater]`.
    Inequality,
    /// A function, which the handler calls.
    Function,
}

impl ParamType {
    pub(crate) const fn is_path(self) -> bool {
        matches!(self, Self::Path | Self::PathOrBoard)
    }
}

impl Parameter {
    /// The value that is assigned to a query.
    pub(crate) const ASSIGNED: Self = Self::new("value");

    pub(crate) const fn new(name: &'static str) -> Self {
        let id = ParameterId::of(name);
        Self {
            id,
            name,
            takes: ParamType::Anything,
            words: Vec::new,
            label: None,
            is_optional: false,
            repeats: false,
        }
    }

    /// An optional argument that is written `name: value`.
    pub(crate) const fn option(name: &'static str) -> Self {
        Self::new(name).by_name()
    }

    /// This parameter as an option.
    pub(crate) const fn by_name(self) -> Self {
        self.after(self.name).optional()
    }

    /// A second parameter of the same name, for one row.
    pub(crate) const fn another(self) -> Self {
        Self { id: ParameterId(self.id.0.wrapping_add(1)), ..self }
    }

    pub(crate) const fn takes(self, takes: ParamType) -> Self {
        Self { takes, ..self }
    }

    /// It takes one of these strings.
    pub(crate) const fn one_of(self, words: fn() -> Vec<&'static str>) -> Self {
        let takes =
            if matches!(self.takes, ParamType::Anything) { ParamType::Word } else { self.takes };
        Self { takes, words, ..self }
    }

    pub(crate) const fn after(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub(crate) const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub(crate) const fn repeated(self) -> Self {
        Self { repeats: true, ..self }
    }
}

impl Signature {
    pub(crate) fn form(&self) -> String {
        let parts = self.parameters.iter().map(|parameter| self.form_of(parameter));
        match self.kind {
            BuiltinKind::Command => {
                [self.name.into()].into_iter().chain(parts).collect::<Vec<_>>().join(" ")
            }
            BuiltinKind::Function => {
                format!("{}({})", self.name, parts.collect::<Vec<_>>().join(", "))
            }
            BuiltinKind::Query { .. } => self.name.into(),
        }
    }

    pub(crate) fn form_of(&self, parameter: &Parameter) -> String {
        let mut form = match (parameter.label, self.kind) {
            (None, _) => parameter.name.into(),
            (Some(label), BuiltinKind::Command) if KEYWORDS.contains(&label) => {
                format!("{label} {}", parameter.name)
            }
            (Some(label), _) => format!("{label}:"),
        };
        form += if parameter.repeats { "…" } else { "" };
        if parameter.is_optional { format!("[{form}]") } else { form }
    }
}

/// The signatures of a table. A built-in's id is its place among them.
pub(crate) struct Builtins {
    signatures: Vec<Signature>,
    commands: FxHashMap<&'static str, u32>,
    functions: FxHashMap<&'static str, u32>,
    queries: FxHashMap<&'static str, u32>,
}

impl Builtins {
    pub(crate) fn new(signatures: Vec<Signature>) -> Self {
        let ids = |is_wanted: fn(BuiltinKind) -> bool| {
            let wanted = signatures.iter().zip(0..).filter(|(row, _)| is_wanted(row.kind));
            wanted.map(|(row, id)| (row.name, id)).collect()
        };
        Self {
            commands: ids(|kind| kind == BuiltinKind::Command),
            functions: ids(|kind| kind == BuiltinKind::Function),
            queries: ids(|kind| matches!(kind, BuiltinKind::Query { .. })),
            signatures,
        }
    }

    pub(super) fn signature(&self, id: u32) -> Signature {
        self.signatures[id as usize]
    }

    pub(super) fn command(&self, name: &str) -> Option<u32> {
        self.commands.get(name).copied()
    }

    pub(super) fn function(&self, name: &str) -> Option<u32> {
        self.functions.get(name).copied()
    }

    pub(super) fn query(&self, name: &str) -> Option<u32> {
        self.queries.get(name).copied()
    }

    /// In the order of the table.
    pub(super) fn names(&self, is_wanted: fn(BuiltinKind) -> bool) -> impl Iterator<Item = &str> {
        self.signatures.iter().filter(move |row| is_wanted(row.kind)).map(|row| row.name)
    }
}
