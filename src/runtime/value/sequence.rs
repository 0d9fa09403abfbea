//! Ranges, and the view that lets a range stand wherever a list does.

use super::{List, Value, decimal};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::Player;
use crate::runtime::Result;

/// Integers or players from `first` to `last`. Both ends are kept as written, for `xs[2..-2]`.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub first: i64,
    pub last: i64,
    pub of_players: bool,
}

impl Range {
    pub fn between(first: &Value, last: &Value) -> Result<Self> {
        match (first, last) {
            (&Value::Integer(first), &Value::Integer(last)) => {
                if i128::from(last) - i128::from(first) >= i64::MAX.into() {
                    return Err(Diagnostic::new(
                        Code::Overflow,
                        "the length of this range does not fit in an integer",
                    ));
                }
                Ok(Self { first, last, of_players: false })
            }
            (Value::Player(first), Value::Player(last)) => Ok(Self {
                first: first.number().into(),
                last: last.number().into(),
                of_players: true,
            }),
            _ => {
                let message =
                    format!("a range can't run from {} to {}", first.described(), last.described());
                let help = match (first, last) {
                    (Value::Decimal(_), _) | (_, Value::Decimal(_)) => super::ROUND_IT,
                    _ => "both ends must be integers, or both players",
                };
                Err(Diagnostic::new(Code::WrongKind, message).help(help))
            }
        }
    }

    pub const fn len(self) -> u64 {
        if self.last < self.first { 0 } else { self.last.abs_diff(self.first) + 1 }
    }

    pub(super) fn contains(self, wanted: &Value) -> bool {
        let number = match (wanted, self.of_players) {
            (&Value::Integer(number), false) => Some(number),
            (&Value::Decimal(number), false) => decimal::as_integer(number),
            (Value::Player(player), true) => Some(player.number().into()),
            _ => None,
        };
        number.is_some_and(|number| (self.first..=self.last).contains(&number))
    }

    /// The items from `start` up to `end`, counted from 0.
    pub(super) fn slice(self, start: u64, end: u64) -> Value {
        if start == end {
            return List::default().into();
        }
        Self { first: self.first + start as i64, last: self.first + (end - 1) as i64, ..self }
            .into()
    }

    pub(super) fn item(self, number: i64) -> Value {
        if self.of_players { Player::new(number).into() } else { number.into() }
    }
}

/// A list or a range.
#[derive(Clone, Copy)]
pub enum Sequence<'a> {
    List(&'a [Value]),
    Range(Range),
}

impl Value {
    pub fn sequence(&self) -> Option<Sequence<'_>> {
        match self {
            Self::List(list) => Some(Sequence::List(list)),
            Self::Range(range) => Some(Sequence::Range(**range)),
            _ => None,
        }
    }
}

impl<'a> Sequence<'a> {
    pub const fn len(self) -> u64 {
        match self {
            Self::List(items) => items.len() as u64,
            Self::Range(range) => range.len(),
        }
    }

    /// The item at `index`, which counts from 0 and must be below the length.
    pub fn item(self, index: u64) -> Value {
        match self {
            Self::List(items) => items[index as usize].clone(),
            Self::Range(range) => range.item(range.first + index as i64),
        }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value> + use<'a> {
        (0..self.len()).map(move |index| self.item(index))
    }
}
