//! Quickening: each op is translated once into a form that is specialised by its operator and its
//! operands, for the fast path. Some common pairs fuse into superinstructions.

use std::ops::{Index, IndexMut};

use super::Value;
use super::bytecode::{Bytecode, CodeAddress, Op, Operand, Register, Variable};
use super::value::Mutation;
use crate::syntax::tree::{Arithmetic, Comparison};

/// How many registers of a frame the fast path sees. An op that names a higher one is slow.
pub(crate) const WINDOW: usize = 1 << u8::BITS;

/// A register within the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(u8);

impl Slot {
    fn of(register: Register) -> Option<Self> {
        register.index().try_into().ok().map(Self)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Index<Slot> for [Value] {
    type Output = Value;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Value {
        &self[slot.index()]
    }
}

impl IndexMut<Slot> for [Value] {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Value {
        &mut self[slot.index()]
    }
}

/// A field called `empties` tells that the register before it is a temporary.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(crate) enum QuickOp {
    /// Only the general form will do.
    Slow,
    Load { to: Slot, constant: u32 },
    LoadInteger { to: Slot, value: i64 },
    Copy { to: Slot, from: Slot },
    Take { to: Slot, from: Slot },
    ClearOne(Slot),
    Clear { first: Slot, last: Slot },
    GetGlobal { to: Slot, global: u32 },
    SetGlobal { global: u32, operator: Option<Arithmetic>, from: Slot },

    /// The commonest operators have ops of their own, which spares a second jump.
    Add { to: Slot, left: Slot, right: Slot },
    Subtract { to: Slot, left: Slot, right: Slot },
    Multiply { to: Slot, left: Slot, right: Slot },
    Arithmetic { operator: Arithmetic, to: Slot, left: Slot, right: Slot },
    /// Two ops in one: `product + other`, and `other - product`.
    AddProduct { to: Slot, other: Slot, factors: [Slot; 2] },
    SubtractProduct { to: Slot, other: Slot, factors: [Slot; 2] },
    AddInteger { to: Slot, left: Slot, right: i64 },
    SubtractInteger { to: Slot, left: Slot, right: i64 },
    WithInteger { operator: Arithmetic, to: Slot, left: Slot, right: i64 },
    MultiplyDecimal { to: Slot, left: Slot, right: f64 },
    WithDecimal { operator: Arithmetic, to: Slot, left: Slot, right: f64 },
    FromConstant { operator: Arithmetic, to: Slot, left: u32, right: Slot },
    Negate { to: Slot, from: Slot },

    Index { to: Slot, holder: Slot, empties: bool, key: Slot },
    SetItem { holder: Slot, key: Slot, from: Slot },

    Jump { target: CodeAddress },
    Loop { target: CodeAddress },
    JumpIf { when: bool, value: Slot, target: CodeAddress },
    JumpIfCompared { on: Orders, left: Slot, right: Slot, target: CodeAddress },
    JumpIfInteger { on: Orders, left: Slot, right: i64, target: CodeAddress },
    JumpIfDecimal { on: Orders, left: Slot, right: f64, target: CodeAddress },
    JumpUnlessFunction { value: Slot, target: CodeAddress },
    ForNext { first: Slot, target: CodeAddress },

    /// `next` is where the caller goes on. `last` is a variable to pass as the last argument, in
    /// place of an op that copies it.
    Call { proto: u32, first: Slot, count: u8, last: Option<Slot>, next: CodeAddress },
    CallValue { callee: Slot, empties: bool, first: Slot, count: u8, last: Option<Slot>, next: CodeAddress },
    /// The registers up to `top` may hold values.
    Return { from: Slot, top: Slot },
}

impl QuickOp {
    /// For the op at an address. Some take on the next op's work too, and then pass over it. That
    /// one stays as it is, for a jump to it, and for when the first has been left to `step`.
    pub(crate) fn at(address: usize, program: &Bytecode) -> Self {
        #[cfg(test)]
        if program.is_slow {
            return Self::Slow;
        }
        let alone =
            |at: usize| Self::of(*program.ops.get(at)?, at as CodeAddress + 1, &program.constants);
        let Some(own) = alone(address) else { return Self::Slow };
        // A `let` leaves its value in a temporary too, but that is read as a variable from then on.
        let feeds_next = match program.ops[address..] {
            [Op::Arithmetic { to, .. }, Op::Arithmetic { left, right, .. }, ..] => {
                to.is_temporary() && [left, right].contains(&to.into())
            }
            [Op::Move { .. }, Op::Call { .. } | Op::CallValue { .. }, ..] => true,
            _ => false,
        };
        feeds_next.then(|| own.fused_with(alone(address + 1)?)).flatten().unwrap_or(own)
    }

