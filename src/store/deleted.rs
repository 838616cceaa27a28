//! What the user has deleted from each game, so that importing it again does not bring it back.

use std::collections::BTreeSet;

use super::{GAME, Store, Transaction, damaged};
use crate::model::GameId;
use crate::model::{GamePart, PartKind, Result};

impl Store {
    /// The game may have gained a part of the same name since.
    pub fn deleted_parts(&self, game: &GameId) -> Result<BTreeSet<GamePart>> {
        let sql = format!("SELECT kind, name FROM deleted_part WHERE game_id = {GAME}");
        let parts = self.list(&sql, [game], |row| {
            let id: String = row.get(0)?;
            let kind = PartKind::ALL.into_iter().find(|kind| kind.id() == id);
            Ok(GamePart::new(kind.ok_or_else(|| damaged(&id))?, &row.get::<_, String>(1)?))
        })?;
        Ok(parts.into_iter().collect())
    }
}

impl Transaction<'_> {
    pub fn note_deleted(&self, game: &GameId, part: &GamePart) -> Result<()> {
        let sql = format!("INSERT INTO deleted_part (game_id, kind, name) VALUES ({GAME}, ?2, ?3)");
        self.run(&sql, (game, part.kind.id(), &part.name))?;
        Ok(())
    }
}
