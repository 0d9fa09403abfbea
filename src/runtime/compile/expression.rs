//! Expressions. Only an expression's last op writes to a variable, so `x = y + x` reads the old
//! `x`, and an error leaves it as it was.

use super::Compiler;
use super::emit::LATER;
use crate::diagnostic::Span;
use crate::resolve::Symbol;
use crate::rules::{Cell, Direction, Player};
use crate::runtime::program::{Address, Op, Operands, RegionKind, Register, Test};
use crate::runtime::{List, Map, Role, Value};
use crate::syntax::tree::{Arithmetic, Expr, ExprKind, Literal};

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expr: &Expr, to: Register) {
        let span = expr.span;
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
                let links = rest.iter().map(|(operator, right)| (*operator, right));
                this.chain(first, links, to, Self::arithmetic);
            }
            ExprKind::Index(holder, keys) => {
                let links = keys.iter().map(|key| ((), key));
                this.chain(holder, links, to, |this, (), to, holder, key, _| {
                    this.index(to, holder, key);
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
                this.conditional(branches, otherwise.as_deref(), Some(to));
            }
            ExprKind::With(with) => this.in_new_run(to, span, |this, _| {
                let first = this.fresh(&with.0);
                this.region(RegionKind::With, first, with.0.span, |this| {
                    this.block(&with.1, Some(first));
                });
            }),
            ExprKind::Capture(body) => this.in_new_run(to, span, |this, _| {
                let first = this.temporary();
                this.region(RegionKind::Capture, first, span, |this| this.block(body, None));
            }),
            ExprKind::Broken => {}
        });
    }

    /// A register with the expression's value: a variable's own, or a new temporary.
    pub(super) fn operand(&mut self, expr: &Expr) -> Register {
        match expr.kind {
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
                if !matches!(self.row(id).role, Role::Function(_) | Role::Procedure(_)) =>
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
    pub(super) fn load_outcome(&mut self, if_false: Vec<Address>, to: Register, span: Span) {
        self.load(to, true.into(), span);
        let end = self.emit(Op::Jump { target: LATER }, span);
        self.land(if_false);
        self.load(to, false.into(), span);
        self.land([end]);
    }

    /// Emits jumps that are taken when a condition comes out as `when`; they still need a target.
    pub(super) fn jumps_if(&mut self, condition: &Expr, when: bool) -> Vec<Address> {
        let (span, target) = (condition.span, LATER);
        self.with_temporaries(|this| match &condition.kind {
            ExprKind::Not(inner) => this.jumps_if(inner, !when),
            ExprKind::And(parts) => this.short_circuit(parts, false, when),
            ExprKind::Or(parts) => this.short_circuit(parts, true, when),
            ExprKind::Compare(comparison, sides) => {
                let (test, left) =
                    (Test::new(*comparison, when), this.operand_before(&sides.0, &sides.1));
                let op = match small_integer(&sides.1) {
                    Some(right) => Op::JumpIfComparedSmall { test, left, right, target },
                    None => {
                        Op::JumpIfCompared { test, left, right: this.operand(&sides.1), target }
                    }
                };
                vec![this.emit(op, span)]
            }
            _ => {
                let value = this.operand(condition);
                vec![this.emit(Op::JumpIf { when, value, target }, span)]
            }
        })
    }

    /// `and` or `or`: any part that comes out as `decisive` settles the whole.
    fn short_circuit(&mut self, parts: &[Expr], decisive: bool, when: bool) -> Vec<Address> {
        let Some((last, earlier)) = parts.split_last() else { return Vec::new() };
        let settled: Vec<Address> =
            earlier.iter().flat_map(|part| self.jumps_if(part, decisive)).collect();
        let mut jumps = self.jumps_if(last, when);
        if decisive == when {
            jumps.extend(settled);
        } else {
            self.land(settled);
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

    /// Folds a flat chain from the left. `link` emits one step: to, left, right and span.
    fn chain<'e, Operator>(
        &mut self,
        first: &Expr,
        links: impl ExactSizeIterator<Item = (Operator, &'e Expr)>,
        to: Register,
        link: impl Fn(&mut Self, Operator, Register, Register, &Expr, Span),
    ) {
        let mut links = links.peekable();
        let Some(&(_, second)) = links.peek() else { return };
        let mut left = self.operand_before(first, second);
        let so_far = if left.is_temporary() || links.len() == 1 { left } else { self.temporary() };
        while let Some((operator, right)) = links.next() {
            let result = if links.len() == 0 { to } else { so_far };
            self.with_temporaries(|this| {
                link(this, operator, result, left, right, first.span.to(right.span));
            });
            left = result;
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        to: Register,
        left: Register,
        right: &Expr,
        span: Span,
    ) {
        let op = if let Some(right) = small_integer(right) {
            let operands = Operands { to, left, right };
            match operator {
                Arithmetic::Add => Op::AddSmall(operands),
                Arithmetic::Subtract => Op::SubtractSmall(operands),
                _ => Op::ArithmeticSmall(operator, operands),
            }
        } else if let ExprKind::Literal(Literal::Decimal(number)) = right.kind {
            let right = self.program.decimals.len() as u32;
            self.program.decimals.push(number);
            Op::ArithmeticDecimal(operator, Operands { to, left, right })
        } else {
            let operands = Operands { to, left, right: self.operand(right) };
            match operator {
                Arithmetic::Add => Op::Add(operands),
                Arithmetic::Subtract => Op::Subtract(operands),
                Arithmetic::Multiply => Op::Multiply(operands),
                _ => Op::Arithmetic(operator, operands),
            }
        };
        self.emit(op, span);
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

fn small_integer(expr: &Expr) -> Option<i32> {
    if let ExprKind::Literal(Literal::Integer(n)) = expr.kind { n.try_into().ok() } else { None }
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
