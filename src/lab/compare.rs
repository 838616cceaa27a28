//! Whether one deck really does better than another.
//!
//! Both play the same games, so luck cancels. The result is looked at after an eighth, a quarter and
//! half of them, and stands there if it is very clear. The four looks share one 5% chance of error,
//! so an interval holds at whichever look the comparison stopped.

use std::ops::Range;

use super::Estimate;
use super::statistics::Z;
use crate::games;
use crate::host::GameRecord;
use crate::model::{Result, Text, msg};
use crate::referee::{GoldfishAim, Id, Seat, Setup};

/// Three early looks at 0.1% each leave 4.7% for the last.
const EARLY_Z: f64 = 3.290_527;
const LAST_Z: f64 = 1.986_300;
/// With fewer games, a mean is too far from normal for so wide an interval to be trusted.
const FEWEST_FOR_A_LOOK: u64 = 100;

/// Two decks that played the same opponent on the same seeds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Comparison {
    pub merit: [Estimate; 2],
    /// The second less the first, game by game.
    pub difference: Estimate,
    pub measure: Measure,
    /// Each deck's share of the points, beside a measure that is not that.
    pub scores: Option<[Estimate; 2]>,
    /// Those that each deck played, and those that it would have without stopping early.
    pub games: u64,
    pub planned: u64,
}

/// What a deck's merit is measured in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    WinRate,
    /// The turn on which the goldfish is beaten, which this figure tells. A game that is lost has none.
    Turns(Id),
    /// Wins in a hundred turns against the goldfish, in which a lost game counts as nothing.
    Pace(Id),
    /// Goals or points against the goldfish.
    Score,
}

/// What a comparison keeps of one game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Played {
    pub merit: Option<f64>,
    pub score: f64,
}

/// When a comparison may stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    WhenClear,
    AtTheEnd,
}

impl Measure {
    pub fn of(setup: &Setup) -> Self {
        let aim = games::ruleset(&setup.game).map(|ruleset| ruleset.description().aim);
        match aim {
            _ if !setup.goldfish => Self::WinRate,
            Some(GoldfishAim::QuickWin(figure)) => Self::Turns(figure),
            Some(GoldfishAim::HighScore) | None => Self::Score,
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::WinRate => "win-rate",
            Self::Turns(_) => "turns",
            Self::Pace(_) => "pace",
            Self::Score => "score",
        }
    }

    /// One that every game has, and of which more is better.
    pub fn for_choosing(self) -> Self {
        if let Self::Turns(figure) = self { Self::Pace(figure) } else { self }
    }

    pub(super) fn read(self, record: &GameRecord) -> Played {
        let own = &record.sides[Seat::A];
        let score = record.outcome.score(Seat::A);
        let turn = |id| {
            own.figures.iter().find(|figure| figure.id == id).map(|figure| f64::from(figure.value))
        };
        let merit = match self {
            Self::WinRate => Some(score),
            Self::Turns(figure) => turn(figure),
            Self::Pace(figure) => Some(turn(figure).map_or(0.0, |turn| 100.0 / turn.max(1.0))),
            Self::Score => Some(own.score.into()),
        };
        Played { merit, score }
    }

    pub fn show(self, estimate: Estimate) -> Text {
        match self {
            Self::WinRate => estimate.as_percent(),
            Self::Turns(_) => msg!("lab.turns", value = estimate.as_number()),
            Self::Pace(_) => msg!("lab.pace", value = estimate.as_number()),
            Self::Score => msg!("lab.scored", value = estimate.as_number()),
        }
    }
}

impl Comparison {
    /// `play` gives both decks' results in some of the games.
    pub(super) fn run(
        measure: Measure,
        planned: u64,
        stop: Stop,
        mut play: impl FnMut(Range<u64>) -> Result<[Vec<Played>; 2]>,
    ) -> Result<Self> {
        let mut looks = [8, 4, 2].map(|share| planned / share).to_vec();
        looks.retain(|&games| stop == Stop::WhenClear && games >= FEWEST_FOR_A_LOOK);
        let mut first = Vec::new();
        let mut second = Vec::new();
        let mut look = |games: u64, z: f64| {
            let [one, other] = play(first.len() as u64..games)?;
            first.extend(one);
            second.extend(other);
            Ok(Self { planned, ..Self::of(measure, &first, &second, z) })
        };
        for &games in &looks {
            let early: Self = look(games, EARLY_Z)?;
            if early.is_real() {
                return Ok(early);
            }
        }
        look(planned, if looks.is_empty() { Z } else { LAST_Z })
    }

    fn of(measure: Measure, first: &[Played], second: &[Played], z: f64) -> Self {
        let score = |games: &[Played]| {
            Estimate::share_within(games.iter().map(|game| game.score).sum(), games.len() as u64, z)
        };
        let merit = |games: &[Played]| match measure {
            Measure::WinRate => score(games),
            _ => Estimate::mean(games.iter().filter_map(|game| Some((game.merit?, 1)))).widened(z),
        };
        let paired = first
            .iter()
            .zip(second)
            .filter_map(|(one, other)| Some((other.merit? - one.merit?, 1)));
        // One pair alone has no spread to go by.
        let is_enough = paired.clone().nth(1).is_some();
        Self {
            merit: [merit(first), merit(second)],
            difference: if is_enough {
                Estimate::mean(paired).widened(z)
            } else {
                Estimate::default()
            },
            measure,
            scores: matches!(measure, Measure::Turns(_)).then(|| [score(first), score(second)]),
            games: first.len() as u64,
            planned: first.len() as u64,
        }
    }

    /// Whether the 95% interval of the difference leaves out zero.
    pub fn is_real(&self) -> bool {
        self.difference.low > 0.0 || self.difference.high < 0.0
    }

    /// Which deck is better, and then what else bears on that.
    pub fn verdict(&self, names: &[String; 2]) -> Vec<Text> {
        let is_turns = matches!(self.measure, Measure::Turns(_));
        let better = &names[usize::from((self.difference.value > 0.0) != is_turns)];
        let by = self.measure.show(self.difference.times(self.difference.value.signum()));
        let verdict = match self.measure {
            _ if self.games < 2 => msg!("lab.too-few-games"),
            _ if !self.is_real() => {
                msg!("lab.no-difference", difference = self.measure.show(self.difference))
            }
            Measure::Turns(_) => msg!("lab.faster", deck = better, by = by),
            _ => msg!("lab.better", deck = better, by = by),
        };
        let scores = self.scores.map(|[one, other]| {
            msg!(
                "lab.only-wins",
                first = &names[0],
                one = one.as_percent(),
                second = &names[1],
                other = other.as_percent()
            )
        });
        let saved = (self.games < self.planned)
            .then(|| msg!("lab.stopped-early", games = self.games, planned = self.planned));
        [verdict].into_iter().chain(scores).chain(saved).collect()
    }
}
