//! Whether one deck really does better than another.

use super::Estimate;
use crate::games;
use crate::host::Record;
use crate::model::{Text, msg};
use crate::referee::{Aim, Id, Seat, Setup};

/// Two decks that played the same opponent on the same seeds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Comparison {
    pub merit: [Estimate; 2],
    /// The second less the first, game by game.
    pub difference: Estimate,
    pub measure: Measure,
}

/// What a deck's merit is measured in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    WinRate,
    /// Turns to beat the goldfish, which this figure tells; fewer is better.
    Turns(Id),
    /// Goals or points against the goldfish.
    Score,
}

/// A goldfish game that is lost counts as won on this turn.
const NEVER: u32 = 25;

impl Measure {
    pub fn of(setup: &Setup) -> Self {
        let aim = games::ruleset(&setup.game).map(|ruleset| ruleset.description().aim);
        match aim {
            _ if !setup.goldfish => Self::WinRate,
            Some(Aim::QuickWin(figure)) => Self::Turns(figure),
            Some(Aim::HighScore) | None => Self::Score,
        }
    }

    /// Turns a value into one of which more is better.
    pub fn sign(self) -> f64 {
        if matches!(self, Self::Turns(_)) { -1.0 } else { 1.0 }
    }

    pub(super) fn read(self, record: &Record) -> f64 {
        let own = &record.sides[Seat::A];
        match self {
            Self::WinRate => record.outcome.score(Seat::A),
            Self::Turns(win_turn) => own
                .figures
                .iter()
                .find(|figure| figure.id == win_turn)
                .map_or(NEVER, |figure| figure.value)
                .into(),
            Self::Score => own.score.into(),
        }
    }

    pub fn show(self, estimate: Estimate) -> Text {
        match self {
            Self::WinRate => estimate.as_percent(),
            Self::Turns(_) => msg!("lab.turns", value = estimate.as_number()),
            Self::Score => msg!("lab.scored", value = estimate.as_number()),
        }
    }
}

impl Comparison {
    pub(super) fn of(measure: Measure, first: &[f64], second: &[f64]) -> Self {
        let mean = |values: &[f64]| Estimate::mean(values.iter().map(|&value| (value, 1)));
        Self {
            merit: [mean(first), mean(second)],
            difference: Estimate::mean(first.iter().zip(second).map(|(a, b)| (b - a, 1))),
            measure,
        }
    }

    /// Whether the 95% interval of the difference leaves out zero.
    pub fn is_real(&self) -> bool {
        self.difference.low > 0.0 || self.difference.high < 0.0
    }

    pub fn verdict(&self, [first, second]: &[String; 2]) -> Text {
        let Estimate { value, low, high } = self.difference;
        if !self.is_real() {
            return msg!("lab.no-difference", difference = self.measure.show(self.difference));
        }
        let better = if value * self.measure.sign() > 0.0 { second } else { first };
        let size = if value < 0.0 {
            Estimate { value: -value, low: -high, high: -low }
        } else {
            self.difference
        };
        let by = self.measure.show(size);
        match self.measure {
            Measure::Turns(_) => msg!("lab.faster", deck = better, by = by),
            Measure::WinRate | Measure::Score => msg!("lab.better", deck = better, by = by),
        }
    }
}
