//! Decimals, which are always finite, and their exact comparison with integers.

use std::cmp::Ordering;
use std::fmt::{self, Write};

use super::Value;
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;
use crate::syntax::tree::Arithmetic;

/// The least decimal above every integer.
const BEYOND_INTEGERS: f64 = -(i64::MIN as f64);

/// `None` if the result is infinite or no number. `%` takes the sign of `b`, as on integers.
#[inline(always)]
pub(crate) fn on_decimals(a: f64, operator: Arithmetic, b: f64) -> Option<f64> {
    let result = match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide => a / b,
        Arithmetic::Remainder => remainder(a, b),
    };
    // This is `is_finite`, in half the instructions.
    (!(result * 0.0).is_nan()).then_some(result)
}

#[inline(never)]
fn remainder(a: f64, b: f64) -> f64 {
    let remainder = a % b;
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) { remainder + b } else { remainder }
}

/// The integer that equals a decimal, if there is one.
pub(crate) fn as_integer(decimal: f64) -> Option<i64> {
    let integer = decimal as i64;
    (integer as f64 == decimal && decimal < BEYOND_INTEGERS).then_some(integer)
}

/// Exact, also for an integer that no decimal equals.
pub(super) fn order(integer: i64, decimal: f64) -> Ordering {
    match (integer as f64).partial_cmp(&decimal) {
        Some(Ordering::Equal) => as_integer(decimal).map_or(Ordering::Less, |it| integer.cmp(&it)),
        rough => rough.unwrap_or(Ordering::Equal),
    }
}

/// In the fewest digits that read back the same, and with a point.
pub(super) fn write(out: &mut impl Write, decimal: f64) -> fmt::Result {
    // Adding zero takes the sign off a negative zero, which nothing else can tell from zero.
    let digits = format!("{:?}", decimal + 0.0);
    match digits.split_once('e') {
        Some((mantissa, exponent)) if !mantissa.contains('.') => {
            write!(out, "{mantissa}.0e{exponent}")
        }
        _ => out.write_str(&digits),
    }
}

impl Value {
    /// A decimal that may be infinite or no number.
    pub fn decimal(number: f64) -> Result<Self> {
        if number.is_finite() {
            return Ok(Self::Decimal(number));
        }
        Err(Diagnostic::new(Code::Overflow, "the result is too large for a decimal")
            .help("the largest is about 1.8e308"))
    }

    /// An integer or a decimal, as a decimal.
    #[inline(always)]
    pub const fn number(&self) -> Option<f64> {
        match *self {
            Self::Decimal(number) => Some(number),
            Self::Integer(number) => Some(number as f64),
            _ => None,
        }
    }
}
