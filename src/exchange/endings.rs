//! The format that a file's name promises. No file is written under the ending of another format.

use std::path::Path;

use crate::model::{Error, Result, Text, error};

const TEXT: [&str; 13] =
    ["txt", "csv", "tsv", "json", "md", "html", "xml", "dek", "cod", "o8d", "yaml", "toml", "tex"];
const BINARY: [&str; 21] = [
    "pdf", "png", "jpg", "gif", "webp", "bmp", "tiff", "heic", "svg", "xlsx", "xls", "xlsm", "ods",
    "numbers", "docx", "doc", "odt", "rtf", "pptx", "zip", "7z",
];

/// The usual ending of the format that a file's name promises, if it promises any.
pub fn promised(path: &Path) -> Option<&'static str> {
    let ending = path.extension()?.to_str()?.to_ascii_lowercase();
    let usual = match ending.as_str() {
        "htm" => "html",
        "markdown" => "md",
        "jpeg" => "jpg",
        "tif" => "tiff",
        "yml" => "yaml",
        usual => usual,
    };
    TEXT.into_iter().chain(BINARY).find(|&known| known == usual)
}

/// For a format that was asked for by name, and whose own ending is `own`. One kind of text may go
/// by the ending of another, as XML or JSON in a `.txt` does.
pub fn require_fitting(path: &Path, own: &str) -> Result<()> {
    match promised(path) {
        Some(ending) if ending != own && (BINARY.contains(&ending) || BINARY.contains(&own)) => {
            Err(refusal(path, ending, &[own]))
        }
        _ => Ok(()),
    }
}

/// The format that a file's name chooses among those offered. The first is the default, and suits
/// a `.txt`.
pub fn choose<F: Copy>(path: &Path, offered: &[F], ending_of: fn(F) -> &'static str) -> Result<F> {
    let ending = promised(path).filter(|&ending| ending != "txt");
    let mut formats = offered.iter().copied();
    formats.find(|&format| ending.is_none_or(|ending| ending == ending_of(format))).ok_or_else(
        || {
            let mut endings: Vec<_> = offered.iter().copied().map(ending_of).collect();
            endings.sort_unstable();
            endings.dedup();
            refusal(path, ending.unwrap_or_default(), &endings)
        },
    )
}

fn refusal(path: &Path, ending: &str, writable: &[&str]) -> Error {
    let writable = Text::list(writable.iter().map(|ending| format!(".{ending}")));
    error!("export.wrong-ending", ending = ending, writable = writable)
        .in_file(&path.display().to_string())
}
