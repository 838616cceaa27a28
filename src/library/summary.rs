//! A collection in figures.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::Collection;
use super::SetProgress;
use crate::model::GameId;
use crate::model::{HoldingField, HoldingKind, PrintingId, Result, Text, Totals, msg};

#[derive(Debug, Clone, Default, Serialize)]
pub struct CollectionSummary {
    pub copies: u64,
    /// Different cards owned, of those in the catalogue.
    pub cards: usize,
    pub printings: usize,
    /// One sum for each currency.
    pub paid: Vec<String>,
    pub sets: Vec<SetProgress>,
    /// By borrower.
    pub lent: BTreeMap<String, Vec<Loan>>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Loan {
    #[serde(skip)]
    pub printing: Option<PrintingId>,
    pub name: String,
    pub quantity: u32,
}

impl CollectionSummary {
    /// The headline figures, each with what it counts.
    pub fn figures(&self) -> [(Text, String); 4] {
        [
            (msg!("holding.all-copies"), self.copies.to_string()),
            (msg!("holding.all-cards"), self.cards.to_string()),
            (msg!("holding.all-printings"), self.printings.to_string()),
            (
                msg!("holding.all-paid"),
                if self.paid.is_empty() { "–".into() } else { self.paid.join(" + ") },
            ),
        ]
    }
}

impl Collection<'_> {
    pub fn summary(&self, game: &GameId) -> Result<CollectionSummary> {
        self.library.snapshot(|| {
            let (cards, owned) = self.library.cards_and_copies(game)?;
            let held = || cards.rows().filter(|row| owned[row.index()] > 0);
            let mut summary = CollectionSummary {
                cards: held().map(|row| cards.card_id(row)).collect::<HashSet<_>>().len(),
                printings: held().count(),
                sets: self.set_progress(game)?,
                ..CollectionSummary::default()
            };
            let mut paid = Totals::default();
            self.library.store.each_holding(game, |holding| {
                let quantity = holding.quantity;
                if holding.kind == HoldingKind::Card {
                    summary.copies += u64::from(quantity);
                }
                if let Some(price) = &holding.price {
                    paid.add(price, quantity);
                }
                if holding.is_lent() {
                    let loan = Loan {
                        printing: holding.printing,
                        name: holding.reference(&cards).label(),
                        quantity,
                    };
                    summary
                        .lent
                        .entry(holding.word(HoldingField::Borrower).to_owned())
                        .or_default()
                        .push(loan);
                }
            })?;
            summary.paid = paid.sums().map(|sum| sum.to_string()).collect();
            Ok(summary)
        })
    }
}
