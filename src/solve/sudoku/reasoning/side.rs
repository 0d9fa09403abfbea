//! The low and the high end of the values, so that each argument about signs is written once.

use super::Set;

/// An end of the range of values. Every argument about signs holds at both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Low,
    High,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Low, Self::High];

    pub(crate) const fn opposite(self) -> Self {
        match self {
            Self::Low => Self::High,
            Self::High => Self::Low,
        }
    }

    /// The value nearest to this end.
    pub(crate) fn extreme(self, values: Set) -> Option<u8> {
        match self {
            Self::Low => values.lowest(),
            Self::High => values.highest(),
        }
    }

    /// Everything from this end to `value`, and that too.
    pub(crate) const fn through(self, value: u8) -> Set {
        match self {
            Self::Low => Set::up_to(value),
            Self::High => Set::starting_at(value),
        }
    }

    /// Everything nearer to this end than `value`.
    pub(crate) fn beyond(self, value: u8) -> Set {
        self.through(value) - Set::of(value)
    }

    /// The limit of each other cell of a chain that runs this way, if that of its last is `start`.
    pub(crate) fn along<T: Copy>(self, chain: &[T], start: u8) -> impl Iterator<Item = (T, u8)> {
        chain.iter().rev().skip(1).scan(start, move |limit, &cell| {
            *limit = self.inward(*limit);
            Some((cell, *limit))
        })
    }

    /// The next value away from this end.
    pub(crate) const fn inward(self, value: u8) -> u8 {
        match self {
            Self::Low => value + 1,
            Self::High => value - 1,
        }
    }
}
