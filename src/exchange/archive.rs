//! Zip archives. They are read where they lie, so no path in one is ever written to.

use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::encoding;
use crate::model::{Error, Result, bail, error, limits};

/// The most that an archive's list of entries may take, since all of it is held in memory.
const DIRECTORY_BYTES: u64 = 16 << 20;

#[derive(Debug)]
pub(super) struct Archive(Mutex<ZipArchive<LimitedReader>>);

pub(super) struct ArchiveEntry {
    pub index: usize,
    pub name: String,
    pub size: u64,
    /// It is a link, or its path leads out of the archive.
    pub leads_outside: bool,
}

/// A file that fails once so many bytes have been read.
#[derive(Debug)]
struct LimitedReader {
    file: BufReader<std::fs::File>,
    left: Arc<AtomicU64>,
}

impl Read for LimitedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.left.load(Ordering::Relaxed);
        if left == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let read = self.file.read(buffer)?;
        self.left.store(left.saturating_sub(read as u64), Ordering::Relaxed);
        Ok(read)
    }
}

impl Seek for LimitedReader {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    error!("import.bad-archive", cause = cause.to_string())
}

/// Whether a file is a zip of any kind. A pipe is not, since looking would use up its bytes.
pub(super) fn is_zip(path: &Path) -> bool {
    let mut mark = [0; 4];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut mark)).is_ok()
        && matches!(&mark, b"PK\x03\x04" | b"PK\x05\x06")
}

impl Archive {
    /// Opens an archive that is within the limits, and lists its files.
    pub fn open(path: &Path) -> Result<(Self, Vec<ArchiveEntry>)> {
        let file = std::fs::File::open(path).map_err(|cause| Error::io(path, &cause))?;
        let left = Arc::new(AtomicU64::new(DIRECTORY_BYTES));
        let zip = ZipArchive::new(LimitedReader { file: BufReader::new(file), left: left.clone() });
        let is_spent = left.swap(u64::MAX, Ordering::Relaxed) == 0;
        if is_spent || zip.as_ref().is_ok_and(|zip| zip.len() > limits::ARCHIVE_ENTRIES) {
            bail!("import.too-many-entries", limit = limits::ARCHIVE_ENTRIES);
        }
        let zip = zip.map_err(unreadable)?;
        // One name is too short to tell an encoding by.
        let mut legacy_names = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(unreadable)?;
            if std::str::from_utf8(entry.name_raw()).is_err() {
                legacy_names.extend(entry.name_raw().iter().chain(b"\n"));
            }
        }
        let legacy = encoding::detect(&legacy_names);
        let mut entries = Vec::new();
        let mut unpacked = 0_u64;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(unreadable)?;
            unpacked = unpacked.saturating_add(entry.size());
            let name = match std::str::from_utf8(entry.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => legacy.decode(entry.name_raw()).0.replace('\\', "/"),
            };
            let leads_outside = entry.is_symlink()
                || name.starts_with('/')
                || name.get(1..3) == Some(":/")
                || name.split('/').any(|part| part == "..");
            if !name.ends_with('/') {
                entries.push(ArchiveEntry {
                    index,
                    size: entry.size(),
                    name: name.trim_start_matches("./").into(),
                    leads_outside,
                });
            }
        }
        if unpacked > limits::ARCHIVE_BYTES {
            bail!("import.archive-too-large", limit = limits::ARCHIVE_BYTES >> 30);
        }
        Ok((Self(Mutex::new(zip)), entries))
    }

    pub fn read(&self, index: usize, limit: u64) -> Result<Vec<u8>> {
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut entry = zip.by_index(index).map_err(unreadable)?;
        let size = entry.size();
        let limit = limit.min(limits::ARCHIVED_FILE_BYTES);
        if size > limit {
            bail!("import.too-large", limit = limit >> 20);
        }
        // Reading fails if the entry goes on beyond the size that it declares.
        let mut bytes = Vec::with_capacity(size as usize);
        entry.read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(bytes)
    }
}
