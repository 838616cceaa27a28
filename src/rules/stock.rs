//! The cards that a repair or a tuner may use.

use crate::model::{Catalogue, Row};

/// Most decks hold about so many of a card, so edits that keep to it look natural.
pub const USUAL_COPIES: u32 = 3;

#[derive(Debug, Clone, Copy, Default)]
pub struct Stock<'a> {
    /// Copies owned of each row. If given, the whole deck must be made from them.
    pub owned: Option<&'a [u32]>,
    pub hide_unofficial: bool,
}

impl Stock<'_> {
    /// Copies of this card, in any printing, that a deck may hold.
    pub fn copies(&self, cards: &Catalogue, row: Row) -> u32 {
        cards
            .reprints(row)
            .iter()
            .fold(0_u32, |sum, &row| sum.saturating_add(self.of_printing(row)))
    }

    pub(super) fn of_printing(&self, row: Row) -> u32 {
        self.owned.map_or(u32::MAX, |owned| owned[row.index()])
    }

    /// Whether a referee could play this card: none of its values is unknown.
    pub fn is_complete(cards: &Catalogue, row: Row) -> bool {
        cards.columns().all(|column| cards.stored(row, column) != "?")
    }

    /// The cards that may be added: one printing of each name.
    pub fn offer<'c>(&'c self, cards: &'c Catalogue) -> impl Iterator<Item = Row> + 'c {
        cards.rows().filter(move |&row| {
            let is_hidden = self.hide_unofficial && cards.is_unofficial(row);
            !is_hidden
                && !cards.is_token(row)
                && cards.named(cards.name(row)).first() == Some(&row)
                && self.copies(cards, row) > 0
        })
    }
}
