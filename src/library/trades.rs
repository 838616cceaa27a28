//! Trades: what two people have for each other, and recording what changed hands.

use std::collections::{BTreeMap, HashMap};

use super::collection::{join_holding, take_plainest};
use super::holding_edits::spread_price;
use super::wants::take_off_the_list;
use super::{CardList, Change, Collection};
use crate::exchange::collection::{TradeList, read_trade_list};
use crate::exchange::{Hints, Notes, Source};
use crate::model::{
    CardCopies, CardRef, Catalogue, GameId, Holding, HoldingField, HoldingId, Money, Result, Trade,
    bail, fold, msg,
};
use crate::store::Transaction;

/// The copies on offer that somebody wants.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TradeMatches {
    pub sure: Vec<CardCopies>,
    /// One printing is wanted, and the offer does not say which it is.
    pub unsure: Vec<CardCopies>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct GivenCopies {
    pub copies: CardCopies,
    /// The holding that they come from; otherwise the plainest copies that are not lent.
    pub holding: Option<HoldingId>,
}

/// A trade that has been agreed, and is yet to be recorded.
#[derive(Debug, Clone, PartialEq)]
pub struct AgreedTrade {
    pub made_on: jiff::civil::Date,
    pub partner: String,
    pub give: Vec<GivenCopies>,
    pub get: Vec<CardCopies>,
    pub paid: Option<Money>,
    pub received: Option<Money>,
    /// Where the cards that were got are put.
    pub location: String,
}

/// The printing that is meant, in full. A card that has only one leaves no doubt.
fn stated_printing(card: &CardRef, cards: &Catalogue) -> Option<CardRef> {
    match cards.resolve(card) {
        Some(found) if found.doubt.is_none() => {
            let is_stated = card.asks_for_a_printing() || cards.reprints(found.row).len() == 1;
            is_stated.then(|| cards.reference(found.row))
        }
        _ => card.names_a_printing().then(|| CardRef {
            name: card_name(card, cards),
            set: fold(&card.set),
            number: fold(&card.number),
            ..CardRef::default()
        }),
    }
}

/// Folded, and the same for all of a card's printings and spellings.
fn card_name(card: &CardRef, cards: &Catalogue) -> String {
    fold(cards.resolve(card).map_or(&card.name, |found| cards.name(found.row)))
}

fn match_up(offered: &[CardCopies], wanted: &[CardCopies], cards: &Catalogue) -> TradeMatches {
    let mut offers_of_card = HashMap::<_, Vec<usize>>::new();
    for (at, offer) in offered.iter().enumerate() {
        offers_of_card.entry(card_name(&offer.card, cards)).or_default().push(at);
    }
    let mut left: Vec<_> = offered.iter().map(|offer| offer.quantity).collect();
    let mut wanted = wanted.to_vec();
    // Those who will take any printing choose last.
    wanted.sort_by_key(|want| !want.card.asks_for_a_printing());
    let mut supply = |fits: &dyn Fn(Option<CardRef>, Option<CardRef>) -> bool| {
        let mut taken = BTreeMap::<_, u32>::new();
        for want in &mut wanted {
            let asked =
                stated_printing(&want.card, cards).filter(|_| want.card.asks_for_a_printing());
            for &at in offers_of_card.get(&card_name(&want.card, cards)).into_iter().flatten() {
                let copies = want.quantity.min(left[at]);
                if copies > 0 && fits(asked.clone(), stated_printing(&offered[at].card, cards)) {
                    want.quantity -= copies;
                    left[at] -= copies;
                    let card = &offered[at].card;
                    let stated =
                        stated_printing(card, cards).filter(|_| card.asks_for_a_printing());
                    *taken.entry(stated.unwrap_or_else(|| card.clone())).or_default() += copies;
                }
            }
        }
        taken.into_iter().map(|(card, quantity)| CardCopies { card, quantity }).collect()
    };
    let sure = supply(&|asked, stated| asked.is_none() || asked == stated);
    let unsure = supply(&|_, stated| stated.is_none());
    TradeMatches { sure, unsure }
}