    /// `next` is the only op that reads this one's result.
    fn fused_with(self, mut next: Self) -> Option<Self> {
        match (self, &mut next) {
            (Self::Multiply { to: product, left, right }, _) => {
                let factors = [left, right];
                match next {
                    Self::Add { to, left: it, right: other }
                    | Self::Add { to, left: other, right: it }
                        if it == product && other != product =>
                    {
                        Some(Self::AddProduct { to, other, factors })
                    }
                    Self::Subtract { to, left: other, right }
                        if right == product && other != product =>
                    {
                        Some(Self::SubtractProduct { to, other, factors })
                    }
                    _ => None,
                }
            }
            (
                Self::Copy { to, from },
                Self::Call { first, count, last, .. } | Self::CallValue { first, count, last, .. },
            ) if *count > 0 && to.index() + 1 == first.index() + usize::from(*count) => {
                *last = Some(from);
                Some(next)
            }
            _ => None,
        }
    }

    fn of(op: Op, next: CodeAddress, constants: &[Value]) -> Option<Self> {
        let slot = Slot::of;
        let last = |first: Register, count: u32| slot(first.after(count as usize - 1));
        Some(match op {
            Op::Load { to, constant } => match constants[constant as usize] {
                Value::Integer(value) => Self::LoadInteger { to: slot(to)?, value },
                _ => Self::Load { to: slot(to)?, constant },
            },
            Op::Move { to, from } if from.is_temporary() => {
                Self::Take { to: slot(to)?, from: slot(from)? }
            }
            Op::Move { to, from } => Self::Copy { to: slot(to)?, from: slot(from)? },
            // Adding zero copies a number, and leaves anything else to `step`.
            Op::KeepArgument { to, from, .. } => {
                Self::AddInteger { to: slot(to)?, left: slot(from)?, right: 0 }
            }
            Op::Clear { first, count: 1 } => Self::ClearOne(slot(first)?),
            Op::Clear { first, count } => {
                Self::Clear { first: slot(first)?, last: last(first, count)? }
            }
            Op::GetGlobal { to, global } => Self::GetGlobal { to: slot(to)?, global },
            Op::Assign { change, variable: Variable::Global(global), keys: 0, first } => {
                let operator = match change {
                    Mutation::Set => None,
                    Mutation::Apply(operator) => Some(operator),
                    Mutation::Push => return None,
                };
                Self::SetGlobal { global, operator, from: slot(first)? }
            }
            Op::Arithmetic { operator, to, left, right } => {
                Self::arithmetic(operator, slot(to)?, left, right, constants)?
            }
            Op::Negate { to, from } => Self::Negate { to: slot(to)?, from: slot(from)? },
            Op::Index { to, holder, key } => Self::Index {
                to: slot(to)?,
                holder: slot(holder)?,
                empties: holder.is_temporary(),
                key: slot(key)?,
            },
            Op::SetItem { holder, key, from } => {
                Self::SetItem { holder: slot(holder)?, key: slot(key)?, from: slot(from)? }
            }
            Op::Jump { target } => Self::Jump { target },
            Op::Loop { target } => Self::Loop { target },
            Op::JumpIf { when, value, target } => {
                Self::JumpIf { when, value: slot(value)?, target }
            }
            Op::JumpIfCompared { comparison, when, left, right, target } => {
                let (on, left) = (Orders::new(comparison, when)?, slot(left)?);
                match right {
                    Operand::Register(right) => {
                        Self::JumpIfCompared { on, left, right: slot(right)?, target }
                    }
                    Operand::Constant(right) => match constants[right as usize] {
                        Value::Integer(right) => Self::JumpIfInteger { on, left, right, target },
                        Value::Decimal(right) => Self::JumpIfDecimal { on, left, right, target },
                        _ => return None,
                    },
                }
            }
            Op::JumpUnlessFunction { value, target } => {
                Self::JumpUnlessFunction { value: slot(value)?, target }
            }
            Op::ForNext { first, target } => Self::ForNext { first: slot(first)?, target },
            Op::Call { proto, first, count } => Self::Call {
                proto,
                first: slot(first)?,
                count: count.try_into().ok()?,
                last: None,
                next,
            },
            Op::CallValue { callee, first, in_order, .. } => Self::CallValue {
                callee: slot(callee)?,
                empties: callee.is_temporary(),
                first: slot(first)?,
                count: in_order?.try_into().ok()?,
                last: None,
                next,
            },
            Op::Return { from, in_use } => {
                Self::Return { from: slot(from)?, top: last(Register::variable(0), in_use)? }
            }
            _ => return None,
        })
    }

