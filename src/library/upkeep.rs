//! Backups, restoring, and the database's health.

use std::path::{Path, PathBuf};

use jiff::SignedDuration;

use super::Upkeep;
use super::{Backup, Backups, Revision};
use crate::exchange::without_metadata;
use crate::model::{Error, Result, Text, msg};
use crate::store::{Occupant, Store};

#[derive(Debug, Clone)]
pub struct Health {
    pub trouble: Option<Error>,
    pub newest_good: Option<Backup>,
}

impl Health {
    /// Checks a database and its backups thoroughly, changing neither.
    pub fn of(database: &Path) -> Self {
        Self {
            trouble: Store::require_existing(database)
                .and_then(|()| Store::open(database))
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

impl Upkeep<'_> {
    /// That some pictures have been lost, if any have.
    pub fn lost_pictures(&self) -> Option<Text> {
        self.library.store.examine_pictures().err().map(|lost| lost.text())
    }

    /// Writes one verified, self-contained file, whatever is there now.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        // A picture that cannot be read is copied as it is, since nothing may be lost.
        self.library.store.copy_to(path, |stored| without_metadata(&stored).unwrap_or(stored))
    }

    /// Whether a path is this database, or one of the files that go with it.
    pub fn is_own_file(&self, path: &Path) -> bool {
        self.library.store.guards(path)
    }

    pub fn occupant_of(&self, path: &Path) -> Occupant {
        self.library.store.occupant_of(path)
    }

    /// Takes one of the automatic backups.
    pub fn back_up(&self) -> Result<PathBuf> {
        Backups::of(self.library.path()).take(&self.library.store)
    }

    /// How long the backups may lag behind. A small database is copied in a moment, so its last
    /// change need not wait.
    pub fn backup_interval(&self) -> SignedDuration {
        const SMALL: u64 = 4 << 20;
        if self.library.store.size().is_ok_and(|bytes| bytes <= SMALL) {
            SignedDuration::ZERO
        } else {
            BACKUP_INTERVAL
        }
    }

    /// Takes a backup if anything has changed since the last one, and that is at least `age` old.
    pub fn back_up_if_due(&self, age: SignedDuration) -> Result<()> {
        if Backups::of(self.library.path()).is_due(age) {
            self.back_up()?;
        }
        Ok(())
    }

    /// For the end of a command, which had found the library at revision `before`.
    pub fn back_up_changes(&self, before: Revision) -> Result<()> {
        let is_changed = self.library.revision()? != before;
        self.back_up_if_due(if is_changed { self.backup_interval() } else { BACKUP_INTERVAL })
    }

    /// Frees the space that nothing needs, and says how many bytes that was. With `forget`, the undo
    /// history and the routine backups go first.
    pub fn tidy(&self, forget: bool) -> Result<u64> {
        let backups = Backups::of(self.library.path());
        let before = backups.bytes_used();
        if forget {
            self.library.store.write_without_undo(|tx| tx.forget_history())?;
        }
        backups.tidy(&self.library.store, forget)?;
        Ok(before.saturating_sub(backups.bytes_used()))
    }
}

pub fn tidied(bytes: u64) -> Text {
    msg!("store.tidied", megabytes = format!("{:.1}", bytes as f64 / 1e6))
}

/// Makes way for a new database where one was lost.
pub fn start_afresh(database: &Path) -> Result<Text> {
    let aside = crate::store::start_afresh(database)?;
    Ok(msg!("store.started-afresh", kept = aside.as_path()))
}

pub fn restore(database: &Path, backup: &Path) -> Result<Text> {
    let kept = crate::store::restore(database, backup)?;
    let restored = match kept {
        Some(kept) => msg!("store.restored", backup = backup, kept = kept.as_path()),
        None => msg!("store.restored-anew", backup = backup),
    };
    Ok(match Store::open(database)?.examine_pictures() {
        Ok(()) => restored,
        Err(lost) => msg!("store.done-but", done = restored, warning = lost.text()),
    })
}

/// While work goes on, a backup is taken this often.
const BACKUP_INTERVAL: SignedDuration = SignedDuration::from_hours(1);
