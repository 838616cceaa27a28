//! Pictures: a row in the database for each, and its bytes in the pool.

use std::collections::{BTreeMap, BTreeSet};

use super::pool::write_in_folder;
use super::{GAME, Store, Transaction};
use crate::model::{Face, GameId, ImageId, PrintingId, Result, bail, digest};

/// The pictures that a printing or a game shows, or would show again after an undo or a redo.
const NEEDED: &str = "SELECT front FROM printing WHERE front IS NOT NULL
    UNION SELECT back FROM printing WHERE back IS NOT NULL
    UNION SELECT back FROM game WHERE back IS NOT NULL
    UNION SELECT picture FROM booster_picture
    UNION SELECT side FROM (
        SELECT image ->> 'front' AS side FROM change_row WHERE name = 'printing'
        UNION SELECT image ->> 'back' FROM change_row WHERE name IN ('printing', 'game')
        UNION SELECT image ->> 'picture' FROM change_row WHERE name = 'booster_picture'
    ) WHERE side IS NOT NULL";

/// What one face of a printing shows, as far as an import is concerned.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ScanSlot {
    /// It has never had a picture, or the file is lost.
    Free,
    Imported {
        digest: String,
    },
    /// The user attached this picture, or took the imported one off.
    Own,
}

pub(super) fn column(face: Face) -> &'static str {
    match face {
        Face::Front => "front",
        Face::Back => "back",
    }
}

impl Store {
    fn digest_of(&self, id: ImageId) -> Result<String> {
        Ok(self.value("SELECT digest FROM image WHERE id = ?1", [id.0])?.unwrap_or_default())
    }

    /// A picture's bytes; none if its file has been lost.
    pub fn image(&self, id: ImageId) -> Result<Option<Vec<u8>>> {
        self.picture(&self.digest_of(id)?)
    }

    pub(super) fn picture(&self, digest: &str) -> Result<Option<Vec<u8>>> {
        let inside = self
            .value("SELECT bytes FROM image WHERE digest = ?1 AND length(bytes) > 0", [digest])?;
        Ok(inside.or_else(|| self.pictures.read(digest)))
    }

    pub(super) fn digests(&self) -> Result<Vec<String>> {
        self.list("SELECT digest FROM image", [], |row| Ok(row.get(0)?))
    }

    fn digests_outside(&self) -> Result<BTreeSet<String>> {
        let sql = "SELECT digest FROM image WHERE length(bytes) = 0";
        Ok(self.list(sql, [], |row| Ok(row.get(0)?))?.into_iter().collect())
    }

    pub fn thumbnail(&self, id: ImageId) -> Result<Option<Vec<u8>>> {
        Ok(self.pictures.thumbnail(&self.digest_of(id)?).and_then(|path| std::fs::read(path).ok()))
    }

    /// Thumbnails are a cache, outside transactions and backups.
    pub fn cache_thumbnail(&self, id: ImageId, bytes: &[u8]) -> Result<()> {
        self.pictures
            .thumbnail(&self.digest_of(id)?)
            .map_or(Ok(()), |path| write_in_folder(&path, bytes))
    }

    /// The digest of each picture that is the front of one of a game's printings.
    pub fn fronts(&self, game: &GameId) -> Result<Vec<(ImageId, String)>> {
        let sql = format!(
            "SELECT id, digest FROM image WHERE id IN (SELECT front FROM printing WHERE +game_id = {GAME} AND NOT removed) ORDER BY id"
        );
        self.list(&sql, [game], |row| Ok((ImageId(row.get(0)?), row.get(1)?)))
    }

    /// Whatever was cached under this name among the thumbnails; nothing if it has been lost.
    pub fn cached(&self, name: &str) -> Vec<u8> {
        let path = self.pictures.thumbnail(&digest(name.as_bytes()));
        path.and_then(|path| std::fs::read(path).ok()).unwrap_or_default()
    }

