//! The want list.

use std::collections::HashMap;

use super::{Change, Collection, ListedCard};
use crate::model::{
    CardRef, Catalogue, GameId, Money, Result, Row, Text, Totals, WantedCard, fold, msg,
};
use crate::query::{Query, Reach, search};
use crate::store::Transaction;

/// What the copies that are still lacking come to.
pub fn wants_total(lines: &[ListedCard]) -> Text {
    let mut at_most = Totals::default();
    let mut worth = Totals::default();
    let mut lacking = 0_u64;
    let mut unpriced = 0_u64;
    let mut unvalued = 0_u64;
    for line in lines.iter().filter(|line| line.quantity > 0) {
        lacking += u64::from(line.quantity);
        for (price, sum, without) in [
            (&line.top_price, &mut at_most, &mut unpriced),
            (&line.value, &mut worth, &mut unvalued),
        ] {
            match price {
                Some(price) => sum.add(price, line.quantity),
                None => *without += u64::from(line.quantity),
            }
        }
    }
    let mut parts = vec![msg!("holding.wants-lacking", n = lacking)];
    if !at_most.is_empty() {
        parts.push(msg!(
            "holding.wants-at-most",
            sums = at_most.to_string(),
            n = lacking - unpriced
        ));
    }
    if !worth.is_empty() {
        parts.push(msg!("holding.wants-worth", sums = worth.to_string(), n = lacking - unvalued));
    }
    Text::List(parts)
}

impl Collection<'_> {
    /// The copies that are owned of cards that are not catalogued, by folded name.
    fn unknown_copies(&self, game: &GameId) -> Result<HashMap<String, u32>> {
        let mut copies = HashMap::<_, u32>::new();
        for holding in self.library.store.holdings_of(game, None)? {
            let sum = copies.entry(fold(&holding.card.name)).or_default();
            *sum = sum.saturating_add(holding.quantity);
        }
        Ok(copies)
    }

    /// The copies that are owned and would meet a want.
    fn copies_meeting(
        &self,
        card: &CardRef,
        cards: &Catalogue,
        unknown: &HashMap<String, u32>,
    ) -> Result<u32> {
        if cards.resolve(card).is_none() {
            return Ok(unknown.get(&fold(&card.name)).copied().unwrap_or(0));
        }
        let holdings = self.holdings_named(cards, card)?;
        Ok(holdings.iter().fold(0_u32, |sum, holding| sum.saturating_add(holding.quantity)))
    }

    pub(super) fn want_lines(
        &self,
        cards: &Catalogue,
        owned: &[u32],
        query: &str,
    ) -> Result<Vec<ListedCard>> {
        let found = search(cards, &Query::searched(query, cards)?, owned, Reach::Names);
        let mut is_found = vec![false; cards.len()];
        for row in found {
            is_found[row.index()] = true;
        }
        let values = self.library.store.present_values(&cards.game.id)?;
        let unknown = self.unknown_copies(&cards.game.id)?;
        let mut lines = Vec::new();
        for WantedCard { card, quantity, top_price } in self.library.store.wants(&cards.game.id)? {
            let found = cards.resolve(&card);
            let is_printing = card.asks_for_a_printing();
            let rows: &[Row] = match &found {
                Some(found) if is_printing => std::slice::from_ref(&found.row),
                Some(found) => cards.reprints(found.row),
                None => &[],
            };
            let is_listed = match found {
                Some(_) => rows.iter().any(|row| is_found[row.index()]),
                None => fold(&card.name).contains(&fold(query)),
            };
            if !is_listed {
                continue;
            }
            let is_sure = found.is_some_and(|found| found.doubt.is_none());
            let values = rows.iter().filter_map(|&row| values.get(&cards.id(row)));
            // Of several printings, the cheapest would do. Currencies are not compared.
            let value = values.filter(|_| is_sure).reduce(|least, value| {
                if value.currency == least.currency { least.min(value) } else { least }
            });
            let has_none = found.is_some() && rows.iter().all(|row| owned[row.index()] == 0);
            let have = if has_none { 0 } else { self.copies_meeting(&card, cards, &unknown)? };
            let card = match found {
                Some(found) if is_printing && is_sure => cards.reference(found.row),
                _ => card,
            };
            let line = ListedCard::new(
                found.map(|found| found.row),
                card,
                have,
                quantity.saturating_sub(have),
            );
            lines.push(ListedCard { top_price, value: value.cloned(), wanted: quantity, ..line });
        }
        Ok(lines)
    }

    /// Sets how many copies of each card, or printing, are wanted in all. None takes it off the list.
    pub fn set_wants(&self, game: &GameId, wants: &[WantedCard]) -> Result<Change> {
        self.library.change(|tx| {
            let asked: Vec<_> = wants.iter().map(|want| want.card.clone()).collect();
            let cards = self.library.cards().near(game, &asked)?;
            let linked =
                |want: &WantedCard| WantedCard { card: cards.linked(&want.card), ..want.clone() };
            tx.set_wants(game, &wants.iter().map(linked).collect::<Vec<_>>())?;
            Ok(match wants {
                [WantedCard { card, quantity: 0, .. }] => {
                    msg!("holding.unwanted", card = super::arranging::with_printing(card, &cards))
                }
                [WantedCard { card, quantity, .. }] => msg!(
                    "holding.wanted-card",
                    n = *quantity,
                    card = super::arranging::with_printing(card, &cards)
                ),
                _ => msg!("holding.wanted-cards", n = wants.len()),
            })
        })
    }

    pub fn set_top_price(
        &self,
        game: &GameId,
        card: &CardRef,
        price: Option<&Money>,
    ) -> Result<Change> {
        self.library.change(|tx| {
            let cards = self.library.cards().near(game, std::slice::from_ref(card))?;
            tx.set_top_price(game, &cards.linked(card), price)?;
            Ok(msg!("holding.wanted"))
        })
    }

    /// The wants that are met, or else those that are not.
    pub(super) fn wants_by_state(
        &self,
        cards: &Catalogue,
        are_met: bool,
    ) -> Result<Vec<WantedCard>> {
        let unknown = self.unknown_copies(&cards.game.id)?;
        let mut chosen = Vec::new();
        for want in self.library.store.wants(&cards.game.id)? {
            if (self.copies_meeting(&want.card, cards, &unknown)? >= want.quantity) == are_met {
                chosen.push(want);
            }
        }
        Ok(chosen)
    }

    pub fn clear_met_wants(&self, game: &GameId) -> Result<Change> {
        self.library.change(|tx| {
            let met = self.wants_by_state(&*self.library.catalogue(game)?, true)?;
            take_off_the_list(tx, game, &met)?;
            Ok(msg!("holding.wants-cleared", n = met.len()))
        })
    }
}

pub(super) fn take_off_the_list(
    tx: &Transaction,
    game: &GameId,
    wants: &[WantedCard],
) -> Result<()> {
    let none: Vec<_> = wants.iter().map(|want| WantedCard::new(want.card.clone(), 0)).collect();
    tx.set_wants(game, &none)
}
