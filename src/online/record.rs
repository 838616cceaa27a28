//! What is stored of a game, so that either side can carry on after any stop.

use serde::{Deserialize, Serialize};

use super::guest::GuestRecord;
use super::hosting::HostRecord;
use crate::library::{Library, MatchId, OnlineChanges, OnlineHeader};
use crate::model::{Result, error};
use crate::net::Relay;
use crate::referee::{Outcome, Replay, Seat};

/// How the user likes to play with others.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OnlineSettings {
    pub name: String,
    /// Empty for the public ones.
    pub relay: String,
}

impl OnlineSettings {
    const KEY: &str = "online";

    pub fn load(library: &Library) -> Result<Self> {
        library.settings().get(Self::KEY)
    }

    pub fn save(&self, library: &Library) -> Result<()> {
        library.settings().set(Self::KEY, self)
    }

    pub fn relay(&self) -> Result<Relay> {
        if self.relay.trim().is_empty() { Ok(Relay::Public) } else { self.relay.parse() }
    }
}

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time, while it is read or stored")]
pub enum OnlineRecord {
    Host(HostRecord),
    Guest(GuestRecord),
}

impl OnlineRecord {
    pub fn load(library: &Library, id: MatchId) -> Result<(Self, Vec<String>)> {
        let (record, steps) = library.play().online_game(id)?;
        Ok((from_json(&record)?, steps))
    }
}

pub fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|cause| error!("table.bad-replay", cause = cause.to_string()))
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Writes only what has changed.
pub struct RecordWriter {
    id: MatchId,
    steps: Vec<String>,
}

impl RecordWriter {
    /// `steps` are those that are stored already.
    pub fn new(id: MatchId, steps: Vec<String>) -> Self {
        Self { id, steps }
    }

    pub fn write(
        &mut self,
        library: &Library,
        header: Option<OnlineHeader>,
        steps: &[String],
        result: Option<(MatchId, &Replay, Outcome, Seat)>,
    ) -> Result<()> {
        let kept = self.steps.iter().zip(steps).take_while(|(old, new)| old == new).count();
        let changed = (kept < self.steps.len().max(steps.len())).then(|| (kept, &steps[kept..]));
        if header.is_some() || changed.is_some() || result.is_some() {
            library
                .play()
                .save_online_game(self.id, &OnlineChanges { header, steps: changed, result })?;
        }
        self.steps.truncate(kept);
        self.steps.extend_from_slice(&steps[kept..]);
        Ok(())
    }
}