    pub fn cache(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.pictures.thumbnail(&digest(name.as_bytes()));
        path.map_or(Ok(()), |path| write_in_folder(&path, bytes))
    }

    pub fn scan(&self, printing: PrintingId, face: Face) -> Result<Option<ImageId>> {
        let sql = format!("SELECT {} FROM printing WHERE id = ?1", column(face));
        Ok(self.value::<Option<i64>>(&sql, [printing.0])?.flatten().map(ImageId))
    }

    /// The printings of a game that have a picture of their front, with whether its file is there.
    pub fn pictured(&self, game: &GameId) -> Result<Vec<(PrintingId, bool)>> {
        let sql = format!(
            "SELECT printing.id, digest, length(bytes) > 0 FROM printing JOIN image ON image.id = front WHERE +game_id = {GAME} AND front IS NOT NULL AND NOT removed"
        );
        self.list(&sql, [game], |row| {
            let is_there = row.get(2)? || self.pictures.can_find(&row.get::<_, String>(1)?);
            Ok((PrintingId(row.get(0)?), is_there))
        })
    }

    pub fn scan_slot(&self, printing: PrintingId, face: Face) -> Result<ScanSlot> {
        let sql = format!("SELECT imported_{} FROM printing WHERE id = ?1", column(face));
        let imported = self.value::<Option<i64>>(&sql, [printing.0])?.flatten().map(ImageId);
        let Some(shown) = self.scan(printing, face)? else {
            return Ok(if imported.is_some() { ScanSlot::Own } else { ScanSlot::Free });
        };
        let digest = self.digest_of(shown)?;
        Ok(if self.picture(&digest)?.is_none() {
            ScanSlot::Free
        } else if imported == Some(shown) {
            ScanSlot::Imported { digest }
        } else {
            ScanSlot::Own
        })
    }

    pub fn card_back(&self, game: &GameId) -> Result<Option<ImageId>> {
        let back = self.value::<Option<i64>>("SELECT back FROM game WHERE code = ?1", [game])?;
        Ok(back.flatten().map(ImageId))
    }

    /// By the booster's name.
    pub fn booster_pictures(&self, game: &GameId) -> Result<BTreeMap<String, ImageId>> {
        let sql = format!("SELECT booster, picture FROM booster_picture WHERE game_id = {GAME}");
        Ok(self
            .list(&sql, [game], |row| Ok((row.get(0)?, ImageId(row.get(1)?))))?
            .into_iter()
            .collect())
    }

    /// Fails if pictures are missing or damaged, and the backups have no copy either.
    pub fn examine_pictures(&self) -> Result<()> {
        let lost = self
            .digests_outside()?
            .iter()
            .filter(|name| self.pictures.read(name).is_none())
            .count();
        if lost > 0 {
            bail!("store.pictures-lost", n = lost, folder = self.pictures.folder());
        }
        Ok(())
    }

    /// Deletes the pictures that neither a printing nor the undo journal needs, and gives their size.
    pub(super) fn drop_unneeded_pictures(&self) -> Result<u64> {
        let unneeded = format!("FROM image WHERE id NOT IN ({NEEDED})");
        if self.value::<i64>("SELECT 1 FROM image", [])?.is_none() {
            return Ok(0);
        }
        let gone = self.transact(|tx| {
            tx.list(&format!("DELETE {unneeded} RETURNING digest"), [], |row| Ok(row.get(0)?))
        })?;
        if gone.is_empty() { Ok(0) } else { self.delete_picture_files(&gone) }
    }

    /// Holds the write lock, so that no other process takes up one of them meanwhile.
    pub(super) fn delete_picture_files(&self, digests: &[String]) -> Result<u64> {
        let doomed: BTreeSet<_> = digests.iter().map(String::as_str).collect();
        self.transact(|tx| {
            let kept = tx.digests_outside()?;
            Ok(tx.pictures.keep_only(|name| kept.contains(name) || !doomed.contains(name)))
        })
    }

