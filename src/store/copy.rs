//! Self-contained copies of the database, and what a file that would be replaced holds.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::{Connection, OptionalExtension};

use super::backup::{PACKED, TemporaryDatabase, with_backup};
use super::{Store, checks};
use crate::model::Result;

/// What lies at a path that is about to be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occupant {
    /// No file, or one that is no database.
    Other,
    CopyOfThisLibrary,
    CopyOfAnotherLibrary,
    /// One that has been opened for use, belongs to another program, or cannot be read.
    Database,
}

const SQLITE: &[u8] = b"SQLite format 3\0";
const WRITE_AHEAD_LOG: &[u8] = b"\x37\x7f\x06";
/// The byte of the header that is 2 once a database has a write-ahead log, as copies do not.
const JOURNAL_MODE_AT: usize = 18;

fn library_id(db: &Connection) -> Result<Option<String>> {
    let sql = "SELECT value FROM setting WHERE key = 'library-id'";
    Ok(db.query_row(sql, [], |row| row.get(0)).optional()?)
}

fn times_decks_were_saved(db: &Connection) -> Result<BTreeSet<String>> {
    let mut statement = db.prepare("SELECT saved_at FROM deck_version")?;
    Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

impl Store {
    /// Writes one file, pictures and all. `clean` gives each picture as it may be shared.
    pub fn copy_to(&self, path: &Path, clean: impl Fn(Vec<u8>) -> Vec<u8>) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let draft = TemporaryDatabase::of(&self.db, path.with_file_name(format!(".{name}.draft")))?;
        draft.open(self.pictures.clone())?.transact(|tx| tx.move_pictures_in(clean))?;
        draft.finish(path)
    }

    /// `path` must not be one of this database's own files.
    pub fn occupant_of(&self, path: &Path) -> Occupant {
        if !path.is_file() {
            return Occupant::Other;
        }
        let header = checks::header(path).unwrap_or_default();
        let is_sqlite = header.starts_with(SQLITE);
        if header.starts_with(WRITE_AHEAD_LOG)
            || is_sqlite && header.get(JOURNAL_MODE_AT) == Some(&2)
        {
            return Occupant::Database;
        }
        if !is_sqlite && !path.to_string_lossy().ends_with(PACKED) {
            return Occupant::Other;
        }
        match with_backup(path, |copy| self.is_same_library(copy)) {
            Ok(true) => Occupant::CopyOfThisLibrary,
            Ok(false) => Occupant::CopyOfAnotherLibrary,
            Err(_) => Occupant::Database,
        }
    }

    fn is_same_library(&self, copy: &Connection) -> Result<bool> {
        if let Some(id) = library_id(copy)? {
            return Ok(Some(id) == library_id(&self.db)?);
        }
        // Up to format 5 there was no id, but no two libraries save a deck in the same nanosecond.
        Ok(!times_decks_were_saved(copy)?.is_disjoint(&times_decks_were_saved(&self.db)?))
    }
}
