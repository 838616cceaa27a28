//! Locations and borrowers. Each is a name that holdings share, in any game.

use super::Store;
use crate::model::{GameId, HoldingField, HoldingId, Result, WordsInUse};

/// The fields whose words have an index.
pub const SHARED_BY_GAMES: [HoldingField; 2] = [HoldingField::Location, HoldingField::Borrower];

impl Store {
    /// Every spelling in use, for one of [`SHARED_BY_GAMES`]. It steps through the index from each to the next.
    pub fn spellings_in_use(&self, field: HoldingField) -> Result<Vec<String>> {
        let column = field.id();
        let sql = format!("WITH RECURSIVE used(word) AS (
                SELECT min({column}) FROM holding WHERE {column} != ''
                UNION ALL SELECT (SELECT min({column}) FROM holding WHERE {column} != '' AND {column} > word)
                FROM used WHERE word IS NOT NULL
            )
            SELECT word FROM used WHERE word IS NOT NULL");
        self.list(&sql, [], |row| Ok(row.get(0)?))
    }

    /// The words of some fields with their copies, in one game or in all. This reads every holding.
    pub fn count_words(
        &self,
        game: Option<&GameId>,
        fields: &[HoldingField],
    ) -> Result<WordsInUse> {
        let mut words = WordsInUse::default();
        for &field in fields {
            let column = field.id();
            let sql = format!(
                "SELECT {column}, sum(quantity) FROM holding NOT INDEXED
                WHERE {column} != '' AND (?1 IS NULL OR game_id = {}) GROUP BY 1 ORDER BY min(id)",
                super::GAME
            );
            self.each(&sql, [game], |row| {
                words.add_word(
                    field,
                    &row.get::<_, String>(0)?,
                    row.get::<_, i64>(1)?.unsigned_abs(),
                );
                Ok(())
            })?;
        }
        Ok(words)
    }

    /// The holdings of every game whose location is spelt just so.
    pub fn holdings_at(&self, spelling: &str) -> Result<Vec<(GameId, HoldingId)>> {
        let sql = "SELECT code, holding.id FROM holding JOIN game ON game.id = game_id WHERE location = ?1 AND location != ''";
        self.list(sql, [spelling], |row| Ok((row.get(0)?, HoldingId(row.get(1)?))))
    }
}
