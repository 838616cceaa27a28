//! Games with people at other computers. They are outside the undo journal.

use jiff::Timestamp;

use super::{MatchId, Store, Transaction, damaged, to_json};
use crate::model::{Result, Text};

#[derive(Debug, Clone, PartialEq)]
pub struct OnlineGame {
    /// What people call it by.
    pub number: i64,
    pub token: MatchId,
    /// A digest of the one that was accepted. The host has none.
    pub invitation: Option<String>,
    pub title: Text,
    pub is_over: bool,
    pub saved_at: Timestamp,
}

/// All of a game that seldom changes.
pub struct OnlineHeader {
    pub invitation: Option<String>,
    pub title: Text,
    pub is_over: bool,
    /// JSON.
    pub record: String,
}

impl Store {
    /// The one played last comes first.
    pub fn online_games(&self) -> Result<Vec<OnlineGame>> {
        let sql = "SELECT id, token, invitation, title, is_over, saved_at FROM online_game";
        let mut games = self.list(sql, [], |row| {
            Ok(OnlineGame {
                number: row.get(0)?,
                token: MatchId(row.get(1)?),
                invitation: row.get(2)?,
                title: serde_json::from_str(&row.get::<_, String>(3)?)
                    .map_err(|cause| damaged(&cause))?,
                is_over: row.get(4)?,
                saved_at: row.get::<_, String>(5)?.parse().map_err(|cause| damaged(&cause))?,
            })
        })?;
        games.sort_by_key(|game| std::cmp::Reverse(game.saved_at));
        Ok(games)
    }

    pub fn online_record(&self, token: MatchId) -> Result<Option<String>> {
        self.value("SELECT record FROM online_game WHERE token = ?1", [token.0])
    }

    pub fn online_steps(&self, token: MatchId) -> Result<Vec<String>> {
        self.list(
            "SELECT step FROM online_step WHERE token = ?1 ORDER BY number",
            [token.0],
            |row| Ok(row.get(0)?),
        )
    }
}

impl Transaction<'_> {
    pub fn keep_online_header(&self, token: MatchId, header: &OnlineHeader) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO online_game VALUES ((SELECT id FROM online_game WHERE token = ?1), ?1, ?2, ?3, ?4, ?5, ?6)";
        let OnlineHeader { invitation, title, is_over, record } = header;
        self.run(
            sql,
            (token.0, invitation, to_json(title), is_over, Timestamp::now().to_string(), record),
        )
        .map(drop)
    }

    /// Keeps the first `kept` steps, and adds these.
    pub fn keep_online_steps(&self, token: MatchId, kept: usize, new: &[String]) -> Result<()> {
        self.run(
            "DELETE FROM online_step WHERE token = ?1 AND number >= ?2",
            (token.0, kept as i64),
        )?;
        for (step, number) in new.iter().zip(kept as i64..) {
            self.run("INSERT INTO online_step VALUES (?1, ?2, ?3)", (token.0, number, step))?;
        }
        Ok(())
    }

    pub fn drop_online(&self, token: MatchId) -> Result<()> {
        self.keep_online_steps(token, 0, &[])?;
        self.run("DELETE FROM online_game WHERE token = ?1", [token.0]).map(drop)
    }
}
