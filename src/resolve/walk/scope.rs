//! Scopes, and the variables in them. Each hides any earlier one of its name.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::NameWalk;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::resolve::resolution::Access;
use crate::resolve::top_level::{Definition, DefinitionKind, Symbol};

impl NameWalk<'_> {
    /// The variable or the query of this name.
    pub(super) fn variable(&self, name: Span) -> Option<Symbol> {
        let name = self.text(name);
        let global = || self.names.variables.get(name).filter(|_| !self.is_ahead(name));
        (self.visible.get(name).copied().map(Symbol::Local))
            .or_else(|| global().map(|global| Symbol::Global(global.id)))
            .or_else(|| self.builtins.query(name).map(Symbol::Builtin))
    }

    /// Whether a top-level variable is used too soon. A function may be called after its `let`.
    pub(super) fn is_ahead(&self, name: &str) -> bool {
        self.closures.is_empty() && self.ahead.contains(name)
    }

    /// The script's own function of this name, or else the built-in one.
    pub(super) fn function_named(&self, name: &str) -> Option<Symbol> {
        let own = self.names.functions.get(name).map(|function| Symbol::Function(function.id));
        own.or_else(|| self.builtins.function(name).map(Symbol::Builtin))
    }

    /// Ends the variables that `walk` binds, at `end`.
    pub(super) fn scoped(&mut self, end: usize, walk: impl FnOnce(&mut Self)) {
        let (outer_end, bound) = (self.scope_end.replace(end), self.hidden.len());
        walk(self);
        self.scope_end = outer_end;
        for (name, hidden) in self.hidden.drain(bound..).rev() {
            match hidden {
                Some(local) => self.visible.insert(name, local),
                None => self.visible.remove(name),
            };
        }
    }

    /// Makes locals, which are in scope from `start`.
    pub(super) fn bind(&mut self, names: &[Span], kind: &DefinitionKind, start: usize) {
        let scope = Span::new(start, self.scope_end.unwrap_or(start));
        for &span in names {
            let (name, id) = (self.text(span), self.locals.len() as u32);
            let (source, kind, is_broken) = (Arc::clone(self.source), kind.clone(), self.is_muted);
            self.locals.push(Definition { source, span, kind, scope, is_broken });
            self.hidden.push((name, self.visible.insert(name, id)));
            self.note(span, Symbol::Local(id), Access::Define);
        }
    }

    /// `m.size` could be read two ways if `m` were both an import and a variable.
    pub(super) fn check_alias_is_clear(&mut self, alias: Span) {
        if let Some(Symbol::Local(_) | Symbol::Global(_)) = self.variable(alias) {
            let message = format!("`{}` names both an import and a variable", self.text(alias));
            let error = Diagnostic::at(Code::DuplicateName, alias, message);
            self.report(error.help("rename one of them"));
        }
    }

    pub(super) fn check_distinct(&mut self, names: &[Span]) {
        let mut seen = FxHashMap::default();
        for &span in names {
            let name = self.text(span);
            if let Some(first) = seen.insert(name, span).filter(|_| name != "_") {
                let error =
                    Diagnostic::new(Code::DuplicateName, format!("`{name}` is named twice"));
                self.report(error.label(span, "again here").label(first, "first here"));
            }
        }
    }
}
