//! Giving the cards of a collection table the counts that it has, and leaving all others alone.

use std::collections::{BTreeMap, HashSet};

use crate::exchange::collection::{CollectionRow, CollectionTable};
use crate::model::{CardId, Catalogue, Holding, HoldingField, HoldingKind, PrintingId, fold};

/// What a row or a holding is copies of.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum SyncKey {
    Printing(PrintingId),
    /// Any printing of a card that a row gives only by name.
    Card(CardId),
    /// A card or printing that is not catalogued, by its folded words.
    Unknown(String),
    Sealed(String),
}

impl SyncKey {
    pub fn of_holding(holding: &Holding, cards: &Catalogue) -> Self {
        match holding.printing {
            _ if holding.kind == HoldingKind::Sealed => Self::Sealed(fold(&holding.card.name)),
            Some(id) if !holding.card.names_a_printing() => Self::Printing(id),
            _ => {
                let card = holding.reference(cards);
                Self::Unknown(fold(&format!("{} ({}) {}", card.name, card.set, card.number)))
            }
        }
    }

    pub fn card_of(holding: &Holding, cards: &Catalogue) -> Option<Self> {
        Some(Self::Card(cards.card_id(cards.row(holding.printing?)?)))
    }

    pub fn of_row(row: &CollectionRow, cards: &Catalogue) -> Self {
        let any_printing = Self::card_of(&row.holding, cards).filter(|_| !row.names_printing);
        any_printing.unwrap_or_else(|| Self::of_holding(&row.holding, cards))
    }

    /// The item of a table under which a holding comes, if any.
    pub fn listing(
        holding: &Holding,
        cards: &Catalogue,
        is_listed: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        let items = [Some(Self::of_holding(holding, cards)), Self::card_of(holding, cards)];
        items.into_iter().flatten().find(is_listed)
    }
}

#[derive(Default)]
pub(super) struct SyncChanges {
    /// One with no copies is deleted.
    pub edited: Vec<Holding>,
    pub added: Vec<Holding>,
    pub copies_gained: u64,
    pub copies_lost: u64,
}

#[derive(Default)]
struct Versions {
    listed: Vec<Holding>,
    held: Vec<Holding>,
}

fn copies(holdings: &[Holding]) -> u64 {
    holdings.iter().map(|holding| u64::from(holding.quantity)).sum()
}

fn copy_detail(field: HoldingField, from: &Holding, to: &mut Holding) {
    match field {
        HoldingField::Price => to.price.clone_from(&from.price),
        HoldingField::BoughtOn => to.bought_on = from.bought_on,
        word => to.set_word(word, from.word(word)),
    }
}

impl SyncChanges {
    pub fn of(table: CollectionTable, held: Vec<Holding>, cards: &Catalogue) -> Self {
        let mut items = BTreeMap::<SyncKey, Versions>::new();
        let mut uncounted = HashSet::new();
        for row in table.rows {
            let item = SyncKey::of_row(&row, cards);
            if !row.is_counted {
                uncounted.insert(item.clone());
            }
            items.entry(item).or_default().listed.push(row.holding);
        }
        for holding in held {
            if let Some(item) = SyncKey::listing(&holding, cards, |item| items.contains_key(item)) {
                items.entry(item).or_default().held.push(holding);
            }
        }
        let mut changes = Self::default();
        // A card with a count that could not be read stays as it is.
        for (_, versions) in items.into_iter().filter(|(item, _)| !uncounted.contains(item)) {
            changes.sync_item(versions, &table.details);
        }
        changes
    }

    /// Details for which the table has no column stay with their copies.
    fn sync_item(&mut self, Versions { mut listed, mut held }: Versions, details: &[HoldingField]) {
        self.copies_gained += copies(&listed).saturating_sub(copies(&held));
        self.copies_lost += copies(&held).saturating_sub(copies(&listed));
        // If some must go, the plainest do.
        held.sort_by_cached_key(|holding| std::cmp::Reverse(holding.distinction()));
        let key = |holding: &Holding| -> Vec<_> {
            details.iter().map(|field| field.comparable(&field.get(holding)).into_owned()).collect()
        };

        let mut rows_alike = BTreeMap::<_, Vec<usize>>::new();
        for (at, row) in listed.iter().enumerate() {
            rows_alike.entry(key(row)).or_default().push(at);
        }
        let mut kept = held.clone();
        for holding in &mut kept {
            let most = std::mem::take(&mut holding.quantity);
            for &at in rows_alike.get(&key(holding)).into_iter().flatten() {
                let matched = listed[at].quantity.min(most - holding.quantity);
                listed[at].quantity -= matched;
                holding.quantity += matched;
            }
        }

        // A row that matches nothing is a holding whose details were edited or, failing that, a new one.
        let mut unmatched: Vec<_> =
            (0..kept.len()).rev().filter(|&at| kept[at].quantity == 0).collect();
        let twins: BTreeMap<_, _> = kept
            .iter()
            .enumerate()
            .filter(|(_, holding)| holding.quantity > 0)
            .map(|(at, holding)| (key(holding), at))
            .collect();
        for row in listed.into_iter().filter(|row| row.quantity > 0) {
            let has_room =
                |&&at: &&usize| kept[at].quantity + row.quantity <= crate::model::limits::COPIES;
            let is_plain = |&&at: &&usize| {
                HoldingField::details()
                    .all(|field| details.contains(&field) || field.get(&kept[at]).is_empty())
            };
            if let Some(&at) = twins.get(&key(&row)).filter(has_room).filter(is_plain) {
                kept[at].quantity += row.quantity;
            } else if let Some(at) = unmatched.pop() {
                kept[at].quantity = row.quantity;
                for &field in details {
                    copy_detail(field, &row, &mut kept[at]);
                }
            } else {
                self.added.push(row);
            }
        }
        self.edited
            .extend(kept.into_iter().zip(held).filter(|(new, old)| new != old).map(|(new, _)| new));
    }
}
