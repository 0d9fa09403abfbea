//! Expressions. Only an expression's last op writes to a variable, so `x = y + x` reads the old
//! `x`, and an error leaves it as it was.

use super::emit::UNPATCHED;
use super::{Compiler, Destination};
use crate::diagnostic::Span;
use crate::resolve::Symbol;
use crate::rules::{Cell, Direction, Player};
use crate::runtime::bytecode::{CodeAddress, Op, Operand, Register};
use crate::runtime::{List, Map, Role, Value};
use crate::syntax::tree::{Arithmetic, Expr, ExprKind, Literal};

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expr: &Expr, to: Register) {
        let (span, probe) = (expr.span, self.frame.probes.remove(&expr.span));
        self.with_temporaries(|this| match &expr.kind {
            ExprKind::Literal(literal) => this.load(to, value_of(literal), span),
            ExprKind::Name(name) => this.read(this.symbol(*name), *name, to),
            ExprKind::Template(parts) => {
                this.gather(parts, to, span, |first, count| Op::MakeText { first, count });
            }
            ExprKind::List(items) if items.is_empty() => {
                this.load(to, List::default().into(), span);
            }
            ExprKind::List(items) => {
                this.gather(items, to, span, |first, count| Op::MakeList { first, count });
            }
            ExprKind::Map(entries) => this.in_new_run(to, span, |this, _| {
                let map = this.constant_operand(Map::default().into(), span);
                entries.iter().for_each(|(key, value)| this.set_item(map, key, value));
            }),
            ExprKind::Comprehension(comprehension) => this.comprehension(comprehension, to, span),
            ExprKind::Negate(operand) => {
                let from = this.operand(operand);
                this.emit(Op::Negate { to, from }, span);
            }
            ExprKind::Arithmetic(first, rest) => {
                let left = match number(first) {
                    Some(left) if number(&rest[0].1).is_none() => {
                        Operand::Constant(this.constant(left))
                    }
                    _ => this.operand_before(first, &rest[0].1).into(),
                };
                this.chain(left, rest.len(), to, |this, link, to, left| {
                    let (operator, right) = &rest[link];
                    this.arithmetic(*operator, to, left, right, first.span.to(right.span));
                });
            }
            ExprKind::Index(holder, keys) => {
                let left = this.operand_before(holder, &keys[0]);
                this.chain(left, keys.len(), to, |this, link, to, holder| {
                    this.index(to, holder, &keys[link]);
                });
            }
            ExprKind::Range(ends) => {
                let (left, right) = (this.operand_before(&ends.0, &ends.1), this.operand(&ends.1));
                this.emit(Op::MakeRange { to, left, right }, span);
            }
            ExprKind::Compare(..) | ExprKind::Not(_) | ExprKind::And(_) | ExprKind::Or(_) => {
                let if_false = this.jumps_if(expr, false);
                this.load_outcome(if_false, to, span);
            }
            ExprKind::Call(call) => this.call(call.name, &call.arguments, to, span),
            ExprKind::Invoke(callee, suffixes) => this.invoke(callee, suffixes, to),
            ExprKind::Function(function) => this.closure(function, to, span),
            ExprKind::If { branches, otherwise } => {
                this.conditional(branches, otherwise.as_deref(), Destination::Register(to));
            }
            ExprKind::With(with) => this.in_new_run(to, span, |this, first| {
                this.with_board(with, Destination::Register(first));
            }),
            ExprKind::Capture(body) => {
                this.in_new_run(to, span, |this, _| this.capture(body, span, Destination::Discard));
            }
            ExprKind::Try(it) => this.in_new_run(to, span, |this, first| {
                this.try_catch(it, span, Destination::Register(first));
            }),
            ExprKind::Broken => {}
        });
        if let Some(probe) = probe {
            self.emit(Op::Move { to: probe, from: Register::variable(to.index()) }, span);
        }
    }

    /// A register with the expression's value: a variable's own, or a new temporary.
    pub(super) fn operand(&mut self, expr: &Expr) -> Register {
        match expr.kind {
            _ if self.is_probed(expr) => self.fresh(expr),
            ExprKind::Name(name) if let Some(register) = self.local(name) => register,
            _ => self.fresh(expr),
        }
    }

    /// The same, but safe from any assignment that `later` makes before the value is read.
    pub(super) fn operand_before(&mut self, expr: &Expr, later: &Expr) -> Register {
        if matches!(expr.kind, ExprKind::Name(_)) && later.holds_block() {
            self.fresh(expr)
        } else {
            self.operand(expr)
        }
    }

    /// The right side of a sum or a comparison, where a number needs no register.
    fn right_side(&mut self, expr: &Expr) -> Operand {
        match number(expr).filter(|_| !self.is_probed(expr)) {
            Some(number) => Operand::Constant(self.constant(number)),
            None => self.operand(expr).into(),
        }
    }

    /// A new temporary with the expression's value.
    pub(super) fn fresh(&mut self, expr: &Expr) -> Register {
        let register = self.temporary();
        self.expression(expr, register);
        register
    }

    pub(super) fn read(&mut self, symbol: Symbol, name: Span, to: Register) {
        match symbol {
            Symbol::Local(_) => {
                self.emit(Op::Move { to, from: self.frame.locals[&symbol] }, name);
            }
            Symbol::Global(global) => drop(self.emit(Op::GetGlobal { to, global }, name)),
            // A query, or a command that stands alone.
            Symbol::Builtin(id)
                if !matches!(self.builtin(id).role, Role::Function(_) | Role::Procedure(_)) =>
            {
                self.call(name, &[], to, name);
            }
            _ => self.load(to, self.function_value(symbol, name), name),
        }
    }

    pub(super) fn index(&mut self, to: Register, holder: Register, key: &Expr) {
        let (span, key) = (key.span, self.operand(key));
        self.emit(Op::Index { to, holder, key }, span);
    }

    /// Loads `false` if one of these jumps is taken, and `true` if not.
    pub(super) fn load_outcome(&mut self, if_false: Vec<CodeAddress>, to: Register, span: Span) {
        self.load(to, true.into(), span);
        let end = self.emit(Op::Jump { target: UNPATCHED }, span);
        self.patch_to_here(if_false);
        self.load(to, false.into(), span);
        self.patch_to_here([end]);
    }

    /// Emits jumps that are taken when a condition comes out as `when`; they still need a target.
    pub(super) fn jumps_if(&mut self, condition: &Expr, when: bool) -> Vec<CodeAddress> {
        let (span, target) = (condition.span, UNPATCHED);
        // A condition that is probed is worked out as a value.
        let kind = if self.is_probed(condition) { &ExprKind::Broken } else { &condition.kind };
        self.with_temporaries(|this| match kind {
            ExprKind::Not(inner) => this.jumps_if(inner, !when),
            ExprKind::And(parts) => this.short_circuit(parts, false, when),
            ExprKind::Or(parts) => this.short_circuit(parts, true, when),
            &ExprKind::Compare(comparison, ref sides) => {
                let (left, right) =
                    (this.operand_before(&sides.0, &sides.1), this.right_side(&sides.1));
                vec![this.emit(Op::JumpIfCompared { comparison, when, left, right, target }, span)]
            }
            _ => {
                let value = this.operand(condition);
                vec![this.emit(Op::JumpIf { when, value, target }, span)]
            }
        })
    }

    /// `and` or `or`: any part that comes out as `decisive` settles the whole.
    fn short_circuit(&mut self, parts: &[Expr], decisive: bool, when: bool) -> Vec<CodeAddress> {
        let Some((last, earlier)) = parts.split_last() else { return Vec::new() };
        let settled: Vec<CodeAddress> =
            earlier.iter().flat_map(|part| self.jumps_if(part, decisive)).collect();
        let mut jumps = self.jumps_if(last, when);
        if decisive == when {
            jumps.extend(settled);
        } else {
            self.patch_to_here(settled);
        }
        jumps
    }

    fn gather(&mut self, items: &[Expr], to: Register, span: Span, op: fn(Register, u32) -> Op) {
        self.in_new_run(to, span, |this, first| {
            for item in items {
                this.fresh(item);
            }
            this.emit(op(first, items.len() as u32), span);
        });
    }

    /// Folds a flat chain from the left. `emit_link` gets a link's index, its destination and its left side.
    fn chain<Left: Copy + From<Register> + Into<Operand>>(
        &mut self,
        mut left: Left,
        links: usize,
        to: Register,
        emit_link: impl Fn(&mut Self, usize, Register, Left),
    ) {
        let so_far = match left.into() {
            Operand::Register(left) if left.is_temporary() => left,
            _ if links == 1 => to,
            _ => self.temporary(),
        };
        for link in 0..links {
            let result = if link + 1 == links { to } else { so_far };
            self.with_temporaries(|this| emit_link(this, link, result, left));
            left = result.into();
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        to: Register,
        left: Operand,
        right: &Expr,
        span: Span,
    ) {
        let right = self.right_side(right);
        self.emit(Op::Arithmetic { operator, to, left, right }, span);
    }

    /// Adds an entry to a map that is being built.
    pub(super) fn set_item(&mut self, holder: Register, key: &Expr, value: &Expr) {
        self.with_temporaries(|this| {
            let op = Op::SetItem {
                holder,
                key: this.operand_before(key, value),
                from: this.operand(value),
            };
            this.emit(op, key.span.to(value.span));
        });
    }
}

/// The value of a number that is written out.
fn number(expr: &Expr) -> Option<Value> {
    match &expr.kind {
        ExprKind::Literal(it @ (Literal::Integer(_) | Literal::Decimal(_))) => Some(value_of(it)),
        _ => None,
    }
}

fn value_of(literal: &Literal) -> Value {
    match *literal {
        Literal::None => Value::None,
        Literal::Bool(it) => it.into(),
        Literal::Integer(it) => it.into(),
        Literal::Decimal(it) => Value::Decimal(it),
        Literal::Text(ref it) => Value::from(&**it),
        Literal::Player(number) => Player::new(number.into()).into(),
        Literal::Direction(letter) => Direction::from_letter(letter).into(),
        Literal::Cell { row, col } => Cell::new(row, col).into(),
    }
}
