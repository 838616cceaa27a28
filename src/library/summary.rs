//! A collection in figures.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use super::{Collection, SetProgress};
use crate::model::{
    GameId, HoldingField, HoldingId, HoldingKind, PrintingId, Result, Text, Valuation, WordInUse,
    WordsInUse, fold, msg,
};

#[derive(Debug, Clone, Default, Serialize)]
pub struct CollectionSummary {
    pub copies: u64,
    /// Different cards owned, of those in the catalogue.
    pub cards: usize,
    pub printings: usize,
    #[serde(flatten)]
    pub valuation: Valuation,
    pub sets: Vec<SetProgress>,
    pub locations: Vec<WordInUse>,
    /// Copies that have no location.
    pub unplaced: u64,
    /// By borrower.
    pub lent: BTreeMap<String, Vec<Loan>>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Loan {
    pub id: HoldingId,
    #[serde(skip)]
    pub printing: Option<PrintingId>,
    pub name: String,
    pub quantity: u32,
}

impl CollectionSummary {
    /// The headline figures, each with what it counts.
    pub fn figures(&self) -> [(Text, String); 5] {
        let Valuation { worth, paid, unvalued } = &self.valuation;
        let worth_of = if worth.is_empty() || *unvalued == 0 {
            msg!("holding.all-worth")
        } else {
            msg!("holding.all-worth-of-some", n = *unvalued)
        };
        [
            (msg!("holding.all-copies"), self.copies.to_string()),
            (msg!("holding.all-cards"), self.cards.to_string()),
            (msg!("holding.all-printings"), self.printings.to_string()),
            (msg!("holding.all-paid"), paid.to_string()),
            (worth_of, worth.to_string()),
        ]
    }
}

impl Collection<'_> {
    pub fn summary(&self, game: &GameId) -> Result<CollectionSummary> {
        self.library.snapshot(|| {
            let (cards, owned) = self.library.cards_and_copies(game)?;
            let values = self.present_values(game)?;
            let held = || cards.rows().filter(|row| owned[row.index()] > 0);
            let mut summary = CollectionSummary {
                cards: held().map(|row| cards.card_id(row)).collect::<HashSet<_>>().len(),
                printings: held().count(),
                sets: self.set_progress(game)?,
                ..CollectionSummary::default()
            };
            let mut by_set = HashMap::<&str, Valuation>::new();
            let mut words = WordsInUse::default();
            let mut borrowers = HashMap::new();
            self.library.store.each_holding(game, |holding| {
                let quantity = holding.quantity;
                if holding.kind == HoldingKind::Card {
                    summary.copies += u64::from(quantity);
                }
                summary.valuation.add_held(&holding, quantity, &values);
                if let Some(row) = holding.printing.and_then(|id| cards.row(id)) {
                    by_set.entry(cards.set(row)).or_default().add_held(&holding, quantity, &values);
                }
                match holding.word(HoldingField::Location) {
                    "" => summary.unplaced += u64::from(quantity),
                    place => words.add_word(HoldingField::Location, place, quantity.into()),
                }
                if holding.is_lent() {
                    let typed = holding.word(HoldingField::Borrower);
                    let who = borrowers.entry(fold(typed)).or_insert_with(|| typed.to_owned());
                    let name = holding.reference(&cards).label();
                    let loan = Loan { id: holding.id, printing: holding.printing, name, quantity };
                    summary.lent.entry(who.clone()).or_default().push(loan);
                }
            })?;
            for set in &mut summary.sets {
                set.valuation = by_set.remove(set.set.as_str()).unwrap_or_default();
            }
            summary.locations = words.of(HoldingField::Location);
            Ok(summary)
        })
    }
}
