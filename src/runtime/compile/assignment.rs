//! `let`, and assignment to variables and their parts. The right side is worked out first.

use super::Compiler;
use crate::diagnostic::Span;
use crate::resolve::Symbol;
use crate::runtime::bytecode::{BuiltinSite, Op, Register, Variable};
use crate::runtime::debug_info::LocalRole;
use crate::runtime::value::Mutation;
use crate::runtime::{Builtin, Role};
use crate::syntax::tree::{Arithmetic, Assignment, Expr, ExprKind, Pattern};

impl Compiler<'_> {
    pub(super) fn define(&mut self, pattern: &Pattern, value: &Expr) {
        let next = self.frame.next;
        let from = self.fresh(value);
        let role = if self.frame.is_in_test { LocalRole::InTest } else { LocalRole::Other };
        self.destructure(pattern, from, role);
        // Top-level variables are globals, and keep no register.
        if self.frame.depth == 0 {
            self.frame.next = next;
        }
    }

    /// Takes the value at `from` apart, and binds each name to its part.
    pub(super) fn destructure(&mut self, pattern: &Pattern, from: Register, role: LocalRole) {
        match pattern {
            Pattern::Name(name) => self.bind(*name, from, role),
            Pattern::List(items, span) => {
                let first = Register::temporary(self.frame.next);
                let parts: Vec<Register> = items.iter().map(|_| self.temporary()).collect();
                self.emit(Op::Unpack { first, count: items.len() as u32, from }, *span);
                items.iter().zip(parts).for_each(|(item, part)| self.destructure(item, part, role));
            }
        }
    }

    pub(super) fn assign(&mut self, assignment: &Assignment, span: Span) {
        let (root, keys) = assignment.place();
        let ExprKind::Name(name) = root.kind else { return };
        let (change, value) = self.change(assignment);
        match (self.local(name), keys, change) {
            (Some(to), [], Mutation::Set) => self.expression(value, to),
            (Some(to), [], Mutation::Apply(operator)) => {
                self.arithmetic(operator, to, to.into(), value, span);
            }
            (Some(holder), [], Mutation::Push) => {
                let from = self.operand(value);
                self.emit(Op::Push { holder, from }, span);
            }
            (Some(holder), [key], Mutation::Set) => {
                let from = self.operand_before(value, key);
                let key_register = self.operand(key);
                self.emit(Op::SetItem { holder, key: key_register, from }, assignment.target.span);
            }
            _ => match (self.place(name), self.symbol(name)) {
                (Some(place), _) => self.change_place(place, keys, change, value, span),
                (None, Symbol::Builtin(id)) => {
                    self.assign_query(self.builtin(id), name, keys, change, value);
                }
                (None, _) => {}
            },
        }
    }

    fn place(&self, name: Span) -> Option<Variable> {
        match self.symbol(name) {
            Symbol::Global(global) => Some(Variable::Global(global)),
            _ => self.local(name).map(Variable::Local),
        }
    }

    /// What an assignment does, and with which value. `xs += [x]` and `xs = xs + [x]` both push.
    fn change<'e>(&self, assignment: &'e Assignment) -> (Mutation, &'e Expr) {
        let (operator, value) =
            match (assignment.operator, &assignment.target.kind, &assignment.value.kind) {
                (Some(operator), ..) => (operator, &assignment.value),
                (None, ExprKind::Name(target), ExprKind::Arithmetic(left, rest))
                    if let (ExprKind::Name(left), [(operator, right)]) =
                        (&left.kind, &rest[..])
                        && self.symbol(*left) == self.symbol(*target)
                        && !right.may_run(&|call| {
                            self.local(*left).is_none() && self.runs_code(call)
                        }) =>
                {
                    (*operator, right)
                }
                _ => return (Mutation::Set, &assignment.value),
            };
        match (operator, &value.kind) {
            (Arithmetic::Add, ExprKind::List(items)) if let [item] = &items[..] => {
                (Mutation::Push, item)
            }
            _ => (Mutation::Apply(operator), value),
        }
    }

    fn change_place(
        &mut self,
        variable: Variable,
        keys: &[Expr],
        change: Mutation,
        value: &Expr,
        span: Span,
    ) {
        let first = self.fresh(value);
        for key in keys {
            self.fresh(key);
        }
        self.emit(Op::Assign { change, variable, keys: keys.len() as u16, first }, span);
    }

    /// Reads a query such as `moves`, changes the copy, and hands that to its setter.
    fn assign_query(
        &mut self,
        query: &Builtin,
        name: Span,
        keys: &[Expr],
        change: Mutation,
        value: &Expr,
    ) {
        let setter = match query.role {
            Role::GrowingQuery { append, .. } if keys.is_empty() && change.adds() => {
                let added = self.fresh(value);
                if change == Mutation::Push {
                    self.emit(Op::MakeList { first: added, count: 1 }, value.span);
                }
                return self.emit_builtin(BuiltinSite::assigning(append, value.span), added, name);
            }
            Role::Query(Some(set)) | Role::GrowingQuery { set, .. } => set,
            _ => return,
        };
        let copy = self.temporary();
        self.call(name, &[], copy, name);
        self.change_place(Variable::Local(copy), keys, change, value, name.to(value.span));
        self.emit_builtin(BuiltinSite::assigning(setter, value.span), copy, name);
    }
}
