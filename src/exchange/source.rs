//! A file's bytes.

use std::io::Read;
use std::path::Path;

use crate::model::{Error, Result, error, limits};

#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    /// The path, as messages give it; empty for pasted text.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self> {
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        Self::read_at_most(path, if is_json { limits::JSON_BYTES } else { limits::FILE_BYTES })
    }

    pub(super) fn read_at_most(path: &Path, limit: u64) -> Result<Self> {
        let mut bytes = Vec::new();
        let is_stdin = path == Path::new("-");
        let known_size = path.metadata().map_or(0, |file| file.len());
        let read = if is_stdin {
            std::io::stdin().take(limit + 1).read_to_end(&mut bytes)
        } else if known_size > limit {
            Ok(0)
        } else {
            std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        };
        let source =
            Self { name: if is_stdin { String::new() } else { path.display().to_string() }, bytes };
        if known_size.max(read.map_err(|cause| Error::io(path, &cause))? as u64) > limit {
            return Err(source.fail(error!("import.too-large", limit = limit >> 20)));
        }
        Ok(source)
    }

    pub fn pasted(text: &str) -> Self {
        Self { name: String::new(), bytes: text.into() }
    }

    pub fn is_workbook(&self) -> bool {
        self.bytes.starts_with(b"PK\x03\x04")
    }

    pub(super) fn is_xml(&self) -> bool {
        self.bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<')
    }

    pub(super) fn is_json(&self) -> bool {
        self.name.to_lowercase().ends_with(".json") || starts_as_json(&self.bytes)
    }

    pub fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn fail(&self, error: Error) -> Error {
        error.in_file(&self.name)
    }
}

/// Whether bytes start as JSON does, and not as a title in brackets above a table.
pub fn starts_as_json(bytes: &[u8]) -> bool {
    let mut shown = bytes.iter().copied().filter(u8::is_ascii_graphic);
    matches!(
        (shown.next(), shown.next()),
        (Some(b'['), Some(b'{' | b'[' | b']' | b'"')) | (Some(b'{'), Some(b'"' | b'}'))
    )
}
