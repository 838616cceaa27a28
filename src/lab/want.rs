//! What a question about odds asks for, and the cards of a deck that serve it.

use crate::model::{Catalogue, Result, msg, plain_digits};
use crate::query::{Cursor, Query, Truth};
use crate::referee::{Dealer, DealtCard};

/// At least so many cards that match a query.
#[derive(Debug, Clone)]
pub struct Want {
    pub count: u32,
    pub query: Query,
}

impl Want {
    /// Reads `2 type:character`; with no number, one is meant.
    pub fn parse(text: &str, cards: &Catalogue) -> Result<Self> {
        let mut cursor = Cursor::new(text)?;
        let mut ahead = cursor.clone();
        let count = plain_digits(ahead.word())
            .parse()
            .ok()
            .filter(|_| ahead.touching().is_none_or(char::is_whitespace));
        if count.is_some() {
            cursor = ahead;
        }
        if cursor.peek().is_none() {
            return Err(cursor.expected(msg!("query.a-term")));
        }
        let query = Query::read(&mut cursor, cards)?;
        cursor.finish().map(|()| Self { count: count.unwrap_or(1), query })
    }

    /// How many cards it still needs, with these in hand.
    pub(super) fn beyond(&self, held: &[DealtCard], cards: &Catalogue) -> u32 {
        let serves = |card: &&DealtCard| card.row.is_some_and(|row| self.query.matches(cards, row));
        self.count.saturating_sub(held.iter().filter(serves).map(|card| card.copies).sum())
    }

    /// How many of the cards dealt from might serve some want, for all that is known of them.
    pub fn undecided(wants: &[Self], dealer: &Dealer, cards: &Catalogue) -> u32 {
        let is_undecided =
            |row| wants.iter().any(|want| want.query.test(cards, row, &[]) == Truth::Unknown);
        dealer
            .cards
            .iter()
            .filter(|card| card.row.is_none_or(is_undecided))
            .map(|card| card.copies)
            .sum()
    }
}
