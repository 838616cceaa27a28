//! Folders and file names.

use std::io::Write;
use std::path::{Path, PathBuf};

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

/// A user's text as one file name that is safe on every platform.
pub fn file_name(text: &str) -> String {
    let safe: String = text
        .chars()
        .take(60)
        .map(|c| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c })
        .collect();
    let safe = safe.trim_matches(['.', ' ']);
    let stem = safe.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let is_device = matches!(
        stem.trim_end_matches(|c: char| c.is_ascii_digit()),
        "" | "CON" | "PRN" | "AUX" | "NUL" | "COM" | "LPT"
    );
    if is_device { format!("_{safe}") } else { safe.to_owned() }
}

/// The files under a folder, sorted, down to `depth` levels of subfolders. Links are not followed,
/// so nothing outside the folder is ever listed.
pub fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        match entry.file_type() {
            _ if entry.file_name().to_string_lossy().starts_with('.') => {}
            Ok(kind) if kind.is_dir() && depth > 0 => {
                files.extend(files_in(&entry.path(), depth - 1));
            }
            Ok(kind) if kind.is_file() => files.push(entry.path()),
            _ => {}
        }
    }
    files.sort();
    files
}

/// A folder's files, which are all that a game's own lists may refer to.
pub(super) struct Folder {
    files: Vec<(String, PathBuf)>,
}

impl Folder {
    pub fn list(root: &Path, depth: usize) -> Self {
        let relative = |path: PathBuf| {
            (
                path.strip_prefix(root)
                    .unwrap_or(&path)
                    .to_string_lossy()
                    .replace('\\', "/")
                    .to_lowercase(),
                path,
            )
        };
        let mut files: Vec<_> = files_in(root, depth).into_iter().map(relative).collect();
        files.sort();
        Self { files }
    }

    /// The file at this relative path, in any letter case.
    pub fn file(&self, relative: &str) -> Option<&Path> {
        let relative = relative.replace('\\', "/").to_lowercase();
        self.files
            .binary_search_by(|file| file.0.cmp(&relative))
            .ok()
            .map(|at| self.files[at].1.as_path())
    }

    /// The files whose lower-case relative paths pass `test`.
    pub fn matching(&self, test: impl Fn(&str) -> bool) -> Vec<&Path> {
        self.files.iter().filter(|file| test(&file.0)).map(|file| file.1.as_path()).collect()
    }
}
