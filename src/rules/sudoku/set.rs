//! A bit set of small numbers.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// Numbers below 32: the values that a cell may take, or positions along a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(u32::MAX);

    pub const fn of(member: u8) -> Self {
        Self(1 << member)
    }

    pub const fn up_to(last: u8) -> Self {
        Self(u32::MAX >> (31 - last))
    }

    pub const fn starting_at(first: u8) -> Self {
        Self(u32::MAX << first)
    }

    /// Every value of a grid of this size.
    pub fn values(size: usize) -> Self {
        Self::up_to(size as u8) - Self::of(0)
    }

    /// The members as a mask, with 0 as the lowest bit.
    pub const fn bits(self) -> u32 {
        self.0
    }

    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has two members or more, which is cheaper to tell than their number.
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn contains(self, member: u8) -> bool {
        self.0 >> member & 1 == 1
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn lowest(self) -> Option<u8> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as u8)
    }

    pub fn highest(self) -> Option<u8> {
        self.0.checked_ilog2().map(|member| member as u8)
    }

    /// The member, if there is exactly one.
    pub fn only(self) -> Option<u8> {
        self.lowest().filter(|_| !self.has_several())
    }

    /// The members in rising order.
    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let lowest = self.lowest()?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<u8> for Set {
    fn from_iter<I: IntoIterator<Item = u8>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
    }
}

impl BitOr for Set {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Set {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for Set {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Set {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
