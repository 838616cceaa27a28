//! The card query language, and search by it. `docs/queries.md` is the reference.

mod card_search;
mod cursor;
mod facet;
mod filter;
mod hints;
mod holdings;
mod order;
mod parse;
mod search;
mod terms;
#[cfg(test)]
mod tests;
mod wording;

pub use card_search::Search;
pub use cursor::Cursor;
pub use facet::{Facet, FacetCount, quoted};
pub use filter::{Query, Truth};
pub use hints::{Completion, completions, holding_completions};
pub use holdings::{HoldingFilter, holding_term, searchable_fields};
pub use order::SortOrder;
pub use search::{Reach, search};
pub use terms::{RangeEnd, Terms, settled};
pub use wording::{in_words, simple_queries};
