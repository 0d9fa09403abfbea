//! `let`, and assignment to variables and their parts. The right side is worked out first.

use super::Compiler;
use super::names::Variable;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::runtime::program::{ArgumentSite, Op, Register};
use crate::runtime::value::Change;
use crate::runtime::{Builtin, Parameter, Role};
use crate::syntax::tree::{Arithmetic, Assignment, Expr, ExprKind, Pattern};

impl Compiler<'_> {
    pub(super) fn define(&mut self, pattern: &Pattern, value: &Expr) {
        self.check_distinct(&pattern.names());
        if self.frame.depth > 0 {
            let from = self.fresh(value);
            return self.destructure(pattern, from, &mut Self::bind);
        }
        self.with_temporaries(|this| {
            let from = this.fresh(value);
            this.destructure(pattern, from, &mut |this, name, from| {
                this.ahead.remove(this.text(name));
                this.emit(
                    Op::DefineGlobal { global: this.names.variables[this.text(name)].id, from },
                    name,
                );
            });
        });
    }

    /// Takes the value at `from` apart, and hands `bind` each name with the temporary of its part.
    pub(super) fn destructure(
        &mut self,
        pattern: &Pattern,
        from: Register,
        bind: &mut dyn FnMut(&mut Self, Span, Register),
    ) {
        match pattern {
            Pattern::Name(name) => bind(self, *name, from),
            Pattern::List(items, span) => {
                let first = Register::temporary(self.frame.next);
                let parts: Vec<Register> = items.iter().map(|_| self.temporary()).collect();
                self.emit(Op::Unpack { first, count: items.len() as u32, from }, *span);
                items.iter().zip(parts).for_each(|(item, part)| self.destructure(item, part, bind));
            }
        }
    }

    pub(super) fn assign(&mut self, assignment: &Assignment, span: Span) {
        let (root, keys) = match &assignment.target.kind {
            ExprKind::Index(root, keys) => (&**root, &keys[..]),
            _ => (&assignment.target, &[][..]),
        };
        let (change, value) = self.change(assignment);
        let ExprKind::Name(name) = root.kind else { return self.not_assignable(root) };
        match (self.variable(name), keys, change) {
            (Some(Variable::Local(to)), [], Change::Set) => self.expression(value, to),
            (Some(Variable::Local(to)), [], Change::Apply(operator)) => {
                self.arithmetic(operator, to, to, value, span)
            }
            (Some(Variable::Local(holder)), [], Change::Push) => {
                let from = self.operand(value);
                self.emit(Op::Push { holder, from }, span);
            }
            (Some(Variable::Local(holder)), [key], Change::Set) => {
                let from = self.operand_before(value, key);
                let key_register = self.operand(key);
                self.emit(Op::SetItem { holder, key: key_register, from }, assignment.target.span);
            }
            (Some(Variable::Query(query)), ..) => {
                self.assign_query(query, name, keys, change, value)
            }
            (Some(variable), ..) => self.change_place(variable, keys, change, value, span),
            (None, ..) => {
                self.fresh(value);
                self.unknown_target(name, assignment);
            }
        }
    }

    /// What an assignment does, and with which value. `xs += [x]` and `xs = xs + [x]` both push.
    fn change<'e>(&self, assignment: &'e Assignment) -> (Change, &'e Expr) {
        let (operator, value) =
            match (assignment.operator, &assignment.target.kind, &assignment.value.kind) {
                (Some(operator), ..) => (operator, &assignment.value),
                (None, ExprKind::Name(target), ExprKind::Arithmetic(left, rest))
                    if let (ExprKind::Name(left), [(operator, right)]) =
                        (&left.kind, &rest[..])
                        && self.text(*left) == self.text(*target)
                        && !right.may_run(&|function| {
                            self.names.functions.contains_key(self.text(function))
                        }) =>
                {
                    (*operator, right)
                }
                _ => return (Change::Set, &assignment.value),
            };
        match (operator, &value.kind) {
            (Arithmetic::Add, ExprKind::List(items)) if let [item] = &items[..] => {
                (Change::Push, item)
            }
            _ => (Change::Apply(operator), value),
        }
    }

    fn change_place(
        &mut self,
        variable: Variable,
        keys: &[Expr],
        change: Change,
        value: &Expr,
        span: Span,
    ) {
        let (is_global, variable) = match variable {
            Variable::Global(global) => (true, global),
            Variable::Local(register) => (false, register.index() as u32),
            Variable::Query(_) => return,
        };
        let first = self.fresh(value);
        for key in keys {
            self.fresh(key);
        }
        self.emit(Op::Assign { change, is_global, keys: keys.len() as u16, variable, first }, span);
    }

    /// Reads a query such as `moves`, changes the copy, and hands that to its setter.
    fn assign_query(
        &mut self,
        query: &Builtin,
        name: Span,
        keys: &[Expr],
        change: Change,
        value: &Expr,
    ) {
        let Role::Query(Some(setter)) = query.role else {
            let error = Diagnostic::new(
                Code::BadAssignment,
                format!("`{}` is built in, and can only be read", query.name),
            );
            let help = format!("for a variable of your own, write `let {} = …`", query.name);
            return self.errors.push(error.label(name, "here").help(help));
        };
        let copy = self.temporary();
        self.emit_builtin(query.run, &[], Vec::new(), copy, name);
        self.change_place(Variable::Local(copy), keys, change, value, name.to(value.span));
        let argument = ArgumentSite {
            parameter: Parameter::ASSIGNED.id,
            span: value.span,
            is_literal_text: false,
        };
        self.emit_builtin(setter, &[Parameter::ASSIGNED], vec![argument], copy, name);
    }

    fn not_assignable(&mut self, target: &Expr) {
        let help = match target.kind {
            ExprKind::List(_) => "to take a list apart, write `let [a, b] = pair`",
            ExprKind::Literal(_) | ExprKind::Call(_) => {
                "to compare, write `==`; to change the board, use `place` or `edit`"
            }
            _ => "to compare, write `==`",
        };
        let error = Diagnostic::new(
            Code::BadAssignment,
            "only a variable, or a part of one, can be given a value",
        );
        self.errors.push(error.label(target.span, "this is neither").help(help));
    }
}
