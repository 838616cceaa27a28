//! Opening, creating and migrating a database, without harming a file that is not ours to write.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::{Backups, Store, damaged};
use crate::model::{Error, ErrorKind, Result, error};

/// Applied in order; `user_version` counts those done. A released one is never edited.
const MIGRATIONS: &[&str] = &[include_str!("../../migrations/0001_initial.sql")];
/// "SHBX".
const APPLICATION_ID: u32 = 0x5348_4258;
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) fn read_only() -> Error {
    error!("store.read-only").of_kind(ErrorKind::Unusable)
}

/// Reads the header without SQLite, which may write even to a file that it only opens.
pub(super) fn require_ours(path: &Path) -> Result<()> {
    let mut header = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(100).read_to_end(&mut header))
        .map_err(|cause| Error::io(path, &cause))?;
    if header.starts_with(b"SQLite format 3\0")
        && header.get(68..72) == Some(&APPLICATION_ID.to_be_bytes())
    {
        return Ok(());
    }
    let foreign = error!("store.foreign");
    Err(foreign.of_kind(ErrorKind::Unusable))
}

pub(super) fn version(db: &Connection, known: usize) -> Result<usize> {
    match db.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0))? as usize {
        version if version > known => Err(error!("error.newer").of_kind(ErrorKind::Unusable)),
        version => Ok(version),
    }
}

/// Runs `quick_check` or `integrity_check`.
pub(super) fn verify(db: &Connection, check: &str) -> Result<()> {
    version(db, MIGRATIONS.len())?;
    match db.query_row(&format!("PRAGMA {check}(1)"), [], |row| row.get::<_, String>(0))?.as_str() {
        "ok" => Ok(()),
        finding => Err(damaged(&finding.lines().last().unwrap_or_default())),
    }
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, MIGRATIONS)
            .map_err(|error| error.in_file(&path.display().to_string()))
    }

    fn open_with(path: &Path, migrations: &[&str]) -> Result<Self> {
        match path.metadata() {
            Ok(file) if file.permissions().readonly() => return Err(read_only()),
            // Closing any handle drops this process's locks on the file, so one that we already
            // have open is not read again.
            Ok(file) if file.len() > 0 && !was_opened(path) => require_ours(path)?,
            Ok(_) => {}
            Err(_) => path
                .parent()
                .into_iter()
                .try_for_each(std::fs::create_dir_all)
                .map_err(|cause| Error::io(path, &cause))?,
        }
        let db =
            Connection::open(std::path::absolute(path).map_err(|cause| Error::io(path, &cause))?)?;
        db.busy_timeout(BUSY_TIMEOUT)?;
        db.set_prepared_statement_cache_capacity(64);
        db.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 8000000;")?;
        let store = Self {
            db,
            path: path.to_owned(),
            ready_to_write: false.into(),
            _open: Opened::note(path),
        };
        store.migrate(migrations)?;
        Ok(store)
    }

    pub(super) fn upgrade(&self) -> Result<()> {
        self.migrate(MIGRATIONS)
    }

    fn migrate(&self, migrations: &[&str]) -> Result<()> {
        let found = version(&self.db, migrations.len())?;
        if found < migrations.len() {
            if found > 0 {
                Backups::of(&self.path).take(self)?;
            }
            let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
            // Another process may have migrated while this one waited for the lock.
            for migration in &migrations[version(&self.db, migrations.len())?..] {
                self.db.execute_batch(migration)?;
            }
            self.db.execute_batch(&format!(
                "PRAGMA user_version = {}; PRAGMA application_id = {APPLICATION_ID};",
                migrations.len()
            ))?;
            transaction.commit()?;
        }
        // Changing the journal mode ignores the busy timeout, so racing first opens must retry.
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

    /// The thorough check: every page, index and reference.
    pub fn examine(&self) -> Result<()> {
        verify(&self.db, "integrity_check")?;
        self.value::<String>("PRAGMA foreign_key_check", [])?
            .map_or(Ok(()), |table| Err(damaged(&format!("foreign key in {table}"))))
    }
}

static OPEN_FILES: std::sync::Mutex<Vec<std::path::PathBuf>> = std::sync::Mutex::new(Vec::new());

fn was_opened(path: &Path) -> bool {
    OPEN_FILES.lock().is_ok_and(|open| open.iter().any(|other| other == path))
}

/// Records, for as long as it lives, that this process has a database open.
pub(super) struct Opened(std::path::PathBuf);

impl Opened {
    fn note(path: &Path) -> Self {
        if let Ok(mut open) = OPEN_FILES.lock() {
            open.push(path.to_owned());
        }
        Self(path.to_owned())
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        if let Ok(mut open) = OPEN_FILES.lock()
            && let Some(at) = open.iter().position(|path| *path == self.0)
        {
            open.swap_remove(at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_migration_is_preceded_by_a_backup_and_keeps_the_data() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        Store::open(&path).unwrap().set_setting("kept", &7).unwrap();

        let later = [MIGRATIONS, &["ALTER TABLE deck ADD COLUMN sleeves TEXT"]].concat();
        let store = Store::open_with(&path, &later).unwrap();
        assert_eq!(store.setting("kept").unwrap(), Some(7));
        let backups = Backups::of(&path).list();
        assert_eq!(Store::open(&backups[0].path).unwrap().setting("kept").unwrap(), Some(7));
        assert_eq!(Store::open(&path).err().unwrap().kind(), ErrorKind::Unusable);
    }

    #[test]
    fn a_full_disk_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db")).unwrap();
        store.db.query_row("PRAGMA max_page_count = 60", [], |_| Ok(())).unwrap();
        let full = store.change(crate::store::Commit::Undoable, "fill".into(), || {
            store.save_game(&crate::model::Game::blank("g", "G"), None)?;
            store.add_image(&vec![1; 1 << 20])
        });
        assert!(full.unwrap_err().to_string().contains("disk is full"));
        assert!(store.games().unwrap().is_empty());
        store.examine().unwrap();
    }
}
