//! Sets of one side's footballers, as bits: moves are listed millions of times a second.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Men(u128);

impl Men {
    /// How many footballers a team can have.
    pub const CAPACITY: usize = u128::BITS as usize;

    pub fn only(who: u8) -> Self {
        Self(1 << who)
    }

    /// From whether each footballer is one of them, in the order of their numbers.
    #[inline]
    pub fn of_flags(flags: impl DoubleEndedIterator<Item = bool>) -> Self {
        Self(flags.rfold(0, |bits, flag| bits << 1 | u128::from(flag)))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// In the order of their numbers.
    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| self.0.trailing_zeros() as u8)?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl FromIterator<u8> for Men {
    fn from_iter<I: IntoIterator<Item = u8>>(men: I) -> Self {
        men.into_iter().map(Self::only).fold(Self::default(), Self::bitor)
    }
}

impl BitAnd for Men {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Men {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Men {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
