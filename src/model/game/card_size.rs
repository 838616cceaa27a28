//! How large a game's cards are.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::{Error, Result, error, fold};

/// In millimetres, held upright.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CardSize {
    pub width: f32,
    pub height: f32,
}

impl CardSize {
    const SHORTEST: u8 = 25;
    /// One card must fit on a page.
    const LONGEST: u8 = 180;

    /// The height of a card of this shape that is so wide.
    pub fn height_at(self, width: f32) -> f32 {
        width * self.height / self.width
    }
}

impl Default for CardSize {
    fn default() -> Self {
        Self { width: 63.0, height: 88.0 }
    }
}

impl std::str::FromStr for CardSize {
    type Err = Error;

    /// Reads `59x86` or `86 × 59 mm`.
    fn from_str(typed: &str) -> Result<Self> {
        let length = |text: &str| {
            let length: f32 = text.replace("mm", "").replace(',', ".").trim().parse().ok()?;
            (f32::from(Self::SHORTEST)..=f32::from(Self::LONGEST))
                .contains(&length)
                .then_some(length)
        };
        let folded = fold(typed);
        let sides = folded
            .split_once(['x', '×', '*'])
            .and_then(|(one, other)| length(one).zip(length(other)));
        let (one, other) = sides.ok_or_else(|| {
            error!(
                "game.bad-card-size",
                value = typed,
                least = Self::SHORTEST,
                most = Self::LONGEST
            )
        })?;
        Ok(Self { width: one.min(other), height: one.max(other) })
    }
}

impl fmt::Display for CardSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} × {} mm", self.width, self.height)
    }
}

impl TryFrom<String> for CardSize {
    type Error = Error;

    fn try_from(stored: String) -> Result<Self> {
        stored.parse()
    }
}

impl From<CardSize> for String {
    fn from(size: CardSize) -> Self {
        format!("{}x{}", size.width, size.height)
    }
}
