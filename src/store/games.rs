//! Games and their definitions.

use super::{GAME, Store, Transaction, from_json, to_json};
use crate::model::{Game, GameId, GameOrigin, Result, Role};

impl Store {
    pub fn games(&self) -> Result<Vec<Game>> {
        self.list("SELECT definition FROM game ORDER BY id", [], |row| {
            from_json(row, 0).map(Game::upgraded)
        })
    }

    pub(super) fn game_key(&self, id: &str) -> Result<i64> {
        Ok(self.value(&format!("SELECT {GAME}"), [id])?.unwrap_or_default())
    }

    pub fn origin(&self, id: &GameId) -> Result<Option<GameOrigin>> {
        let sql = "SELECT origin FROM game WHERE code = ?1";
        Ok(self.list(sql, [id], |row| from_json(row, 0))?.pop().flatten())
    }

    /// A game, and its definition as last imported.
    pub fn game(&self, id: &str) -> Result<Option<(Game, Option<Game>)>> {
        Ok(self
            .list("SELECT definition, base FROM game WHERE code = ?1", [id], |row| {
                let base: Option<Game> = from_json(row, 1)?;
                Ok((Game::upgraded(from_json(row, 0)?), base.map(Game::upgraded)))
            })?
            .pop())
    }
}

impl Transaction<'_> {
    /// `base` is given only by an import; otherwise the stored one stays.
    pub fn save_definition(&self, game: &Game, base: Option<&Game>) -> Result<()> {
        let values = (&game.id, to_json(game), base.map(to_json));
        match self.game(&game.id)? {
            None => self
                .run("INSERT INTO game (code, definition, base) VALUES (?1, ?2, ?3)", values)
                .map(drop),
            Some((stored, stored_base))
                if stored == *game
                    && base.is_none_or(|base| stored_base.as_ref() == Some(base)) =>
            {
                Ok(())
            }
            Some((stored, _)) => {
                self.run(
                    "UPDATE game SET definition = ?2, base = coalesce(?3, base) WHERE code = ?1",
                    values,
                )?;
                let holders = |game: &Game| {
                    Role::OTHER_NAMES
                        .map(|role| game.field_with(role).map(|field| field.id.clone()))
                };
                if holders(&stored) != holders(game) {
                    self.write_lookup_keys(game, &self.printings(&game.id)?)?;
                }
                Ok(())
            }
        }
    }

    pub fn set_origin(&self, id: &GameId, origin: &GameOrigin) -> Result<()> {
        let sql = "UPDATE game SET origin = ?2 WHERE code = ?1 AND origin IS NOT ?2";
        self.run(sql, (id, to_json(origin))).map(drop)
    }

    pub fn delete_game(&self, id: &GameId) -> Result<()> {
        for deck in &self.decks(Some(id))? {
            self.delete_deck(deck.id)?;
        }
        let tables = [
            "holding",
            "collection_import",
            "want",
            "booster_picture",
            "present_value",
            "trade",
            "printing",
            "card",
            "deleted_part",
            "picture_link",
        ];
        for table in tables {
            self.run(&format!("DELETE FROM {table} WHERE game_id = {GAME}"), [id])?;
        }
        self.run("DELETE FROM game WHERE code = ?1", [id]).map(drop)
    }
}
