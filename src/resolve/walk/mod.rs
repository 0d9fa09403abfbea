//! Lexical scope resolution: one recursive walk over a file, which records what each name refers to
//! and collects every error on the way.

mod advice;
mod call;
mod expression;
mod foreign;
mod function;
mod scope;
mod statement;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use function::{Closure, KindInference};
use statement::ValueUse;

use super::declarations::Declarations;
use super::resolution::{Access, File, Use, VariableCall};
use super::signature::Builtins;
use super::top_level::{Definition, Names, Symbol, TopLevel};
use crate::diagnostic::{Diagnostic, Errors, Source, Span};
use crate::syntax::tree::{Statement, StatementKind};

/// Where a script comes from, which decides what a bare value does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RunMode {
    /// It is an error.
    File,
    /// It is printed.
    CommandLine,
    /// It is printed, unless it looks like a move that lacks its command.
    Prompt,
}

/// Names that an earlier error may have left undefined. They get no error of their own.
pub(super) struct PoisonedNames<'a> {
    pub(super) names: FxHashSet<&'a str>,
    /// An import failed.
    pub(super) is_every_name: bool,
}

pub(super) struct NameWalk<'a> {
    source: &'a Arc<Source>,
    mode: RunMode,
    builtins: &'a Builtins,
    top_level: &'a TopLevel,
    /// The file's top-level names, imported ones included.
    names: &'a Names,
    /// Top-level variables whose `let` the walk has not reached.
    ahead: FxHashSet<&'a str>,
    poisoned: PoisonedNames<'a>,
    /// The locals of all files so far.
    locals: &'a mut Vec<Definition>,
    /// Those in scope, by name.
    visible: FxHashMap<&'a str, u32>,
    /// Each binding in scope, with the one that it hides.
    hidden: Vec<(&'a str, Option<u32>)>,
    /// The constructs around the current statement, the innermost last.
    around: Vec<Construct>,
    /// Where the innermost scope ends; `None` at the top level.
    scope_end: Option<usize>,
    /// The functions written as values that hold the present statement, the innermost last.
    closures: Vec<Closure>,
    /// The locals whose value is being worked out.
    unfinished: Vec<Span>,
    inference: KindInference,
    uses: Vec<Use>,
    /// Each `name:` in a call of one of the file's functions, and the parameter that it names.
    labels: Vec<(Span, Span)>,
    callees: FxHashMap<Span, VariableCall>,
    captures: FxHashMap<Span, Vec<Symbol>>,
    errors: Errors,
    warnings: Vec<Diagnostic>,
    /// An error has been reported for the enclosing construct, so no more are.
    is_muted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Construct {
    Function,
    Loop,
    Test,
    ExpectError,
    /// `with`, `capture`, `try` or `catch`.
    Block,
}

impl<'a> NameWalk<'a> {
    pub(super) fn new(
        file: Declarations<'a>,
        poisoned: PoisonedNames<'a>,
        mode: RunMode,
        builtins: &'a Builtins,
        top_level: &'a TopLevel,
        locals: &'a mut Vec<Definition>,
    ) -> Self {
        Self {
            source: file.source,
            mode,
            builtins,
            top_level,
            names: file.names,
            ahead: file.new_variables,
            poisoned,
            locals,
            visible: FxHashMap::default(),
            hidden: Vec::new(),
            around: Vec::new(),
            scope_end: None,
            closures: Vec::new(),
            unfinished: Vec::new(),
            inference: KindInference::default(),
            uses: file.uses,
            labels: Vec::new(),
            callees: FxHashMap::default(),
            captures: FxHashMap::default(),
            errors: file.errors,
            warnings: Vec::new(),
            is_muted: false,
        }
    }

    /// Functions come last, since they see every top-level variable.
    pub(super) fn file(
        mut self,
        statements: Vec<Statement>,
        is_imported: bool,
    ) -> (File, Errors, Vec<Diagnostic>) {
        statements.iter().for_each(|statement| self.statement(statement, ValueUse::Unwanted));
        for statement in &statements {
            if let StatementKind::Function(function) = &statement.kind {
                self.muted_if(statement.is_broken, |this| this.function(function));
            }
        }
        self.report_calls_of_data(is_imported || self.mode != RunMode::File);
        self.uses.sort_by_key(|it| it.span);
        let Self { uses, callees, captures, .. } = self;
        let (source, imports) = (Arc::clone(self.source), Vec::new());
        let mut file = File { source, statements, uses, imports, callees, captures };
        let labels: Vec<_> = (self.labels.iter())
            .filter_map(|&(span, parameter)| {
                Some(Use { span, access: Access::Read, ..*file.use_at(parameter.start())? })
            })
            .collect();
        file.uses.extend(labels);
        file.uses.sort_by_key(|it| it.span);
        (file, self.errors, self.warnings)
    }

    fn note(&mut self, mut span: Span, symbol: Symbol, access: Access) {
        if let Some(dot) = self.text(span).find('.') {
            self.check_alias_is_clear(Span::new(span.start(), span.start() + dot));
            span = Span::new(span.start() + dot + 1, span.end());
        }
        self.capture(symbol);
        self.uses.push(Use { span, symbol, access });
    }

    fn report(&mut self, error: Diagnostic) {
        if !self.is_muted {
            self.errors.push(error);
        }
    }

    fn muted_if(&mut self, is_muted: bool, walk: impl FnOnce(&mut Self)) {
        let was_muted = self.is_muted;
        self.is_muted |= is_muted;
        walk(self);
        self.is_muted = was_muted;
    }

    fn inside(&mut self, around: Construct, walk: impl FnOnce(&mut Self)) {
        self.around.push(around);
        walk(self);
        self.around.pop();
    }

    /// What holds the present statement within its own function, from the inside out.
    fn around(&self) -> impl Iterator<Item = Construct> {
        self.around.iter().rev().copied().take_while(|&around| around != Construct::Function)
    }

    fn text(&self, span: Span) -> &'a str {
        &self.source.text[span.range()]
    }
}
