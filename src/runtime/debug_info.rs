//! What the compiler records so that a failure can be explained and a debugger can name things.
//! Running code reads none of it.

use std::iter::successors;

use super::bytecode::{CodeAddress, Register};
use crate::diagnostic::Span;
use crate::syntax::tree::Comparison;

#[derive(Clone, Default)]
pub(super) struct DebugInfo {
    /// For each op, the innermost of `locals` that is in scope there.
    pub scopes: Vec<Option<u32>>,
    pub locals: Vec<LocalInfo>,
    /// The first op of each statement, in rising order.
    pub statements: Vec<(CodeAddress, Span)>,
}

/// A link in a scope chain.
#[derive(Clone, Copy)]
pub(super) struct LocalInfo {
    pub name: Span,
    pub register: Register,
    pub role: LocalRole,
    pub outer: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LocalRole {
    /// No variable, but the start of a function's chain, with the function's name.
    Function,
    /// `passed` holds the argument, even after the function has assigned to the parameter.
    Parameter {
        passed: Register,
    },
    Loop,
    /// A `let` in a test's body.
    InTest,
    Other,
}

impl DebugInfo {
    /// What is in scope at an op, from the innermost out.
    pub(super) fn scope_at(&self, address: usize) -> impl Iterator<Item = LocalInfo> {
        let local = |id: Option<u32>| id.map(|id| self.locals[id as usize]);
        successors(local(self.scopes[address]), move |inner| local(inner.outer))
    }

    pub(super) fn statement_starting_at(&self, address: usize) -> Option<Span> {
        let later = self.statements.partition_point(|&(start, _)| start as usize <= address);
        let &(start, span) = self.statements[..later].last()?;
        (start as usize == address).then_some(span)
    }
}

/// A part of an `expect`'s condition, whose value is kept in a register of its own. As in pytest, a
/// failure is then explained without running anything twice.
#[derive(Clone)]
pub(super) struct ExprProbe {
    pub span: Span,
    pub register: Register,
    pub parts: ProbeParts,
}

#[derive(Clone)]
pub(super) enum ProbeParts {
    Not(Box<ExprProbe>),
    /// `and` or `or`. The parts after one that is `decisive` are not worked out.
    Logical {
        decisive: bool,
        parts: Vec<ExprProbe>,
    },
    Compare(Comparison, Box<[ExprProbe; 2]>),
    /// `all` or `any`, and its list.
    Quantifier {
        decisive: bool,
        list: Box<ExprProbe>,
        witness: Option<Box<Witness>>,
    },
    /// Those arguments, keys and operands that are not literals.
    Operands(Vec<ExprProbe>),
}

/// For `all([… for x in xs])`: the round of the comprehension that gave the first decisive item.
#[derive(Clone)]
pub(super) struct Witness {
    /// It gets a list of the values that the `count` registers after it had in that round.
    pub snapshot: Register,
    pub count: u32,
    pub variables: Vec<(Span, Register)>,
    pub item: ExprProbe,
}
