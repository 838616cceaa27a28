//! Making the database a copy of a backup, and keeping what it held.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;

use super::backup::{Backups, Occasion, PACKED, STAMP, with_backup};
use super::checks::is_part_of;
use super::pool::Pool;
use super::{Store, with_suffix};
use crate::model::{Error, ErrorKind, Result, bail};

/// Gives the place of what the database held: a backup or, if it could not be read, another name.
pub fn restore(database: &Path, file: &Path) -> Result<PathBuf> {
    if is_part_of(database, file) {
        bail!("store.is-live");
    }
    // An automatic backup is packed once it is no longer among the newest.
    let packed = with_suffix(file, PACKED);
    let file = if !file.exists() && packed.exists() { &packed } else { file };
    with_backup(file, |source| {
        let sound = match Store::open(database).and_then(|store| store.examine().map(|()| store)) {
            Ok(store) => Some(store),
            Err(error) if error.kind() == ErrorKind::Unusable => None,
            Err(error) => return Err(error),
        };
        let backups = Backups::of(database).lock()?;
        let safety_copy =
            sound.as_ref().map(|store| backups.write(store, Occasion::Restore)).transpose()?;

        // It is brought up to date apart, so that nobody ever sees the database half restored.
        let draft = backups.draft(source, "restore")?;
        let copy = draft.open(Pool::of(database))?;
        copy.migrate()?;
        copy.shrink()?;
        copy.fetch_pictures(&Pool::of(file))?;

        let kept = safety_copy.map_or_else(|| set_aside(database), Ok)?;
        let replaced = sound.as_ref().map(Store::digests).transpose()?.unwrap_or_default();
        let mut store = sound.map_or_else(|| Store::connect(database, Pool::of(database)), Ok)?;
        // Through SQLite's own locks, so that other processes simply see a change.
        rusqlite::backup::Backup::new(&copy.db, &mut store.db)?.run_to_completion(
            i32::MAX,
            Duration::from_millis(50),
            None,
        )?;
        store.use_write_ahead_log()?;
        // The copy that was just made has these too.
        store.delete_picture_files(&replaced)?;
        Ok(kept)
    })
}

fn set_aside(database: &Path) -> Result<PathBuf> {
    let aside = with_suffix(database, &format!(".set-aside-{}", Timestamp::now().strftime(STAMP)));
    for part in ["-wal", "-shm", ""] {
        let from = with_suffix(database, part);
        if from.exists() {
            std::fs::rename(&from, with_suffix(&aside, part))
                .map_err(|cause| Error::io(&from, &cause))?;
        }
    }
    Ok(aside)
}

impl Store {
    /// Fills the gaps in its own pool, from `other` or from its backups.
    fn fetch_pictures(&self, other: &Pool) -> Result<()> {
        for name in self.digests()?.iter().filter(|name| !self.pictures.has_sound(name)) {
            if let Some(bytes) = other.read(name).or_else(|| self.pictures.read(name)) {
                self.pictures.put(name, &bytes)?;
            }
        }
        self.pictures.sync()
    }
}
