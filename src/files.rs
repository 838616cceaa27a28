//! Writing a file whole.

use std::io::Write;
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
        let create = |draft: &Path| std::fs::File::create_new(draft);
        let mut draft = tempfile::Builder::new()
            .prefix(".draft")
            .make_in(path.parent().unwrap_or(&path), create)?;
        draft.write_all(bytes)?;
        if let Ok(existing) = path.metadata() {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|cause| cause.error)
    };
    write().map_err(|cause| Error::io(path, &cause))
}
