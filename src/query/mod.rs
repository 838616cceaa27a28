//! The card query language, and search by it. `docs/queries.md` is the reference.

mod cursor;
mod filter;
mod parse;
mod search;
#[cfg(test)]
mod tests;

pub use cursor::Cursor;
pub use filter::{Query, Truth};
pub use search::search;
