//! Making the database a copy of a backup, and keeping what it held.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;

use super::backup::{Backups, Occasion, PACKED, STAMP, with_backup};
use super::checks::is_part_of;
use super::pool::PictureFolder;
use super::{Store, with_suffix};
use crate::model::{Error, ErrorKind, Result, bail};

/// Gives the place of what the database held, if there was one: a backup or, if it could not be
/// read, another name.
pub fn restore(database: &Path, file: &Path) -> Result<Option<PathBuf>> {
    if is_part_of(database, file) {
        bail!("store.is-live");
    }
    // An automatic backup is packed once it is no longer among the newest.
    let packed = with_suffix(file, PACKED);
    let file = if !file.exists() && packed.exists() { &packed } else { file };
    with_backup(file, |source| {
        let opened = Store::require_existing(database).and_then(|()| Store::open(database));
        let sound = match opened.and_then(|store| store.examine().map(|()| store)) {
            Ok(store) => Some(store),
            Err(error)
                if error.kind().calls_for_restore() || error.kind() == ErrorKind::NoDatabase =>
            {
                None
            }
            Err(error) => return Err(error),
        };

        let backups = Backups::of(database).lock()?;
        let safety_copy =
            sound.as_ref().map(|store| backups.write(store, Occasion::Restore)).transpose()?;

        // It is brought up to date apart, so that nobody ever sees the database half restored.
        let draft = backups.draft(source, "restore")?;
        let copy = draft.open(PictureFolder::of(database))?;
        copy.migrate()?;
        copy.shrink()?;
        copy.fetch_pictures(&PictureFolder::of(file))?;

        let kept = match safety_copy {
            Some(backup) => Some(backup),
            None => Some(set_aside(database, &["-wal", "-shm", ""])?).filter(|file| file.exists()),
        };
        let replaced = sound.as_ref().map(Store::digests).transpose()?.unwrap_or_default();
        let mut store =
            sound.map_or_else(|| Store::connect(database, PictureFolder::of(database)), Ok)?;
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

/// Makes way for a new database where one was lost. Gives the name under which the old one's
/// folders now lie.
pub fn start_afresh(database: &Path) -> Result<PathBuf> {
    set_aside(database, &["-wal", "-shm", "", ".pictures", ".backups"])
}

/// Renames the database's files that have these suffixes, and gives the new name without any.
fn set_aside(database: &Path, suffixes: &[&str]) -> Result<PathBuf> {
    let aside = with_suffix(database, &format!(".set-aside-{}", Timestamp::now().strftime(STAMP)));
    for suffix in suffixes {
        let from = with_suffix(database, suffix);
        if from.exists() {
            std::fs::rename(&from, with_suffix(&aside, suffix))
                .map_err(|cause| Error::io(&from, &cause))?;
        }
    }
    Ok(aside)
}

impl Store {
    /// Fills the gaps in its own pool, from `other` or from its backups.
    fn fetch_pictures(&self, other: &PictureFolder) -> Result<()> {
        for name in self.digests()?.iter().filter(|name| !self.pictures.has_sound(name)) {
            if let Some(bytes) = other.read(name).or_else(|| self.pictures.read(name)) {
                self.pictures.put(name, &bytes)?;
            }
        }
        self.pictures.sync()
    }
}
