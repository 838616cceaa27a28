//! A copy of a database that takes its name only once it is whole and checked.

use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use crate::model::{Error, ErrorKind, Result};
use crate::store::pool::{PictureFolder, sync_folder};
use crate::store::{Store, checks, with_suffix};

/// Deleted when dropped. Its path is fixed, so that the next attempt replaces what a kill has left.
pub(in crate::store) struct TemporaryDatabase(PathBuf);

/// What is added to the name of a backup that has been compressed.
pub(in crate::store) const PACKED: &str = ".zst";
/// Higher levels take twice as long to save a hundredth.
const PACKING_LEVEL: i32 = 9;

pub(super) fn is_packed(path: &Path) -> bool {
    path.to_string_lossy().ends_with(PACKED)
}

fn pack(mut source: File, target: File) -> std::io::Result<()> {
    let mut packer = zstd::Encoder::new(target, PACKING_LEVEL)?;
    packer.include_checksum(true)?;
    std::io::copy(&mut source, &mut packer)?;
    packer.finish().map(drop)
}

fn stream(
    from: &Path,
    to: &Path,
    through: impl FnOnce(File, File) -> std::io::Result<()>,
) -> Result<()> {
    let source = File::open(from).map_err(|cause| Error::io(from, &cause))?;
    File::create(to)
        .and_then(|target| through(source, target))
        .map_err(|cause| Error::io(to, &cause))
}

fn open_verified(path: &Path) -> Result<Connection> {
    checks::require_ours(path)?;
    let absolute = std::path::absolute(path).map_err(|cause| Error::io(path, &cause))?;
    let db = Connection::open_with_flags(absolute, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    checks::verify(&db, "integrity_check").map(|()| db)
}

/// Lets `read` see a backup, packed or not, if it is a whole database that this version can read.
pub(in crate::store) fn with_backup<T>(
    path: &Path,
    read: impl FnOnce(&Connection) -> Result<T>,
) -> Result<T> {
    let named = |error: Error| error.in_file(&path.display().to_string()).of_kind(ErrorKind::Other);
    if !is_packed(path) {
        return read(&open_verified(path).map_err(named)?);
    }
    let folder = tempfile::tempdir().map_err(|cause| Error::io(&std::env::temp_dir(), &cause))?;
    let unpacked = folder.path().join("backup");
    stream(path, &unpacked, zstd::stream::copy_decode)?;
    read(&open_verified(&unpacked).map_err(named)?)
}

impl TemporaryDatabase {
    fn at(path: PathBuf) -> Self {
        let draft = Self(path);
        draft.delete();
        draft
    }

    fn delete(&self) {
        for part in ["", "-journal"] {
            std::fs::remove_file(with_suffix(&self.0, part)).ok();
        }
    }

    pub fn of(db: &Connection, path: PathBuf) -> Result<Self> {
        let draft = Self::at(std::path::absolute(&path).map_err(|cause| Error::io(&path, &cause))?);
        // SQLite's own message would not say what is wrong with the folder.
        File::create(&draft.0)
            .map_err(|cause| Error::io(draft.0.parent().unwrap_or(&path), &cause))?;
        // SQLite would sync the copy as it does the original, and give up on a share that cannot.
        let usual: i64 = db.pragma_query_value(None, "synchronous", |row| row.get(0))?;
        db.pragma_update(None, "synchronous", "OFF")?;
        let copied = db.execute("VACUUM INTO ?1", [draft.0.to_string_lossy()]);
        db.pragma_update(None, "synchronous", usual)?;
        Ok(copied.map(|_| draft)?)
    }

    pub fn open(&self, pictures: PictureFolder) -> Result<Store> {
        let store = Store::connect(&self.0, pictures)?;
        // A draft that is cut short is thrown away, and a whole one is synced when it is finished.
        store.db.execute_batch("PRAGMA synchronous = OFF")?;
        Ok(store)
    }

    /// Checks it and gives it its name, packing it if the name says so.
    pub fn finish(self, path: &Path) -> Result<()> {
        open_verified(&self.0)?;
        let mut done = self;
        if is_packed(path) {
            let packed = Self::at(with_suffix(&done.0, PACKED));
            stream(&done.0, &packed.0, pack)?;
            done = packed;
        }
        let synced =
            File::options().write(true).open(&done.0).and_then(|file| crate::files::sync(&file));
        synced
            .and_then(|()| std::fs::rename(&done.0, path))
            .map_err(|cause| Error::io(path, &cause))?;
        sync_folder(done.0.parent().unwrap_or(path))
    }
}

impl Drop for TemporaryDatabase {
    fn drop(&mut self) {
        self.delete();
    }
}
