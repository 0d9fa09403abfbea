//! `+ - * / %`. Each changes its left side in place, and leaves it alone if it fails.

use std::rc::Rc;

use super::overlay::make_mut;
use super::{List, Text, Value, on_decimals};
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;
use crate::syntax::tree::Arithmetic;

/// `None` on overflow and on division by zero. `/` rounds down and `%` follows it.
#[inline(always)]
pub(crate) fn on_integers(a: i64, operator: Arithmetic, b: i64) -> Option<i64> {
    let rounds_wrongly = |remainder: i64| remainder != 0 && (remainder < 0) != (b < 0);
    match operator {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        Arithmetic::Divide => Some(a.checked_div(b)? - i64::from(rounds_wrongly(a % b))),
        Arithmetic::Remainder => {
            let remainder = (b != 0).then(|| a.wrapping_rem(b))?;
            Some(if rounds_wrongly(remainder) { remainder + b } else { remainder })
        }
    }
}

/// Whether `a + b` should extend a copy of `b` at its front, as a loop of `xs = [x] + xs` needs.
const fn is_prepending(left_len: usize, right_len: usize) -> bool {
    right_len >= 256 && left_len <= right_len / 16
}

impl Value {
    pub fn apply(&mut self, operator: Arithmetic, right: &Self) -> Result {
        match (&mut *self, operator, right) {
            (Self::Integer(a), _, &Self::Integer(b)) => {
                *a = on_integers(*a, operator, b).ok_or_else(|| {
                    if b == 0 { Self::division_by_zero() } else { Self::overflow() }
                })?;
            }
            (Self::Text(text), Arithmetic::Add, Self::Text(more)) => {
                match (text.char_count(), more.char_count()) {
                    (_, 0) => {}
                    (0, _) => *text = Rc::clone(more),
                    (short, long) if is_prepending(short, long / size_of::<Self>()) => {
                        *text = Rc::new(more.with_front(text)?);
                    }
                    _ => make_mut(text).append(more)?,
                }
            }
            (Self::List(list), Arithmetic::Add, Self::List(more))
                if Rc::strong_count(more) > 1 && is_prepending(list.len(), more.len()) =>
            {
                *list = Rc::new(more.with_front(list)?);
            }
            (left, ..) if let Some((a, b)) = left.number().zip(right.number()) => {
                *left = match on_decimals(a, operator, b) {
                    None if b == 0.0 => return Err(Self::division_by_zero()),
                    result => Self::decimal(result.unwrap_or(f64::INFINITY))?,
                };
            }
            (Self::List(_) | Self::Range(_), Arithmetic::Add, _)
                if let Some(more) = right.sequence() =>
            {
                self.list_mut()?.extend(more, 1)?;
            }
            (
                Self::Text(_) | Self::List(_) | Self::Range(_),
                Arithmetic::Multiply,
                &Self::Integer(times),
            ) => {
                *self = self.repeated(times)?;
            }
            (
                &mut Self::Integer(times),
                Arithmetic::Multiply,
                Self::Text(_) | Self::List(_) | Self::Range(_),
            ) => {
                *self = right.repeated(times)?;
            }
            _ => return Err(self.unfit(operator, right)),
        }
        Ok(())
    }

    /// The string that a template makes of its parts, which it empties.
    pub fn interpolate(parts: &mut [Self]) -> Result<Self> {
        let joined = |parts: &mut [Self]| -> Result<Self> {
            let mut text = String::new();
            parts.iter_mut().try_for_each(|part| std::mem::take(part).append_to(&mut text))?;
            Ok(text.into())
        };
        // In `s = "{s}, {i}"` and `s = "{i}, {s}"`, a long `s` is extended and not copied.
        let is_long = |part: &Self| matches!(part, Self::Text(text) if text.char_count() > 1024);
        let Some(at) = parts.iter().position(is_long) else { return joined(parts) };
        let mut text = joined(&mut parts[..at])?;
        text.apply(Arithmetic::Add, &std::mem::take(&mut parts[at]))?;
        text.apply(Arithmetic::Add, &joined(&mut parts[at + 1..])?).map(|()| text)
    }

    /// `self += [item]`, without the list around the item.
    #[inline]
    pub fn push(&mut self, item: Self) -> Result {
        match self {
            Self::List(list) => make_mut(list).push(item),
            _ => self.apply(Arithmetic::Add, &Self::list([item])?),
        }
    }

    pub fn negated(&self) -> Result<Self> {
        match self {
            Self::Integer(n) => n.checked_neg().map(Self::from).ok_or_else(Self::overflow),
            Self::Decimal(number) => Ok(Self::Decimal(-number)),
            _ => {
                Err(Diagnostic::new(Code::WrongKind, format!("can't negate {}", self.described())))
            }
        }
    }

    pub fn division_by_zero() -> Diagnostic {
        Diagnostic::new(Code::DivisionByZero, "division by zero")
    }

    pub fn overflow() -> Diagnostic {
        Diagnostic::new(Code::Overflow, "the result is too large for an integer").help(format!(
            "integers run from {} to {}",
            i64::MIN,
            i64::MAX
        ))
    }

    /// A list of its own to change. A range is built first.
    pub(super) fn list_mut(&mut self) -> Result<&mut List> {
        if let Self::Range(_) = self {
            *self = self.repeated(1)?;
        }
        match self {
            Self::List(list) => Ok(make_mut(list)),
            _ => Err(self.is_not("a list")),
        }
    }

    fn repeated(&self, times: i64) -> Result<Self> {
        let times = u64::try_from(times).map_err(|_| {
            Diagnostic::new(Code::BadValue, format!("can't repeat something {times} times"))
        })?;
        if let Self::Text(text) = self {
            Text::afford(times.saturating_mul(text.len() as u64))?;
            return Ok(text.repeat(times as usize).into());
        }
        let mut list = List::default();
        list.extend(self.sequence().ok_or_else(|| self.is_not("a list"))?, times)?;
        Ok(list.into())
    }

    #[cold]
    fn unfit(&self, operator: Arithmetic, right: &Self) -> Diagnostic {
        let (a, b) = (self.described(), right.described());
        let error = Diagnostic::new(
            Code::WrongKind,
            match operator {
                Arithmetic::Add => format!("can't add {a} and {b}"),
                Arithmetic::Subtract => format!("can't subtract {b} from {a}"),
                Arithmetic::Multiply => format!("can't multiply {a} by {b}"),
                Arithmetic::Divide | Arithmetic::Remainder => format!("can't divide {a} by {b}"),
            },
        );
        match (self, operator, right) {
            (Self::Function(function), ..) | (.., Self::Function(function)) => {
                error.help(function.how_to_call())
            }
            (Self::List(_), Arithmetic::Add, _) => {
                error.help("to add one item, put it in a list: `xs += [x]`")
            }
            (Self::Map(_), Arithmetic::Add, _) => {
                error.help("to add an entry, write `m[key] = value`")
            }
            (Self::Text(_), Arithmetic::Add, _) | (_, Arithmetic::Add, Self::Text(_)) => {
                error.help(r#"put the value in the string, as in "total: {n}", or use `str(n)`"#)
            }
            _ => error,
        }
    }
}
