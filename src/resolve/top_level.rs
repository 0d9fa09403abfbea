//! The symbol table for top-level names: what an import shares, and what the prompt's next input sees.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Source, Span};
use crate::syntax::tree;

/// What a name stands for. It is the same in every file of one resolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    /// A parameter, or a variable inside a block.
    Local(u32),
    Global(u32),
    Function(u32),
    /// By its place in the table.
    Builtin(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub source: Arc<Source>,
    /// The name, where the file first defines it.
    pub span: Span,
    pub kind: DefinitionKind,
    /// Where in its file the name can be used.
    pub scope: Span,
    /// It stands in a broken statement, so its details are a guess.
    pub is_broken: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum DefinitionKind {
    Local,
    Parameter,
    Global,
    Function { parameters: Arc<[DeclaredParameter]> },
}

/// A parameter of a script's function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeclaredParameter {
    pub name: Span,
    pub default: Option<Span>,
}

impl Definition {
    /// One that is written as a value has its `fn` for a name.
    pub(crate) fn of_function(function: &tree::FunctionDecl, source: &Arc<Source>) -> Self {
        let parameters = function.parameters.iter().map(|parameter| DeclaredParameter {
            name: parameter.name,
            default: parameter.default.as_ref().map(|default| default.span),
        });
        let kind = DefinitionKind::Function { parameters: parameters.collect() };
        Self::at_top_level(function.name, kind, source)
    }

    pub(super) fn at_top_level(span: Span, kind: DefinitionKind, source: &Arc<Source>) -> Self {
        let scope = Span::new(0, source.text.len());
        Self { source: Arc::clone(source), span, kind, scope, is_broken: false }
    }

    pub(crate) fn parameters(&self) -> &[DeclaredParameter] {
        if let DefinitionKind::Function { parameters } = &self.kind { parameters } else { &[] }
    }

    pub(crate) fn name(&self) -> &str {
        &self.source.text[self.span.range()]
    }
}

/// All that the scripts so far have defined at their top level, or imported.
#[derive(Clone, Default)]
pub(crate) struct TopLevel {
    pub globals: Vec<Definition>,
    pub functions: Vec<Definition>,
    /// The names that the next script sees.
    pub(super) names: Names,
    /// Each imported file, by its identity.
    pub(super) modules: IndexMap<PathBuf, Module>,
    /// How many of them came before the latest script.
    pub(super) earlier_modules: usize,
}

#[derive(Clone)]
pub(super) struct Module {
    pub(super) source: Arc<Source>,
    pub(super) names: Names,
}

/// The top-level names that a file sees. Variables and functions have a namespace each.
#[derive(Clone, Default)]
pub(super) struct Names {
    pub(super) variables: FxHashMap<String, Binding>,
    pub(super) functions: FxHashMap<String, Binding>,
    /// The names given by `import … as`. Their files' names are above, spelled `alias.name`.
    pub(super) aliases: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Binding {
    /// Its place among the globals or the functions.
    pub(super) id: u32,
    pub(super) is_imported: bool,
}

impl TopLevel {
    /// The variables that the next script sees, each with its global, in no order.
    pub(crate) fn variables(&self) -> impl Iterator<Item = (&str, u32)> {
        self.names.variables.iter().map(|(name, binding)| (name.as_str(), binding.id))
    }

    /// The names that code in `source` sees, with `locals` added as new globals, for a debugger.
    pub(crate) fn inside(&self, source: &Arc<Source>, locals: impl Iterator<Item = Span>) -> Self {
        let mut inside = self.clone();
        if let Some(module) = self.modules.values().find(|it| Arc::ptr_eq(&it.source, source)) {
            inside.names = module.names.clone();
        }
        for name in locals {
            let binding = Binding { id: inside.globals.len() as u32, is_imported: false };
            inside.names.variables.insert(source.text[name.range()].into(), binding);
            inside.globals.push(Definition::at_top_level(name, DefinitionKind::Global, source));
        }
        inside
    }

    /// Lets the files that the latest script imported be read and run again.
    pub(crate) fn forget_latest_imports(&mut self) {
        self.modules.truncate(self.earlier_modules);
    }
}
