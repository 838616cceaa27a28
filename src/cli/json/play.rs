//! Hands, tables and games.

use serde::Serialize;

use crate::host::RefereedGame;
use crate::lab::HandScore;
use crate::referee::{Id, Seat, Status};

/// Beside `hands`, which is printed as it is dealt.
#[derive(Serialize)]
pub struct HandsJson {
    pub seed: u64,
    #[serde(flatten)]
    pub good: Option<GoodChanceJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<HandScore>,
}

#[derive(Serialize)]
pub struct GoodChanceJson {
    pub good_chance: f64,
    pub good_chance_with_mulligans: Vec<f64>,
}

#[derive(Serialize)]
pub struct HandJson {
    pub cards: Vec<String>,
    pub starting: Vec<String>,
    pub may_mulligan: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub good: Option<bool>,
}

#[derive(Serialize)]
pub struct SoloJson {
    pub seed: u64,
    pub log: Vec<String>,
}

#[derive(Serialize)]
pub struct OutcomeJson {
    pub seed: u64,
    pub moves: usize,
    pub over: bool,
    pub winner: Option<Seat>,
    pub rule: Option<Id>,
}

impl OutcomeJson {
    pub fn of(game: &RefereedGame) -> Self {
        let outcome = if let Status::Over(outcome) = game.status() { Some(outcome) } else { None };
        Self {
            seed: game.replay().seed,
            moves: game.moves_made(),
            over: outcome.is_some(),
            winner: outcome.and_then(|outcome| outcome.winner),
            rule: outcome.map(|outcome| outcome.rule),
        }
    }
}

#[derive(Serialize)]
pub struct ReplayJson {
    #[serde(flatten)]
    pub outcome: Option<OutcomeJson>,
    pub verified: bool,
    pub log: Vec<String>,
}

#[derive(Serialize)]
pub struct UnfinishedJson<'a> {
    pub number: i64,
    pub game: &'a str,
    pub deck: &'a str,
    pub against: Option<&'a str>,
    pub moves: u32,
    pub saved_at: String,
}

#[derive(Serialize)]
pub struct FinishedJson<'a> {
    pub number: i64,
    pub deck: &'a str,
    pub against: Option<&'a str>,
    pub result: &'static str,
    pub saved_at: String,
}

#[derive(Serialize)]
pub struct ReviewJson {
    pub mistakes: Vec<MistakeJson>,
}

#[derive(Serialize)]
pub struct MistakeJson {
    #[serde(rename = "move")]
    pub number: usize,
    pub seat: crate::referee::Seat,
    pub played: String,
    pub better: String,
    pub loss: f64,
}

#[derive(Serialize)]
pub struct OnlineOutcomeJson {
    pub over: bool,
    pub winner: Option<Seat>,
    pub moves: Option<usize>,
    /// Only a guest who played checks it.
    pub shuffle_verified: Option<bool>,
}

#[derive(Serialize)]
pub struct OnlineGameJson {
    pub number: i64,
    pub title: String,
    pub hosted: bool,
    pub over: bool,
    pub saved_at: String,
}
