//! Bounds on what users can feed in. All are far above real use; `docs/formats.md` lists them.

pub const FILE_BYTES: u64 = 512 << 20;
pub const UNPACKED_BYTES: u64 = 512 << 20;
pub const ROWS: usize = 2_000_000;
pub const COLUMNS: usize = 200;
/// Copies on one line of a deck or in one holding.
pub const COPIES: u32 = 1_000_000;
pub const DECK_CARDS: u32 = 10_000;
pub const SECTIONS: usize = 32;
pub const XML_DEPTH: usize = 64;
pub const EXPRESSION_DEPTH: usize = 32;
/// Bytes in one query, rule or effect.
pub const EXPRESSION_BYTES: usize = 4_000;
pub const IMAGE_BYTES: u64 = 32 << 20;
pub const IMAGE_PIXELS: u64 = 64_000_000;
