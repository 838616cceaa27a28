//! Lists of cards that are made from the collection: checklists, wants and spares.

use std::collections::BTreeMap;

use super::Collection;
use super::stock::Spare;
use crate::exchange::collection::LIST_HEADINGS;
use crate::exchange::table;
use crate::model::{
    CardRef, Catalogue, GameId, Money, Result, Row, Text, Valuation, bail, closest, msg,
};

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct SetProgress {
    pub set: String,
    pub name: String,
    pub owned: usize,
    pub printings: usize,
    /// Empty, unless it comes from a summary.
    #[serde(flatten)]
    pub valuation: Valuation,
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
    /// Those whose cards match the query.
    Wants { query: String },
    /// Copies at hand beyond what the decks need, and beyond this many of each printing.
    Spares { keep: u32 },
}

impl CardList {
    pub const ALL_WANTS: Self = Self::Wants { query: String::new() };

    pub fn title(&self) -> Text {
        match self {
            Self::Checklist(_) => msg!("export.checklist"),
            Self::Wants { .. } => msg!("export.wants"),
            Self::Spares { .. } => msg!("export.spares"),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct ListedCard {
    pub row: Option<Row>,
    pub card: CardRef,
    pub owned: u32,
    /// Copies still lacking or, among the spares, free to trade.
    pub quantity: u32,
    /// Among the wants: the copies wanted in all.
    pub wanted: u32,
    pub top_price: Option<Money>,
    /// Among the wants and spares: the present value of one copy.
    pub value: Option<Money>,
    /// Among the spares: the decks that need other copies of this card.
    pub decks: Vec<String>,
}

impl ListedCard {
    pub(super) fn new(row: Option<Row>, card: CardRef, owned: u32, quantity: u32) -> Self {
        Self {
            row,
            card,
            owned,
            quantity,
            wanted: 0,
            top_price: None,
            value: None,
            decks: Vec::new(),
        }
    }

    pub fn needed_by(&self) -> Option<Text> {
        (!self.decks.is_empty()).then(|| msg!("holding.needed-by", decks = Text::list(&self.decks)))
    }

    /// It is for other people, so it does not name the decks.
    pub fn csv(lines: &[Self]) -> String {
        let cells = |Self { quantity, card, owned, .. }: &Self| {
            [
                quantity.to_string(),
                card.name.clone(),
                card.set.clone(),
                card.number.clone(),
                owned.to_string(),
            ]
        };
        table::write(&LIST_HEADINGS, lines.iter().map(cells))
    }
}

impl Collection<'_> {
    fn shown_rows<'a>(&self, cards: &'a Catalogue) -> Result<impl Iterator<Item = Row> + use<'a>> {
        let hidden = self.library.settings().preferences()?.hide_practice;
        Ok(cards
            .rows()
            .filter(move |&row| !(cards.is_token(row) || hidden && cards.is_unofficial(row))))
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
                valuation: Valuation::default(),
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
                lines.sort_by(|ListedCard { card: a, .. }, ListedCard { card: b, .. }| {
                    (&a.set, a.number.len(), &a.number).cmp(&(&b.set, b.number.len(), &b.number))
                });
                Ok(lines)
            }
            CardList::Wants { query } => self.want_lines(&cards, &owned, query),
            CardList::Spares { keep } => {
                let values = self.library.store.present_values(game)?;
                let listed = |spare: Spare| ListedCard {
                    decks: spare.decks,
                    value: values.get(&cards.id(spare.row)).cloned(),
                    ..line(spare.row, spare.copies)
                };
                Ok(self.spares(&cards, *keep)?.into_iter().map(listed).collect())
            }
        }
    }
}
