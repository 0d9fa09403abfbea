//! How the fast path reads and writes registers.

use std::hint::cold_path;
use std::rc::Rc;

use crate::runtime::Value::{self, Bool, Decimal, Integer};
use crate::runtime::quickening::Slot;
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
pub(super) fn on_slots(
    frame: &mut [Value],
    operator: Arithmetic,
    [to, left, right]: [Slot; 3],
) -> Option<()> {
    match (&frame[left], &frame[right]) {
        (&Integer(a), &Integer(b)) => {
            put(&mut frame[to], Plain::Integer(on_integers(a, operator, b)?))
        }
        (&Decimal(a), &Decimal(b)) => {
            put(&mut frame[to], Plain::Decimal(on_decimals(a, operator, b)?))
        }
        (a, b) => {
            cold_path();
            let result = on_decimals(a.number()?, operator, b.number()?)?;
            put(&mut frame[to], Plain::Decimal(result))
        }
    }
}

#[inline(always)]
pub(super) fn with_integer(
    frame: &mut [Value],
    operator: Arithmetic,
    [to, left]: [Slot; 2],
    right: i64,
) -> Option<()> {
    match frame[left] {
        Integer(a) => put(&mut frame[to], Plain::Integer(on_integers(a, operator, right)?)),
        _ => with_decimal(frame, operator, [to, left], right as f64),
    }
}

#[inline(always)]
pub(super) fn with_decimal(
    frame: &mut [Value],
    operator: Arithmetic,
    [to, left]: [Slot; 2],
    right: f64,
) -> Option<()> {
    let result = on_decimals(frame[left].number()?, operator, right)?;
    put(&mut frame[to], Plain::Decimal(result))
}

/// `other OPERATOR a * b`.
#[inline(always)]
pub(super) fn with_product(
    frame: &mut [Value],
    operator: Arithmetic,
    [to, other]: [Slot; 2],
    [a, b]: [Slot; 2],
) -> Option<()> {
    match (&frame[other], &frame[a], &frame[b]) {
        // A product that is too large makes the result so.
        (&Decimal(other), &Decimal(a), &Decimal(b)) => {
            put(&mut frame[to], Plain::Decimal(on_decimals(other, operator, a * b)?))
        }
        (&Integer(other), &Integer(a), &Integer(b)) => {
            put(&mut frame[to], Plain::Integer(on_integers(other, operator, a.checked_mul(b)?)?))
        }
        _ => with_mixed_product(frame, operator, [to, other], [a, b]),
    }
}

#[cold]
#[inline(never)]
fn with_mixed_product(
    frame: &mut [Value],
    operator: Arithmetic,
    [to, other]: [Slot; 2],
    [a, b]: [Slot; 2],
) -> Option<()> {
    let mut product = Value::None;
    calculate(&frame[a], Arithmetic::Multiply, &frame[b])?.write(&mut product);
    let result = calculate(&frame[other], operator, &product)?;
    put(&mut frame[to], result)
}

/// Writes a number, unless there is something to free: a call here would slow every sum.
#[inline(always)]
fn put(to: &mut Value, number: Plain) -> Option<()> {
    if to.is_shared() {
        cold_path();
        return None;
    }
    number.write(to);
    Some(())
}

#[inline(always)]
pub(super) fn copy(from: &Value, to: &mut Value) {
    match *from {
        Integer(n) => to.set_with(|| Integer(n)),
        Value::Function(ref function) => to.set_with(|| Value::Function(Rc::clone(function))),
        Decimal(x) => to.set_with(|| Decimal(x)),
        _ => copy_any(from, to),
    }
}

#[cold]
#[inline(never)]
fn copy_any(from: &Value, to: &mut Value) {
    to.set_with(|| from.clone());
}

#[inline(always)]
pub(super) fn duplicate(frame: &mut [Value], from: Slot, to: usize) {
    match frame[from] {
        Integer(n) => frame[to].set_with(|| Integer(n)),
        Decimal(x) => frame[to].set_with(|| Decimal(x)),
        ref other => {
            cold_path();
            let value = other.clone();
            frame[to].set(value);
        }
    }
}

#[inline(always)]
pub(super) fn take(frame: &mut [Value], from: Slot, to: usize) {
    match frame[from] {
        Integer(n) => frame[to].set_with(|| Integer(n)),
        Decimal(x) => frame[to].set_with(|| Decimal(x)),
        _ => {
            cold_path();
            let value = std::mem::take(&mut frame[from]);
            frame[to].set(value);
        }
    }
}

// The loops stay out of line. Inside the fast path, they would take the registers that it needs.

#[inline(never)]
pub(super) fn copy_all(from: &[Value], to: &mut [Value]) {
    from.iter().zip(to).for_each(|(from, to)| copy(from, to));
}

#[inline(never)]
pub(super) fn clear(registers: &mut [Value]) {
    registers.iter_mut().for_each(Value::free);
}
