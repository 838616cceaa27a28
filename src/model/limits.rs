//! Bounds on what users can feed in. All are far above real use; `docs/formats.md` lists them.

pub const FILE_BYTES: u64 = 512 << 20;
pub const UNPACKED_BYTES: u64 = 512 << 20;
/// An archive is read where it lies, a file at a time, so only one file need fit in memory.
pub const ARCHIVE_BYTES: u64 = 8 << 30;
pub const ARCHIVED_FILE_BYTES: u64 = 128 << 20;
/// Of the files in it that could describe cards, which are all read into memory.
pub const ARCHIVED_DATA_BYTES: u64 = 256 << 20;
pub const ARCHIVE_ENTRIES: usize = 100_000;
pub const FOLDER_FILES: usize = 500_000;
pub const JSON_BYTES: u64 = 64 << 20;
pub const JSON_VALUES: usize = 2_000_000;
pub const ROWS: usize = 2_000_000;
/// Printings in another program's game, whose files may be many.
pub const DOWNLOAD_CARDS: usize = 500_000;
pub const COLUMNS: usize = 200;
/// Copies on one line of a deck or in one holding.
pub const COPIES: u32 = 1_000_000;
pub const DECK_CARDS: u32 = 10_000;
pub const SECTIONS: usize = 32;
/// Zones, counters, phases, formats or boosters taken from another program, of each.
pub const GAME_PARTS: usize = 500;
pub const XML_TAGS: usize = 4_000_000;
pub const XML_DEPTH: usize = 64;
pub const EXPRESSION_DEPTH: usize = 32;
/// Bytes in one query, rule or effect.
pub const EXPRESSION_BYTES: usize = 4_000;
/// Of all the scripts of one game. Every replay carries them.
pub const SCRIPT_BYTES: usize = 4 << 20;
pub const IMAGE_BYTES: u64 = 32 << 20;
pub const IMAGE_PIXELS: u64 = 64_000_000;
/// Photographs taken from one folder.
pub const PHOTOS: usize = 500;
/// An archive that is downloaded.
pub const DOWNLOAD_BYTES: u64 = 2 << 30;
/// The files that a game's list names, besides its pictures.
pub const DOWNLOAD_FILES: usize = 2_000;
pub const REDIRECTS: usize = 8;
/// Bytes in the pattern for the names of scans.
pub const PATTERN_BYTES: usize = 200;
