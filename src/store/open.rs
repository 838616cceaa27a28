//! Opening or creating a database, without harming a file that is not ours to write.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

use super::backup::{Backups, Occasion};
use super::checks::{self, FORMAT, Watch};
use super::pool::Pool;
use super::{Store, read_only};
use crate::model::{Error, ErrorKind, Result, error};

const BUSY_TIMEOUT: Duration = Duration::from_secs(60);
/// Without `fullfsync`, macOS leaves a commit in the drive's cache.
const SETTINGS: &str =
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
    PRAGMA foreign_keys = ON; PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 8000000;";

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let opened =
            prepare(path).and_then(|()| Self::connect(path, Pool::of(path))).and_then(|store| {
                store.bring_up_to_date()?;
                store.use_write_ahead_log()?;
                Ok(store)
            });
        opened.map_err(|error| error.in_file(&path.display().to_string()))
    }

    pub(super) fn connect(path: &Path, pictures: Pool) -> Result<Self> {
        let watch = Watch::start(path);
        let db =
            Connection::open(std::path::absolute(path).map_err(|cause| Error::io(path, &cause))?)?;
        db.busy_timeout(BUSY_TIMEOUT)?;
        db.set_prepared_statement_cache_capacity(128);
        db.execute_batch(SETTINGS)?;
        Ok(Self { db, path: path.to_owned(), pictures, ready_to_write: false.into(), watch })
    }

    fn bring_up_to_date(&self) -> Result<()> {
        match checks::version(&self.db)? {
            FORMAT => Ok(()),
            0 => self.migrate(),
            _ => {
                let backups = Backups::of(&self.path).lock()?;
                // Another process may have done it all while this one waited.
                if checks::version(&self.db)? < FORMAT {
                    backups.write(self, Occasion::Upgrade)?;
                    self.migrate()?;
                    // If there is no room to shrink the file now, a later backup does it.
                    self.shrink().ok();
                }
                Ok(())
            }
        }
    }

    /// Changing the journal mode ignores the busy timeout, so racing first opens must retry.
    pub(super) fn use_write_ahead_log(&self) -> Result<()> {
        let switch = || self.db.query_row("PRAGMA journal_mode = WAL", [], |_| Ok(()));
        for _ in 0..500 {
            match switch() {
                Err(cause)
                    if cause.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy) =>
                {
                    std::thread::sleep(Duration::from_millis(20));
                }
                done => return Ok(done?),
            }
        }
        Ok(switch()?)
    }
}

/// Refuses a file that must be left as it is, and makes room for one that does not exist.
fn prepare(path: &Path) -> Result<()> {
    // Listed first, because a racing first open fills the file before it backs it up.
    let backups = Backups::of(path);
    let has_backups = !backups.list().is_empty();
    match path.metadata() {
        Ok(file) if file.permissions().readonly() => Err(read_only()),
        Ok(file) if file.len() > 0 => checks::require_ours(path),
        Ok(_) if has_backups => Err(error!("store.emptied").of_kind(ErrorKind::Unusable)),
        Ok(_) => Ok(()),
        // The file may have been lost, so the backups of a fresh start must not thin out the last of it.
        Err(_) if has_backups => backups.lock()?.keep_newest(),
        Err(_) => path
            .parent()
            .into_iter()
            .try_for_each(std::fs::create_dir_all)
            .map_err(|cause| Error::io(path, &cause)),
    }
}
