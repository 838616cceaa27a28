//! The SQLite database, and the pictures and backups beside it.
//!
//! A [`Store`] can only read. Whatever writes is a method of [`Transaction`].

mod backup;
mod cards;
mod checks;
mod copy;
mod decks;
mod deleted;
mod finished;
mod games;
mod holdings;
mod inbox;
mod journal;
mod links;
mod locations;
mod online;
mod open;
mod picture_links;
mod pictures;
mod place;
mod pool;
mod practice_cards;
mod printings;
mod restore;
mod settings;
mod tables;
#[cfg(test)]
mod tests;
mod touched;
mod trades;
mod unfinished;
mod upgrade;
mod values;
mod wants;

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use rusqlite::types::ToSqlOutput;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use backup::{Backup, Backups, Occasion};
pub use checks::{is_outdated, is_part_of};
pub use copy::Occupant;
pub use decks::{DeckVersion, MatchResult, PaperResult};

pub use finished::FinishedGame;
pub use holdings::{EarlierImport, ImportId, Standing};
pub use inbox::Inbox;
pub use journal::{Change, Direction};
pub use locations::SHARED_BY_GAMES;
pub use online::{OnlineGame, OnlineHeader};
pub use picture_links::{FetchFailure, LinkId, StoredLink};
pub use pictures::ScanSlot;
pub use place::default_path;
pub use printings::{PrintingOrigin, StoredPrinting};
pub use restore::{restore, start_afresh};
pub use touched::{ChangeSubject, Revision, Touched};
pub use unfinished::{MatchId, UnfinishedGame};

use crate::model::{Error, ErrorKind, Result, error};

/// The row id of the game whose code is the first parameter.
const GAME: &str = "(SELECT id FROM game WHERE code = ?1)";

/// Rows in one `INSERT`, which spreads the cost of a statement over many.
const BATCH: usize = 100;

pub struct Store {
    db: Connection,
    path: PathBuf,
    pictures: pool::PictureFolder,
    /// The journal's triggers are in place.
    ready_to_write: Cell<bool>,
    /// After `db`, so that it is dropped once the connection has closed.
    watch: checks::Watch,
}

/// The write lock, and the only way to write. It reads as its [`Store`] does.
pub struct Transaction<'a> {
    store: &'a Store,
    /// The pictures whose files it created, which go again if it fails.
    new_pictures: RefCell<Vec<String>>,
}

impl std::ops::Deref for Transaction<'_> {
    type Target = Store;

    fn deref(&self) -> &Store {
        self.store
    }
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        match cause.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => error!("store.disk-full"),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => error!("store.busy"),
            Some(ErrorCode::ReadOnly) => read_only(),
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

fn read_only() -> Error {
    error!("store.read-only").of_kind(ErrorKind::Unusable)
}

/// The path with its links followed, whether or not the file exists.
fn real(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    let in_real_folder = || Some(real(absolute.parent()?)?.join(absolute.file_name()?));
    absolute.canonicalize().ok().or_else(in_real_folder)
}

fn real_or_given(path: &Path) -> PathBuf {
    real(path).unwrap_or_else(|| path.to_owned())
}

/// A neighbour of the database, such as `cards.sqlite.backups`.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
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

    /// In bytes, with what is still in the write-ahead log.
    pub fn size(&self) -> Result<u64> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        Ok(self.value::<i64>(sql, [])?.unwrap_or(0).unsigned_abs())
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

    /// Runs several reads on one state of the database.
    pub fn snapshot<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let _transaction =
            if self.db.is_autocommit() { Some(self.db.unchecked_transaction()?) } else { None };
        read()
    }

    /// Runs `work` whole or not at all. It holds the write lock from its first read, so whatever it
    /// reads is still true when it writes.
    fn transact<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let lock = rusqlite::Transaction::new_unchecked(
            &self.db,
            rusqlite::TransactionBehavior::Immediate,
        )?;
        let tx = Transaction { store: self, new_pictures: RefCell::default() };
        let done = work(&tx).and_then(|value| {
            if !tx.new_pictures.borrow().is_empty() {
                self.pictures.sync()?;
            }
            lock.commit()?;
            Ok(value)
        });
        let new_pictures = tx.new_pictures.into_inner();
        if done.is_err() && !new_pictures.is_empty() {
            // The first error is the one to tell of, and a stray file does no harm.
            self.delete_picture_files(&new_pictures).ok();
        }
        done
    }
}

impl Transaction<'_> {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(params)?)
    }

    /// Inserts `count` rows shaped like `row` in one statement, and gives their ids.
    fn insert<'a>(
        &self,
        table: &str,
        row: &str,
        count: usize,
        values: impl Iterator<Item = ToSqlOutput<'a>>,
    ) -> Result<std::ops::RangeInclusive<i64>> {
        // A failure rolls back the whole transaction, so SQLite need not journal each statement too.
        let sql = format!("INSERT OR FAIL INTO {table} VALUES {}", vec![row; count].join(","));
        self.run(&sql, rusqlite::params_from_iter(values))?;
        let last = self.db.last_insert_rowid();
        Ok(last + 1 - count as i64..=last)
    }
}

impl rusqlite::ToSql for crate::model::GameId {
    fn to_sql(&self) -> rusqlite::Result<rusqlite::types::ToSqlOutput<'_>> {
        Ok(self.as_str().into())
    }
}

impl rusqlite::types::FromSql for crate::model::GameId {
    fn column_result(value: rusqlite::types::ValueRef<'_>) -> rusqlite::types::FromSqlResult<Self> {
        value.as_str().map(Self::from)
    }
}