impl Collection<'_> {
    /// Somebody else's spares or wants, in any form of list or table.
    pub fn read_trade_list(
        &self,
        game: &GameId,
        source: &Source,
        list: TradeList,
        hints: &Hints,
        notes: &mut Notes,
    ) -> Result<Vec<CardCopies>> {
        read_trade_list(source, list, &*self.library.catalogue(game)?, hints, notes)
    }

    /// What the user would get from their spares, or give for their wants. Of the user's spares, `keep`
    /// copies of each printing stay.
    pub fn match_trade_list(
        &self,
        game: &GameId,
        list: TradeList,
        theirs: &[CardCopies],
        keep: u32,
    ) -> Result<TradeMatches> {
        self.library.snapshot(|| {
            let cards = self.library.catalogue(game)?;
            let ours = match list {
                TradeList::Spares => CardList::ALL_WANTS,
                TradeList::Wants => CardList::Spares { keep },
            };
            let ours: Vec<_> = self
                .list(game, &ours)?
                .into_iter()
                .map(|line| CardCopies { card: line.card, quantity: line.quantity })
                .collect();
            Ok(match list {
                TradeList::Spares => match_up(theirs, &ours, &cards),
                TradeList::Wants => match_up(&ours, theirs, &cards),
            })
        })
    }

    pub fn trades(&self, game: &GameId) -> Result<Vec<Trade>> {
        self.library.games().get(game)?;
        self.library.store.trades(game)
    }

    /// One change: the copies given go, those got are added, and the wants that these meet are cleared.
    pub fn record_trade(&self, game: &GameId, agreed: &AgreedTrade) -> Result<Change> {
        let partner = agreed.partner.trim();
        if partner.is_empty() {
            bail!("trade.needs-partner");
        } else if agreed.give.is_empty() && agreed.get.is_empty() {
            bail!("trade.needs-cards");
        }
        self.library.change(|tx| {
            let cards = self.library.catalogue(game)?;
            let unmet = self.wants_by_state(&cards, false)?;
            let gave = self.give_away(tx, &agreed.give, &cards)?;
            let got = take_in(tx, agreed, &cards)?;
            let mut met = self.wants_by_state(&cards, true)?;
            met.retain(|want| unmet.contains(want));
            take_off_the_list(tx, game, &met)?;

            let total = |lines: &[CardCopies]| {
                lines.iter().map(|line| u64::from(line.quantity)).sum::<u64>()
            };
            let what = match (total(&gave), total(&got)) {
                (n, 0) => msg!("trade.sold", n = n, who = partner),
                (0, n) => msg!("trade.bought", n = n, who = partner),
                (gave, got) => msg!("trade.recorded", gave = gave, got = got, who = partner),
            };
            let AgreedTrade { made_on, paid, received, .. } = agreed.clone();
            tx.add_trade(
                game,
                &Trade { made_on, partner: partner.into(), gave, got, paid, received },
            )?;
            Ok(what)
        })
    }

    fn give_away(
        &self,
        tx: &Transaction,
        lines: &[GivenCopies],
        cards: &Catalogue,
    ) -> Result<Vec<CardCopies>> {
        let mut lines = Vec::from_iter(lines);
        lines.sort_by_key(|line| (line.holding.is_none(), !line.copies.card.asks_for_a_printing()));
        let mut gone = Vec::new();
        for GivenCopies { copies: CardCopies { card, quantity }, holding } in lines {
            let mut holdings = match *holding {
                Some(id) => Vec::from_iter(tx.holding(&cards.game.id, id)?),
                None => self.holdings_named(cards, card)?,
            };
            holdings.retain(|held| holding.is_some() || !held.is_lent());
            let held: u64 = holdings.iter().map(|held| u64::from(held.quantity)).sum();
            if held < u64::from(*quantity) {
                bail!("trade.too-few", quantity = *quantity, card = card.label(), held = held);
            }
            gone.extend(take_plainest(tx, holdings, card, *quantity)?);
        }
        Ok(summed(&gone, cards))
    }
}

fn take_in(tx: &Transaction, agreed: &AgreedTrade, cards: &Catalogue) -> Result<Vec<CardCopies>> {
    let mut holdings = Vec::new();
    for CardCopies { card, quantity } in &agreed.get {
        let mut holding = Holding::of(card.clone(), *quantity);
        holding.resolve(cards);
        holding.set_word(HoldingField::Location, agreed.location.trim());
        if agreed.paid.is_some() {
            holding.set_word(HoldingField::BoughtAt, agreed.partner.trim());
            holding.bought_on = Some(agreed.made_on);
        }
        holdings.push(holding);
    }
    let got = summed(&holdings, cards);
    if let Some(price) = &agreed.paid {
        holdings = spread_price(holdings, price);
    }
    for holding in holdings {
        join_holding(tx, &cards.game.id, holding)?;
    }
    Ok(got)
}

/// One line for each printing.
fn summed(holdings: &[Holding], cards: &Catalogue) -> Vec<CardCopies> {
    let mut sums = BTreeMap::<_, u32>::new();
    for holding in holdings {
        let sum = sums
            .entry(CardRef { source_id: String::new(), ..holding.reference(cards) })
            .or_default();
        *sum = sum.saturating_add(holding.quantity);
    }
    sums.into_iter().map(|(card, quantity)| CardCopies { card, quantity }).collect()
}
