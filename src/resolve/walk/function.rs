//! Functions: their parameters, what they capture, and the variables that hold them.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::statement::ValueUse;
use super::{Construct, NameWalk};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::resolve::top_level::{DefinitionKind, Symbol};
use crate::syntax::tree::{Expr, ExprKind, FunctionDecl, Literal};

/// A function that is written as a value.
pub(super) struct Closure {
    /// Its `fn`.
    start: Span,
    /// Locals before this one were made outside it.
    first_own: u32,
    captures: IndexSet<Symbol>,
}

/// Whether each variable holds a function, judged by the expressions that are assigned to it.
#[derive(Default)]
pub(super) struct KindInference {
    known: FxHashMap<Symbol, InferredKind>,
    /// Calls of a variable, each with its error for the case that it never holds a function.
    calls: Vec<(Symbol, Diagnostic)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InferredKind {
    Function,
    /// Anything but a function.
    Data,
    Either,
}

impl InferredKind {
    pub(super) const fn of(value: &Expr) -> Self {
        match value.kind {
            ExprKind::Function(_) => Self::Function,
            // `none` is a usual placeholder for a function that is assigned later.
            ExprKind::Literal(Literal::None)
            | ExprKind::Name(_)
            | ExprKind::Call(_)
            | ExprKind::Invoke(..)
            | ExprKind::Index(..)
            | ExprKind::If { .. }
            | ExprKind::With(_)
            | ExprKind::Try(_)
            | ExprKind::Broken => Self::Either,
            _ => Self::Data,
        }
    }
}

impl KindInference {
    pub(super) fn define(&mut self, variable: Symbol, holds: InferredKind) {
        let known = self.known.entry(variable).or_insert(holds);
        if *known != holds {
            *known = InferredKind::Either;
        }
    }

    pub(super) fn assign(&mut self, variable: Symbol, holds: InferredKind) {
        let is_known = self.known.contains_key(&variable);
        self.define(variable, if is_known { holds } else { InferredKind::Either });
    }

    pub(super) fn is_function(&self, variable: Symbol) -> bool {
        self.known.get(&variable) == Some(&InferredKind::Function)
    }

    pub(super) fn fails_unless_function(&mut self, variable: Symbol, error: Diagnostic) {
        self.calls.push((variable, error));
    }
}

impl NameWalk<'_> {
    /// A default sees the parameters before its own.
    pub(super) fn function(&mut self, function: &FunctionDecl) {
        let names: Vec<Span> = function.parameters.iter().map(|parameter| parameter.name).collect();
        self.check_distinct(&names);
        self.scoped(function.body.span.end(), |this| {
            this.inside(Construct::Function, |this| {
                for parameter in &function.parameters {
                    this.expressions(&parameter.default);
                    this.bind(&[parameter.name], &DefinitionKind::Parameter, parameter.name.end());
                }
                this.block(&function.body, ValueUse::Wanted);
            });
        });
    }

    pub(super) fn closure(&mut self, function: &FunctionDecl) {
        let (start, first_own) = (function.name, self.locals.len() as u32);
        self.closures.push(Closure { start, first_own, captures: IndexSet::new() });
        self.function(function);
        if let Some(Closure { captures, .. }) = self.closures.pop() {
            self.captures.insert(start, captures.into_iter().collect());
        }
    }

    /// Has each function between a local and its use keep a copy.
    pub(super) fn capture(&mut self, symbol: Symbol) {
        let Symbol::Local(local) = symbol else { return };
        for closure in self.closures.iter_mut().rev().take_while(|it| local < it.first_own) {
            closure.captures.insert(symbol);
        }
    }

    pub(super) fn check_not_captured(&mut self, variable: Symbol, span: Span) {
        let (Symbol::Local(local), Some(closure)) = (variable, self.closures.last()) else {
            return;
        };
        if local < closure.first_own {
            let name = self.text(span);
            let message = format!("`{name}` can't be changed here: this function has only a copy");
            let error = Diagnostic::at(Code::BadAssignment, span, message)
                .label(closure.start, "the copy is taken here")
                .help(format!("return the new value, or make `{name}` a top-level variable"));
            self.report(error);
        }
    }

    /// `are_globals_open` tells whether other scripts may yet assign to the top-level variables.
    pub(super) fn report_calls_of_data(&mut self, are_globals_open: bool) {
        for (variable, error) in std::mem::take(&mut self.inference.calls) {
            let is_open = are_globals_open && matches!(variable, Symbol::Global(_));
            if !is_open && self.inference.known.get(&variable) == Some(&InferredKind::Data) {
                self.report(error);
            }
        }
    }
}
