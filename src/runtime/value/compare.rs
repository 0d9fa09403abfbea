//! The comparisons. Values share their parts, so one can take far longer than building them did:
//! each charges a meter as it goes.

use std::cmp::Ordering;

use super::equality::{EqualityCheck, items_that_decide};
use super::{Sequence, Value, decimal};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Meter;
use crate::meter::memory::BYTES_A_STEP;
use crate::runtime::Result;
use crate::syntax::tree::Comparison;

impl Value {
    /// Works out `self COMPARISON other`.
    #[inline]
    pub fn compare(
        &self,
        comparison: Comparison,
        other: &Self,
        meter: &mut Meter<'_>,
    ) -> Result<bool> {
        Ok(match comparison {
            Comparison::Equal => self.equals_same_kind(other, meter)?,
            Comparison::Unequal => !self.equals_same_kind(other, meter)?,
            Comparison::Less => self.order(other, meter)?.is_lt(),
            Comparison::AtMost => self.order(other, meter)?.is_le(),
            Comparison::Greater => self.order(other, meter)?.is_gt(),
            Comparison::AtLeast => self.order(other, meter)?.is_ge(),
            Comparison::In => other.contains(self, meter)?,
            Comparison::NotIn => !other.contains(self, meter)?,
        })
    }

    fn equals_same_kind(&self, other: &Self, meter: &mut Meter<'_>) -> Result<bool> {
        let is_same_kind = std::mem::discriminant(self) == std::mem::discriminant(other)
            || self.number().is_some() && other.number().is_some()
            || self.kind() == other.kind();
        match (self, other) {
            _ if is_same_kind || self.is_none() || other.is_none() => self.equals(other, meter),
            // `piece(c)` gives a player or a name. No name spells a player, so `"p1"` is a mistake.
            (Self::Player(_), Self::Text(name)) | (Self::Text(name), Self::Player(_))
                if name.trim_start_matches(['p', 'P']).parse::<u8>().is_err() =>
            {
                Ok(false)
            }
            _ => Err(self.incomparable(other)),
        }
    }

    #[inline]
    fn contains(&self, wanted: &Self, meter: &mut Meter<'_>) -> Result<bool> {
        match (self, wanted) {
            (Self::Map(map), _) => map.contains(wanted, meter),
            (_, Self::Function(function)) => Err(function.cannot("be compared")),
            (Self::List(list), _) => EqualityCheck::new(meter).is_among(wanted, list),
            (Self::Range(range), _) => Ok(range.contains(wanted)),
            (Self::Text(text), Self::Text(part)) => {
                let found = text.find(&***part);
                meter.charge(found.unwrap_or(text.len()) / BYTES_A_STEP).map(|()| found.is_some())
            }
            (Self::Text(_), _) => Ok(false),
            _ => {
                let message = format!(
                    "`in` looks in a list, a map or a string, but this is {}",
                    self.described()
                );
                Err(Diagnostic::new(Code::WrongKind, message))
            }
        }
    }

    pub fn order(&self, other: &Self, meter: &mut Meter<'_>) -> Result<Ordering> {
        Ok(match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(b),
            (Self::Decimal(a), Self::Decimal(b)) => a.partial_cmp(b).unwrap_or(Ordering::Equal),
            (&Self::Integer(a), &Self::Decimal(b)) => decimal::order(a, b),
            (&Self::Decimal(a), &Self::Integer(b)) => decimal::order(b, a).reverse(),
            (Self::Player(a), Self::Player(b)) => a.cmp(b),
            (Self::Direction(a), Self::Direction(b)) => a.cmp(b),
            (Self::Cell(a), Self::Cell(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => {
                meter.charge(a.len().min(b.len()) / BYTES_A_STEP)?;
                str::cmp(a, b)
            }
            _ => {
                let both = self.sequence().zip(other.sequence());
                let (a, b) = both.ok_or_else(|| self.incomparable(other))?;
                order_items(a, b, meter)?
            }
        })
    }

    #[cold]
    fn incomparable(&self, other: &Self) -> Diagnostic {
        if let (Self::Function(function), _) | (_, Self::Function(function)) = (self, other) {
            return function.cannot("be compared");
        }
        if self.kind() == other.kind() {
            return Diagnostic::new(
                Code::WrongKind,
                format!("{} is neither less nor greater than another", self.kind()),
            )
            .help("numbers, strings, players, directions, cells and lists of them have an order");
        }
        let error = Diagnostic::new(
            Code::WrongKind,
            format!("can't compare {} with {}", self.described(), other.described()),
        );
        match (self, other) {
            (Self::Player(_), Self::Integer(n)) | (Self::Integer(n), Self::Player(_))
                if (1..=9).contains(n) =>
            {
                error.help(format!("player {n} is written `p{n}`"))
            }
            (Self::Text(_), Self::Integer(_)) | (Self::Integer(_), Self::Text(_)) => {
                error.help("`int(text)` and `str(number)` turn one into the other")
            }
            (Self::Board(_), Self::Text(_)) | (Self::Text(_), Self::Board(_)) => {
                error.help("make a board of the text with `maze(…)` or `sudoku(…)`")
            }
            _ => error,
        }
    }
}

fn order_items(a: Sequence<'_>, b: Sequence<'_>, meter: &mut Meter<'_>) -> Result<Ordering> {
    let mut equality = EqualityCheck::new(meter);
    for (a, b) in a.iter().zip(b.iter()).take(items_that_decide(a, b)) {
        if !equality.of_item(&a, &b)? {
            return a.order(&b, meter);
        }
    }
    Ok(a.len().cmp(&b.len()))
}
