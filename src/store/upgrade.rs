//! Migrations: each is a file of SQL, and what SQL alone cannot do. A released one is never edited.

use super::checks::{self, APPLICATION_ID, FORMAT};
use super::{Store, Transaction};
use crate::model::Result;

const MIGRATIONS: [&str; FORMAT] = [
    include_str!("../../migrations/0001_initial.sql"),
    include_str!("../../migrations/0002_cards.sql"),
    include_str!("../../migrations/0003_card_back.sql"),
    include_str!("../../migrations/0004_card_tags.sql"),
    include_str!("../../migrations/0005_practice.sql"),
    include_str!("../../migrations/0006_imports_and_tables.sql"),
    include_str!("../../migrations/0007_wants_values_and_trades.sql"),
    include_str!("../../migrations/0008_links.sql"),
    include_str!("../../migrations/0009_online_games.sql"),
];

impl Store {
    /// Brings the database to today's format in one transaction, with no pictures inside it.
    pub(super) fn migrate(&self) -> Result<()> {
        self.transact(|tx| {
            let found = checks::version(&tx.db)?;
            for migration in &MIGRATIONS[found..] {
                tx.db.execute_batch(migration)?;
            }
            // This runs against today's tables, so it follows the last migration.
            if found < 2 {
                tx.link_format_one()?;
            }
            tx.move_pictures_out()?;
            if found < 6 {
                // Those thumbnails had lost their transparency.
                tx.pictures.delete_thumbnails();
            }
            if (2..8).contains(&found) {
                // Names such as `Barrens, The` have gained their plain spellings.
                for game in tx.games()? {
                    tx.write_lookup_keys(&game, &tx.printings(&game.id)?)?;
                }
            }
            Ok(tx.db.execute_batch(&format!(
                "PRAGMA user_version = {FORMAT}; PRAGMA application_id = {APPLICATION_ID};"
            ))?)
        })
    }

    /// Gives the file's free pages back to the disk, if they are most of it.
    pub(super) fn shrink(&self) -> Result<()> {
        let pages =
            |which| Ok::<_, crate::model::Error>(self.value::<i64>(which, [])?.unwrap_or(0));
        if pages("PRAGMA freelist_count")? * 2 > pages("PRAGMA page_count")? {
            self.db.execute_batch("VACUUM; PRAGMA wal_checkpoint(PASSIVE);")?;
        }
        Ok(())
    }
}

impl Transaction<'_> {
    /// Format 1 referred to cards by name. Its undo journal still does, and is linked as it is undone or redone.
    fn link_format_one(&self) -> Result<()> {
        for game in self.games()? {
            self.place_strays(&game)?;
            let cards = self.catalogue(game)?;
            for deck in self.decks(Some(&cards.game.id))? {
                self.link_deck(&deck, &cards)?;
            }
            self.link_wants(&cards)?;
        }
        Ok(())
    }
}