    /// Deletes the files that this database has never heard of. That is not done unasked, since they
    /// may belong to a newer one than was restored.
    pub(super) fn delete_stray_pictures(&self) -> Result<u64> {
        self.transact(|tx| {
            let kept = tx.digests_outside()?;
            Ok(tx.pictures.keep_only(|name| kept.contains(name)))
        })
    }
}

impl Transaction<'_> {
    fn put_picture(&self, digest: &str, bytes: &[u8]) -> Result<()> {
        if self.pictures.put(digest, bytes)? {
            self.new_pictures.borrow_mut().push(digest.into());
        }
        Ok(())
    }

    /// Stores a picture once, however many cards show it.
    pub fn add_image(&self, bytes: &[u8]) -> Result<ImageId> {
        let digest = digest(bytes);
        self.put_picture(&digest, bytes)?;
        if let Some(id) = self.value("SELECT id FROM image WHERE digest = ?1", [&digest])? {
            return Ok(ImageId(id));
        }
        self.run("INSERT INTO image (digest, bytes) VALUES (?1, x'')", [&digest])?;
        Ok(ImageId(self.db.last_insert_rowid()))
    }

    pub fn set_scan(&self, printing: PrintingId, face: Face, image: Option<ImageId>) -> Result<()> {
        let sql =
            format!("UPDATE printing SET {0} = ?2 WHERE id = ?1 AND {0} IS NOT ?2", column(face));
        self.run(&sql, (printing.0, image.map(|id| id.0))).map(drop)
    }

    /// As [`Self::set_scan`], for a picture that a later import may replace.
    pub fn set_imported_scan(
        &self,
        printing: PrintingId,
        face: Face,
        image: ImageId,
    ) -> Result<()> {
        let sql = format!(
            "UPDATE printing SET {0} = ?2, imported_{0} = ?2 WHERE id = ?1 AND ({0}, imported_{0}) IS NOT (?2, ?2)",
            column(face)
        );
        self.run(&sql, (printing.0, image.0)).map(drop)
    }

    pub fn set_card_back(&self, game: &GameId, image: ImageId) -> Result<()> {
        let sql = "UPDATE game SET back = ?2 WHERE code = ?1 AND back IS NOT ?2";
        self.run(sql, (game, image.0)).map(drop)
    }

    pub fn set_booster_picture(&self, game: &GameId, booster: &str, image: ImageId) -> Result<()> {
        let sql = format!(
            "INSERT INTO booster_picture (game_id, booster, picture) VALUES ({GAME}, ?2, ?3)
            ON CONFLICT DO UPDATE SET picture = ?3 WHERE picture != ?3"
        );
        self.run(&sql, (game, booster, image.0)).map(drop)
    }

    /// Moves the pictures that are inside the database into its pool. A damaged one stays inside.
    pub(super) fn move_pictures_out(&self) -> Result<()> {
        let inside = "SELECT digest FROM image WHERE length(bytes) > 0";
        for name in self.list(inside, [], |row| Ok(row.get::<_, String>(0)?))? {
            if let Some(bytes) = self.picture(&name)?.filter(|bytes| digest(bytes) == name) {
                self.put_picture(&name, &bytes)?;
                self.run("UPDATE image SET bytes = x'' WHERE digest = ?1", [&name])?;
            }
        }
        Ok(())
    }

    /// Makes the database self-contained, with each picture as `clean` gives it.
    pub(super) fn move_pictures_in(&self, clean: impl Fn(Vec<u8>) -> Vec<u8>) -> Result<()> {
        for name in self.digests()? {
            let Some(bytes) = self.picture(&name)?.map(&clean) else { continue };
            self.run("UPDATE image SET bytes = ?2 WHERE digest = ?1", (&name, &bytes))?;
            // If cleaning has made two pictures equal, the second keeps its name and stays inside.
            let sql = "UPDATE OR IGNORE image SET digest = ?2 WHERE digest = ?1 AND digest != ?2";
            self.run(sql, (&name, digest(&bytes)))?;
        }
        Ok(())
    }
}
