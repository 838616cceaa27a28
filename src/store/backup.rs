//! Verified backups, kept in a folder beside the database and thinned by age.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OpenFlags};

use super::{Store, open};
use crate::model::{Error, ErrorKind, Result};

const STAMP: &str = "%Y%m%dT%H%M%S%.3f%z";
const NEWEST_KEPT: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub struct Backup {
    pub path: PathBuf,
    pub taken_at: Timestamp,
}

pub struct Backups {
    database: PathBuf,
    folder: PathBuf,
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Opens a file only if it is a whole Shoebox database that this version can read.
fn open_verified(path: &Path) -> Result<Connection> {
    let opened = open::require_ours(path).and_then(|()| {
        let db = Connection::open_with_flags(
            std::path::absolute(path).map_err(|cause| Error::io(path, &cause))?,
            OpenFlags::SQLITE_OPEN_READ_ONLY,
        )?;
        open::verify(&db, "integrity_check").map(|()| db)
    });
    opened.map_err(|error| error.in_file(&path.display().to_string()).of_kind(ErrorKind::Other))
}

impl Store {
    /// Writes a copy and checks it before it takes its name, so that no bad backup ever has one.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        let failed = |cause: std::io::Error| Error::io(path, &cause);
        let absolute = std::path::absolute(path).map_err(failed)?;
        let draft = tempfile::Builder::new()
            .prefix(".draft")
            .tempfile_in(absolute.parent().unwrap_or(&absolute))
            .map_err(failed)?;
        self.db.execute("VACUUM INTO ?1", [draft.path().to_string_lossy()])?;
        open_verified(draft.path())?;
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist(path).map(drop).map_err(|cause| failed(cause.error))
    }

    /// Replaces the contents through SQLite's own locks, so that other processes simply see a change.
    fn fill_from(&mut self, source: &Connection) -> Result<()> {
        rusqlite::backup::Backup::new(source, &mut self.db)?.run_to_completion(
            i32::MAX,
            std::time::Duration::from_millis(50),
            None,
        )?;
        self.upgrade()
    }
}

impl Backups {
    pub fn of(database: &Path) -> Self {
        Self { database: database.to_owned(), folder: with_suffix(database, ".backups") }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Backup> {
        let files =
            self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let backup = |path: PathBuf| {
            Some(Backup {
                taken_at: Timestamp::strptime(
                    STAMP,
                    path.file_name()?.to_str()?.strip_suffix(".sqlite")?,
                )
                .ok()?,
                path,
            })
        };
        let mut backups: Vec<_> = files.filter_map(backup).collect();
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.taken_at));
        backups
    }

    pub fn newest_good(&self) -> Option<Backup> {
        self.list().into_iter().find(|backup| open_verified(&backup.path).is_ok())
    }

    pub fn take(&self, store: &Store) -> Result<PathBuf> {
        let path = self.write(store)?;
        self.thin();
        Ok(path)
    }

    fn write(&self, store: &Store) -> Result<PathBuf> {
        std::fs::create_dir_all(&self.folder).map_err(|cause| Error::io(&self.folder, &cause))?;
        let path = self.folder.join(format!("{}.sqlite", Timestamp::now().strftime(STAMP)));
        store.copy_to(&path).map(|()| path)
    }

    /// Whether the database has changed since the newest backup, and that is at least `age` old.
    pub fn is_due(&self, age: SignedDuration) -> bool {
        let Some(newest) = self.list().into_iter().next() else { return true };
        let changed = |path: PathBuf| {
            path.metadata()
                .ok()
                .filter(|file| file.len() > 0)
                .and_then(|file| Timestamp::try_from(file.modified().ok()?).ok())
        };
        let changed =
            changed(self.database.clone()).max(changed(with_suffix(&self.database, "-wal")));
        Timestamp::now().duration_since(newest.taken_at) >= age && changed > Some(newest.taken_at)
    }

    fn thin(&self) {
        let backups = self.list();
        let times: Vec<_> = backups.iter().map(|backup| backup.taken_at).collect();
        for (backup, keep) in backups.iter().zip(survivors(&times, Timestamp::now())) {
            if !keep {
                // Another process may have thinned it first.
                std::fs::remove_file(&backup.path).ok();
            }
        }
    }

    /// Makes the database a copy of `file`. What it held is kept, and its new place is returned:
    /// as a backup or, if it cannot be read, under another name.
    pub fn restore(&self, file: &Path) -> Result<PathBuf> {
        let source = open_verified(file)?;
        let sound = Store::open(&self.database).and_then(|store| store.examine().map(|()| store));
        let (mut store, kept) = match sound {
            Ok(store) => self.write(&store).map(|kept| (store, kept))?,
            Err(error) if error.kind() == ErrorKind::Unusable => {
                let aside = with_suffix(
                    &self.database,
                    &format!(".set-aside-{}", Timestamp::now().strftime(STAMP)),
                );
                for part in ["-wal", "-shm", ""] {
                    let from = with_suffix(&self.database, part);
                    if from.exists() {
                        std::fs::rename(&from, with_suffix(&aside, part))
                            .map_err(|cause| Error::io(&from, &cause))?;
                    }
                }
                (Store::open(&self.database)?, aside)
            }
            Err(error) => return Err(error),
        };
        store.fill_from(&source).map(|()| kept)
    }

    /// Whether writing to `path` would harm the database or one of its backups.
    pub fn guards(&self, path: &Path) -> bool {
        let real = |path: &Path| {
            let absolute = std::path::absolute(path).ok()?;
            absolute.canonicalize().ok().or_else(|| {
                Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?))
            })
        };
        let (Some(path), Some(database)) = (real(path), real(&self.database)) else { return false };
        ["", "-wal", "-shm", "-journal"].iter().any(|part| path == with_suffix(&database, part))
            || real(&self.folder).is_some_and(|folder| path.starts_with(folder))
    }
}

/// Which backups to keep, given newest first: the latest few, then one an hour for a day, one a
/// day for a month, and one every thirty days for good.
fn survivors(times: &[Timestamp], now: Timestamp) -> Vec<bool> {
    const HOUR: i64 = 3600;
    const DAY: i64 = 24 * HOUR;
    const MONTH: i64 = 30 * DAY;
    let mut filled = BTreeSet::new();
    let keep = |(rank, time): (usize, &Timestamp)| {
        let period = match now.as_second() - time.as_second() {
            ..DAY => HOUR,
            DAY..MONTH => DAY,
            _ => MONTH,
        };
        filled.insert((period, time.as_second() / period)) || rank < NEWEST_KEPT
    };
    times.iter().enumerate().map(keep).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_year_of_hourly_backups_thins_to_a_few_dozen_that_still_span_it() {
        let now = Timestamp::from_second(1_800_000_000).unwrap();
        let times: Vec<_> =
            (0..24 * 365).map(|hours| now - SignedDuration::from_hours(hours)).collect();
        let kept = survivors(&times, now);
        assert!(kept[..24].iter().all(|&kept| kept));
        assert!((60..75).contains(&kept.iter().filter(|&&kept| kept).count()));
        assert!(kept[24 * 334..].contains(&true));
    }
}
