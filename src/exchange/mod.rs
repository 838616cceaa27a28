//! Other programs' files, in and out. `docs/formats.md` is the reference.
//!
//! Nothing here runs or fetches anything from a file, and no path in one is followed out of its folder.

mod archive;
pub mod catalogue;
pub mod collection;
pub mod deck;
mod encoding;
pub mod endings;
mod files;
mod folder;
mod json;
mod meanings;
mod notes;

mod picture;
pub mod print;
mod source;
pub mod table;
mod tags;
#[cfg(test)]
mod tests;
mod xml;

pub use files::{file_name, path_within};
pub use folder::{File, Folder, FolderUse};

pub use notes::{Namesakes, Notes, ScanReading, Unresolved};
pub use picture::{
    Photograph, cut_sheet, decode_picture, downloaded_picture, encode_scan, encode_thumbnail,
    is_picture, on_white, photos_at, read_photo, read_picture, upright, without_metadata,
};
pub use source::{Source, starts_as_json};

use crate::model::{CardRef, DateOrder};

/// What the user says about a file, where guessing is not enough.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hints {
    pub encoding: Option<String>,
    /// Column headings with what each holds; an empty meaning ignores the column.
    pub columns: Vec<(String, String)>,
    pub dates: Option<DateOrder>,
    pub dialect: deck::Dialect,
    /// What to call a game that is new.
    pub name: Option<String>,
    /// The worksheet, or the game within a download, to read where there are several.
    pub part: Option<String>,
    /// For words that could mean different cards, the one that they do.
    pub picks: Vec<(String, CardRef)>,
    /// How to read the names of scans, such as `{set}/{number}_{name}`.
    pub pattern: Option<String>,
    /// Where the file was downloaded from. The pictures that it names lie beside it there.
    pub downloaded_from: Option<url::Url>,
    /// The folder to keep to, within a repository's archive.
    pub within: Option<String>,
}
