//! What copies are worth today, beside what was paid for them.

use std::collections::BTreeMap;

use super::{Holding, HoldingKind, Money, PrintingId, Text, Totals, msg};

/// The value of one copy of each printing that has been given one.
pub type PresentValues = BTreeMap<PrintingId, Money>;

#[derive(Debug, Clone, Default, PartialEq, serde::Serialize)]
pub struct Valuation {
    pub worth: Totals,
    pub paid: Totals,
    /// Copies whose printing has no value, and which are therefore not in `worth`.
    pub unvalued: u64,
}

impl Valuation {
    /// Counts some of a holding's copies.
    pub fn add_held(&mut self, holding: &Holding, copies: u32, values: &PresentValues) {
        if let Some(price) = &holding.price {
            self.paid.add(price, copies);
        }
        if holding.kind == HoldingKind::Card {
            self.add_printing(holding.exact_printing(), copies, values);
        }
    }

    /// Counts copies for which nothing is known to have been paid.
    pub fn add_printing(
        &mut self,
        printing: Option<PrintingId>,
        copies: u32,
        values: &PresentValues,
    ) {
        match printing.and_then(|id| values.get(&id)) {
            Some(value) => self.worth.add(value, copies),
            None => self.unvalued += u64::from(copies),
        }
    }

    /// "worth 12.00 EUR (3 copies have no value), paid 8.00 EUR". None if neither is known.
    pub fn summary(&self) -> Option<Text> {
        let mut parts = Vec::new();
        if !self.worth.is_empty() {
            let sums = self.worth.to_string();
            parts.push(match self.unvalued {
                0 => msg!("holding.total-worth", sums = sums),
                n => msg!("holding.total-worth-of-some", sums = sums, n = n),
            });
        }
        if !self.paid.is_empty() {
            parts.push(msg!("holding.total-paid", sums = self.paid.to_string()));
        }
        (!parts.is_empty()).then_some(Text::List(parts))
    }
}
