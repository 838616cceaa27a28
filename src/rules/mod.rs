//! Deck rules as data: their language, checking a deck against them, and mending one.
//! `docs/deck-rules.md` is the reference.

mod amount;
mod book;
mod bound;
mod check;
mod evaluate;
mod expression;
mod parse;
mod rename;
mod repair;
mod sealed;
mod stock;
mod substitute;
mod taste;
#[cfg(test)]
mod tests;

pub use book::{Format, Rulebook};
pub use check::{Finding, LegalDeck, Legality, Verdict};
pub use rename::{Speller, follow_renames};
pub use repair::Repair;
pub use sealed::SealedPool;
pub use stock::{Stock, USUAL_COPIES};
pub use taste::CardPreference;
