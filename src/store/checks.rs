//! Telling whether a file is a sound database of ours, without harming it or our locks on it.

use std::cell::Cell;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rusqlite::Connection;

use super::{Store, damaged, real, real_or_given, with_suffix};
use crate::model::{Error, ErrorKind, Result, error};

/// The version of the database's format, which counts its migrations.
pub(super) const FORMAT: usize = 9;
/// "SHBX".
pub(super) const APPLICATION_ID: u32 = 0x5348_4258;

/// Reads the header without SQLite, which may write even to a file that it only opens.
pub(super) fn header(path: &Path) -> Result<Vec<u8>> {
    let mut header = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(100).read_to_end(&mut header))
        .map_err(|cause| Error::io(path, &cause))?;
    Ok(header)
}

/// Whether opening a database is likely to migrate it, which can take a while. It must not be open.
pub fn is_outdated(path: &Path) -> bool {
    let version = header(path).ok().and_then(|header| header.get(60..64)?.try_into().ok());
    version.is_some_and(|version| (1..FORMAT).contains(&(u32::from_be_bytes(version) as usize)))
}

pub(super) fn require_ours(path: &Path) -> Result<()> {
    // Closing any handle drops this process's locks on the file, so one that we have open is not read again.
    if OPEN_FILES.lock().is_ok_and(|open| open.iter().any(|other| is_same_file(other, path))) {
        return Ok(());
    }
    let header = header(path)?;
    if header.starts_with(b"SQLite format 3\0")
        // A release gave the next id to its backups of format 1, which must still open.
&& [APPLICATION_ID, APPLICATION_ID + 1].iter().any(|id| header.get(68..72) == Some(&id.to_be_bytes()))
    {
        return Ok(());
    }
    Err(error!("store.foreign").of_kind(ErrorKind::Unusable))
}

pub(super) fn version(db: &Connection) -> Result<usize> {
    match db.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0))? as usize {
        version if version > FORMAT => Err(error!("error.newer").of_kind(ErrorKind::Unusable)),
        version => Ok(version),
    }
}

/// Runs `quick_check` or `integrity_check`.
pub(super) fn verify(db: &Connection, check: &str) -> Result<()> {
    version(db)?;
    match db.query_row(&format!("PRAGMA {check}(1)"), [], |row| row.get::<_, String>(0))?.as_str() {
        "ok" => Ok(()),
        finding => Err(damaged(&finding.lines().last().unwrap_or_default())),
    }
}

impl Store {
    /// The thorough check: every page, index and reference.
    pub fn examine(&self) -> Result<()> {
        verify(&self.db, "integrity_check")?;
        self.value::<String>("PRAGMA foreign_key_check", [])?
            .map_or(Ok(()), |table| Err(damaged(&format!("foreign key in {table}"))))
    }

    /// Writing to a damaged file can make it worse. Checking reads all of it, so that is done only
    /// if something besides Shoebox has written to it.
    pub(super) fn check_before_writing(&self) -> Result<()> {
        if !self.watch.is_sound.get() {
            verify(&self.db, "quick_check")
                .map_err(|error| error.in_file(&self.path.display().to_string()))?;
            self.watch.is_sound.set(true);
        }
        Ok(())
    }
}

/// Opens neither file, as the crates for this do.
fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    if let Ok(one) = one.metadata()
        && let Ok(other) = other.metadata()
    {
        use std::os::unix::fs::MetadataExt;
        return (one.dev(), one.ino()) == (other.dev(), other.ino());
    }
    real(one).is_some_and(|one| Some(one) == real(other))
}

/// Whether `path` is the database or one of SQLite's files for it, which nothing else may open.
pub fn is_part_of(database: &Path, path: &Path) -> bool {
    let database = real_or_given(database);
    ["", "-wal", "-shm", "-journal"]
        .iter()
        .any(|part| is_same_file(&with_suffix(&database, part), path))
}

impl Store {
    /// Whether writing to `path` would harm the database, its pictures or its backups.
    pub fn guards(&self, path: &Path) -> bool {
        let lies_in = |folder: &Path| {
            real(folder).zip(real(path)).is_some_and(|(folder, path)| path.starts_with(folder))
        };
        is_part_of(&self.path, path)
            || lies_in(self.pictures.folder())
            || lies_in(&with_suffix(&self.path, ".backups"))
    }
}

static OPEN_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Records that this process has a database open and, afterwards, how it left the file.
pub(super) struct Watch {
    database: PathBuf,
    /// The file has been checked, or is as Shoebox left it when it was last known to be sound.
    is_sound: Cell<bool>,
}

impl Watch {
    pub(super) fn start(database: &Path) -> Self {
        if let Ok(mut open) = OPEN_FILES.lock() {
            open.push(database.to_owned());
        }
        let watch = Self { database: database.to_owned(), is_sound: Cell::new(false) };
        watch.is_sound.set(watch.is_as_left());
        watch
    }

    fn record(&self) -> PathBuf {
        with_suffix(&self.database, ".backups").join(".as-left")
    }

    fn state(&self) -> Option<String> {
        let file = self.database.metadata().ok()?;
        Some(format!("{} {}", file.len(), jiff::Timestamp::try_from(file.modified().ok()?).ok()?))
    }

    fn is_as_left(&self) -> bool {
        self.state().is_some_and(|state| {
            std::fs::read_to_string(self.record()).is_ok_and(|left| left == state)
        })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if self.is_sound.get()
            && !self.is_as_left()
            && let Some(state) = self.state()
        {
            // Without the record, the next write merely checks again.
            std::fs::write(self.record(), state).ok();
        }
        if let Ok(mut open) = OPEN_FILES.lock()
            && let Some(at) = open.iter().position(|path| *path == self.database)
        {
            open.swap_remove(at);
        }
    }
}
