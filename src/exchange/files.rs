//! Folders and file names.

use std::io::Write;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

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

/// A user's text as one visible file name that is safe on every platform.
pub fn file_name(text: &str) -> String {
    let short: String = text.chars().take(60).collect();
    let short = short.trim_matches(['.', ' ']);
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    let safe = |name: &str| sanitize_filename::sanitize_with_options(name, options.clone());
    match safe(short) {
        // A device's name, such as CON, is replaced whole unless something stands before it.
        name if name.len() <= 1 && name != short || name.is_empty() => safe(&format!("_{short}")),
        name => name,
    }
}

/// The files under a folder, sorted, down to `depth` levels of subfolders. Links are not followed,
/// so nothing outside the folder is ever listed.
pub fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    WalkDir::new(folder)
        .min_depth(1)
        .max_depth(depth + 1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect()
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
