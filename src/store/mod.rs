//! The SQLite database. Every write goes through [`Store::change`].

mod backup;
mod decks;
mod games;
mod holdings;
mod journal;
mod open;

use std::cell::Cell;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use backup::{Backup, Backups};
pub use decks::{DeckVersion, PaperOutcome, PaperResult};
pub use games::{Origin, StoredCard};

pub use journal::{Commit, Topic};

use crate::model::{Error, ErrorKind, Result, error};

/// The row id of the game whose code is the first parameter.
const GAME: &str = "(SELECT id FROM game WHERE code = ?1)";

/// Rows in one `INSERT`, which spreads the cost of a statement over many.
const BATCH: usize = 100;

pub struct Store {
    db: Connection,
    path: PathBuf,
    /// The file has been checked and the journal's triggers are in place.
    ready_to_write: Cell<bool>,
    _open: open::Opened,
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        match cause.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => error!("store.disk-full"),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => error!("store.busy"),
            Some(ErrorCode::ReadOnly) => open::read_only(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(&cause),
            None if matches!(
                cause,
                rusqlite::Error::FromSqlConversionFailure(..) | rusqlite::Error::Utf8Error(..)
            ) =>
            {
                damaged(&cause)
            }
            _ => error!("store.failed", cause = cause.to_string()),
        }
    }
}

fn damaged(cause: &dyn std::fmt::Display) -> Error {
    error!("store.damaged", cause = cause.to_string()).of_kind(ErrorKind::Unusable)
}

fn to_json(value: &impl Serialize) -> String {
    // Our own types have no maps with odd keys, which is all that could fail.
    serde_json::to_string(value).unwrap_or_default()
}

fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    serde_json::from_str(row.get::<_, Option<String>>(column)?.as_deref().unwrap_or("null"))
        .map_err(|cause| damaged(&cause))
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(params)?)
    }

    fn value<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        params: impl Params,
    ) -> Result<Option<T>> {
        Ok(self.db.prepare_cached(sql)?.query_row(params, |row| row.get(0)).optional()?)
    }

    fn each(
        &self,
        sql: &str,
        params: impl Params,
        mut visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        let mut statement = self.db.prepare_cached(sql)?;
        let mut rows = statement.query(params)?;
        while let Some(row) = rows.next()? {
            visit(row)?;
        }
        Ok(())
    }

    fn list<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.each(sql, params, |row| read(row).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// A setting that is missing, or no longer has this shape, is as good as unset.
    pub fn setting<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let json: Option<String> = self.value("SELECT value FROM setting WHERE key = ?1", [key])?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// Settings are outside the undo journal.
    pub fn set_setting(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.prepare_to_write()?;
        self.run("INSERT OR REPLACE INTO setting VALUES (?1, ?2)", (key, to_json(value))).map(drop)
    }
}
