//! A game written down: enough to play it again, and its log for when the rules have moved on.

use serde::{Deserialize, Serialize};

use super::{LogEntry, Seat, Setup};
use crate::model::{Game, Result, Text, bail, error, msg};

/// Who makes a seat's decisions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    Person,
    Random,
    Greedy,
    Search,
}

impl Player {
    pub const BOTS: [Self; 3] = [Self::Random, Self::Greedy, Self::Search];
}

impl From<Player> for Text {
    fn from(player: Player) -> Self {
        match player {
            Player::Person => msg!("table.person"),
            Player::Random => msg!("table.random"),
            Player::Greedy => msg!("table.greedy"),
            Player::Search => msg!("table.search"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The version of this file format.
    pub shoebox_replay: u32,
    pub rules_version: u32,
    pub setup: Setup,
    pub players: [Player; 2],
    pub first: Option<Seat>,
    pub seed: u64,
    pub moves: Vec<String>,
    /// Who gave up after the last move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conceded: Option<Seat>,
    pub log: Vec<LogEntry>,
}

impl Replay {
    pub const FORMAT: u32 = 3;

    pub fn read(json: &str) -> Result<Self> {
        let broken =
            |cause: &dyn std::fmt::Display| error!("table.bad-replay", cause = cause.to_string());
        let value: serde_json::Value =
            serde_json::from_str(json).map_err(|cause| broken(&cause))?;
        if value["shoebox_replay"].as_u64().is_some_and(|format| format > Self::FORMAT.into()) {
            bail!("error.newer");
        }
        let mut replay: Self = serde_json::from_value(value).map_err(|cause| broken(&cause))?;
        replay.setup.game = Game::clone(&replay.setup.game).upgraded().into();
        replay.setup.game.validate()?;
        if replay.setup.is_sound() { Ok(replay) } else { Err(broken(&"cards")) }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
