//! A search over one game's cards, as the window and the command line make it.

use super::{Facet, FacetCount, Query, Reach, Terms, search};
use crate::model::{Catalogue, Result, Row};

/// What a search runs over.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub cards: &'a Catalogue,
    pub owned: &'a [u32],
    pub hide_practice: bool,
    pub reach: Reach,
}

impl Search<'_> {
    /// The printings that match, best first.
    pub fn printings(self, query: &str) -> Result<Vec<Row>> {
        let cards = self.cards;
        let mut rows = search(cards, &Query::searched(query, cards)?, self.owned, self.reach);
        if self.hide_practice && cards.game.has_practice_cards() {
            rows.retain(|&row| !cards.is_unofficial(row));
        }
        Ok(rows)
    }

    /// Keeps the first of each card's printings.
    pub fn one_for_each_card(self, rows: &mut Vec<Row>) {
        let mut is_listed = vec![false; self.cards.len()];
        rows.retain(|&row| {
            !std::mem::replace(&mut is_listed[self.cards.reprints(row)[0].index()], true)
        });
    }

    /// How many cards each value of a field would leave, given the rest of the query.
    pub fn tallies(self, facet: Facet, query: &str) -> Vec<FacetCount> {
        let terms = Terms::of(query, self.cards);
        let rows = self.printings(&terms.without(facet.column).to_string()).unwrap_or_default();
        facet.tallies(self.cards, &rows, &terms)
    }
}
