//! Which copies to fetch for a deck, and from where.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::{Change, Decks};
use crate::model::{
    CardCopies, CardRef, Catalogue, Deck, DeckId, DeckLine, Holding, HoldingField, Result, SortKey,
    Text, Valuation, fold, msg,
};

/// The copies to take from one location, which has no name for those that have none.
#[derive(Debug, Clone, PartialEq)]
pub struct PullStop {
    pub location: String,
    pub cards: Vec<CardCopies>,
}

#[derive(Debug, Clone, Default)]
pub struct PullList {
    pub stops: Vec<PullStop>,
    /// Copies that are not owned, are lent, or are in other assembled decks.
    pub missing: Vec<CardCopies>,
    /// Of the whole deck. What was paid is for the copies that are pulled.
    pub valuation: Valuation,
}

fn copies(lines: &[CardCopies]) -> u32 {
    lines.iter().map(|line| line.quantity).sum()
}

impl PullStop {
    /// "Box 2 (14)".
    pub fn heading(&self) -> Text {
        let place = if self.location.is_empty() {
            msg!("holding.no-place")
        } else {
            self.location.as_str().into()
        };
        msg!("holding.place-with-copies", place = place, n = copies(&self.cards))
    }
}

impl PullList {
    pub fn missing_heading(&self) -> Text {
        msg!(
            "holding.place-with-copies",
            place = msg!("holding.not-at-hand"),
            n = copies(&self.missing)
        )
    }
}

/// The folded name of a line's card.
fn card_key(line: &DeckLine, cards: &Catalogue) -> String {
    fold(line.row(cards).map_or(&line.card.name, |row| cards.name(row)))
}

/// Lines that ask for a printing choose first.
fn in_order_of_choosing(deck: &Deck) -> Vec<&DeckLine> {
    let mut lines: Vec<_> = deck.lines.iter().collect();
    lines.sort_by_key(|line| !line.card.asks_for_a_printing());
    lines
}

/// Takes a line's copies from `free`: of its own printing if it asks for one, and then from as few
/// and as plain holdings as will do.
fn take(free: &mut [Holding], line: &DeckLine, cards: &Catalogue) -> Vec<Holding> {
    let asked =
        line.row(cards).filter(|_| line.card.asks_for_a_printing()).map(|row| cards.id(row));
    free.sort_by_cached_key(|holding| {
        let is_other_printing = asked.is_some() && holding.printing != asked;
        (
            is_other_printing,
            Reverse(holding.quantity.min(line.quantity)),
            holding.distinction(),
            holding.id,
        )
    });
    let mut left = line.quantity;
    let mut taken = Vec::new();
    for holding in free {
        let quantity = left.min(holding.quantity);
        if quantity > 0 {
            left -= quantity;
            holding.quantity -= quantity;
            taken.push(Holding { quantity, ..holding.clone() });
        }
    }
    taken
}

/// By set and number, which is how boxes are usually sorted.
fn in_box_order(copies: BTreeMap<CardRef, u32>) -> Vec<CardCopies> {
    let mut lines: Vec<_> =
        copies.into_iter().map(|(card, quantity)| CardCopies { card, quantity }).collect();
    lines.sort_by_cached_key(|line| {
        (line.card.set.clone(), SortKey::by_last_number(&line.card.number))
    });
    lines
}

impl Decks<'_> {
    pub fn pull_list(&self, deck: DeckId) -> Result<PullList> {
        self.library.snapshot(|| self.pull_list_of(&self.get(deck)?))
    }

    /// An assembled deck's copies are not free for others.
    pub fn set_assembled(&self, deck: DeckId, is_assembled: bool) -> Result<Change> {
        self.change(deck, |deck| {
            deck.assembled = is_assembled;
            Ok(if is_assembled {
                msg!("deck.assembled", deck = &deck.name)
            } else {
                msg!("deck.taken-apart", deck = &deck.name)
            })
        })
    }

    fn pull_list_of(&self, deck: &Deck) -> Result<PullList> {
        let cards = self.library.catalogue(&deck.game)?;
        let values = self.library.store.present_values(&deck.game)?;
        let mut free = HashMap::new();
        for line in &deck.lines {
            let card =
                line.row(&cards).map_or_else(|| line.card.clone(), |row| cards.any_printing(row));
            let mut holdings = self.library.collection().holdings_named(&cards, &card)?;
            holdings.retain(|holding| !holding.is_lent());
            free.insert(card_key(line, &cards), holdings);
        }
        let assembled = self.library.store.assembled_decks(&deck.game)?;
        // Assembled decks choose in a fixed order, so that no two are given the same copy.
        let mut earlier: Vec<_> =
            assembled.iter().filter(|other| !deck.assembled || other.id < deck.id).collect();
        earlier.sort_by_key(|other| other.id);
        for line in earlier.into_iter().flat_map(in_order_of_choosing) {
            if let Some(holdings) = free.get_mut(&card_key(line, &cards)) {
                take(holdings, line, &cards);
            }
        }

        let mut valuation = Valuation::default();
        let mut stops = BTreeMap::<_, (String, BTreeMap<CardRef, u32>)>::new();
        let mut missing = BTreeMap::new();
        for line in in_order_of_choosing(deck) {
            let mut lacking = line.quantity;
            for holding in take(free.entry(card_key(line, &cards)).or_default(), line, &cards) {
                lacking -= holding.quantity;
                valuation.add_held(&holding, holding.quantity, &values);
                let place = holding.word(HoldingField::Location);
                let order = (place.is_empty(), SortKey::by_last_number(place));
                let (_, copies) =
                    stops.entry(order).or_insert_with(|| (place.into(), BTreeMap::new()));
                *copies.entry(holding.reference(&cards)).or_default() += holding.quantity;
            }
            if lacking > 0 {
                valuation.add_printing(line.row(&cards).map(|row| cards.id(row)), lacking, &values);
                *missing.entry(line.card.clone()).or_default() += lacking;
            }
        }
        let stop = |(location, copies)| PullStop { location, cards: in_box_order(copies) };
        Ok(PullList {
            stops: stops.into_values().map(stop).collect(),
            missing: in_box_order(missing),
            valuation,
        })
    }
}
