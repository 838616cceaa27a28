//! Which cards would suit a deck, going by their costs and suits alone.

use std::collections::BTreeMap;

use crate::model::{Catalogue, Column, Deck, Role, Row};

pub struct CardPreference<'a> {
    cards: &'a Catalogue,
    /// The deck's copies of each suit, and of each symbol in its costs.
    suits: BTreeMap<&'a str, u32>,
    symbols: BTreeMap<&'a str, u32>,
}

pub(super) fn values(cards: &Catalogue, row: Row, role: Role) -> impl Iterator<Item = &str> {
    let value = cards.column_with(role).and_then(|column| cards.cell(row, column).value());
    value
        .into_iter()
        .flat_map(|value| value.split(|c: char| !c.is_alphabetic()))
        .filter(|word| !word.is_empty())
}

impl<'a> CardPreference<'a> {
    pub fn of(deck: &Deck, cards: &'a Catalogue) -> Self {
        let tally = |role| {
            let mut copies = BTreeMap::new();
            for line in &deck.lines {
                for value in line.row(cards).into_iter().flat_map(|row| values(cards, row, role)) {
                    *copies.entry(value).or_default() += line.quantity;
                }
            }
            copies
        };
        Self { cards, suits: tally(Role::Suit), symbols: tally(Role::Cost) }
    }

    /// A cost in suits needs cards of those suits. Any other symbol, such as the `P` of `5P`, must
    /// be one that the deck already pays. A deck with no costs yet can pay anything.
    pub fn can_pay(&self, row: Row) -> bool {
        let suits = self.cards.column_with(Role::Suit);
        let is_suit = |symbol, column: Column| self.cards.field(column).choice(symbol).is_some();
        values(self.cards, row, Role::Cost).all(|symbol| match suits {
            Some(column) => {
                self.suits.is_empty() || !is_suit(symbol, column) || self.suits.contains_key(symbol)
            }
            None => self.symbols.is_empty() || self.symbols.contains_key(symbol),
        })
    }

    /// Lower for a card that the deck can pay for, and then for one of its commoner suits.
    pub fn rank(&self, row: Row) -> impl Ord + use<> {
        let shared =
            values(self.cards, row, Role::Suit).filter_map(|suit| self.suits.get(suit)).max();
        (!self.can_pay(row), std::cmp::Reverse(shared.copied()))
    }
}
