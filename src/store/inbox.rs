//! The files that the user has opened with Shoebox, on their way to the one window that imports them.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::with_suffix;
use crate::files::write_atomically;
use crate::model::{Error, Result};

const ENDING: &str = "opened";

/// A folder with an entry for each such file, so that no process has to listen on a socket.
pub struct Inbox {
    folder: PathBuf,
    /// The window that reads the inbox holds it.
    lock: Option<File>,
}

impl Inbox {
    pub fn of(database: &Path) -> Self {
        Self { folder: with_suffix(database, ".backups").join(".inbox"), lock: None }
    }

    fn try_lock(&self) -> std::result::Result<File, TryLockError> {
        let lock = std::fs::create_dir_all(&self.folder)
            .and_then(|()| File::create(self.folder.join("lock")));
        let lock = lock.map_err(TryLockError::Error)?;
        lock.try_lock().map(|()| lock)
    }

    /// Says whether a window is open to take it.
    pub fn add(&self, file: &Path) -> Result<bool> {
        let is_read = matches!(self.try_lock(), Err(TryLockError::WouldBlock));
        let file = file
            .metadata()
            .and_then(|_| std::path::absolute(file))
            .map_err(|cause| Error::io(file, &cause))?;
        let entry = self.folder.join(format!(
            "{}-{}.{ENDING}",
            jiff::Timestamp::now().as_nanosecond(),
            std::process::id()
        ));
        write_atomically(&entry, &serde_json::to_vec(file.as_os_str()).unwrap_or_default())
            .map(|()| is_read)
    }

    /// The files that have come, in order. There are none while another window reads the inbox.
    pub fn take(&mut self) -> Vec<PathBuf> {
        self.lock = self.lock.take().or_else(|| self.try_lock().ok());
        let entries = self.lock.iter().flat_map(|_| self.folder.read_dir()).flatten().flatten();
        let mut entries: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|entry| entry.extension() == Some(ENDING.as_ref()))
            .collect();
        entries.sort();
        let take = |entry: &PathBuf| {
            let json = std::fs::read(entry).ok()?;
            std::fs::remove_file(entry).ok()?;
            serde_json::from_slice::<std::ffi::OsString>(&json).ok().map(PathBuf::from)
        };
        entries.iter().filter_map(take).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opened_file_reaches_one_window_once() {
        let folder = crate::testing::folder_of(&[("雪 deck.dek", b"")]);
        let file = folder.path().join("game/雪 deck.dek");
        let [sender, mut first, mut second] =
            [(); 3].map(|()| Inbox::of(&folder.path().join("db")));

        assert!(!sender.add(&file).unwrap());
        assert_eq!(first.take(), [&*file]);
        assert!(sender.add(&file).unwrap());
        assert!(second.take().is_empty());

        drop(first);
        assert_eq!(second.take(), [&*file]);
        assert!(second.take().is_empty() && sender.add(&folder.path().join("absent")).is_err());
    }
}