    fn arithmetic(
        operator: Arithmetic,
        to: Slot,
        left: Operand,
        right: Operand,
        constants: &[Value],
    ) -> Option<Self> {
        use Arithmetic::{Add, Multiply, Subtract};
        use Operand::{Constant, Register};
        Some(match (left, right) {
            (Register(left), Register(right)) => {
                let (left, right) = (Slot::of(left)?, Slot::of(right)?);
                match operator {
                    Add => Self::Add { to, left, right },
                    Subtract => Self::Subtract { to, left, right },
                    Multiply => Self::Multiply { to, left, right },
                    _ => Self::Arithmetic { operator, to, left, right },
                }
            }
            (Register(left), Constant(right)) => {
                let left = Slot::of(left)?;
                match (operator, &constants[right as usize]) {
                    (Add, &Value::Integer(right)) => Self::AddInteger { to, left, right },
                    (Subtract, &Value::Integer(right)) => Self::SubtractInteger { to, left, right },
                    (_, &Value::Integer(right)) => Self::WithInteger { operator, to, left, right },
                    (Multiply, &Value::Decimal(right)) => Self::MultiplyDecimal { to, left, right },
                    (_, &Value::Decimal(right)) => Self::WithDecimal { operator, to, left, right },
                    _ => return None,
                }
            }
            // These ops finish only on numbers, where the order makes no difference.
            (Constant(_), Register(_)) if matches!(operator, Add | Multiply) => {
                Self::arithmetic(operator, to, right, left, constants)?
            }
            (Constant(left), Register(right)) => {
                Self::FromConstant { operator, to, left, right: Slot::of(right)? }
            }
            (Constant(_), Constant(_)) => return None,
        })
    }
}

/// On which of less, equal and greater to jump, a bit each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Orders(u8);

impl Orders {
    /// `None` for a comparison that numbers don't have.
    const fn new(comparison: Comparison, when: bool) -> Option<Self> {
        let holds_on = match comparison {
            Comparison::Less => 0b001,
            Comparison::Equal => 0b010,
            Comparison::AtMost => 0b011,
            Comparison::Greater => 0b100,
            Comparison::Unequal => 0b101,
            Comparison::AtLeast => 0b110,
            Comparison::In | Comparison::NotIn => return None,
        };
        Some(Self(if when { holds_on } else { holds_on ^ 0b111 }))
    }

    #[inline(always)]
    pub(crate) fn include<N: PartialOrd + Copy>(self, left: N, right: N) -> bool {
        let order = u8::from(left >= right) + u8::from(left > right);
        self.0 >> order & 1 == 1
    }
}
