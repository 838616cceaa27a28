//! Opening or creating a database, without harming a file that is not ours to write.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

use super::backup::{Backups, Occasion};
use super::checks::{self, FORMAT, Watch};
use super::place::{ComputerClaim, require_unsynced};
use super::pool::PictureFolder;
use super::{Store, read_only};
use crate::model::{Error, ErrorKind, Result, error};

const BUSY_TIMEOUT: Duration = Duration::from_secs(60);
/// Without `fullfsync`, macOS leaves a commit in the drive's cache.
const SETTINGS: &str =
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
    PRAGMA foreign_keys = ON; PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 8000000;";

impl Store {
    /// Opens a database, or creates one where there has never been any.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            require_unsynced(path)?;
            if !exists(path)?
                && let Some(folder) = path.parent()
            {
                std::fs::create_dir_all(folder).map_err(|cause| Error::io(path, &cause))?;
            }
            let claim = ComputerClaim::make(path)?;
            let store = Self::connect(path, PictureFolder::of(path))?;
            claim.confirm()?;
            store.bring_up_to_date()?;
            store.use_write_ahead_log()?;
            Ok(store)
        };
        open().map_err(|error: Error| error.in_file(&path.display().to_string()))
    }

    /// Fails where [`Self::open`] would create a database.
    pub fn require_existing(path: &Path) -> Result<()> {
        let error = match require_unsynced(path).and_then(|()| exists(path)) {
            Ok(true) => return Ok(()),
            Ok(false) => error!("store.absent").of_kind(ErrorKind::NoDatabase),
            Err(error) => error,
        };
        Err(error.in_file(&path.display().to_string()))
    }

    pub(super) fn connect(path: &Path, pictures: PictureFolder) -> Result<Self> {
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

/// Whether there is a database at `path`. A file that must be left as it is, or has been lost, is an error.
fn exists(path: &Path) -> Result<bool> {
    // Looked at first, because a racing first open fills the file before it makes either.
    let has_remains =
        !Backups::of(path).list().is_empty() || PictureFolder::of(path).has_pictures();
    match path.metadata() {
        Ok(file) if file.permissions().readonly() => Err(read_only()),
        Ok(file) if file.len() > 0 => checks::require_ours(path).map(|()| true),
        Ok(_) if has_remains => Err(error!("store.emptied").of_kind(ErrorKind::Lost)),
        Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => Err(Error::io(path, &cause)),
        Err(_) if has_remains => Err(error!("store.missing").of_kind(ErrorKind::Lost)),
        Ok(_) | Err(_) => Ok(false),
    }
}
