//! A folder of pictures, each named by its digest and never changed.

use std::path::{Path, PathBuf};

use super::{real_or_given, with_suffix};
use crate::files::write_atomically;
use crate::model::{Error, Result, digest};

#[derive(Debug, Clone)]
pub(super) struct PictureFolder {
    folder: PathBuf,
    /// Where else a picture may be found, if it is missing or damaged here.
    spares: Vec<PathBuf>,
}

/// Digests come from databases that users are given, so they are not trusted to be file names.
fn is_digest(name: &str) -> bool {
    name.len() == 64 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn read_sound(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let bytes = std::fs::read(folder.join(Some(name).filter(|name| is_digest(name))?)).ok()?;
    (digest(&bytes) == name).then_some(bytes)
}

/// Makes the files that were renamed into a folder survive a power cut. Windows has no such step.
pub(super) fn sync_folder(folder: &Path) -> Result<()> {
    if cfg!(unix) {
        std::fs::File::open(folder)
            .and_then(|folder| crate::files::sync(&folder))
            .map_err(|cause| Error::io(folder, &cause))?;
    }
    Ok(())
}

/// Writes a file whole, and first makes its folder.
pub(super) fn write_in_folder(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).map_err(|cause| Error::io(folder, &cause))?;
    write_atomically(path, bytes)
}

/// Deletes the files of a folder whose names fail `keep`, and says how many bytes that freed.
pub(super) fn delete_files(folder: &Path, keep: impl Fn(&str) -> bool) -> u64 {
    let delete = |entry: std::fs::DirEntry| {
        let size = entry.metadata().ok().filter(|file| file.is_file())?.len();
        std::fs::remove_file(entry.path()).ok().map(|()| size)
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.filter(|entry| !keep(&entry.file_name().to_string_lossy())).filter_map(delete).sum()
}

impl PictureFolder {
    /// The pictures of a database, which may itself be an automatic backup.
    pub fn of(database: &Path) -> Self {
        let own_backups = with_suffix(database, ".backups").join("pictures");
        // They lie beside the file itself, by whichever link it is opened.
        let database = &real_or_given(database);
        Self {
            folder: with_suffix(database, ".pictures"),
            spares: vec![own_backups, database.with_file_name("pictures")],
        }
    }

    /// The pictures that the backups in a folder share.
    pub fn of_backups(folder: &Path) -> Self {
        Self { folder: folder.join("pictures"), spares: Vec::new() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn has_pictures(&self) -> bool {
        let mut files = self.folder.read_dir().into_iter().flatten().flatten();
        files.any(|file| is_digest(&file.file_name().to_string_lossy()))
    }

    /// Whether the file is here or among the spares, without reading it.
    pub fn can_find(&self, name: &str) -> bool {
        let mut folders = [&self.folder].into_iter().chain(&self.spares);
        is_digest(name) && folders.any(|folder| folder.join(name).is_file())
    }

    pub fn size_of(&self, name: &str) -> Option<u64> {
        Some(self.folder.join(name).metadata().ok().filter(|_| is_digest(name))?.len())
    }

    pub fn has_sound(&self, name: &str) -> bool {
        read_sound(&self.folder, name).is_some()
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        [&self.folder].into_iter().chain(&self.spares).find_map(|folder| read_sound(folder, name))
    }

    /// Stores a picture under its digest, and says whether the file is new.
    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<bool> {
        let was_there = self.size_of(name).is_some();
        if !was_there || std::fs::read(self.folder.join(name)).is_ok_and(|held| held != bytes) {
            write_in_folder(&self.folder.join(name), bytes)?;
        }
        Ok(!was_there)
    }

    pub fn sync(&self) -> Result<()> {
        if self.folder.is_dir() { sync_folder(&self.folder) } else { Ok(()) }
    }

    /// Where a picture's thumbnail is cached, if its name is sound.
    pub fn thumbnail(&self, name: &str) -> Option<PathBuf> {
        is_digest(name).then(|| self.folder.join("thumbnails").join(name))
    }

    pub fn delete_thumbnails(&self) {
        delete_files(&self.folder.join("thumbnails"), |_| false);
    }

    /// Deletes the other files with their thumbnails, and says how many bytes that freed.
    pub fn keep_only(&self, keep: impl Fn(&str) -> bool) -> u64 {
        delete_files(&self.folder, &keep) + delete_files(&self.folder.join("thumbnails"), &keep)
    }
}
