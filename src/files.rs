//! Writing a file whole, and for good.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::model::{Error, Result};

/// Replaces a file whole: a reader sees the old contents or the new, never part of either.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // A pipe or device cannot be replaced, only written to.
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            return std::fs::write(path, bytes);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let create = |draft: &Path| File::create_new(draft);
        let mut draft = tempfile::Builder::new()
            .prefix(".draft")
            .make_in(path.parent().unwrap_or(&path), create)?;
        draft.write_all(bytes)?;
        if let Ok(existing) = path.metadata() {
            unless_unsupported(draft.as_file().set_permissions(existing.permissions()))?;
        }
        sync(draft.as_file())?;
        draft.persist(&path).map(drop).map_err(|cause| cause.error)
    };
    write().map_err(|cause| Error::io(path, &cause))
}

/// Waits until a file has reached its disk, as far as its file system can tell.
pub fn sync(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_all())
}

/// Many network shares store a file well, but cannot sync it in full or keep its permissions.
fn unless_unsupported(outcome: io::Result<()>) -> io::Result<()> {
    // The standard library gives these no kind.
    let codes: &[i32] = match std::env::consts::OS {
        // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
        "windows" => &[1, 50],
        // ENOTTY and ENOTSUP.
        "macos" => &[25, 45],
        _ => &[],
    };
    let is_unsupported = |cause: &io::Error| {
        matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
            || cause.raw_os_error().is_some_and(|code| codes.contains(&code))
    };
    outcome.or_else(|cause| if is_unsupported(&cause) { Ok(()) } else { Err(cause) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_cannot_be_synced_counts_as_written_but_a_full_disk_does_not() {
        let file = File::create("/dev/null").unwrap();
        assert!(file.sync_all().is_err() && sync(&file).is_ok());
        assert!(unless_unsupported(Err(io::ErrorKind::StorageFull.into())).is_err());
    }
}
