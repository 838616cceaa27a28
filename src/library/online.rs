//! Storing games with people at other computers.

use super::subjects::Play;
use crate::model::{Result, error};
use crate::referee::{Outcome, Replay, Seat};
use crate::store::{MatchId, OnlineGame, OnlineHeader};

/// What has changed of a game since it was last stored.
#[derive(Default)]
pub struct OnlineChanges<'a> {
    pub header: Option<OnlineHeader>,
    /// How many of the stored steps still stand, and those that follow them.
    pub steps: Option<(usize, &'a [String])>,
    /// A game that has ended, and the user's seat in it.
    pub result: Option<(MatchId, &'a Replay, Outcome, Seat)>,
}

impl Play<'_> {
    /// The one played last comes first.
    pub fn online_games(&self) -> Result<Vec<OnlineGame>> {
        self.library.store.online_games()
    }

    /// Its record as JSON, and its steps.
    pub fn online_game(&self, token: MatchId) -> Result<(String, Vec<String>)> {
        let store = &self.library.store;
        store.snapshot(|| {
            Ok((
                store.online_record(token)?.ok_or_else(|| error!("table.nothing-saved"))?,
                store.online_steps(token)?,
            ))
        })
    }

    pub fn save_online_game(&self, token: MatchId, changes: &OnlineChanges) -> Result<()> {
        self.library.store.write_without_undo(|tx| {
            if let Some(header) = &changes.header {
                tx.keep_online_header(token, header)?;
            }
            if let Some((kept, new)) = changes.steps {
                tx.keep_online_steps(token, kept, new)?;
            }
            if let Some((id, replay, outcome, seat)) = changes.result {
                tx.drop_finished(id)?;
                tx.keep_finished(id, replay, outcome, seat)?;
            }
            Ok(())
        })
    }
}
