//! What each name stands for. Variables and functions have a namespace each.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Compiler;
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::runtime::Builtin;
use crate::runtime::program::Register;

/// The top-level names of a file.
#[derive(Clone, Default)]
pub struct Names {
    pub variables: FxHashMap<String, Definition>,
    pub functions: FxHashMap<String, Definition>,
}

#[derive(Clone)]
pub struct Definition {
    /// Its index among the program's globals or functions.
    pub id: u32,
    pub source: Arc<Source>,
    pub span: Span,
    pub is_imported: bool,
}

/// The variables in scope inside blocks, each hiding any earlier one of its name.
#[derive(Default)]
pub struct Locals<'a> {
    visible: FxHashMap<&'a str, Register>,
    /// Each binding so far, with the one that it hid.
    hidden: Vec<(&'a str, Option<Register>)>,
}

impl<'a> Locals<'a> {
    pub fn count(&self) -> usize {
        self.hidden.len()
    }

    /// Forgets all but the first `count` bindings.
    pub fn truncate(&mut self, count: usize) {
        for (name, hidden) in self.hidden.drain(count..).rev() {
            match hidden {
                Some(register) => self.visible.insert(name, register),
                None => self.visible.remove(name),
            };
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.visible.keys().copied()
    }
}

#[derive(Clone, Copy)]
pub enum Variable {
    Local(Register),
    Global(u32),
    Query(&'static Builtin),
}

impl Compiler<'_> {
    pub(super) fn variable(&self, name: Span) -> Option<Variable> {
        let name = self.text(name);
        let local = self.frame.locals.visible.get(name).copied().map(Variable::Local);
        local
            .or_else(|| {
                let global =
                    self.names.variables.get(name).filter(|_| !self.ahead.contains(name))?;
                Some(Variable::Global(global.id))
            })
            .or_else(|| self.library.query(name).map(Variable::Query))
    }

    /// Makes a register a variable, to the end of the block.
    pub(super) fn bind(&mut self, name: Span, register: Register) {
        let name = self.text(name);
        let hidden = self.frame.locals.visible.insert(name, Register::variable(register.index()));
        self.frame.locals.hidden.push((name, hidden));
    }

    pub(super) fn check_distinct(&mut self, names: &[Span]) {
        let mut seen = FxHashMap::default();
        for &span in names {
            let name = self.text(span);
            if let Some(first) = seen.insert(name, span).filter(|_| name != "_") {
                let error =
                    Diagnostic::new(Code::DuplicateName, format!("`{name}` is named twice"));
                self.errors.push(error.label(span, "again here").label(first, "first here"));
            }
        }
    }
}
