//! Games that were played to their end. They are outside the undo journal.

use jiff::Timestamp;

use super::{MatchId, MatchResult, Store, Transaction, damaged};
use crate::model::{GameId, Result};
use crate::referee::{Outcome, Replay, Seat};

#[derive(Debug, Clone, PartialEq)]
pub struct FinishedGame {
    /// What people call it by.
    pub number: i64,
    pub token: MatchId,
    /// That of the first person at the table, by today's name if it still exists.
    pub deck: String,
    /// The goldfish, if not given.
    pub against: Option<String>,
    pub result: MatchResult,
    pub saved_at: Timestamp,
}

impl Store {
    /// The latest comes first.
    pub fn finished_games(&self, game: Option<&GameId>) -> Result<Vec<FinishedGame>> {
        let sql =
            "SELECT played.id, token, coalesce(deck.name, played.deck), against, result, saved_at
                   FROM finished_game AS played LEFT JOIN deck ON deck.id = deck_id
                   WHERE ?1 IS NULL OR game = ?1 ORDER BY played.id DESC";
        self.list(sql, [game], |row| {
            let result: String = row.get(4)?;
            Ok(FinishedGame {
                number: row.get(0)?,
                token: MatchId(row.get(1)?),
                deck: row.get(2)?,
                against: row.get(3)?,
                result: MatchResult::ALL
                    .into_iter()
                    .find(|known| known.id() == result)
                    .ok_or_else(|| damaged(&result))?,
                saved_at: row.get::<_, String>(5)?.parse().map_err(|cause| damaged(&cause))?,
            })
        })
    }

    pub fn finished_replay(&self, token: MatchId) -> Result<Option<Replay>> {
        let json: Option<String> =
            self.value("SELECT replay FROM finished_game WHERE token = ?1", [token.0])?;
        json.as_deref().map(Replay::read).transpose()
    }
}

impl Transaction<'_> {
    /// `seat` is the user's.
    pub fn keep_finished(
        &self,
        token: MatchId,
        replay: &Replay,
        outcome: Outcome,
        seat: Seat,
    ) -> Result<()> {
        let setup = &replay.setup;
        let against = (!setup.goldfish).then_some(&setup.decks[seat.other()].name);
        let result = match outcome.winner {
            None => MatchResult::Draw,
            Some(winner) if winner == seat => MatchResult::Win,
            Some(_) => MatchResult::Loss,
        };
        let sql = "INSERT INTO finished_game (token, game, deck_id, deck, against, result, saved_at, replay)
                   VALUES (?1, ?2, (SELECT id FROM deck WHERE name = ?3), ?3, ?4, ?5, ?6, ?7)";
        let now = Timestamp::now().to_string();
        self.run(
            sql,
            (
                token.0,
                &setup.game.id,
                &setup.decks[seat].name,
                against,
                result.id(),
                now,
                replay.to_json(),
            ),
        )
        .map(drop)
    }

    pub fn drop_finished(&self, token: MatchId) -> Result<()> {
        self.run("DELETE FROM finished_game WHERE token = ?1", [token.0]).map(drop)
    }
}
