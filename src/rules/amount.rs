//! Exact arithmetic on numbers that may be only partly known.

use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, ToPrimitive};

use crate::model::{Text, msg};
use crate::query::Truth;

pub type Fraction = num_rational::Ratio<i128>;

/// Results stay below this, so that comparing and rounding them cannot overflow.
const LARGEST: i128 = 1 << 60;

/// Reads `3`, `-1` or `0.5`.
pub fn fraction(text: &str) -> Option<Fraction> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let digits: i64 = format!("{whole}{decimals}").parse().ok()?;
    Some(Fraction::new(digits.into(), 10_i64.checked_pow(decimals.len().try_into().ok()?)?.into()))
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Amount {
    /// From the least to the most that it could be; the two are equal when it is known.
    Between(Fraction, Fraction),
    Unknown,
    /// The minimum or maximum of no cards, or a limit of "any". It satisfies every comparison.
    Nothing,
}

impl Amount {
    pub fn exactly(value: Fraction) -> Self {
        Self::Between(value, value)
    }

    pub fn counted(sure: usize, unsure: usize) -> Self {
        Self::Between((sure as i128).into(), ((sure + unsure) as i128).into())
    }

    pub fn map(self, round: fn(&Fraction) -> Fraction) -> Self {
        match self {
            Self::Between(low, high) => Self::Between(round(&low), round(&high)),
            other => other,
        }
    }

    pub fn combine(self, operation: Operation, other: Self) -> Self {
        let apply = |a: Fraction, b: Fraction| {
            let result = match operation {
                Operation::Add => a.checked_add(&b),
                Operation::Subtract => a.checked_sub(&b),
                Operation::Multiply => a.checked_mul(&b),
                Operation::Divide => a.checked_div(&b),
            };
            result.filter(|result| result.numer().abs() < LARGEST && *result.denom() < LARGEST)
        };
        match (self, other) {
            (Self::Nothing, _) | (_, Self::Nothing) => Self::Nothing,
            (Self::Between(a, b), Self::Between(c, d)) if a == b && c == d => {
                apply(a, c).map_or(Self::Unknown, Self::exactly)
            }
            (_, Self::Between(c, d)) if matches!(operation, Operation::Divide) && c != d => {
                Self::Unknown
            }
            (Self::Between(a, b), Self::Between(c, d)) => {
                match [apply(a, c), apply(a, d), apply(b, c), apply(b, d)] {
                    [Some(a), Some(b), Some(c), Some(d)] => {
                        Self::Between(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
                    }
                    _ => Self::Unknown,
                }
            }
            _ => Self::Unknown,
        }
    }

    pub fn is(self, relation: Relation, other: Self) -> Truth {
        let (low, high, other_low, other_high) = match (self, other) {
            (Self::Nothing, _) | (_, Self::Nothing) => return Truth::Yes,
            (Self::Between(a, b), Self::Between(c, d)) => (a, b, c, d),
            _ => return Truth::Unknown,
        };
        let at_least = |surely: bool, possibly: bool| {
            if surely == possibly { surely.into() } else { Truth::Unknown }
        };
        let up = at_least(low >= other_high, high >= other_low);
        let down = at_least(high <= other_low, low <= other_high);
        match relation {
            Relation::AtLeast => up,
            Relation::AtMost => down,
            Relation::Exactly => up.min(down),
            Relation::Above => !down,
            Relation::Below => !up,
            Relation::Not => !up.min(down),
        }
    }

    /// The least that it could be, roughly.
    pub fn least(self) -> f64 {
        match self {
            Self::Between(low, _) => low.to_f64().unwrap_or_default(),
            Self::Unknown | Self::Nothing => 0.0,
        }
    }
}

impl From<Amount> for Text {
    fn from(amount: Amount) -> Self {
        let show = |value: Fraction| {
            ((value.to_f64().unwrap_or_default() * 100.0).round() / 100.0).to_string()
        };
        match amount {
            Amount::Between(low, high) if low == high => show(low).into(),
            Amount::Between(low, high) => msg!("rules.between", low = show(low), high = show(high)),
            Amount::Unknown | Amount::Nothing => "?".into(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    AtLeast,
    AtMost,
    Exactly,
    Above,
    Below,
    Not,
}

#[derive(Debug, Clone, Copy)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
}
