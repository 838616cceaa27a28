//! Decks that a player might build from a sealed pool, going by types, costs and suits alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::stock::{Stock, USUAL_COPIES};
use super::taste::values;
use crate::model::{Catalogue, Deck, DeckLine, Result, Role, Row};
use crate::query::Query;

/// The share of a deck that pays for the rest, in percent; the likeliest first.
const RESOURCE_SHARES: [u32; 2] = [40, 30];
/// The cost around which the rest is chosen.
const USUAL_COSTS: [u32; 2] = [3, 5];
const MOST_SUITS: usize = 5;

pub struct SealedPool<'a> {
    cards: &'a Catalogue,
    /// One printing of each card that may go in the section, with its copies.
    offer: Vec<(Row, u32)>,
    section: &'a str,
}

impl<'a> SealedPool<'a> {
    pub fn new(cards: &'a Catalogue, stock: Stock, section: &'a str) -> Result<Self> {
        let admits =
            Query::parse(cards.game.section(section).map_or("", |section| &section.admits), cards)?;
        let rows = stock
            .offer(cards)
            .filter(|&row| admits.matches(cards, row) && Stock::is_complete(cards, row));
        Ok(Self {
            cards,
            offer: rows.map(|row| (row, stock.copies(cards, row))).collect(),
            section,
        })
    }

    pub fn copies(&self) -> u32 {
        self.offer.iter().map(|entry| entry.1).sum()
    }

    fn suits(&self, row: Row) -> impl Iterator<Item = &'a str> + use<'a> {
        values(self.cards, row, Role::Cost).chain(values(self.cards, row, Role::Suit))
    }

    fn cost(&self, row: Row) -> Option<u32> {
        let cost = self.cards.value(row, Role::Cost);
        cost.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    /// The type that pays for the others, such as lands: it has no cost, and few names with many copies.
    fn resource_type(&self) -> Option<&'a str> {
        self.offer.iter().find(|entry| self.cost(entry.0).is_some())?;
        let mut free = BTreeMap::<_, (u32, u32)>::new();
        for &(row, copies) in self.offer.iter().filter(|entry| self.cost(entry.0).is_none()) {
            let (names, all) = free.entry(self.cards.value(row, Role::Type)).or_default();
            *names += 1;
            *all += copies;
        }
        let repeated = free.into_iter().filter(|(_, (names, all))| 2 * all > 3 * names);
        repeated.max_by_key(|&(_, (names, all))| 100 * all / names).map(|(kind, _)| kind)
    }

    pub fn lacks_resources(&self) -> bool {
        self.offer.iter().any(|entry| self.cost(entry.0).is_some())
            && self.resource_type().is_none()
    }

    /// Each pair of the commonest suits, each one alone, and all together.
    fn suit_choices(&self) -> Vec<Vec<&'a str>> {
        let mut copies = BTreeMap::<_, u32>::new();
        for &(row, count) in &self.offer {
            self.suits(row).for_each(|suit| *copies.entry(suit).or_default() += count);
        }
        let mut suits: Vec<_> = copies.keys().copied().collect();
        suits.sort_by_key(|suit| Reverse(copies[suit]));
        let common = &suits[..suits.len().min(MOST_SUITS)];
        let pairs = (1..common.len())
            .flat_map(|second| (0..second).map(move |first| vec![common[first], common[second]]));
        pairs.chain(common.iter().map(|&suit| vec![suit])).chain([suits.clone()]).collect()
    }

    /// `deck` with its section filled to `size` in several ways, the likeliest first. They may break rules.
    pub fn drafts(&self, deck: &Deck, size: u32) -> Vec<Deck> {
        let mut drafts = Vec::new();
        for share in RESOURCE_SHARES {
            for cost in USUAL_COSTS {
                for suits in self.suit_choices() {
                    let draft = self.draft(deck, size, size * share / 100, cost, &suits);
                    if !drafts.contains(&draft) {
                        drafts.push(draft);
                    }
                }
            }
        }
        drafts
    }

    fn draft(
        &self,
        deck: &Deck,
        size: u32,
        resources: u32,
        usual_cost: u32,
        suits: &[&str],
    ) -> Deck {
        let resource_type = self.resource_type();
        let elsewhere = |row: Row| -> u32 {
            let others = deck.lines.iter().filter(|line| {
                line.section != self.section && line.card.name == self.cards.name(row)
            });
            others.map(|line| line.quantity).sum()
        };
        let left =
            self.offer.iter().map(|&(row, copies)| (row, copies.saturating_sub(elsewhere(row))));
        let (mut paying, mut others): (Vec<_>, Vec<_>) =
            left.partition(|entry| Some(self.cards.value(entry.0, Role::Type)) == resource_type);
        let is_foreign = |row| self.suits(row).any(|suit| !suits.contains(&suit));
        paying.sort_by_key(|&(row, copies)| (is_foreign(row), Reverse(copies)));
        others.sort_by_key(|&(row, _)| {
            (is_foreign(row), self.cost(row).map_or(3, |cost| cost.abs_diff(usual_cost)))
        });

        let mut lines = Vec::new();
        let mut take = |from: &[(Row, u32)], most_of_each: u32, mut room: u32| {
            for &(row, copies) in from {
                let quantity = copies.min(most_of_each).min(room);
                room -= quantity;
                lines.push(DeckLine {
                    section: self.section.into(),
                    card: self.cards.any_printing(row),
                    quantity,
                });
            }
            room
        };
        let unfilled = take(&paying, u32::MAX, resources);
        take(&others, USUAL_COPIES + 1, size - resources + unfilled);
        lines.retain(|line| line.quantity > 0);
        let kept = deck.lines.iter().filter(|line| line.section != self.section).cloned();
        Deck { lines: Deck::merged(kept.chain(lines)), ..deck.clone() }
    }
}
