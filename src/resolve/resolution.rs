//! What resolving a script yields.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::top_level::{Definition, Symbol, TopLevel};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::syntax::tree::Statement;

pub(crate) struct Resolution {
    /// Each file after those that it imports, and so the script itself last.
    pub files: Vec<File>,
    /// Those of syntax too. Only a script with none can be compiled.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The top level as this script leaves it.
    pub top_level: TopLevel,
    pub(super) locals: Vec<Definition>,
}

pub(crate) struct File {
    pub source: Arc<Source>,
    pub statements: Vec<Statement>,
    /// Every name that stands for something, in the order of the text. Of `geometry.area`, the
    /// span covers only `area`.
    pub uses: Vec<Use>,
    pub imports: Vec<Import>,
    /// The calls whose name is also a variable, by the span of the name.
    pub callees: FxHashMap<Span, VariableCall>,
    /// For each function that is written as a value, by its `fn`: the locals that it keeps a copy of.
    pub captures: FxHashMap<Span, Vec<Symbol>>,
}

#[derive(Clone, Copy)]
pub(crate) struct VariableCall {
    /// It is called if it holds a function.
    pub variable: Symbol,
    /// The function or command of the same name, which is called if not.
    pub fallback: Option<Symbol>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Use {
    pub span: Span,
    pub symbol: Symbol,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Define,
    Read,
    Write,
    Call,
}

pub(crate) struct Import {
    /// The path, as written.
    pub path: Span,
    pub source: Arc<Source>,
    /// Its place among the files, unless an earlier import has run it.
    pub runs: Option<usize>,
}

impl Resolution {
    /// Frees the trees.
    pub(crate) fn into_top_level(self) -> TopLevel {
        self.top_level
    }

    pub(crate) fn script(&self) -> &File {
        self.files.last().expect("the script is among the files")
    }

    /// `None` for a built-in.
    pub(crate) fn definition(&self, symbol: Symbol) -> Option<&Definition> {
        match symbol {
            Symbol::Local(id) => self.locals.get(id as usize),
            Symbol::Global(id) => self.top_level.globals.get(id as usize),
            Symbol::Function(id) => self.top_level.functions.get(id as usize),
            Symbol::Builtin(_) => None,
        }
    }

    /// The variables and functions in scope at a place in the script. Of two variables with one
    /// name, the earlier in this list hides the later.
    pub(crate) fn visible_at(&self, offset: usize) -> Vec<(&str, Symbol)> {
        let locals = self.locals.iter().zip(0..self.locals.len() as u32).rev().filter(|(it, _)| {
            Arc::ptr_eq(&it.source, &self.script().source) && touches(it.scope, offset)
        });
        let names = &self.top_level.names;
        (locals.map(|(it, id)| (it.name(), Symbol::Local(id))))
            .chain(names.variables.iter().map(|(name, it)| (name.as_str(), Symbol::Global(it.id))))
            .chain(
                names.functions.iter().map(|(name, it)| (name.as_str(), Symbol::Function(it.id))),
            )
            .collect()
    }
}

impl File {
    /// The name that holds this place, or ends there.
    pub(crate) fn use_at(&self, offset: usize) -> Option<&Use> {
        let later = self.uses.partition_point(|it| it.span.start() <= offset);
        self.uses[..later].last().filter(|it| touches(it.span, offset))
    }
}

const fn touches(span: Span, offset: usize) -> bool {
    span.start() <= offset && offset <= span.end()
}
