//! How the inner loop reads and writes registers.

use std::rc::Rc;

use crate::runtime::Value::{self, Bool, Decimal, Integer};
use crate::runtime::program::{Operands, Register};
use crate::runtime::value::{on_decimals, on_integers};
use crate::syntax::tree::Arithmetic;

/// The values that are worth moving without a general copy.
#[derive(Clone, Copy)]
pub(super) enum Plain {
    Integer(i64),
    Decimal(f64),
    Bool(bool),
}

impl Plain {
    #[inline(always)]
    pub(super) const fn of(value: &Value) -> Option<Self> {
        match *value {
            Integer(n) => Some(Self::Integer(n)),
            Decimal(x) => Some(Self::Decimal(x)),
            Bool(it) => Some(Self::Bool(it)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn write(self, to: &mut Value) {
        match self {
            Self::Integer(n) => to.set_with(|| Integer(n)),
            Self::Decimal(x) => to.set_with(|| Decimal(x)),
            Self::Bool(it) => to.set_with(|| Bool(it)),
        }
    }
}

#[inline(always)]
pub(super) fn calculate(left: &Value, operator: Arithmetic, right: &Value) -> Option<Plain> {
    match (left, right) {
        (&Integer(a), &Integer(b)) => on_integers(a, operator, b).map(Plain::Integer),
        _ => on_decimals(left.number()?, operator, right.number()?).map(Plain::Decimal),
    }
}

#[inline(always)]
pub(super) fn on_registers(
    frame: &mut [Value],
    operator: Arithmetic,
    it: Operands<Register>,
) -> Option<()> {
    match (&frame[it.left.index()], &frame[it.right.index()]) {
        (&Integer(a), &Integer(b)) => put_integer(frame, it.to, on_integers(a, operator, b)),
        (&Decimal(a), &Decimal(b)) => put_decimal(frame, it.to, on_decimals(a, operator, b)),
        (a, b) => {
            let result = on_decimals(a.number()?, operator, b.number()?);
            put_decimal(frame, it.to, result)
        }
    }
}

#[inline(always)]
pub(super) fn on_small(frame: &mut [Value], operator: Arithmetic, it: Operands<i32>) -> Option<()> {
    match frame[it.left.index()] {
        Integer(a) => put_integer(frame, it.to, on_integers(a, operator, it.right.into())),
        Decimal(a) => put_decimal(frame, it.to, on_decimals(a, operator, it.right.into())),
        _ => None,
    }
}

#[inline(always)]
fn put_integer(frame: &mut [Value], to: Register, result: Option<i64>) -> Option<()> {
    let result = result?;
    frame[to.index()].set_with(|| Integer(result));
    Some(())
}

#[inline(always)]
pub(super) fn put_decimal(frame: &mut [Value], to: Register, result: Option<f64>) -> Option<()> {
    let result = result?;
    frame[to.index()].set_with(|| Decimal(result));
    Some(())
}

#[inline(always)]
pub(super) fn copy(from: &Value, to: &mut Value) {
    match *from {
        Integer(n) => to.set_with(|| Integer(n)),
        Value::Function(ref function) => to.set_with(|| Value::Function(Rc::clone(function))),
        Decimal(x) => to.set_with(|| Decimal(x)),
        Bool(it) => to.set_with(|| Bool(it)),
        _ => to.set_with(|| from.clone()),
    }
}

#[inline(always)]
pub(super) fn transfer(frame: &mut [Value], from: Register, to: usize) {
    let value = match frame[from.index()] {
        Integer(n) => return frame[to].set_with(|| Integer(n)),
        Decimal(x) => return frame[to].set_with(|| Decimal(x)),
        _ if from.is_temporary() => std::mem::take(&mut frame[from.index()]),
        _ => frame[from.index()].clone(),
    };
    frame[to].set(value);
}

#[inline(always)]
pub(super) fn clear(registers: &mut [Value]) {
    registers.iter_mut().filter(|value| value.is_shared()).for_each(Value::release);
}
