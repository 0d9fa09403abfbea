//! How the inner loop reads and writes registers.

use crate::runtime::Value::{self, Bool, Decimal, Integer};
use crate::runtime::program::Register;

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
pub(super) fn copy(from: &Value, to: &mut Value) {
    match Plain::of(from) {
        Some(plain) => plain.write(to),
        None => to.set(from.clone()),
    }
}

#[inline(always)]
pub(super) fn transfer(frame: &mut [Value], from: Register, to: usize) {
    match frame[from.index()] {
        Integer(n) => frame[to].set_with(|| Integer(n)),
        Decimal(x) => frame[to].set_with(|| Decimal(x)),
        _ if from.is_temporary() => {
            let value = std::mem::take(&mut frame[from.index()]);
            frame[to].set(value)
        }
        _ => frame[to] = frame[from.index()].clone(),
    }
}

#[inline(always)]
pub(super) fn clear(registers: &mut [Value]) {
    registers.iter_mut().filter(|value| value.is_shared()).for_each(Value::release);
}
