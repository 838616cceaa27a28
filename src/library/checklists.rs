//! Set checklists, the want list and spares for trade.

use std::collections::BTreeMap;

use super::Change;
use super::Collection;
use crate::exchange::collection::LIST_HEADINGS;
use crate::exchange::table;
use crate::model::GameId;
use crate::model::{CardRef, Catalogue, Result, Row, Text, bail, closest, msg};

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct SetProgress {
    pub set: String,
    pub name: String,
    pub owned: usize,
    pub printings: usize,
}

impl SetProgress {
    pub fn share(&self) -> f64 {
        self.owned as f64 / self.printings as f64
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum CardList {
    /// Every printing of a set, or of all sets.
    Checklist(Option<String>),
    Wants,
    /// Copies at hand beyond what the decks need, and beyond this many of each printing.
    Spares {
        keep: u32,
    },
}

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct ListedCard {
    #[serde(skip)]
    pub row: Option<Row>,
    pub name: String,
    pub set: String,
    pub number: String,
    pub owned: u32,
    /// Copies still lacking or, among the spares, free to trade.
    pub quantity: u32,
    /// Among the spares: the decks that need other copies of this card.
    pub decks: Vec<String>,
}

impl ListedCard {
    fn new(
        row: Option<Row>,
        CardRef { name, set, number, .. }: CardRef,
        owned: u32,
        quantity: u32,
    ) -> Self {
        Self { row, name, set, number, owned, quantity, decks: Vec::new() }
    }

    pub fn needed_by(&self) -> Option<Text> {
        (!self.decks.is_empty()).then(|| msg!("holding.needed-by", decks = Text::list(&self.decks)))
    }

    /// It is for other people, so it does not name the decks.
    pub fn csv(lines: &[Self]) -> String {
        let cells = |Self { quantity, name, set, number, owned, .. }: &Self| {
            [quantity.to_string(), name.clone(), set.clone(), number.clone(), owned.to_string()]
        };
        table::write(&LIST_HEADINGS, lines.iter().map(cells))
    }
}

impl Collection<'_> {
    fn shown_rows<'a>(&self, cards: &'a Catalogue) -> Result<impl Iterator<Item = Row> + use<'a>> {
        let hidden = self.library.settings().preferences()?.hide_practice;
        Ok(cards.rows().filter(move |&row| !(hidden && cards.is_unofficial(row))))
    }

    pub fn set_progress(&self, game: &GameId) -> Result<Vec<SetProgress>> {
        let (cards, owned) = self.library.cards_and_copies(game)?;
        let mut sets = BTreeMap::<_, (usize, usize)>::new();
        for row in self.shown_rows(&cards)? {
            let set = sets.entry(cards.set(row)).or_default();
            *set = (set.0 + usize::from(owned[row.index()] > 0), set.1 + 1);
        }
        Ok(sets
            .into_iter()
            .map(|(set, (owned, printings))| SetProgress {
                set: set.into(),
                name: cards.game.set_name(set).into(),
                owned,
                printings,
            })
            .collect())
    }

    pub fn list(&self, game: &GameId, list: &CardList) -> Result<Vec<ListedCard>> {
        let (cards, owned) = self.library.cards_and_copies(game)?;
        let line = |row: Row, quantity| {
            ListedCard::new(Some(row), cards.reference(row), owned[row.index()], quantity)
        };
        match list {
            CardList::Checklist(set) => {
                let rows = self
                    .shown_rows(&cards)?
                    .filter(|&row| set.as_ref().is_none_or(|set| cards.is_in_set(row, set)));
                let mut lines: Vec<_> =
                    rows.map(|row| line(row, u32::from(owned[row.index()] == 0))).collect();
                if let Some(set) = set
                    && lines.is_empty()
                {
                    bail!(
                        "holding.no-set",
                        set = set,
                        hint = closest(set, cards.game.sets.iter().map(|set| set.code.as_str()))
                    );
                }
                lines.sort_by(|a, b| {
                    (&a.set, a.number.len(), &a.number).cmp(&(&b.set, b.number.len(), &b.number))
                });
                Ok(lines)
            }
            CardList::Wants => {
                let wanted = |(card, quantity): (CardRef, u32)| {
                    let row = cards.resolve(&card).map(|found| found.row);
                    let printings = row.map_or(&[][..], |row| cards.reprints(row));
                    let have = printings
                        .iter()
                        .fold(0_u32, |sum, row| sum.saturating_add(owned[row.index()]));
                    ListedCard::new(row, card, have, quantity.saturating_sub(have))
                };
                Ok(self.library.store.wants(game)?.into_iter().map(wanted).collect())
            }
            CardList::Spares { keep } => {
                let spares = self.spares(&cards, *keep)?.into_iter();
                Ok(spares
                    .map(|spare| ListedCard { decks: spare.decks, ..line(spare.row, spare.copies) })
                    .collect())
            }
        }
    }

    /// Sets how many copies of each card are wanted in all; none takes it off the list.
    pub fn set_wants(&self, game: &GameId, wants: &[(String, u32)]) -> Result<Change> {
        self.library.change(|tx| {
            let named: Vec<_> = wants.iter().map(|(name, _)| CardRef::named(name)).collect();
            let cards = self.library.cards().near(game, &named)?;
            let linked = |card: CardRef| {
                cards.resolve(&card).map_or(card, |found| cards.any_printing(found.row))
            };
            let wants: Vec<_> =
                named.into_iter().map(linked).zip(wants.iter().map(|want| want.1)).collect();
            tx.set_wants(game, &wants).map(|()| msg!("holding.wanted"))
        })
    }
}
