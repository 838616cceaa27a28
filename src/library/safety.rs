//! Backups, restoring, and the database's health.

use std::path::{Path, PathBuf};

use jiff::SignedDuration;

use super::{Backup, Backups, Library};
use crate::model::{Error, Result, Text, msg};
use crate::store::Store;

#[derive(Debug, Clone)]
pub struct Health {
    pub trouble: Option<Error>,
    pub newest_good: Option<Backup>,
}

impl Health {
    /// Checks a database and its backups thoroughly, changing neither.
    pub fn of(database: &Path) -> Self {
        Self {
            trouble: Store::open(database)
                .and_then(|store| store.examine().and_then(|()| store.examine_pictures()))
                .err(),
            newest_good: Backups::of(database).newest_good(),
        }
    }

    pub fn report(&self) -> [Text; 2] {
        let state = self.trouble.as_ref().map_or_else(|| msg!("store.sound"), Error::text);
        [state, Backup::offer(self.newest_good.as_ref())]
    }
}

impl Backup {
    pub fn local_time(&self) -> String {
        local_time(self.taken_at)
    }

    pub fn offer(newest_good: Option<&Self>) -> Text {
        match newest_good {
            Some(backup) => {
                msg!("store.newest-good", when = backup.local_time(), path = backup.path.as_path())
            }
            None => msg!("store.no-backup"),
        }
    }
}

pub fn local_time(time: jiff::Timestamp) -> String {
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S").to_string()
}

impl Library {
    /// While work goes on, a backup is taken this often.
    pub const BACKUP_INTERVAL: SignedDuration = SignedDuration::from_hours(1);

    /// Writes a verified copy: one self-contained `file`, or else one of the automatic backups.
    pub fn back_up(&self, file: Option<&Path>) -> Result<PathBuf> {
        match file {
            Some(file) => self
                .require_safe(file)
                .and_then(|()| self.store.copy_to(file))
                .map(|()| file.to_owned()),
            None => Backups::of(self.path()).take(&self.store),
        }
    }

    /// What to say beside a copy that could not hold every picture.
    pub fn lost_pictures(&self) -> Option<Text> {
        self.store.examine_pictures().err().map(|lost| lost.text())
    }

    /// Takes a backup if anything has changed since the last one, and that is at least `age` old.
    pub fn back_up_if_due(&self, age: SignedDuration) -> Result<()> {
        if Backups::of(self.path()).is_due(age) {
            self.back_up(None)?;
        }
        Ok(())
    }

    /// Frees the space that nothing needs, and says how many bytes that was. With `forget`, the undo
    /// history and the routine backups go first.
    pub fn tidy(&self, forget: bool) -> Result<u64> {
        let backups = Backups::of(self.path());
        let before = backups.bytes_used();
        if forget {
            self.store.housekeep(|tx| tx.forget_history())?;
        }
        backups.tidy(&self.store, forget)?;
        Ok(before.saturating_sub(backups.bytes_used()))
    }

    pub fn tidied(bytes: u64) -> Text {
        msg!("store.tidied", megabytes = format!("{:.1}", bytes as f64 / 1e6))
    }

    pub fn restore(database: &Path, backup: &Path) -> Result<Text> {
        let kept = crate::store::restore(database, backup)?;
        let restored = msg!("store.restored", backup = backup, kept = kept.as_path());
        Ok(match Store::open(database)?.examine_pictures() {
            Ok(()) => restored,
            Err(lost) => msg!("store.done-but", done = restored, warning = lost.text()),
        })
    }
}
