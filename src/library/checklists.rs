//! Set checklists, the want list and spares for trade.

use std::collections::BTreeMap;

use super::Library;
use crate::exchange::table;
use crate::model::{CardRef, Catalogue, Result, Row, Text, bail, closest, fold, msg};

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct SetProgress {
    pub set: String,
    pub name: String,
    pub owned: usize,
    pub printings: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum List {
    /// Every printing of a set, or of all sets.
    Checklist(Option<String>),
    Wants,
    /// Copies beyond what any deck needs, and beyond this many of each printing.
    Spares {
        keep: u32,
    },
}

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Listed {
    #[serde(skip)]
    pub row: Option<Row>,
    pub name: String,
    pub set: String,
    pub number: String,
    pub owned: u32,
    /// Copies still lacking or, among the spares, free to trade.
    pub quantity: u32,
}

impl Listed {
    fn new(
        row: Option<Row>,
        CardRef { name, set, number, .. }: CardRef,
        owned: u32,
        quantity: u32,
    ) -> Self {
        Self { row, name, set, number, owned, quantity }
    }

    pub fn csv(lines: &[Self]) -> String {
        let cells = |line: &Self| {
            [
                line.quantity.to_string(),
                line.name.clone(),
                line.set.clone(),
                line.number.clone(),
                line.owned.to_string(),
            ]
        };
        table::write(&["quantity", "name", "set", "number", "owned"], lines.iter().map(cells))
    }
}

impl Library {
    fn shown_rows<'a>(&self, cards: &'a Catalogue) -> Result<impl Iterator<Item = Row> + use<'a>> {
        let hidden = self.preferences()?.hide_practice;
        Ok(cards.rows().filter(move |&row| !(hidden && cards.is_unofficial(row))))
    }

    pub fn set_progress(&self, game: &str) -> Result<Vec<SetProgress>> {
        let ((cards, owned), mut sets) = (self.shelf(game)?, BTreeMap::<_, (usize, usize)>::new());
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

    pub fn list(&self, game: &str, list: &List) -> Result<Vec<Listed>> {
        let (cards, owned) = self.shelf(game)?;
        let line = |row: Row, quantity| {
            Listed::new(Some(row), cards.reference(row), owned[row.index()], quantity)
        };
        match list {
            List::Checklist(set) => {
                let rows = self
                    .shown_rows(&cards)?
                    .filter(|&row| set.as_ref().is_none_or(|set| cards.is_in_set(row, set)));
                let mut lines: Vec<_> =
                    rows.map(|row| line(row, u32::from(owned[row.index()] == 0))).collect();
                if let (Some(set), true) = (set, lines.is_empty()) {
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
            List::Wants => {
                let wanted = |(name, quantity): (String, u32)| {
                    let have = cards
                        .named(&name)
                        .iter()
                        .fold(0_u32, |sum, row| sum.saturating_add(owned[row.index()]));
                    Listed::new(
                        cards.named(&name).first().copied(),
                        CardRef::named(&name),
                        have,
                        quantity.saturating_sub(have),
                    )
                };
                Ok(self.store.wants(game)?.into_iter().map(wanted).collect())
            }
            List::Spares { keep } => {
                // Assembled decks each need their own copies; the others can share.
                let mut needed = BTreeMap::<_, (u32, u32)>::new();
                for deck in self.store.decks(Some(game))? {
                    for (name, copies) in Self::copies_by_name(&deck, &cards) {
                        let need = needed.entry(fold(&name)).or_default();
                        *need = if deck.assembled {
                            (need.0 + copies, need.1)
                        } else {
                            (need.0, need.1.max(copies))
                        };
                    }
                }
                let mut needed: BTreeMap<_, _> = needed
                    .into_iter()
                    .map(|(name, (reserved, shared))| (name, reserved.max(shared)))
                    .collect();
                let spare = |row: Row| {
                    let used = needed.get_mut(cards.folded_name(row)).map_or(0, |need| {
                        let used = owned[row.index()].min(*need);
                        *need -= used;
                        used
                    });
                    Some(owned[row.index()].saturating_sub(used.max(*keep)))
                        .filter(|&spare| spare > 0)
                        .map(|spare| line(row, spare))
                };
                Ok(cards.rows().filter_map(spare).collect())
            }
        }
    }

    /// Sets how many copies of each card are wanted in all; none takes it off the list.
    pub fn set_wants(&self, game: &str, wants: &[(String, u32)]) -> Result<Text> {
        self.game(game)?;
        self.change(msg!("holding.wanted"), || {
            wants.iter().try_for_each(|(name, quantity)| self.store.set_want(game, name, *quantity))
        })
    }
}
