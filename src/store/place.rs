//! Where a database may lie.
//!
//! A database and its write-ahead log belong together, and SQLite keeps them so only among the
//! programs of one computer.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::pool::write_in_folder;
use super::{real_or_given, with_suffix};
use crate::model::{Error, Result, bail, error};

/// The folders of sync services. OneDrive's may have an organisation's name after this.
const SYNCED_NAMES: [&str; 9] = [
    "Dropbox",
    "OneDrive",
    "Google Drive",
    "My Drive",
    "マイドライブ",
    "iCloudDrive",
    "Mobile Documents",
    "CloudStorage",
    "Nextcloud",
];
/// What Dropbox, Syncthing and Nextcloud keep in a synced folder of any name.
const SYNC_MARKS: [&str; 3] = [".dropbox.cache", ".stfolder", ".nextcloudsync.log"];

/// The usual place of the database. Earlier versions kept it in the profile that Windows copies
/// between computers, where one that exists stays.
pub fn default_path() -> Result<PathBuf> {
    let folders =
        directories::ProjectDirs::from("", "", "Shoebox").ok_or_else(|| error!("store.no-home"))?;
    let [local, roaming] =
        [folders.data_local_dir(), folders.data_dir()].map(|folder| folder.join("shoebox.sqlite"));
    Ok(if !has_library(&local) && has_library(&roaming) { roaming } else { local })
}

/// One whose database is lost still has its backups.
fn has_library(database: &Path) -> bool {
    database.exists() || with_suffix(database, ".backups").exists()
}

fn is_synced(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.split(" - ").next().is_some_and(|name| SYNCED_NAMES.contains(&name))
        || SYNC_MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// A sync service copies each file by itself, so it can pair a database with another computer's log.
pub(super) fn require_unsynced(database: &Path) -> Result<()> {
    let database = real_or_given(database);
    match database.ancestors().skip(1).find(|folder| is_synced(folder)) {
        Some(folder) => bail!("store.synced", folder = folder.display().to_string()),
        None => Ok(()),
    }
}

/// It is read once, since it can change with the network while the database is open.
static OWN_NAME: LazyLock<String> =
    LazyLock::new(|| gethostname::gethostname().to_string_lossy().into_owned());

/// Keeps a second computer from opening a database on a network share while the first has it open.
pub(super) struct ComputerClaim {
    /// It exists while the database is open, and after a program has ended without closing it.
    log: PathBuf,
    /// It holds the name of the computer that opened the database last.
    record: PathBuf,
}

impl ComputerClaim {
    /// Must come before the database is opened, and [`Self::confirm`] after it.
    pub fn make(database: &Path) -> Result<Self> {
        let database = &real_or_given(database);
        let claim = Self {
            log: with_suffix(database, "-wal"),
            record: with_suffix(database, ".backups").join(".computer"),
        };
        match claim.last_computer() {
            Some(last) if last == *OWN_NAME => {}
            Some(last) => {
                claim.require_closed(&last)?;
                claim.write_name(&OWN_NAME);
                // That computer may have opened it again meanwhile.
                claim.require_closed(&last).inspect_err(|_| claim.write_name(&last))?;
            }
            None => claim.write_name(&OWN_NAME),
        }
        Ok(claim)
    }

    /// Fails if another computer has opened the database at the same moment.
    pub fn confirm(&self) -> Result<()> {
        self.last_computer()
            .filter(|last| *last != *OWN_NAME)
            .map_or(Ok(()), |last| Err(self.refusal(&last)))
    }

    fn last_computer(&self) -> Option<String> {
        std::fs::read_to_string(&self.record).ok()
    }

    /// Where this cannot be written, neither can the log.
    fn write_name(&self, computer: &str) {
        write_in_folder(&self.record, computer.as_bytes()).ok();
    }

    fn require_closed(&self, last: &str) -> Result<()> {
        if self.log.exists() { Err(self.refusal(last)) } else { Ok(()) }
    }

    fn refusal(&self, computer: &str) -> Error {
        error!(
            "store.on-another-computer",
            computer = computer,
            record = self.record.display().to_string()
        )
    }
}
