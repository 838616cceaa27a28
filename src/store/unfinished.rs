//! Games that were left before their end. They are outside the undo journal.

use jiff::Timestamp;

use super::{Store, Transaction, damaged};
use crate::model::{GameId, Result};
use crate::referee::Replay;

/// Tells a game from all others from its start, before it has been stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct MatchId(pub(super) i64);

impl MatchId {
    pub fn fresh() -> Self {
        Self(rand::random())
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct UnfinishedGame {
    /// What people call it by.
    pub number: i64,
    pub token: MatchId,
    pub game: GameId,
    pub deck: String,
    /// The goldfish, if not given.
    pub against: Option<String>,
    pub moves: u32,
    pub saved_at: Timestamp,
}

impl Store {
    /// The one played last comes first.
    pub fn unfinished_games(&self, game: Option<&GameId>) -> Result<Vec<UnfinishedGame>> {
        let sql = "SELECT id, token, game, deck, against, moves, saved_at FROM unfinished_game WHERE ?1 IS NULL OR game = ?1";
        let mut games = self.list(sql, [game], |row| {
            Ok(UnfinishedGame {
                number: row.get(0)?,
                token: MatchId(row.get(1)?),
                game: row.get(2)?,
                deck: row.get(3)?,
                against: row.get(4)?,
                moves: row.get(5)?,
                saved_at: row.get::<_, String>(6)?.parse().map_err(|cause| damaged(&cause))?,
            })
        })?;
        games.sort_by_key(|game| std::cmp::Reverse(game.saved_at));
        Ok(games)
    }

    pub fn unfinished_replay(&self, token: MatchId) -> Result<Option<Replay>> {
        let json: Option<String> =
            self.value("SELECT replay FROM unfinished_game WHERE token = ?1", [token.0])?;
        json.as_deref().map(Replay::read).transpose()
    }
}

impl Transaction<'_> {
    pub fn keep_unfinished(&self, token: MatchId, replay: &Replay) -> Result<()> {
        let [own, other] = &replay.setup.decks;
        let game = &replay.setup.game.id;
        let against = (!replay.setup.goldfish).then_some(&other.name);
        let sql = "INSERT OR REPLACE INTO unfinished_game VALUES ((SELECT id FROM unfinished_game WHERE token = ?1), ?1, ?2, ?3, ?4, ?5, ?6, ?7)";
        self.run(
            sql,
            (
                token.0,
                game,
                &own.name,
                against,
                replay.moves.len() as i64,
                Timestamp::now().to_string(),
                replay.to_json(),
            ),
        )
        .map(drop)
    }

    pub fn drop_unfinished(&self, token: MatchId) -> Result<()> {
        self.run("DELETE FROM unfinished_game WHERE token = ?1", [token.0]).map(drop)
    }
}
